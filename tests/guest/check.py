"""Plays on a real Linux console, with real input devices, in a virtual machine. `.ci/cross guest` runs this.

Usage: check.py PROBE PLATFORMER FOLDER QEMU-COMMAND...
"""

import array
import subprocess
import sys

from PIL import Image

from machine import Machine, until

PROBE, PLATFORMER, FOLDER, *QEMU = sys.argv[1:]
KEY, AXIS = 1, 3
SOUTH, EAST, NORTH = 0x130, 0x131, 0x133


class Game:
    """A program that is started by typing on the first terminal."""

    def __init__(self, command):
        guest.shell(f"rm -f /tmp/status; : >/tmp/log; echo '{command} >/tmp/log 2>&1; echo $? >/tmp/status' >/bin/g")
        self.seen = 0
        guest.tap("s", "h", "spc", "slash", "b", "i", "n", "slash", "g", "ret")

    def log(self):
        return guest.shell("cat /tmp/log").splitlines()

    def says(self, *wanted):
        """Waits for lines that hold these words, after those that have been waited for already."""
        found = lambda words: [at + 1 for at, line in enumerate(self.log()) if at >= self.seen and words in line]
        self.seen = max([until(repr(words), lambda: found(words))[0] for words in wanted])

    def status(self):
        """Waits for its end, and checks that the shell has the keyboard again."""
        status = until("the end", lambda: guest.shell("cat /tmp/status 2>/dev/null"))
        guest.shell("rm -f /z")
        until("the shell", lambda: guest.tap("shift-dot", "slash", "z", "ret") or guest.shell("ls /z 2>/dev/null"))
        until("the text", lambda: len(guest.screen().getcolors(1 << 24)) <= 3)
        return int(status)


def probe(flags="", before=""):
    game = Game(f"{before} guest {flags}")
    game.says("ready")
    return game


def expected(turn=0):
    """The last picture of the guest's recording, drawn by the headless game here and enlarged by Pillow."""
    with open(f"{FOLDER}/replay", "w") as replay:
        print(guest.shell("cat /tmp/replay"), file=replay)
    flags = ["--replay", f"{FOLDER}/replay", "--headless", "--verify", "--screenshot", f"{FOLDER}/frame.png"]
    subprocess.run([PROBE, *flags], check=True, stdout=subprocess.DEVNULL)
    return enlarged(turn)


def enlarged(turn=0):
    frame = Image.open(f"{FOLDER}/frame.png").convert("RGB").rotate(-turn, expand=True)
    display = Image.new("RGB", guest.screen().size)
    scale = min(display.width // frame.width, display.height // frame.height)
    frame = frame.resize((scale * frame.width, scale * frame.height), Image.NEAREST)
    display.paste(frame, ((display.width - frame.width) // 2, (display.height - frame.height) // 2))
    return display.tobytes()


def shows_its_replay(turn=0):
    until("the picture", lambda: guest.screen().tobytes() == expected(turn))


def keys_and_pictures(before, holds):
    game = probe("--record /tmp/replay", before)
    assert holds in guest.shell("ls -l /proc/$(pidof guest | tr ' ' '\\n' | sort -n | head -1)/fd")
    shows_its_replay()
    guest.key("right", True)
    guest.tap("w", "shift-h", "1", "ret", "down", "down")
    guest.key("right", False)
    game.says("pressed Right", "typed w", "typed H", "typed 1", "pressed Enter", "pressed Down")
    shows_its_replay()
    guest.screen().save(f"{FOLDER}/console.png")

    guest.tap("ctrl-alt-f2")
    game.says("focused false")
    until("the second terminal", lambda: len(guest.screen().getcolors(1 << 24)) <= 3)
    guest.tap("q", "alt-f1")
    game.says("focused true")
    shows_its_replay()
    guest.tap("shift-dot", "slash", "y", "ret", "esc")
    assert game.status() == 0 and "typed q" not in game.log()
    assert not guest.shell("ls /y 2>/dev/null"), "keys reached the shell"


def test_drm():
    keys_and_pictures("", "/dev/dri/card0")


def test_the_framebuffer_device():
    keys_and_pictures("CELBLIT_CONSOLE=/dev/fb0", "/dev/fb0")


def test_a_turned_panel_and_its_pointers():
    game = probe("--record /tmp/replay --rotate 90")
    shows_its_replay(90)
    assert guest.screen().size == (1280, 800)
    # The turned picture is 360x640 at (460, 80). Its pixel (170, 20) is the upright one's (20, 9).
    at = [{"type": "abs", "data": {"axis": axis, "value": value * 32768 // side}} for axis, value, side in [("x", 801, 1280), ("y", 121, 800)]]
    guest.ask("input-send-event", events=at)
    game.says("mouse Some((20, 9))")
    guest.send("rel", axis="x", value=10)
    game.says("mouse Some((25, 9))")
    for button in "left", "wheel-down":
        guest.send("btn", button=button, down=True)
        guest.send("btn", button=button, down=False)
    game.says("pressed MouseLeft", "wheel 1")
    guest.tap("esc")
    assert game.status() == 0


def test_every_end_gives_the_terminal_back():
    kill = lambda signal: guest.shell(f"kill -{signal} $(pidof guest | tr ' ' '\\n' | sort -n | head -1)")
    ends = [(lambda: guest.tap("p"), 101), (lambda: guest.tap("x"), 7), (lambda: guest.tap("ctrl-c"), 130)]
    ends += [(lambda: kill("TERM"), 143), (lambda: kill("ABRT"), 134), (lambda: kill("KILL"), 137)]
    for end, status in ends:
        game = probe()
        end()
        assert game.status() == status


def test_the_console_can_be_asked_for_from_elsewhere():
    assert "no display" in guest.shell("guest 2>&1 </dev/null")
    assert "ready" in guest.shell("guest --console --ticks 9 2>&1 </dev/null")


def test_the_speaker():
    guest.shell("echo 'pcm.!default { type hw card 0 }' >/etc/asound.conf")
    game = probe()
    guest.tap("b")

    def has_the_tone():
        """The probe's square wave changes its sign every 50 samples, which the card's own volume does not alter."""
        with open(f"{FOLDER}/sound.wav", "rb") as wav:
            data = wav.read()[44:]
        signs = "".join("+" if sample > 0 else "-" for sample in array.array("h", data[: len(data) // 4 * 4])[::2])
        return ("+" * 50 + "-" * 50) * 3 in signs

    until("the tone", has_the_tone)
    guest.tap("esc")
    assert game.status() == 0


def test_the_platformer():
    headless = ["--replay", "tests/replays/platformer.replay", "--headless", "--ticks", "900"]
    subprocess.run([PLATFORMER, *headless, "--screenshot", f"{FOLDER}/frame.png"], check=True)
    game = Game("platformer --replay /platformer.replay --from 900 --debug --verify")
    until("the game", lambda: len(guest.screen().getcolors(1 << 24)) > 9)
    guest.tap("f1")
    until("the picture", lambda: guest.screen().tobytes() == enlarged())
    guest.tap("ctrl-c")
    assert game.status() == 130


def plug(name, vendor):
    """The pad lives while the shell has the pipe open."""
    guest.shell(f"rm -f /tmp/{name}; mkfifo /tmp/{name}; guest pad {vendor} </tmp/{name} 3>&- 4>&- &\nexec {name}>/tmp/{name}")


def move(name, kind, code, value):
    guest.shell(f"echo {kind} {code} {value} >&{name}")


def test_gamepads():
    plug(3, "054c")
    game = Game("SDL_GAMECONTROLLERCONFIG=03000000341200000100000001000000,Odd,a:b1,leftx:a1~, guest --record /tmp/replay")
    game.says("First true")
    plug(4, "045e")
    game.says("Second true")
    for pad in 3, 4:
        move(pad, KEY, NORTH, 1)
    game.says("pressed PadNorth", "pressed PadWest")
    move(3, AXIS, 0, 980)
    move(3, AXIS, 5, 255)
    game.says("First true 0.00 0.00 1.00")
    move(3, AXIS, 1, -32768)
    move(3, AXIS, 0, 0)
    game.says("pressed PadLeftStickUp", "First true 0.00 -1.00 1.00")
    move(3, KEY, SOUTH, 1)
    game.says("pressed PadSouth")
    guest.shell("exec 3>&-")
    game.says("released First", "First false 0.00 0.00 0.00")
    plug(3, "1234")
    game.says("First true")
    move(3, KEY, EAST, 1)
    move(3, AXIS, 1, 32767)
    game.says("pressed PadSouth", "First true -1.00 0.00")
    move(3, AXIS, 1, 0)
    move(4, AXIS, 16, 1)
    move(4, AXIS, 16, 0)
    game.says("pressed PadRight")
    shows_its_replay()
    guest.tap("esc")
    assert game.status() == 0
    assert game.log().count("released First") == 1 and sum("Second" in line for line in game.log()) <= 2

    guest.shell("chown -R player /dev/dri /dev/tty1 /tmp/log; for d in /dev/input/event*; do grep -q pad /sys/class/input/${d##*/}/device/name || chown player $d; done")
    game = Game('su player -c "exec guest"')
    game.says("ready", "no permission to read it; join the `input` group")
    guest.tap("esc")
    assert game.status() == 0
    guest.shell("exec 3>&- 4>&-")


guest = Machine(QEMU, FOLDER)
try:
    for name, test in list(globals().items()):
        if name.startswith("test_"):
            print("==", name.removeprefix("test_").replace("_", " "), flush=True)
            test()
except AssertionError:
    guest.screen().save(f"{FOLDER}/failure.png")
    print(guest.shell("tail -20 /tmp/log"), f"\nThe screen is in {FOLDER}/failure.png")
    raise
finally:
    guest.stop()

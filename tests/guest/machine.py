"""A qemu guest with a shell on its serial port and another on its first virtual terminal."""

import json
import socket
import subprocess
import time
from pathlib import Path

from PIL import Image

PATIENCE = 45


def until(what, check):
    """Gives the first true result of `check`. An emulated machine is slow, so nothing is expected at once."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return result


class Machine:
    def __init__(self, qemu, folder):
        """`qemu` is the command, with its kernel and its initial file system."""
        self.folder = Path(folder)
        self.process = subprocess.Popen([
            *qemu, "-m", "512", "-cpu", "Nehalem", "-display", "none", "-nic", "none", "-vga", "std", "-no-reboot",
            "-machine", "pc,vmport=off", "-append", "console=ttyS0 quiet loglevel=1 panic=-1",
            "-device", "virtio-tablet-pci", "-device", "AC97,audiodev=sound",
            # Without qemu's own mixing the card is heard, although ALSA starts it muted.
            "-audiodev", f"wav,id=sound,path={folder}/sound.wav,out.mixing-engine=off",
            "-serial", f"unix:{folder}/serial,server=on,wait=on", "-qmp", f"unix:{folder}/qmp,server=on,wait=off",
        ])
        self.serial = self.connect("serial")
        self.qmp = self.connect("qmp")
        self.ask("qmp_capabilities")
        while "the guest is up" not in self.read_line():
            pass

    def connect(self, name):
        line = socket.socket(socket.AF_UNIX)
        until(name, lambda: line.connect_ex(str(self.folder / name)) == 0)
        line.settimeout(4 * PATIENCE)
        return line.makefile("rw", errors="replace")

    def read_line(self):
        line = self.serial.readline()
        assert line, "the guest has died"
        return line.rstrip()

    def ask(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.qmp, flush=True)
        while "return" not in (answer := json.loads(self.qmp.readline())):
            assert "error" not in answer, answer

    def shell(self, command):
        """Runs a command on the serial port, and gives what it prints."""
        print(f"{command}\nprintf '\\n@@\\n'", file=self.serial, flush=True)
        return "\n".join(iter(self.read_line, "@@")).strip()

    def send(self, kind, **data):
        self.ask("input-send-event", events=[{"type": kind, "data": data}])

    def key(self, name, down):
        self.send("key", down=down, key={"type": "qcode", "data": name})

    def tap(self, *chords):
        """Presses and releases each of some keys, which are written as qemu does: `a`, `ret` or `ctrl-alt-f2`."""
        for chord in chords:
            for name in chord.split("-"):
                self.key(name, True)
            for name in reversed(chord.split("-")):
                self.key(name, False)
            time.sleep(0.05)

    def screen(self):
        self.ask("screendump", filename=str(self.folder / "screen.ppm"))
        return Image.open(self.folder / "screen.ppm").convert("RGB")

    def stop(self):
        self.process.kill()
        self.process.wait()

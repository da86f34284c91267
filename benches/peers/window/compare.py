#!/usr/bin/env python3
"""What a full-screen game costs under Xvfb, against pygame-ce: the CPU time of the game and the X server together."""
import argparse, contextlib, os, re, statistics, subprocess, sys, tempfile, time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
DISPLAYS = {"720p": "1280x720", "1080p": "1920x1080", "4K": "3840x2160"}
# The extensions to take from the server, so that celblit falls back to each way of sending.
WAYS = {"shared": [], "render": ["MIT-SHM"], "minifb": ["MIT-SHM", "RENDER"]}
WARM_UP, SECONDS = 2, 5


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def measure(command, size, without, home):
    """Returns the game's and the server's share of a core in percent, pictures sent a second, and peak MB."""
    flags = ["-displayfd", "1", "-screen", "0", f"{size}x24", "-nocursor", "-nolisten", "tcp"]
    flags += [word for extension in without for word in ("-extension", extension)]
    with running(["Xvfb", *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = {
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "HOME": home,
            "PYTHONPATH": str(HERE.parent / "native/py"),
            # There is no GPU, and SDL's own software is cheaper than OpenGL's.
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
            "SDL_RENDER_DRIVER": "software",
        }
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with running(command, cwd=ROOT, env=environment, **pipes) as game:
            # Each program reports once a second, and is measured from one report to another.
            reports = (int(found[1]) for line in game.stderr if (found := re.search(r"present (\d+) x", line)))
            samples = []
            for sent in reports:
                samples.append((time.monotonic(), cpu_seconds(game), cpu_seconds(server), sent))
                if len(samples) == WARM_UP + SECONDS:
                    break
            else:
                sys.exit(f"{command[0]} ended early")
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{game.pid}/status").read_text())[1]) / 1024
    seconds, in_game, in_server, _ = (last - first for first, last in zip(samples[WARM_UP - 1], samples[-1]))
    sent = sum(sample[3] for sample in samples[WARM_UP:])
    return 100 * in_game / seconds, 100 * in_server / seconds, sent / seconds, peak


def programs(home):
    build = ["cargo", "build", "-q", "--release", "--lib", "--example", "walker", "--example", "runner"]
    subprocess.run(build, cwd=ROOT, check=True)
    built, still = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release", Path(home, "still")
    link = ["--extern", f"celblit={built}/libcelblit.rlib", "-L", f"dependency={built}/deps"]
    subprocess.run(["rustc", "--edition", "2024", "-O", *link, "-o", still, HERE / "still.rs"], cwd=ROOT, check=True)
    flags = ["--fullscreen", "--stats"]
    play = lambda name: [built / "examples" / name, *flags, "--replay", f"tests/replays/{name}.replay"]
    return {
        "pygame-ce, `transform.scale`": [sys.executable, HERE / "scroll.py", "transform"],
        "pygame-ce, `SCALED`": [sys.executable, HERE / "scroll.py", "scaled"],
        "`runner`": play("runner"),
        "`walker`": play("walker"),
        "a still picture": [still, *flags],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--display", choices=DISPLAYS, action="append", help="all of them, if none is named")
    parser.add_argument("--way", choices=WAYS, default="shared", help="how celblit is left to send its pictures")
    parser.add_argument("--runs", type=int, default=3, help="the median is printed")
    options = parser.parse_args()
    if not (HERE.parent / "native/py/pygame").is_dir():
        subprocess.run([HERE.parent / "setup.sh"], check=True)
    with tempfile.TemporaryDirectory() as home:
        commands = programs(home)
        print("| Display | Program | Game + server, % of a core | Of pygame-ce's | Sent a second | Peak MB |")
        print("| --- | --- | --- | --- | --- | --- |")
        for display in options.display or DISPLAYS:
            runs = {name: [] for name in commands}
            for _ in range(options.runs):
                for name, command in commands.items():
                    without = [] if name.startswith("pygame") else WAYS[options.way]
                    runs[name].append(measure(command, DISPLAYS[display], without, home))
            medians = {name: [statistics.median(column) for column in zip(*rows)] for name, rows in runs.items()}
            # A program that drops frames costs less, so pygame-ce's better way is the one with the cheaper frames.
            peers = [row for name, row in medians.items() if name.startswith("pygame")]
            peer = sum(min(peers, key=lambda row: sum(row[:2]) / row[2])[:2])
            for name, (game, server, sent, peak) in medians.items():
                cost = f"{game:.1f} + {server:.1f} = {game + server:.1f}"
                print(f"| {display} | {name} | {cost} | {(game + server) / peer:.2f} | {sent:.0f} | {peak:.0f} |")


if __name__ == "__main__":
    main()

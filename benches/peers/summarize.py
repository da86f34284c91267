"""Merges result files into Markdown tables: celblit against the fastest peer, then every library's best time.

A ratio is taken within each run, and the table gives the median over the runs. Times are the least of all runs.
"""
import csv
import sys
from collections import defaultdict
from statistics import geometric_mean, median


def read(path):
    """{scene: {library: µs}}, with each library at its fastest correct configuration."""
    scenes = defaultdict(dict)
    with open(path) as file:
        for row in csv.DictReader(file, delimiter="\t"):
            name = row["contender"]
            library = name if name.startswith("celblit/") else name.split("/")[0]
            if row["check"] == "ok" and not name.endswith("/limit"):
                times = scenes[row["scene"]]
                times[library] = min(times.get(library, float("inf")), float(row["min_us"]))
    return scenes


def peers(times):
    return {name: time for name, time in times.items() if not name.startswith("celblit/")}


def ratios(times):
    """How many times faster than the fastest peer: the immediate path, and the better path."""
    fastest, immediate = min(peers(times).values()), times["celblit/immediate"]
    return fastest / immediate, fastest / min(immediate, times.get("celblit/list", immediate))


def table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")


runs = [read(path) for path in sys.argv[1:]]
least = {scene: {name: min(run[scene][name] for run in runs) for name in times} for scene, times in runs[0].items()}
rows, best = [], {}
for scene, times in least.items():
    rival = min(peers(times), key=times.get)
    immediate, either = map(median, zip(*(ratios(run[scene]) for run in runs)))
    best[scene] = either
    ours = [f"{times[name]:.0f}" if name in times else "-" for name in ("celblit/immediate", "celblit/list")]
    rows.append([scene, f"{rival}, {times[rival]:.0f}", *ours, f"{immediate:.2f}×", f"{either:.2f}×"])
table(["Scene", "Fastest peer, µs", "Immediate, µs", "List, µs", "Immediate", "Best path"], rows)
print(f"\nGeometric mean of the best paths: {geometric_mean(best.values()):.2f}×")
print()

libraries = sorted({name for times in least.values() for name in peers(times)}, key=str.lower)
rows = [[scene, *(f"{times[n]:.0f}" if n in times else "-" for n in libraries)] for scene, times in least.items()]
table(["Scene", *libraries], rows)

#!/usr/bin/env bash
# Times the debugger's jumps in a ten-minute run of the dungeon, in a real window, and weighs its copies of the game.
# It needs Xvfb and xdotool. Usage: benches/rewinding.sh [DUNGEON]
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# != 0 ] || cargo build -q --release --example dungeon
dungeon=$(realpath "${1:-${CARGO_TARGET_DIR:-target}/release/examples/dungeon}")
work=$(mktemp -d)
cd "$work"
trap 'kill $(jobs -p); rm -rf "$work"' EXIT

# A player who wanders, strikes and talks, and so starts again whenever the game is lost.
awk 'BEGIN {
    srand(1); split("Left Right Up Down Space Enter", keys); print "celblit replay 1"
    for (tick = 1; tick < 35980; tick += 20) { key = keys[1 + int(6 * rand())]; print tick, "down", key; print tick + 19, "up", key }
    print "36000 end"
}' >run.replay

Xvfb -displayfd 3 -screen 0 640x360x24 3>display 2>/dev/null &
until [ -s display ]; do sleep 0.1; done
export DISPLAY=:$(cat display)

# open FLAG...: starts the game at the end of the run, and waits for its window.
open() {
    "$dungeon" --replay run.replay --from 35999 --scale 1 --mute --stats "$@" 2>log &
    xdotool search --sync --onlyvisible --class . >/dev/null
    sleep 1
}
resident() { awk '/VmRSS/ { print $2 }' "/proc/$!/status"; }
close() { kill $!; wait $! || true; }

open
plain=$(resident)
close
open --debug
for jump in $(seq 60); do
    xdotool mousemove $((4 + jump * 379 % 633)) 355 click 1 sleep 0.15
done
echo "the history takes $((($(resident) - plain) / 1024)) MB"
close
grep -o 'jump .*' log | tr -d '()' | awk '{ count += $2; total += $2 * $4; if ($7 > worst) worst = $7 }
    END { printf "%d jumps take %.2f ms in the mean, and %.2f ms at worst\n", count, total / count, worst }'

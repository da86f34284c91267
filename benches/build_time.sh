#!/bin/bash
# Compares the CPU time of a clean release build of the `hello` example, as a user's own crate, with another commit's.
#
#     benches/build_time.sh COMMIT [FEATURES]
#
# The features are `window,formats` unless given; pass '' for none. The working tree is measured as it is.
set -euo pipefail
shopt -s inherit_errexit
[ $# -ge 1 ] || { echo "usage: $0 COMMIT [FEATURES]" >&2; exit 2; }
features=${2-window,formats}
root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the seconds of CPU that a command and its children take.
cpu_seconds() {
    local TIMEFORMAT='%U %S'
    { time "$@" 2>&3; } 3>&2 2>&1 | awk '{ print $1 + $2 }'
}

# Prints the seconds for the whole build and for celblit alone, with the crate in folder $1.
measure() {
    local program=$work/program-$2
    mkdir -p "$program/src" "$program/examples"
    cp "$1/Cargo.lock" "$program"
    cat > "$program/Cargo.toml" <<TOML
[package]
name = "hello"
edition = "2024"

[dependencies]
celblit = { path = "$1", default-features = false, features = [$(sed 's/[^,][^,]*/"&"/g' <<< "$features")] }

[workspace]
TOML
    if [[ $features == *window* ]]; then
        cp "$1/examples/hello.rs" "$program/src/main.rs"
        cp "$1/examples/hero.png" "$program/examples"
    else
        echo 'fn main() { dbg!(celblit::Framebuffer::opaque((1, 1)).to_image()); }' > "$program/src/main.rs"
    fi
    local -x CARGO_TARGET_DIR=$program/target RUSTC_WRAPPER=$work/timed-rustc TIMES=$program/times
    cargo fetch --quiet --manifest-path "$program/Cargo.toml"
    local whole
    whole=$(cpu_seconds cargo build --release --quiet --manifest-path "$program/Cargo.toml")
    awk -v whole="$whole" '{ print whole, $1 + $2 }' "$TIMES"
}

# Cargo runs this in place of the compiler, and it notes the CPU time of celblit's own compilation.
cat > "$work/timed-rustc" <<'SH'
#!/bin/bash
[ "${CARGO_CRATE_NAME-}" = celblit ] || exec "$@"
TIMEFORMAT='%U %S'
{ time "$@" 2>&3; } 3>&2 2> "$TIMES"
SH
chmod +x "$work/timed-rustc"

git -C "$root" archive --prefix=before/ "$1" | tar -x -C "$work"
# The two are built at once, so that whatever else slows the machine slows both alike.
measure "$work/before" before > "$work/before.seconds" &
measure "$root" now > "$work/now.seconds"
wait $!
paste "$work/before.seconds" "$work/now.seconds" | awk -v commit="$1" '{
    printf "%-14s %10s %10s %7s\n", "CPU seconds", commit, "now", "ratio"
    printf "%-14s %10.1f %10.1f %7.2f\n", "celblit", $2, $4, $4 / $2
    printf "%-14s %10.1f %10.1f %7.2f\n", "whole build", $1, $3, $3 / $1
}'

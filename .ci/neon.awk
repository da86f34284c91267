# Reads `objdump -dC --no-show-raw-insn` of an aarch64 release build, and fails unless its kernels are NEON vector code.
#
# Each kernel must be there with the instructions that do its work, must call only what is listed below, and must
# move no single lanes about. The last is how scalarised code shows.

function kernel(name, instructions, lane_moves) {
    order[++count] = name
    needs[name] = instructions
    allowed[name] = lane_moves
}

function fault(message) {
    if (!said[current, message]++) print "error: " current " " message
    failed = 1
}

BEGIN {
    kernel("Kernels>::blit_plain", "cmge tbl umlal2 raddhn2", 0)
    kernel("Kernels>::blit", "cmge umlal2 uqadd", 0)
    kernel("Kernels>::enlarge", "cmge tbl umlal2", 0)
    kernel("Kernels>::draw_culled", "ushl cmeq cmge tbl umlal2", 0)
    kernel("Kernels>::glow", "fmla fcvtzs uqadd", 0)
    kernel("Kernels>::multiply_by_lights", "umin umull2", 0)
    # These have a few outside their loops.
    kernel("Kernels>::composite", "cmge umlal2 uqadd uqsub fdiv", 16)
    kernel("Kernels>::sample_line", "umin cmhs", 4)
    kernel("Kernels>::enlarge_row", "zip1 dup", 4)
    kernel("Kernels>::rotate", "cmhs fdiv", 6)
    # NEON has no gather, so each of its loops loads eight texels one by one.
    kernel("rotated::paint", "cmge umlal2", 40)

    # Panics, memory, caches that are filled once, setting up, fetching texels and other kernels.
    callees = "panic|_fail|_Unwind|drop_in_place|<mem(set|cpy|move)@|alloc::(raw_)?vec|OnceLock|Cache>::make_strips"
    callees = callees "|Coverage>::new|lookup::fetch_texels|composite::modulate|__aarch64_ldadd"
    for (name in needs) callees = callees "|" name "::<fearless_simd"
}

/^[0-9a-f]+ <.*>:$/ {
    current = ""
    for (name in needs)
        if (index($0, name "::<fearless_simd") || index($0, name ">:")) current = name
    next
}

current != "" && $1 ~ /:$/ {
    total[current]++
    if ($0 ~ /[\t {][vq][0-9]+[.,]/) {
        vector[current]++
        seen[current, $2] = 1
    }
    # Lane 0 is where a sum across lanes is read from, so only the others count.
    if ($2 ~ /^(mov|ins|umov|smov|ld1|st1)$/ && $0 ~ /\.[bhsd][}]?\[[1-9][0-9]*\]/) moves[current]++
    # A branch to an offset stays within the function.
    if ($2 ~ /^bl?$/ && $0 !~ /\+0x[0-9a-f]+>$/ && $0 !~ callees) fault("calls " substr($0, index($0, "<")))
}

END {
    for (i = 1; i <= count; i++) {
        current = order[i]
        printf "%-24s %5d instructions, %5d on vectors, %3d lane moves\n", current, total[current], vector[current], moves[current]
        wanted = split(needs[current], instructions)
        for (j = 1; j <= wanted; j++)
            if (!seen[current, instructions[j]]) fault("has no vector " instructions[j])
        if (moves[current] > allowed[current]) fault("has more than " allowed[current] " lane moves")
    }
    exit failed
}

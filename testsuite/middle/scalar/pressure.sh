# shellcheck shell=bash
# What the passes do about register pressure. Each kernel is tried with few values and with many.

# A loop that uses COUNT values, each made by INSTRUCTION from %t and a number, before it or in it.
kernel() {
    local count=$1 place=$2 instruction=$3 definitions
    definitions=$(for i in $(seq "$count"); do echo "%v$i = ${instruction//@/$i}"; done)
    cat <<END
version 1
kernel @k(ptr %out, ptr restrict %in, i32 %n) visible {
entry:
    %lane = special tid.x i32
    %t = shl i32 %lane, 8
    %w = sext i64 %t
    %row = offset ptr %in, %w
    $(for i in $(seq "$count"); do echo "%p$i = offset ptr %row, i64 $((4 * i))"; done)
    $([ "$place" = inside ] || echo "$definitions")
    jump loop
loop:
    %s0 = phi i32 [entry: 1], [loop: %s$count]
    $([ "$place" = before ] || echo "$definitions")
    $(for i in $(seq "$count"); do echo "%s$i = add i32 %s$((i - 1)), %v$i"; done)
    %more = compare eq %s$count, %n
    branch %more, loop, done
done:
    store %out, %s$count
    return
}
END
}

# How many of the values PASS leaves in the loop.
left_in_loop() {
    local pass=$1
    kernel "${@:2}" >k.ir
    ptxcc --verify-each --passes="$pass" --emit=ir k.ir | awk '/^loop:/ { is_inside = 1 }
        is_inside && /^ *%v/ { count++ } END { print count + 0 }'
}

[ "$(left_in_loop rematerialise 10 before 'xor i32 %t, @')" = 0 ]
[ "$(left_in_loop rematerialise 60 before 'sdiv i32 @, %t')" = 0 ]
[ "$(left_in_loop rematerialise 60 before 'load i32 %p@')" = 0 ]
# These follow from the launch, so they take no thread's registers.
[ "$(left_in_loop rematerialise 60 before 'xor i32 %n, @')" = 0 ]
# As many as fit keep their registers.
copies=$(left_in_loop rematerialise 60 before 'xor i32 %t, @')
[ "$copies" -ge 40 ]
[ "$copies" -le 45 ]

# The copies compute what the originals did.
for passes in '' rematerialise; do
    ptxcc --passes="$passes" -ptx k.ir -o k.ptx
    ptxrun k.ptx k --block 1 'u32[1]' 'u32[1]' 0 >"result$passes"
done
diff result resultrematerialise

for instruction in 'xor i32 %t, @' 'load i32 %p@'; do
    [ "$(left_in_loop hoist 10 inside "$instruction")" = 0 ]
done
# Each value is live from the top of the loop already, and there is no room to keep them for longer.
[ "$(left_in_loop hoist 100 inside 'load i32 %p@')" -ge 50 ]

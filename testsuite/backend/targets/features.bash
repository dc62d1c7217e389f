# shellcheck shell=bash
# What the tests of features.txt share.

# usage: compile TARGET INSTRUCTION. Makes asm.ptx.
compile() {
    local registers='.reg .b16 h; .reg .b32 a; .reg .b64 x; .reg .f32 f; .reg .f64 d; .reg .pred q;'
    printf 'version 1\nkernel @k() visible {\nentry:\nasm volatile "{ %s %s\\0a }" "" ""\nreturn\n}\n' \
        "$registers" "$2" >asm.ir
    ptxcc -arch="sm_$1" -ptx asm.ir -o asm.ptx
}

# A target that comes just short of this one. There is none for sm_75.
target_before() {
    local -A before=([80]=75 [86]=80 [89]=86 [90]=89 [90a]=90 [100]=90a [100a]=100 [100f]=100 [120a]=100a)
    echo "${before[$1]:-}"
}

features() { grep -v '^#' "$SOURCE/testsuite/backend/targets/features.txt"; }

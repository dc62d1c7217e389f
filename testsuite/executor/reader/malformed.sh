# shellcheck shell=bash
# Malformed PTX gets an error with its line and column.

# Runs a kernel whose sixth line is $1, and expects the message $2.
expect() {
    printf '.version 7.0\n.target sm_75\n.address_size 64\n.entry k(.param .u32 n) {\n%s\n%s\n}\n' \
        '.reg .b32 r; .reg .b64 d; .reg .pred p;' "$1" >bad.ptx
    not ptxrun bad.ptx k --grid 1 --block 1 0 2>messages
    grep -F "bad.ptx:6:$2" messages
}

expect 'add.u32 r, r 1;' '14: error: syntax error'
expect 'addd.u32 r, r, 1;' "1: error: unknown instruction 'addd'; did you mean"
expect 'add.u32 r, s, 1;' "12: error: 's' is not declared"
expect '.reg .b32 r;' "11: error: redefinition of 'r'"
expect 'add.u32 r, r;' "1: error: too few operands for 'add.u32'"
expect 'add.u32 r, r, r, r;' "18: error: too many operands for 'add.u32'"
expect 'add.u64 r, d, d;' "9: error: 'r' is .b32, which cannot hold a .u64"
expect '@r ret;' "2: error: 'r' is .b32, which cannot hold a .pred"
expect 'add.u32 1, r, r;' '9: error: expected a register'
expect 'bra r;' '5: error: expected a label'
expect 'ld.global.u32 r, d;' '18: error: expected an address in brackets'
expect 'ld.param.u32 r, [n+4];' "18: error: the access is misaligned, or outside 'n'"
expect 'st.param.u32 [n], r;' "15: error: a kernel's parameters are read-only"
expect 'ld.v4.u32 {r, r}, [d];' '11: error: expected a vector of 4 .u32'
expect 'mov.u32 r, 1 / 0;' '16: error: division by zero'
expect '/* no end' '1: error: unterminated comment'

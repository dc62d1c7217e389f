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
expect 'add.u64 r, d, d;' "9: error: 'r' is .b32, and 'add.u64' needs a .u64"
expect '@r ret;' "2: error: 'r' is .b32, and 'ret' needs a .pred"
expect 'add.u32 1, r, r;' '9: error: expected a register'
expect 'bra r;' '5: error: expected a label'
expect 'ld.global.u32 r, d;' '18: error: expected an address in brackets'
expect 'ld.param.u32 r, [n+4];' "18: error: the access is misaligned, or outside 'n'"
expect 'st.param.u32 [n], r;' "15: error: a kernel's parameters are read-only"
expect 'ld.v4.u32 {r, r}, [d];' '11: error: expected a vector of 4 .u32'
expect 'mov.u32 r, 1 / 0;' '16: error: division by zero'
expect '/* no end' '1: error: unterminated comment'
expect 'add.f32 r, r, 1;' '15: error: this constant is not a .f32'
expect 'add.u32 r, -r, r;' '13: error: only a predicate can be negated'
expect 'mov.u32 r, (.u32)1;' '13: error: a cast is to .u64 or .s64'
expect 'mov.u64 d, generic(n);' '20: error: generic() and masks are only for initialisers'
expect 'mov.u32 r, 0xf0(1);' '17: error: a mask selects one whole byte'
expect 'mov.u64 d, r[1];' "12: error: 'r' is not an array"
expect '.global .u32 x = {width = 1};' '19: error: only textures, samplers and surfaces have fields'
expect 'list: .branchtargets to<1000000>;' '22: error: ranges of parameters and labels have from 1'
expect 'f: .callprototype _ (.param .b32 _); call d, (r, r), f;' '38: error: the call has 2 arguments, and needs 1'
expect 'f: .callprototype _ (.param .b32 _); call d, (d), f;' '47: error: this argument must have 4 bytes'
expect 'vadd.u32.u32.u32 r, r.b4, r;' "21: error: 'vadd.u32.u32.u32' does not take the selector '.b4'"

# Lines are counted alike, however they end.
tr '\n' '\r' <bad.ptx >old.ptx
not ptxrun old.ptx k --grid 1 --block 1 0 2>messages
grep -F 'old.ptx:6:21: error' messages

printf '.version 7.0\n.target sm_75\n.address_size 64\n.entry k(.reg .u32 n) {}\n' >bad.ptx
not ptxrun bad.ptx k 0 2>&1 | grep -F "bad.ptx:4:20: error: a kernel's parameter is in .param"

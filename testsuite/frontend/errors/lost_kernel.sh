# shellcheck shell=bash
# -ptx does not compile host code, but a mistake must not make it leave a kernel out in silence.
refuses() {
    printf '__global__ void first(int *p) { *p = 1; }\n%s\n' "$2" >test.cu
    not ptxcc -ptx test.cu 2>messages
    grep -aE "^test.cu:2:[0-9]+: error: .*$1" messages
}

refuses "does not end; is a ';' missing" 'void helper(int *p) __global__ void k(int *p) {}'
refuses __globl__ '__globl__ void k(int *p) {}'
refuses __globl__ 'template <class T> __globl__ void k(T *p) {}'
refuses __globl__ 'extern "C" __globl__ static void k(int *p) {}'
refuses __global__void '__global__void k(int *p) {}'
refuses '' 'void __globl__ k(int *p) {}'
refuses '' '__global__ void a() {} KERNEL(256) void k(int *p) {}'
refuses '' 'DEFINE_KERNEL(k) {}'
refuses '' $'__global__\xc2\xa0void k(int *p) {}'
refuses '' 'void host() { __global__ void k(int *p) {} }'

# Valid host code does not make it start the host compiler's own pass.
ptxcc -ptx -v "$SOURCE/examples/race.cu" 2>commands
not grep -F rewritten commands

# shellcheck shell=bash
# Every instruction, with the widest vectors, AVX-512: interpreted, and then as machine code.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require avx512
PTXCC_COMPILE_AFTER=0 ptxrun "$BUILD/testsuite/instructions/instructions"
PTXCC_COMPILE_AFTER=1 ptxrun "$BUILD/testsuite/instructions/instructions"

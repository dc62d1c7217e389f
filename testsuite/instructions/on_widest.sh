# shellcheck shell=bash
# Every instruction, interpreted with the widest vectors, AVX-512.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require avx512
PTXCC_COMPILE_AFTER=0 ptxrun "$BUILD/testsuite/instructions/instructions"

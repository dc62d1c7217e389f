# shellcheck shell=bash
# Every instruction, interpreted with AVX2.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require avx2
PTXCC_SIMD=avx2 PTXCC_COMPILE_AFTER=0 ptxrun "$BUILD/testsuite/instructions/instructions"

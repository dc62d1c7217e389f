# shellcheck shell=bash
# Every instruction, with AVX2: interpreted, and then as machine code.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require avx2
export PTXCC_SIMD=avx2
PTXCC_COMPILE_AFTER=0 ptxrun "$BUILD/testsuite/instructions/instructions"
PTXCC_COMPILE_AFTER=1 ptxrun "$BUILD/testsuite/instructions/instructions"

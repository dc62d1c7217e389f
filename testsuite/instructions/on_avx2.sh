# shellcheck shell=bash
# Every instruction, with AVX2 at most: interpreted, and then as machine code.
export PTXCC_SIMD=avx2
PTXCC_COMPILE_AFTER=0 ptxrun "$BUILD/testsuite/instructions/instructions"
PTXCC_COMPILE_AFTER=1 ptxrun "$BUILD/testsuite/instructions/instructions"

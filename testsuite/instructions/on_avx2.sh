# shellcheck shell=bash
# Every instruction, with AVX2 at most.
PTXCC_SIMD=avx2 ptxrun "$BUILD/testsuite/instructions/instructions"

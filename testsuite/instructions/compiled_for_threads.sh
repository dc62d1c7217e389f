# shellcheck shell=bash
# Every instruction, compiled for a thread at a time, with AVX2.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require avx2
require libllvm
PTXCC_SIMD=avx2 compiled 1 ptxrun "$BUILD/testsuite/instructions/instructions" --quick

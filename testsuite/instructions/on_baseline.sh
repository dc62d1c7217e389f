# shellcheck shell=bash
# Every instruction, with the vectors that any processor has.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
PTXCC_SIMD=baseline ptxrun "$BUILD/testsuite/instructions/instructions"

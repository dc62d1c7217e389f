# shellcheck shell=bash
# Every instruction, with the vectors that any processor has.
PTXCC_SIMD=baseline ptxrun "$BUILD/testsuite/instructions/instructions"

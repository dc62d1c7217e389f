# shellcheck shell=bash
# Every instruction, with the widest vectors that the processor has: interpreted, and then as
# machine code.
PTXCC_COMPILE_AFTER=0 ptxrun "$BUILD/testsuite/instructions/instructions"
PTXCC_COMPILE_AFTER=1 ptxrun "$BUILD/testsuite/instructions/instructions"

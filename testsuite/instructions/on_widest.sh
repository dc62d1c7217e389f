# shellcheck shell=bash
# Every instruction, with the widest vectors that the processor has.
ptxrun "$BUILD/testsuite/instructions/instructions"

# shellcheck shell=bash
# Every instruction, compiled for the processor's widest vectors. `make check-forms` tries each set
# of vectors with each size of unit.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require avx2
require libllvm
compiled 32 ptxrun "$BUILD/testsuite/instructions/instructions" --quick

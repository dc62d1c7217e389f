# shellcheck shell=bash
# NVIDIA's assembler accepts every form. It checks the whole module, but need compile only a kernel.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
require ptxas
ptxrun "$BUILD/testsuite/instructions/instructions" --print >forms.ptx
"$PTXAS" -arch=sm_90 --entry kernel_0 forms.ptx

# shellcheck shell=bash
# A limit on registers reaches the driver's assembler: __maxnreg__ in the PTX, and -maxrregcount in
# the fat binary's record of options, where nvcc puts it.
cat >k.cu <<'END'
#include <cstdio>
template <int limit> __global__ void __maxnreg__(limit / 2) k() { printf("ran\n"); }
__maxnreg__(40) __global__ void declared();
__global__ void declared() {}
int main() { k<128><<<1, 1>>>(); return cudaDeviceSynchronize(); }
END
[ "$(ptxcc -ptx k.cu -o - | sed -n 's/^\.maxnreg //p' | sort | xargs)" = "40 64" ]

word_at() { od -An -tu4 -j"$1" -N4 k.fatbin | xargs; }
options_of() {
    ptxcc -fatbin "$@" k.cu
    local entry=16 record
    record=$((entry + $(word_at $((entry + 20)))))
    dd if=k.fatbin bs=1 skip=$((entry + $(word_at $record))) count="$(word_at $((record + 4)))" status=none | xargs
}
[ "$(options_of)" = "" ]
[ "$(options_of -maxrregcount=64)" = "-maxrregcount=64" ]
[ "$(options_of -Xptxas -O2,--maxrregcount,32)" = "-maxrregcount=32" ]
[ "$(options_of --fmad=false -maxrregcount 48)" = "--fmad false -maxrregcount=48" ]
[ "$(PTXCC_DEVICE=cpu ptxcc -run -maxrregcount=64 k.cu)" = ran ]

not ptxcc -maxrregcount=many k.cu 2>&1 | grep "takes a number, not 'many'"
echo '__global__ void __maxnreg__(0) k() {}' >zero.cu
not ptxcc -c zero.cu 2>&1 | grep 'a positive number'
echo '__global__ void __maxnreg__(32) __launch_bounds__(64) k() {}' >both.cu
not ptxcc -c both.cu 2>&1 | grep 'cannot have both'

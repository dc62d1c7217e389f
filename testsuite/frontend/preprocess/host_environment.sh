# shellcheck shell=bash
# The host compiler is asked for its macros once for each set of flags that could change them.
export XDG_CACHE_HOME=$PWD/cache
printf '%s\n' '#include <stdio.h>' '__device__ long standard = __cplusplus;' '#ifdef _OPENMP' \
    '__device__ int has_openmp;' '#endif' >a.cu
runs() { ptxcc -v -ptx a.cu "$@" 2>&1 | { grep -c '^#\$ g++' || true; }; }
[ "$(runs)" = 1 ]
[ "$(runs)" = 0 ]
[ "$(runs -DN=1 -I. -O2 -Xcompiler -Wall -arch=sm_90)" = 0 ]
not grep has_openmp a.ptx
[ "$(runs -Xcompiler -fopenmp)" = 1 ]
grep has_openmp a.ptx
ptxcc -E -Xcompiler -dM -std=c++20 a.cu | grep -x '#define __cplusplus 202002L'
[ "$(PTXCC_CACHE_SIZE=0 runs)" = 1 ]

not ptxcc -ptx a.cu -Xcompiler -fno-such-thing 2>messages
grep -F -- -fno-such-thing messages

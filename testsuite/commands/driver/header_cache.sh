# shellcheck shell=bash
# The precompiled header is made once, made again when a header changes, and never needed.
mkdir -p tree/bin tree/lib/ptxcc
cp "$BUILD/bin/ptxcc" tree/bin
cp -RL "$BUILD/lib/ptxcc/include" tree/lib/ptxcc
chmod -R u+w tree
export XDG_CACHE_HOME=$PWD/cache
compile() { tree/bin/ptxcc -v -c "$@" a.cu 2>log; }
printf '%s\n' '#include <stdio.h>' '#include <cuda_runtime.h>' '#include "cuda_runtime.h"' \
    'float x = fabs(-1.5);' >a.cu

compile -o one.o &
compile -o two.o
wait $!
cmp one.o two.o
compile -DSIZE=4
not grep c++-header log
grep -F -- -fpch-preprocess log

echo 'enum { added = 1 };' >>tree/lib/ptxcc/include/ptxcc/host_stubs.h
printf '%s\n' '#ifndef __CUDA_ARCH__' 'int y = added;' '#endif' >a.cu
compile
grep c++-header log

XDG_CACHE_HOME=/dev/null/cache compile
not grep -F -- -fpch-preprocess log

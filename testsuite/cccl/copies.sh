# shellcheck shell=bash
# Which copy of CCCL a program gets, and what it is told when that lacks a header.
require cccl
unset NVCC_APPEND_FLAGS

make_copy() {
    mkdir -p "$1/thrust"
    echo "#define THRUST_VERSION $2" >"$1/thrust/version.h"
}
refuses() {
    not "${@:2}" 2>message
    grep -F -- "$1" message
}
cat >version.cu <<'END'
#include <cstdio>
#include <thrust/version.h>
int main() { printf("%d\n", THRUST_VERSION); }
END

make_copy "own copy" 7
for option in -I -isystem; do
    ptxcc $option "own copy" version.cu -o version
    test "$(./version)" = 7
done

# A toolkit's copy is passed over, on the system's path or named by a Makefile.
make_copy toolkit 8
touch toolkit/cuda_runtime.h
CPLUS_INCLUDE_PATH=$PWD/toolkit ptxcc version.cu -o version
test "$(./version)" -ge 101700
ptxcc -Itoolkit version.cu -o version
test "$(./version)" -ge 101700

echo '#include <thrust/pair.h>' | cat version.cu - >mixed.cu
refuses "the Thrust in 'own copy' has no header <thrust/pair.h>" ptxcc -I "own copy" -c mixed.cu

echo '#include <cub/not_yet_written.cuh>' >newer.cu
refuses "this version of CUB has no such header" ptxcc -c newer.cu

# A tree whose links lead nowhere is one on a machine without the packages.
mkdir -p tree/bin tree/lib/ptxcc/cccl
cp "$BUILD/bin/ptxcc" tree/bin
ln -s "$BUILD"/lib/ptxcc/{include,lib} tree/lib/ptxcc
refuses "CUB is not installed; install libcub-dev" tree/bin/ptxcc -c newer.cu
CPLUS_INCLUDE_PATH=$PWD/toolkit refuses "Thrust was found only in NVIDIA's toolkit" tree/bin/ptxcc -c version.cu

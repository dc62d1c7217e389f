# shellcheck shell=bash
# Device code that includes no system header compiles to the same PTX with no host compiler.
mkdir empty
bare() { PATH=$PWD/empty "$BUILD/bin/ptxcc" "$@"; }
cat >a.cu <<'END'
#include <cooperative_groups.h>
#include <cuda_fp16.h>
template <class T, int N> __global__ void fill(T *p) { p[threadIdx.x] = N; }
template __global__ void fill<float, 3>(float *);
extern template __global__ void fill<int, 4>(int *);
__global__ void k(half *p, size_t n)
{
    printf("%d\n", INT_MAX);
    p[cooperative_groups::this_grid().thread_rank() % n] = __float2half(sinf(n) * M_PI);
}
END
ptxcc -ptx a.cu -o with.ptx
bare -ptx a.cu -o without.ptx
cmp with.ptx without.ptx
grep -F '.entry _Z4fillIfLi3EEvPT_' without.ptx
not grep _Z4fillIi without.ptx
echo 'template __global__ void fill<float, 3>(int *);' >>a.cu
not bare -ptx a.cu 2>messages
grep "error: no template of 'fill' has this signature" messages

echo '#include <vector>' >b.cu
not bare -ptx b.cu 2>messages
grep "b.cu:1:10: error: cannot find the header 'vector'" messages
grep "note: cannot find the host compiler 'g++'" messages

# shellcheck shell=bash
# Without ptxas, -cubin is an error and -Xptxas -v gives estimates. With it, they work.
cp "$SOURCE/testsuite/commands/project/small.cu" .
mkdir bare
ln -s "$(command -v ptxcc)" "$(command -v g++)" "$(command -v as)" bare
PATH=$PWD/bare not ptxcc -cubin small.cu 2>&1 | grep 'error: -cubin needs'
PATH=$PWD/bare ptxcc -c -Xptxas -v small.cu 2>&1 | grep -E 'About [0-9]+ registers'
ln -s "$(type -P false)" bare/ptxas
PATH=$PWD/bare ptxcc -c -Xptxas -v small.cu 2>&1 | grep -E 'About [0-9]+ registers'
cat >sizes.cu <<'END'
__noinline__ __device__ float pick(int i) { volatile float four[4] = {1, 2}; return four[i]; }
extern "C" __global__ void few(float *x)
{
    __shared__ float tile[100];
    tile[threadIdx.x] = pick(threadIdx.y);
    *x = tile[3];
}
extern "C" __global__ void many(float *x)
{
    float held[64];
#pragma unroll
    for (int i = 0; i < 64; i++)
        held[i] = x[threadIdx.x + i];
    __syncthreads();
#pragma unroll
    for (int i = 0; i < 64; i++)
        x[threadIdx.x - i] = held[i];
}
END
PATH=$PWD/bare ptxcc -fatbin -Xptxas -v sizes.cu 2>estimates
grep -A1 "'few'" estimates | grep -E 'About 1[0-9] registers, 16 bytes stack frame, 400 bytes smem'
grep -A1 "'many'" estimates | grep -E 'About [78][0-9] registers, 0 bytes stack frame, 0 bytes smem'
[ -f small.o ]
[ ! -e small.cubin ]

require ptxas
PATH=$(dirname "$PTXAS"):$PATH
ptxcc -cubin -arch=sm_80 small.cu
[ "$(head -c 4 small.cubin)" = $'\x7fELF' ]
ptxcc -c --ptxas-options=-v small.cu 2>&1 | grep registers
if can_use cuobjdump; then cuobjdump -ptx small.o | grep 'entry _Z6reportv'; fi

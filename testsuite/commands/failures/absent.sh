# shellcheck shell=bash
# What we lack of CUDA gets an error that names it, in every kind of source and for every goal.
cat >shared.cu <<'END'
#include <cuda_runtime.h>
const char *text = "cudaGraphicsMapResources"; /* cudaMallocMipmappedArray */
int main(void) {   cudaIpcMemHandle_t handle; return cudaIpcGetMemHandle(&handle, 0); }
END
cp shared.cu shared.c
for file in shared.cu shared.c; do
    not ptxcc -c $file 2>&1 | grep 'ptxcc does not support' >errors
    grep -x "$file:3:20: error: 'cudaIpcMemHandle_t': .* between processes" errors
    [ "$(wc -l <errors)" = 1 ]
done

echo '__global__ void k(float *p) { *p = tex2DLod<float>(0, 1, 2, 3); }' >'in "device".cu'
not ptxcc -ptx 'in "device".cu' 2>&1 | grep "^in \"device\".cu:1:36: error: 'tex2DLod'.* mipmaps"

printf '#include <curand.h>\nint main() {}\n' >random.cu
ptxcc -c random.cu
echo 'curandGenerator_t generator;' >>random.cu
not ptxcc -c random.cu 2>&1 | grep "does not support cuRAND's host interface"

# A header may be missing, or be another toolkit's.
echo '#include <cutlass/none.h>' | tee header.cu >header.cpp
mkdir -p toolkit/cutlass
echo '__device__ unknown_type value;' >toolkit/cutlass/none.h
for arguments in '-c header.cu' '-ptx header.cu' '-c header.cpp' '-c header.cu -isystem toolkit'; do
    # shellcheck disable=SC2086
    not ptxcc $arguments 2>&1 | grep 'uses CUTLASS, which ptxcc does not support'
done

# Errors in NVIDIA's copy are replaced by ours, whichever side meets them. A copy that compiles is
# allowed, and does not hide the program's own mistakes.
mkdir -p nvidia/crt
touch nvidia/cuda_runtime.h
echo 'unknown_type first; unknown_type second;' >nvidia/cudaEGL.h
echo '#include "crt/mma.hpp"' >nvidia/mma.h
echo 'static __device__ void multiply(int x) { __unknown_builtin(x); }' >nvidia/crt/mma.hpp
echo 'typedef int cublasHandle_t;' >nvidia/cublas_v2.h
echo '#include <cudaEGL.h>' | tee graphics.cu >graphics.cpp
printf '#include <mma.h>\n__global__ void k() { multiply(1); }\n' >tensor.cu
printf '#include <cublas_v2.h>\ncublasHandle_t handle = VALUE;\n' | tee blas.cu >blas.cpp
for arguments in '-c graphics.cu' '-c graphics.cpp' '-c tensor.cu' '-ptx tensor.cu'; do
    # shellcheck disable=SC2086
    not ptxcc $arguments -isystem nvidia 2>errors
    grep -E 'uses (graphics interoperability|tensor cores), which ptxcc does not support' errors
    [ "$(grep -cv '^+' errors)" = 1 ] # the other lines are the shell's trace
done
for file in blas.cu blas.cpp; do
    ptxcc -c $file -isystem nvidia -DVALUE=0
    not ptxcc -c $file -isystem nvidia -DVALUE=misspelt 2>&1 | grep 'error: .*misspelt'
done

# The table matches no name in our headers, and each function of NVIDIA's that is not there.
printf '#include <%s>\n' cuda.h cuda_runtime.h curand_kernel.h cooperative_groups.h >all.cu
ptxcc -E all.cu | grep -v '^#' | grep -oE '\w+' | sort -u >ours
g++ -E -P -x c -D'HEADER(...)=' -D'NAMES(what, patterns)=patterns' \
    "$SOURCE/commands/ptxcc/absent/absent.def" | tr -d '"' | xargs -n1 | sed 's/\*/.*/g' >patterns
not grep -xf patterns ours

require nvcc
"$NVCC" -E all.cu | tr '\n' ' ' | grep -oP '(CUresult|extern[^;{}]*cudaError_t) +\Kcu\w+(?= *\()' |
    sed 's/_v[0-9]$//' | sort -u >theirs
[ "$(wc -l <theirs)" -gt 600 ]
sed 's/_v[0-9]$//' ours | sort -u | comm -13 - theirs | not grep -vxf patterns

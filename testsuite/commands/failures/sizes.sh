# shellcheck shell=bash
# The limits in docs/limits.md that PTX and running programs meet, under a cap of 2 GiB of memory.
ulimit -v 2097152

# kernel VERSION DECLARATIONS PARAMETERS BODY
kernel() {
    printf '.version %s\n.target sm_75\n.address_size 64\n%s\n.entry k(%s)\n{\n%s\n}\n' "$@" >test.ptx
}
touching() { echo ".reg .u32 %r; ld.$1.u32 %r, [a];"; }
accepts() { kernel "$@" && ptxrun test.ptx k; }
refuses() {
    kernel "${@:2}"
    not ptxrun test.ptx k 2>messages
    grep -E "^test.ptx:[0-9]+:[0-9]+: error: .*$1" messages
}

accepts 8.1 '.shared .align 4 .b8 a[49152];' '' "$(touching shared)"
refuses '49153 bytes of static shared' 8.1 '.shared .align 4 .b8 a[49153];' '' "$(touching shared)"
accepts 8.1 '.const .align 4 .b8 a[65536];' '' "$(touching const)"
refuses '65537 bytes of constant' 8.1 '.const .align 4 .b8 a[65537];' '' "$(touching const)"
refuses '524289 bytes of local' 8.1 '' '' ".local .align 4 .b8 a[524289]; $(touching local)"
refuses '32765 bytes of parameters' 8.1 '' '.param .b8 a[32765]' ''
refuses '4353 bytes of parameters' 8.0 '' '.param .b8 a[4353]' ''
refuses "'a' is too large" 8.1 '.global .b8 a[1099511627777];' '' ''
refuses "out of memory.*'a'" 8.1 '.global .b8 a[100000000000];' '' ''

# PTX may be long, up to a limit that is seen before the file is read.
set +x
kernel 8.1 '' '.param .u64 out' ".reg .u64 %p; .reg .u32 %r; ld.param.u64 %p, [out]; ld.u32 %r, [%p];
$(yes 'mad.lo.u32 %r, %r, 1, 1;' | head -n 200000) st.u32 [%p], %r;"
set -x
[ "$(ptxrun test.ptx k 'u32[]=7')" = 'out: 200007' ]
truncate -s 1G vast.ptx
not ptxrun vast.ptx k 2>&1 | grep "vast.ptx.* too large"
not ptxcc -c vast.ptx 2>&1 | grep "vast.ptx.* too large"

# Device memory runs out with the API's error, and is there again once freed.
cat >memory.cu <<'CODE'
#include <assert.h>
__global__ void take(void **pointer) { *pointer = malloc(9 << 20); }
int main()
{
    size_t available, total;
    void *whole, *more, **taken;
    assert(cudaMemGetInfo(&available, &total) == cudaSuccess && available == total);
    assert(cudaMalloc(&more, total + 1) == cudaErrorMemoryAllocation);
    assert(cudaMalloc(&whole, total) == cudaSuccess);
    assert(cudaMallocManaged(&taken, 8) == cudaErrorMemoryAllocation);
    assert(cudaFree(whole) == cudaSuccess && cudaMallocManaged(&taken, 8) == cudaSuccess);
    *taken = taken;
    take<<<1, 1>>>(taken);
    assert(cudaDeviceSynchronize() == cudaSuccess && *taken == NULL);
}
CODE
ptxcc -run memory.cu

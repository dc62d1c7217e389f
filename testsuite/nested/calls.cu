// The device runtime's memory and queries. Its answers must be those that the host gets.
// RUN: %S/run-everywhere %s
#include "expect.h"

struct Answers {
    int multiprocessors, version, blocks, grid_size, block_size;
    size_t heap, pending;
    cudaFuncCache preference;
    cudaFuncAttributes attributes;
    char name[64], text[64];
};

__global__ void __launch_bounds__(256) subject(int *out)
{
    __shared__ int cells[100];
    cells[threadIdx.x] = 1;
    __syncthreads();
    *out = cells[0];
}

__host__ __device__ void copy_text(char *to, const char *from)
{
    while ((*to++ = *from++)) {
    }
}

__host__ __device__ bool ask(Answers *answers)
{
    int device = -1, count = 0;
    copy_text(answers->name, cudaGetErrorName(cudaErrorLaunchPendingCountExceeded));
    copy_text(answers->text, cudaGetErrorString(cudaErrorInvalidValue));
    return !cudaGetDevice(&device) && !cudaGetDeviceCount(&count) && device == 0 && count == 1 &&
           !cudaDeviceGetAttribute(&answers->multiprocessors, cudaDevAttrMultiProcessorCount, 0) &&
           !cudaRuntimeGetVersion(&answers->version) &&
           !cudaDeviceGetLimit(&answers->heap, cudaLimitMallocHeapSize) &&
           !cudaDeviceGetLimit(&answers->pending, cudaLimitDevRuntimePendingLaunchCount) &&
           !cudaDeviceGetCacheConfig(&answers->preference) &&
           !cudaFuncGetAttributes(&answers->attributes, subject) &&
           !cudaOccupancyMaxActiveBlocksPerMultiprocessor(&answers->blocks, subject, 128, 60000) &&
           !cudaOccupancyMaxPotentialBlockSize(&answers->grid_size, &answers->block_size, subject);
}

__global__ void asks(Answers *answers)
{
    HOLDS(ask(answers));
    int value;
    GIVES(ErrorInvalidDevice, cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 1));
    GIVES(ErrorInvalidValue, cudaDeviceGetAttribute(&value, (cudaDeviceAttr)0, 0));
    GIVES(ErrorInvalidValue, cudaGetDevice(NULL));
    HOLDS(cudaGetErrorName((cudaError_t)12345)[0] == 'u');
}

__global__ void uses_shared()
{
    extern __shared__ char bytes[];
    bytes[59999] = 1;
}

__global__ void opted_in()
{
    uses_shared<<<1, 1, 60000>>>();
    LEAVES(Success);
}

// Each thread has its own, which a success does not clear.
__global__ void last_errors()
{
    int value;
    cudaGetDevice(threadIdx.x % 3 == blockIdx.x ? NULL : &value);
    cudaGetDevice(&value);
    cudaError_t wanted = threadIdx.x % 3 == blockIdx.x ? cudaErrorInvalidValue : cudaSuccess;
    HOLDS(cudaPeekAtLastError() == wanted && cudaGetLastError() == wanted);
    LEAVES(Success);
}

constexpr int PITCH = 16, ROWS = 4, SLICES = 3, SIZE = PITCH * ROWS * SLICES;

__global__ void number_bytes(unsigned char *bytes)
{
    bytes[threadIdx.x] = threadIdx.x;
}

__global__ void verify(unsigned char *from, unsigned char *to)
{
    for (int i = 0; i < SIZE; i++) {
        int x = i % PITCH, y = i / PITCH % ROWS, z = i / PITCH / ROWS;
        HOLDS(to[i] == (i < 5 ? i + 10 : 0xee));
        HOLDS(to[SIZE + i] == (x < 3 && i / PITCH < 2   ? 2 * PITCH * y + x
                               : x < 4 && i / PITCH < 5 ? 1
                                                        : 0xee));
        HOLDS(to[2 * SIZE + i] == (x == 1 && y >= 2 && z >= 1 ? i - 1 - 2 * PITCH
                                   : x < 2 && y < 3 && z < 2  ? 2
                                                              : 0xee));
    }
    GIVES(Success, cudaFree(from));
    GIVES(Success, cudaFree(to));
}

__global__ void moves_bytes()
{
    __shared__ unsigned char *from;
    unsigned char *to;
    const cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
    GIVES(Success, cudaMalloc(&from, SIZE));
    GIVES(Success, cudaMalloc((void **)&to, 3 * SIZE));
    number_bytes<<<1, SIZE>>>(from);
    GIVES(Success, cudaMemsetAsync(to, 0xee, 3 * SIZE));
    GIVES(Success, cudaMemcpyAsync(to, from + 10, 5, kind));
    GIVES(Success, cudaMemset2DAsync(to + SIZE, PITCH, 1, 4, 5));
    GIVES(Success, cudaMemcpy2DAsync(to + SIZE, PITCH, from, 2 * PITCH, 3, 2, kind));

    cudaMemcpy3DParms copy = {};
    copy.srcPtr = {from, PITCH, PITCH, ROWS};
    copy.dstPtr = {to + 2 * SIZE, PITCH, PITCH, ROWS};
    copy.srcPos = {0, 0, 1};
    copy.dstPos = {1, 2, 1};
    copy.extent = {1, 2, 2};
    copy.kind = kind;
    GIVES(Success, cudaMemset3DAsync(copy.dstPtr, 2, {2, 3, 2}));
    GIVES(Success, cudaMemcpy3DAsync(&copy));
    verify<<<1, 1>>>(from, to);

    GIVES(ErrorMemoryAllocation, cudaMalloc(&to, 1 << 30));
    GIVES(Success, cudaFree(NULL));
}

int main()
{
    OK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 3000));
    OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    OK(cudaFuncSetAttribute(subject, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    OK(cudaFuncSetAttribute(uses_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));

    Answers wanted, *answers;
    memset(&wanted, 0, sizeof wanted);
    OK(cudaMallocManaged(&answers, sizeof wanted));
    memset(answers, 0, sizeof wanted);
    asks<<<1, 1>>>(answers);
    OK(cudaDeviceSynchronize());
    CHECK(ask(&wanted) && wanted.blocks == 1 && wanted.pending == 3000);
    CHECK(memcmp(&wanted, answers, sizeof wanted) == 0);

    opted_in<<<1, 1>>>();
    last_errors<<<16, 8>>>();
    moves_bytes<<<1, 1>>>();
    return verdict_of_both();
}

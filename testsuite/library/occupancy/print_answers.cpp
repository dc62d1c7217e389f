// Prints what cuda_occupancy.h answers for random kernels on each kind of GPU.
#include <cuda_occupancy.h>
#include <stdio.h>

static unsigned below(unsigned bound)
{
    static unsigned long long seed = 1;
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return (seed >> 33) % bound;
}

static size_t some_size(unsigned bound)
{
    return below(3) ? below(bound >> below(6)) : 0;
}

static size_t size_for(int threads)
{
    return threads * 40;
}

static void ask(const cudaOccDeviceProp &device)
{
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = below(2) ? 1024 : 1 + below(1024);
    kernel.numRegs = some_size(270);
    kernel.sharedSizeBytes = some_size(49152);
    kernel.partitionedGCConfig = (cudaOccPartitionedGCConfig)(below(2) ? 0 : below(3));
    kernel.shmemLimitConfig = (cudaOccFuncShmemConfig)below(2);
    kernel.maxDynamicSharedSizeBytes = below(2)
                                           ? 49152 - kernel.sharedSizeBytes
                                           : device.sharedMemPerBlockOptin - kernel.sharedSizeBytes;
    kernel.numBlockBarriers = some_size(64) % 17;
    kernel.virtualResourceCount = below(8) == 0;
    cudaOccDeviceState state;
    state.cacheConfig = (cudaOccCacheConfig)below(4);
    state.carveoutConfig = below(2) ? -1 : (int)below(104);
    int threads = some_size(1100) + (below(50) != 0), blocks = below(5);
    size_t dynamic = some_size(250000);

    cudaOccResult r;
    printf("%d.%d:", device.computeMajor, device.computeMinor);
    if (int error = cudaOccMaxActiveBlocksPerMultiprocessor(&r, &device, &kernel, &state, threads,
                                                            dynamic)) {
        printf(" error %d\n", error);
        return;
    }
    printf(" %d %x %d %d %d %d %d %d %d %zu %d", r.activeBlocksPerMultiprocessor, r.limitingFactors,
           r.blockLimitRegs, r.blockLimitSharedMem, r.blockLimitWarps, r.blockLimitBlocks,
           r.blockLimitBarriers, r.blockLimitVirtual, r.allocatedRegistersPerBlock,
           r.allocatedSharedMemPerBlock, r.partitionedGCConfig);
    int grid = 0, block = 0,
        error =
            cudaOccMaxPotentialOccupancyBlockSize(&grid, &block, &device, &kernel, &state, dynamic);
    printf(" %d,%d,%d", error, grid, block);
    error = cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(&grid, &block, &device, &kernel,
                                                              &state, size_for);
    printf(" %d,%d,%d", error, grid, block);
    size_t available = 0;
    error =
        cudaOccAvailableDynamicSMemPerBlock(&available, &device, &kernel, &state, blocks, threads);
    printf(" %d,%zu\n", error, available);
}

int main()
{
    // Compute capability, and a multiprocessor's threads and KiB of shared memory.
    const int gpus[][3] = {{50, 2048, 64},   {52, 2048, 96},   {60, 2048, 64},   {61, 2048, 96},
                           {70, 2048, 96},   {75, 1024, 64},   {80, 2048, 164},  {86, 1536, 100},
                           {87, 1536, 164},  {89, 1536, 100},  {90, 2048, 228},  {100, 2048, 228},
                           {103, 2048, 228}, {110, 1536, 228}, {120, 1536, 100}, {121, 1536, 100},
                           {990, 2048, 64}};
    for (const int *gpu : gpus) {
        cudaOccDeviceProp device;
        device.computeMajor = gpu[0] / 10;
        device.computeMinor = gpu[0] % 10;
        device.maxThreadsPerBlock = 1024;
        device.maxThreadsPerMultiprocessor = gpu[1];
        device.regsPerBlock = device.regsPerMultiprocessor = 65536;
        device.warpSize = 32;
        device.numSms = 10;
        device.sharedMemPerBlock = 49152;
        device.sharedMemPerMultiprocessor = gpu[2] * 1024;
        device.reservedSharedMemPerBlock = gpu[0] < 80 ? 0 : 1024;
        device.sharedMemPerBlockOptin =
            gpu[0] < 70 ? 49152 : gpu[2] * 1024 - device.reservedSharedMemPerBlock;
        for (int i = 0; i < 2000; i++)
            ask(device);
    }
}

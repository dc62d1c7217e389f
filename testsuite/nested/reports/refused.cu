// What the compiler says of a launch, or a call of the Runtime API, in device code.
// RUN: not ptxcc -ptx -DWHOLE %s 2>&1 | FileCheck %s --check-prefix=WHOLE
// RUN: not ptxcc -ptx -DUNCALLED %s 2>&1 | FileCheck %s --check-prefix=UNCALLED
// RUN: not ptxcc -ptx -rdc=true -DLAUNCHES %s 2>&1 | FileCheck %s --check-prefix=LAUNCHES
// RUN: ptxcc -ptx -rdc=true -DPOINTERS %s 2>&1 | FileCheck %s --check-prefix=POINTERS --implicit-check-not=warning
// RUN: not ptxcc -ptx -rdc=true -DWAITS %s 2>&1 | FileCheck %s --check-prefix=WAITS
// RUN: not ptxcc -ptx -rdc=true -DWAITS -DCUDA_FORCE_CDP1_IF_SUPPORTED -arch=sm_90 %s 2>&1 | FileCheck %s --check-prefix=WAITS
__global__ void child(int *data) {}

#ifdef WHOLE
// WHOLE: [[@LINE+1]]:{{.*}} error: kernel launch from __device__ or __global__ functions requires separate compilation mode; compile with -rdc=true
__global__ void launches() { child<<<1, 1>>>(0); }
// WHOLE: note: device code has only a part of the Runtime API, and only with -rdc=true
__global__ void asks() { cudaGetLastError(); }
// WHOLE: warning: without -rdc=true, 'cudaMalloc' always fails in device code
__global__ void allocates(int **data) { cudaMalloc(data, 4); }
#endif

#ifdef UNCALLED
// UNCALLED: [[@LINE+1]]:{{.*}} error: kernel launch from __device__ or __global__ functions requires
__host__ __device__ void never_called() { child<<<1, 1>>>(0); }
#endif

#ifdef LAUNCHES
struct Counted {
    __device__ Counted() {}
    __device__ Counted(const Counted &) {}
};
__global__ void takes_counted(Counted counted) {}
__device__ void helper() {}

__global__ void parent(int (*function)())
{
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: 'child' is a kernel, and a launch needs '<<<grid, block>>>'
    child(0);
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: 'helper' is not a kernel, and cannot be launched
    helper<<<1, 1>>>();
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: only a kernel can be launched
    function<<<1, 1>>>();
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: a launch takes a grid and a block
    child<<<1>>>(0);
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: {{.*}}dim3
    child<<<"one", 1>>>(0);
    // LAUNCHES: [[@LINE+1]]:{{.*}} error:
    child<<<1, 1>>>(1.5);
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: a launch from device code cannot pass a 'Counted'
    takes_counted<<<1, 1>>>(Counted());
    // LAUNCHES: [[@LINE+1]]:{{.*}} error: 'child' is a kernel, and a launch needs
    child<<<1, 1>>>((child(0), nullptr));
}

__global__ void creates(cudaStream_t *stream)
{
    // LAUNCHES: note: use cudaStreamCreateWithFlags, with cudaStreamNonBlocking
    cudaStreamCreate(stream);
    // LAUNCHES: note: a kernel cannot wait for its children; {{.*}}cudaStreamTailLaunch
    cudaStreamSynchronize(*stream);
}
#endif

#ifdef POINTERS
__device__ int everyones[4];
struct Pair {
    int first, second[2];
};

__global__ void parent(int index, int *data)
{
    __shared__ int tile[4];
    Pair pair = {};
    // POINTERS: [[@LINE+1]]:{{.*}} warning: 'tile' is in shared memory, which the launched kernel cannot reach
    child<<<1, 1>>>(tile + index);
    // POINTERS: [[@LINE+1]]:{{.*}} warning: 'pair' is in local memory
    child<<<1, 1>>>(&pair.second[index]);
    // POINTERS: [[@LINE+1]]:{{.*}} warning: 'index' is in local memory
    child<<<1, 1>>>(&index);
    child<<<1, 1>>>(&data[index]);
    child<<<1, 1>>>(everyones + index);
}
#endif

#ifdef WAITS
// WAITS: error: 'cudaDeviceSynchronize' is a host function
// WAITS: note: since CUDA 12 {{.*}}cudaStreamTailLaunch{{.*}}-DCUDA_FORCE_CDP1_IF_SUPPORTED
__global__ void parent() { cudaDeviceSynchronize(); }
#endif

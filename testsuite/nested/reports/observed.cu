// The profiler, the trace and the checkers treat a child as any other launch.
// RUN: ptxcc -rdc=true %s -o program
// RUN: ptxrun --profile ./program 2>&1 | FileCheck %s --check-prefix=PROFILE
// RUN: ptxrun --trace=kernel=child ./program 2>&1 | FileCheck %s --check-prefix=TRACE
// RUN: not ptxrun --check ./program 2>&1 | FileCheck %s

// PROFILE-DAG: kernel 'parent()': 1 launch
// PROFILE-DAG: kernel 'child(int*)': 2 launches
// TRACE-COUNT-2: #####...........................  st.
// CHECK: observed.cu:[[@LINE+1]]:{{.*}} error: out-of-bounds: 4-byte write at offset 16, past the end
__global__ void child(int *data) { data[threadIdx.x] = 1; }

__global__ void parent()
{
    int *data;
    cudaMalloc(&data, 16);
    // CHECK: observed.cu:[[@LINE+3]]:{{.*}} note: it was launched here, by kernel 'parent()', block (0,0,0)
    // CHECK: observed.cu:[[@LINE-2]]:{{.*}} note: it was allocated here
    // CHECK: observed.cu:[[@LINE-3]]:{{.*}} warning: leak: 32 bytes in 2 allocations
    child<<<1, 5>>>(data);
}

int main()
{
    parent<<<1, 2>>>();
    return cudaDeviceSynchronize();
}

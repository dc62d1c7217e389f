extern __device__ int scale(int x);
extern __device__ int factor;
static __device__ int calls;

static __global__ void apply_kernel(int *value)
{
    *value = scale(*value) + factor + calls;
}

int apply(int value)
{
    int *on_device, offset = 100;
    cudaMalloc(&on_device, sizeof value);
    cudaMemcpy(on_device, &value, sizeof value, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(calls, &offset, sizeof offset);
    apply_kernel<<<1, 1>>>(on_device);
    cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost);
    cudaFree(on_device);
    return value;
}

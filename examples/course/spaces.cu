__device__ void copy(float *to, const float *from)
{
    *to = *from;
}

extern "C" __global__ void reverse(float *data)
{
    __shared__ float tile[4];
    copy(&tile[threadIdx.x], &data[threadIdx.x]);
    __syncthreads();
    copy(&data[threadIdx.x], &tile[3 - threadIdx.x]);
}

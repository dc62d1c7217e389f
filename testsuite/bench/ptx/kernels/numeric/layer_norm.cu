// A row to each block, with float4 accesses and a tree of any size in dynamic shared memory.
// LAUNCH: --grid 16 --block 64 --shared 256 256 FLOATS FLOATS f32[16384]
__device__ float block_sum(float value)
{
    extern __shared__ float partial[];
    partial[threadIdx.x] = value;
    __syncthreads();
    for (unsigned stride = blockDim.x / 2; stride > 0; stride >>= 1) {
        if (threadIdx.x < stride)
            partial[threadIdx.x] += partial[threadIdx.x + stride];
        __syncthreads();
    }
    float total = partial[0];
    __syncthreads();
    return total;
}

extern "C" __global__ void layer_norm(int quads, const float4 *in, const float4 *gain, float4 *out)
{
    const float4 *x = in + blockIdx.x * quads;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < quads; i += blockDim.x) {
        float4 v = x[i];
        sum += v.x + v.y + v.z + v.w;
        squares += v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w;
    }
    float mean = block_sum(sum) / (4 * quads);
    float scale = rsqrtf(block_sum(squares) / (4 * quads) - mean * mean + 1e-5f);
    for (int i = threadIdx.x; i < quads; i += blockDim.x) {
        out[blockIdx.x * quads + i] =
            make_float4((x[i].x - mean) * scale * gain[i].x, (x[i].y - mean) * scale * gain[i].y,
                        (x[i].z - mean) * scale * gain[i].z, (x[i].w - mean) * scale * gain[i].w);
    }
}

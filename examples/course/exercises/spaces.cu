// Each thread takes its right neighbour's element; the last finds that outside the tile. Make every
// load name its space, and keep the tile.
extern "C" __global__ void shift(int *out, const int *in)
{
    __shared__ int tile[4];
    unsigned i = threadIdx.x;
    tile[i] = in[i];
    __syncthreads();
    const int *source = i < 3 ? tile : in;
    out[i] = source[i + 1];
}

// Blelloch's exclusive scan, with padding against bank conflicts.
// LAUNCH: --grid 8 --block 128 --shared 1100 256 INTS s32[2048]
#define PADDED(i) ((i) + ((i) >> 5))

extern "C" __global__ void tree_scan(int n, const int *in, int *out)
{
    extern __shared__ int tree[];
    int t = threadIdx.x, base = blockIdx.x * n, offset = 1;
    tree[PADDED(2 * t)] = in[base + 2 * t];
    tree[PADDED(2 * t + 1)] = in[base + 2 * t + 1];
    for (int active = n >> 1; active > 0; active >>= 1, offset *= 2) {
        __syncthreads();
        if (t < active)
            tree[PADDED(offset * (2 * t + 2) - 1)] += tree[PADDED(offset * (2 * t + 1) - 1)];
    }
    if (t == 0)
        tree[PADDED(n - 1)] = 0;
    for (int active = 1; active < n; active *= 2) {
        offset >>= 1;
        __syncthreads();
        if (t < active) {
            int left = PADDED(offset * (2 * t + 1) - 1), right = PADDED(offset * (2 * t + 2) - 1);
            int kept = tree[left];
            tree[left] = tree[right];
            tree[right] += kept;
        }
    }
    __syncthreads();
    out[base + 2 * t] = tree[PADDED(2 * t)];
    out[base + 2 * t + 1] = tree[PADDED(2 * t + 1)];
}

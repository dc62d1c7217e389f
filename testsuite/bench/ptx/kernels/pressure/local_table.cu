// A local array that is indexed through a local constant table. Both should vanish after unrolling.
// LAUNCH: --grid 2 --block 64 5 INTS u32[128]
extern "C" __global__ void local_table(int rounds, const unsigned *in, unsigned *digests)
{
    const int partners[3][12] = {{7, 4, 9, 0, 11, 2, 5, 10, 1, 6, 3, 8},
                                 {2, 8, 5, 10, 1, 7, 11, 3, 6, 0, 4, 9},
                                 {10, 3, 6, 8, 0, 9, 1, 4, 11, 5, 7, 2}};
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned words[12], digest = 0;
    for (int i = 0; i < 12; i++)
        words[i] = in[i * 128 + id];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int pass = 0; pass < 3; pass++) {
#pragma unroll
            for (int i = 0; i < 12; i++)
                words[i] += words[partners[pass][i]] ^ words[i] >> 3;
        }
    }
    for (int i = 0; i < 12; i++)
        digest ^= words[i];
    digests[id] = digest;
}

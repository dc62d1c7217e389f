// Monte Carlo with a generator whose state is a struct, passed by pointer.
// LAUNCH: --grid 4 --block 128 200 u32[1]
struct Generator {
    unsigned state[4];
};

__device__ unsigned next_word(Generator *generator)
{
    unsigned *s = generator->state, t = s[3] ^ s[3] << 11;
    for (int i = 3; i > 0; i--)
        s[i] = s[i - 1];
    return s[0] ^= s[0] >> 19 ^ t ^ t >> 8;
}

extern "C" __global__ void darts(int throws, unsigned *total)
{
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, hits = 0;
    Generator generator = {{id * 2654435761u + 1, 362436069, 521288629, 88675123}};
    for (int i = 0; i < throws; i++) {
        float x = (next_word(&generator) >> 22) / 1024.0f,
              y = (next_word(&generator) >> 22) / 1024.0f;
        if (x * x + y * y <= 1.0f)
            hits++;
    }
    atomicAdd(total, hits);
}

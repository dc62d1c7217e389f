// SHA-1's compression function, whose schedule must stay in registers.
// LAUNCH: --grid 4 --block 128 INTS u32[2560]
__device__ unsigned rotate(unsigned x, int bits)
{
    return x << bits | x >> (32 - bits);
}

extern "C" __global__ void hash_rounds(const unsigned *messages, unsigned *digests)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned w[16], h[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    for (int i = 0; i < 16; i++)
        w[i] = messages[id * 16 + i];
    unsigned a = h[0], b = h[1], c = h[2], d = h[3], e = h[4];
#pragma unroll
    for (int i = 0; i < 80; i++) {
        if (i >= 16)
            w[i % 16] = rotate(w[(i - 3) % 16] ^ w[(i - 8) % 16] ^ w[(i - 14) % 16] ^ w[i % 16], 1);
        unsigned mixed = i < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                         : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                         : i < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                                  : (b ^ c ^ d) + 0xca62c1d6;
        unsigned next = rotate(a, 5) + mixed + e + w[i % 16];
        e = d, d = c, c = rotate(b, 30), b = a, a = next;
    }
    unsigned result[5] = {a, b, c, d, e};
    for (int i = 0; i < 5; i++)
        digests[id * 5 + i] = h[i] + result[i];
}

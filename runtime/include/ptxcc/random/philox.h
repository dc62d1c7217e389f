/* Philox 4x32-10 (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011).
 *
 * It enciphers a 128-bit counter with the seed as the key, which gives four numbers at a time. The
 * counter's high half is the subsequence, so to jump anywhere is only to add.
 */
#ifndef __PTXCC_RANDOM_PHILOX_H
#define __PTXCC_RANDOM_PHILOX_H

#include "vector_functions.h"

struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE;                            /* how many of the four outputs are used up */
    int boxmuller_flag, boxmuller_flag_double; /* whether a normal number is left over */
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

__PTXCC_BOTH uint4 curand_Philox4x32_10(uint4 block, uint2 key)
{
    for (int round = 0; round < 10; round++) {
        unsigned long long left = 0xd2511f53ULL * block.x, right = 0xcd9e8d57ULL * block.z;
        block = make_uint4((unsigned)(right >> 32) ^ block.y ^ key.x, (unsigned)right,
                           (unsigned)(left >> 32) ^ block.w ^ key.y, (unsigned)left);
        key = make_uint2(key.x + 0x9e3779b9, key.y + 0xbb67ae85);
    }
    return block;
}

namespace __ptxcc
{

__PTXCC_BOTH void philox_advance(curandStatePhilox4_32_10 *state, unsigned long long subsequences,
                                 unsigned long long blocks)
{
    uint4 old = state->ctr;
    unsigned long long low = ((unsigned long long)old.y << 32 | old.x) + blocks;
    unsigned long long high =
        ((unsigned long long)old.w << 32 | old.z) + subsequences + (low < blocks);
    state->ctr =
        make_uint4((unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32));
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

/* Choosing, and not indexing, lets the state stay in registers. */
__PTXCC_BOTH unsigned choose(unsigned which, unsigned a, unsigned b, unsigned c, unsigned d)
{
    return which == 0 ? a : which == 1 ? b : which == 2 ? c : d;
}

} // namespace __ptxcc

__PTXCC_BOTH unsigned curand(curandStatePhilox4_32_10 *state)
{
    uint4 block = state->output;
    unsigned used = state->STATE;
    state->STATE = (used + 1) % 4;
    if (used == 3)
        __ptxcc::philox_advance(state, 0, 1);
    return __ptxcc::choose(used, block.x, block.y, block.z, block.w);
}

__PTXCC_BOTH uint4 curand4(curandStatePhilox4_32_10 *state)
{
    using __ptxcc::choose;
    uint4 old = state->output;
    __ptxcc::philox_advance(state, 0, 1);
    uint4 next = state->output;
    unsigned used = state->STATE;
    return make_uint4(
        choose(used, old.x, old.y, old.z, old.w), choose(used, old.y, old.z, old.w, next.x),
        choose(used, old.z, old.w, next.x, next.y), choose(used, old.w, next.x, next.y, next.z));
}

__PTXCC_BOTH void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state)
{
    unsigned used = state->STATE + (unsigned)(count % 4);
    state->STATE = used % 4;
    __ptxcc::philox_advance(state, 0, count / 4 + used / 4);
}

__PTXCC_BOTH void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state)
{
    __ptxcc::philox_advance(state, count, 0);
}

__PTXCC_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                              unsigned long long offset, curandStatePhilox4_32_10 *state)
{
    *state = curandStatePhilox4_32_10();
    state->key = make_uint2((unsigned)seed, (unsigned)(seed >> 32));
    state->STATE = (unsigned)(offset % 4);
    __ptxcc::philox_advance(state, subsequence, offset / 4);
}

#endif

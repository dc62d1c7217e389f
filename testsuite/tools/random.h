/* The seeded choices of the generators of random programs. */
#ifndef TESTSUITE_TOOLS_RANDOM_H
#define TESTSUITE_TOOLS_RANDOM_H

#include <stdint.h>

/* SplitMix64. */
static inline unsigned random_below(uint64_t *state, unsigned limit)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (bits ^ bits >> 31) % limit;
}

#endif

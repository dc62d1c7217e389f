/* Integer helpers that several parts of the executor share. */
#ifndef RUNTIME_EXECUTOR_NUMBERS_H
#define RUNTIME_EXECUTOR_NUMBERS_H

#include "support/hash.h"

#include <stdint.h>

static inline uint64_t round_up(uint64_t value, uint64_t power_of_two)
{
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

/* A pseudo-random function of a number. It mixes twice, since after one round the low bits of
 * evenly spaced numbers are still regular. */
static inline uint64_t scramble(uint64_t number)
{
    return mix_hash(mix_hash(0, number), 0);
}

#endif

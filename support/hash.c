/* Four independent lanes take a word each, so that their multiplications overlap. Every step is a
 * bijection of its lane, so a change to one word always changes the result. */
#include "support/hash.h"

#include <string.h>

enum { LANES = 4 };

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    state = (state ^ state >> 32) * 0xd6e8feb86659fd93U;
    return state ^ state >> 29;
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    uint64_t lanes[LANES] = {1, 2, 3, 4}, words[LANES];
    size_t done = 0;
    for (; size - done >= sizeof words; done += sizeof words) {
        memcpy(words, (const char *)bytes + done, sizeof words);
        for (int i = 0; i < LANES; i++)
            lanes[i] = mix(lanes[i], words[i]);
    }
    memset(words, 0, sizeof words);
    if (size > done)
        memcpy(words, (const char *)bytes + done, size - done);

    uint64_t hash = mix(seed, size);
    for (int i = 0; i < LANES; i++)
        hash = mix(hash, mix(lanes[i], words[i]));
    return hash;
}

/* A fast 64-bit hash, for checksums and for the names of files. It does not resist an attacker. */
#ifndef SUPPORT_HASH_H
#define SUPPORT_HASH_H

#include <stddef.h>
#include <stdint.h>

/* To hash several pieces, pass each one's result as the next one's seed. */
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);

/* A quicker and weaker step, for one word. */
static inline uint64_t mix_hash(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

#endif

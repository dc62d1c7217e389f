/* Indivisible accesses of 16 bytes, on which CUB's decoupled look-back relies.
 *
 * No lane is that wide, so each is two operations, on the low half and then on the high. One of the
 * two reaches memory, and the other half travels through the worker's `halves`:
 *
 *                low half                         high half
 *     load       reads both, keeps the high       takes what was kept
 *     store      keeps its operand                writes both
 *     atomic     keeps its operands               updates both, and keeps the old low half
 *
 * Reading first and writing last means that the race checker has seen both halves of a store before
 * any thread can see its value. Only global memory needs the loads and stores, since one host
 * thread runs a whole block.
 */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_INDIVISIBLE_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_INDIVISIBLE_H

#include "runtime/executor/lanes/memory/atomic.h"

/* Processors move an aligned vector of this size at once (Intel's manual, volume 3, "Guaranteed
 * Atomic Operations"). */
typedef u64 pair __attribute__((vector_size(16), may_alias));

/* One thread's part. `memory` is its own half, and `kept` has two values. Returns the result. */
typedef u64 half_access(const struct memory_access *access, u64 *memory, u64 *kept, u64 b, u64 c);

INLINE u64 load_half(const struct memory_access *access, u64 *memory, u64 *kept, u64 b, u64 c)
{
    (void)b, (void)c;
    if (access->skew)
        return *kept;
    pair both = *(const volatile pair *)memory;
    *kept = both[1];
    return both[0];
}

INLINE u64 store_half(const struct memory_access *access, u64 *memory, u64 *kept, u64 b, u64 c)
{
    (void)c;
    if (access->skew)
        *(volatile pair *)(memory - 1) = (pair){*kept, b};
    return *kept = b;
}

#ifdef __x86_64__
__attribute__((target("cx16")))
#endif
static bool
replace_pair(void *memory, pair old, pair new)
{
    return __sync_bool_compare_and_swap((u128 *)memory, (u128)old, (u128) new);
}

/* The operands are an exchange's value, or what a compare-and-swap expects and then its value. */
INLINE u64 update_half(const struct memory_access *access, u64 *memory, u64 *kept, u64 b, u64 c)
{
    if (!access->skew) {
        kept[0] = b;
        return kept[1] = c;
    }
    bool compares = access->update == UPDATE_COMPARE_EXCHANGE;
    pair old, new = compares ? (pair){kept[1], c} : (pair){kept[0], b};
    do
        old = *(const volatile pair *)(memory - 1);
    while ((!compares || (old[0] == kept[0] && old[1] == b)) &&
           !replace_pair(memory - 1, old, new));
    kept[0] = old[0];
    return old[1];
}

/* A thread's words of local memory are a row apart, so this works on a copy. */
static u64 update_local_half(const struct memory_access *access, char *local, u64 *kept, u64 b,
                             u64 c)
{
    pair copy;
    copy_local((char *)&copy, local, sizeof copy, false);
    u64 result = update_half(access, (u64 *)&copy + access->skew / sizeof(u64), kept, b, c);
    copy_local((char *)&copy, local, sizeof copy, true);
    return result;
}

INLINE void access_halves(const struct operation *operation, struct gang *gang,
                          half_access *access_half, handler *self)
{
    const struct memory_access *access = &operation->detail.access;
    struct translation translation;
    if (!translate_addresses(operation, gang, sizeof(u64), &translation)) {
        bisect_lanes(operation, gang, self);
        return;
    }
    if (translation.space != PTX_GLOBAL && operation->opcode != OP_ATOMIC) {
        (operation->opcode == OP_LOAD ? load_8 : store_8)(operation, gang);
        return;
    }

    bool writes = operation->opcode != OP_LOAD && access->skew && translation.space == PTX_GLOBAL;
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(translation.indices, warp);
        const u64 *bs = longs_of(gang, operation->source[OPERAND], warp);
        const u64 *cs = longs_of(gang, operation->source[OPERAND + 1], warp);
        FOR_EACH_BIT(lane, gang->active.of[warp]) {
            u64 *memory = (u64 *)host_address(&translation, indices[lane]);
            u64 *kept = gang->block->worker->halves[warp][lane];
            u64 result =
                translation.space == PTX_LOCAL
                    ? update_local_half(
                          access, local_byte(gang, warp, lane, (u32)(u64)memory - access->skew),
                          kept, bs[lane], cs[lane])
                    : access_half(access, memory, kept, bs[lane], cs[lane]);
            if (writes)
                gang->block->made_progress |=
                    operation->opcode == OP_STORE || memory[-1] != kept[0] || memory[0] != result;
            if (operation->result_width)
                longs_of(gang, operation->result, warp)[lane] = result;
        }
    }
    if (operation->result_width && access->polls)
        note_poll(operation, gang, host_address(&translation, translation.lowest),
                  operation->opcode == OP_LOAD ? LOAD_POLL_WEIGHT : ATOMIC_POLL_WEIGHT);
}

static void load_halves(const struct operation *operation, struct gang *gang)
{
    access_halves(operation, gang, load_half, load_halves);
}

static void store_halves(const struct operation *operation, struct gang *gang)
{
    access_halves(operation, gang, store_half, store_halves);
}

static void update_halves(const struct operation *operation, struct gang *gang)
{
    access_halves(operation, gang, update_half, update_halves);
}

static void run_kept_half(const struct operation *operation, struct gang *gang)
{
    FOR_EACH_BIT(warp, operation->result_width ? gang->warps : 0) {
        FOR_EACH_BIT(lane, gang->active.of[warp])
            longs_of(gang, operation->result, warp)[lane] =
                gang->block->worker->halves[warp][lane][0];
    }
}

#endif

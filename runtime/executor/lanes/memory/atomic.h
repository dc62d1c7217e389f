/* Atomics. One host thread runs a whole block, so those on shared memory are plain reads and
 * writes. In global memory, neighbouring lanes with one address are applied in turn to a private
 * copy, and a single compare-and-swap commits them all. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_ATOMIC_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_ATOMIC_H

#include "runtime/executor/lanes/memory/access.h"
#include "runtime/executor/lanes/update.h"

/* One warp's part in an atomic. */
struct updater {
    enum update update;
    enum ptx_type type;
    size_t size;
    const void *bs, *cs;
};

INLINE u64 read_sized(const void *memory, size_t size)
{
    return size == 2   ? __atomic_load_n((const u16 *)memory, __ATOMIC_RELAXED)
           : size == 4 ? __atomic_load_n((const u32 *)memory, __ATOMIC_RELAXED)
                       : __atomic_load_n((const u64 *)memory, __ATOMIC_RELAXED);
}

INLINE bool replace_sized(void *memory, u64 old, u64 new, size_t size)
{
    return size == 2   ? __sync_bool_compare_and_swap((u16 *)memory, (u16)old, (u16) new)
           : size == 4 ? __sync_bool_compare_and_swap((u32 *)memory, (u32)old, (u32) new)
                       : __sync_bool_compare_and_swap((u64 *)memory, old, new);
}

INLINE u64 apply_lane(const struct updater *updater, u32 lane, u64 old, bool is_global)
{
    size_t size = updater->size, offset = lane * lane_size_of(size);
    u64 b = 0, c = 0;
    memcpy(&b, (const char *)updater->bs + offset, size);
    memcpy(&c, (const char *)updater->cs + offset, size);
    return updated(updater->update, updater->type, old, b, c, is_global) &
           UINT64_MAX >> (64 - 8 * size);
}

INLINE void update_shared(const struct updater *updater, const struct translation *translation,
                          const s32 *indices, u32 lanes, u64 *seen)
{
    FOR_EACH_BIT(lane, lanes) {
        void *memory = host_address(translation, indices[lane]);
        seen[lane] = read_sized(memory, updater->size);
        u64 new = apply_lane(updater, lane, seen[lane], false);
        memcpy(memory, &new, updater->size);
    }
}

/* PTX leaves these undefined, but GPUs run them, and libcu++ counts on that for an atomic on the
 * stack. Arithmetic by several lanes does go wrong there: the assembler may merge them, as if their
 * equal addresses meant one object. */
static void update_local(const struct operation *operation, struct thread first,
                         const struct updater *updater, const struct translation *translation,
                         u64 *seen)
{
    u32 lanes = first.gang->active.of[first.warp];
    if (lanes & (lanes - 1) && updater->update != UPDATE_EXCHANGE &&
        updater->update != UPDATE_COMPARE_EXCHANGE)
        fault_raise(
            first, operation, EXECUTOR_INVALID_ADDRESS_SPACE,
            "invalid address space: several threads of a warp make this atomic on local memory, "
            "for which a GPU may give wrong results");
    FOR_EACH_BIT(lane, lanes) {
        s32 index = ((const s32 *)row(translation->indices, first.warp))[lane];
        char *local =
            local_byte(first.gang, first.warp, lane, (u32)(u64)host_address(translation, index));
        seen[lane] = 0;
        copy_local((char *)&seen[lane], local, updater->size, false);
        u64 new = apply_lane(updater, lane, seen[lane], false);
        copy_local((char *)&new, local, updater->size, true);
    }
}

/* Returns whether memory changed. */
INLINE bool update_global(const struct updater *updater, const struct translation *translation,
                          const s32 *indices, u32 lanes, u64 *seen)
{
    bool has_changed = false;
    while (lanes) {
        s32 index = indices[__builtin_ctz(lanes)];
        void *memory = host_address(translation, index);
        u64 old = read_sized(memory, updater->size), new = old;
        u32 rest = lanes;
        for (; rest && indices[__builtin_ctz(rest)] == index; rest &= rest - 1) {
            seen[__builtin_ctz(rest)] = new;
            new = apply_lane(updater, __builtin_ctz(rest), new, true);
        }
        if (new == old || replace_sized(memory, old, new, updater->size)) {
            lanes = rest;
            has_changed |= new != old;
        }
    }
    return has_changed;
}

INLINE void update_memory(const struct operation *operation, struct gang *gang, enum update update,
                          enum ptx_type type, size_t size, handler *self)
{
    struct translation translation;
    if (!translate_addresses(operation, gang, size, &translation)) {
        bisect_lanes(operation, gang, self);
        return;
    }
    FOR_EACH_BIT(warp, gang->warps) {
        struct updater updater = {update, type, size,
                                  row_of(gang, operation->source[OPERAND], warp),
                                  row_of(gang, operation->source[OPERAND + 1], warp)};
        const s32 *indices = row(translation.indices, warp);
        u32 lanes = gang->active.of[warp];
        u64 seen[WARP_SIZE];
        if (translation.space == PTX_SHARED)
            update_shared(&updater, &translation, indices, lanes, seen);
        else if (translation.space == PTX_LOCAL)
            update_local(operation, (struct thread){gang, warp, __builtin_ctz(lanes)}, &updater,
                         &translation, seen);
        else if (update_global(&updater, &translation, indices, lanes, seen))
            gang->block->made_progress = true;

        void *results = row_of(gang, operation->result, warp);
        FOR_EACH_BIT(lane, operation->result_width ? lanes : 0)
            move_lane(results, lane, &seen[lane], size, false);
    }
    if (operation->result_width && operation->detail.access.polls)
        note_poll(operation, gang, host_address(&translation, translation.lowest),
                  ATOMIC_POLL_WEIGHT);
}

/* A histogram's inner loop: all lanes add the same number in shared memory, and the result is
 * unused. */
static void count_in_shared(const struct operation *operation, struct gang *gang)
{
    struct translation found;
    if (!translate_addresses(operation, gang, sizeof(u32), &found)) {
        bisect_lanes(operation, gang, count_in_shared);
        return;
    }
    const struct translation translation = found;
    u32 step = *words_of(gang, operation->source[OPERAND], 0);
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(translation.indices, warp);
        FOR_EACH_BIT(lane, gang->active.of[warp])
            *(u32 *)host_address(&translation, indices[lane]) += step;
    }
}

/* The commonest two are worth a handler each. */
static void atomic_add_32(const struct operation *operation, struct gang *gang)
{
    update_memory(operation, gang, UPDATE_ADD, PTX_U32, 4, atomic_add_32);
}

static void atomic_add_f32(const struct operation *operation, struct gang *gang)
{
    update_memory(operation, gang, UPDATE_ADD, PTX_F32, 4, atomic_add_f32);
}

static void atomic_any(const struct operation *operation, struct gang *gang)
{
    const struct memory_access *access = &operation->detail.access;
    if (access->size == 2)
        update_memory(operation, gang, access->update, access->type, 2, atomic_any);
    else if (access->size == 4)
        update_memory(operation, gang, access->update, access->type, 4, atomic_any);
    else
        update_memory(operation, gang, access->update, access->type, 8, atomic_any);
}

#endif

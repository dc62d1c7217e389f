/* Asynchronous copies (cp.async). They complete, or land in shared memory, as late as the manual
 * allows. So a kernel that reads a tile before it has waited sees the old bytes, as it may on a
 * GPU.
 *
 * Each warp has a queue of its pending stores. Between them are markers, where lanes committed a
 * group or attached their copies to an mbarrier. A wait or a test finds each lane's last marker
 * that must complete, and performs all the stores before it. */
#include "runtime/executor/run/run.h"

#include <stdlib.h>
#include <string.h>

/* A kernel that never waits does not fill the host's memory: its oldest copies land. */
enum { LONGEST_QUEUE = 4096 };

struct pending {
    const struct operation *operation; /* a store, or a marker's control */
    u32 lanes;
    u32 due, attached; /* its lanes that must complete now; those attached to an mbarrier */
    u32 offsets[WARP_SIZE], words[WARP_SIZE]; /* in shared memory; of the mbarrier, for a marker */
};

struct copy_queue {
    struct pending *entries;
    u32 count, capacity;
    u32 attachments; /* how many of its markers are for mbarriers */
};

static bool is_marker(const struct pending *entry, u32 action)
{
    return entry->operation->opcode == OP_COPIES &&
           entry->operation->detail.copies.action == action;
}

static void land_entry(struct block *block, u32 warp, const struct pending *entry)
{
    FOR_EACH_BIT(lane, entry->due)
        memcpy(block->shared + entry->offsets[lane], &entry->words[lane], sizeof(u32));
    NOTIFY(block->grid->device->observer, copy_landed, block, entry->operation, warp, entry->due,
           entry->due & ~entry->attached, entry->offsets);
}

/* Performs the stores that are due, and compacts the queue. Warps are numbered in their block. */
static void land(struct block *block, u32 warp)
{
    struct copy_queue *queue = &block->copy_queues[warp];
    u32 kept = queue->attachments = 0;
    for (struct pending *entry = queue->entries; entry < queue->entries + queue->count; entry++) {
        if (entry->due && entry->operation->opcode == OP_STORE)
            land_entry(block, warp, entry);
        entry->lanes &= ~entry->due;
        entry->due = 0;
        if (!entry->lanes)
            continue;
        queue->attachments += is_marker(entry, COPIES_ATTACH);
        if (entry != &queue->entries[kept])
            queue->entries[kept] = *entry;
        kept++;
    }
    queue->count = kept;
}

static struct pending *enqueue(struct gang *gang, u32 warp, const struct operation *operation)
{
    struct block *block = gang->block;
    if (!block->copy_queues &&
        !(block->copy_queues = calloc(BLOCK_WARPS, sizeof *block->copy_queues)))
        fault_silently(block->worker, EXECUTOR_OUT_OF_MEMORY);
    struct copy_queue *queue = &block->copy_queues[gang->first_warp + warp];
    if (queue->count == LONGEST_QUEUE) {
        for (u32 i = 0; i < LONGEST_QUEUE / 2; i++)
            queue->entries[i].due = queue->entries[i].attached = queue->entries[i].lanes;
        land(block, gang->first_warp + warp);
    }
    if (queue->count == queue->capacity) {
        u32 capacity = queue->capacity ? 2 * queue->capacity : 16;
        struct pending *entries = realloc(queue->entries, capacity * sizeof *entries);
        if (!entries)
            fault_silently(block->worker, EXECUTOR_OUT_OF_MEMORY);
        queue->entries = entries;
        queue->capacity = capacity;
    }
    struct pending *entry = &queue->entries[queue->count++];
    entry->operation = operation;
    entry->lanes = gang->active.of[warp];
    entry->due = entry->attached = 0;
    queue->attachments += is_marker(entry, COPIES_ATTACH);
    return entry;
}

void run_async_store(const struct operation *operation, struct gang *gang)
{
    const struct memory_access *access = &operation->detail.access;
    FOR_EACH_BIT(warp, gang->warps) {
        struct pending *entry = enqueue(gang, warp, operation);
        memcpy(entry->words, words_of(gang, operation->source[OPERAND], warp), sizeof entry->words);
        FOR_EACH_BIT(lane, entry->lanes) {
            u64 address = access_address(operation, gang, warp, lane);
            u32 offset = entry->offsets[lane] = (u32)address;
            if (offset > gang->block->shared_size - sizeof(u32) ||
                ((offset - access->skew) & (access->whole_size - 1U)))
                fault_access((struct thread){gang, warp, lane}, operation, address);
        }
    }
}

static void wait_for_groups(struct block *block, u32 warp, u32 lanes, u32 pending_groups)
{
    struct copy_queue *queue = &block->copy_queues[warp];
    u32 groups[WARP_SIZE] = {0}, due = 0, attached = 0;
    for (u32 i = queue->count; i-- > 0;) {
        struct pending *entry = &queue->entries[i];
        FOR_EACH_BIT(lane, is_marker(entry, COPIES_COMMIT) ? entry->lanes & lanes : 0)
            due |= (u32)(++groups[lane] > pending_groups) << lane;
        attached |= is_marker(entry, COPIES_ATTACH) ? entry->lanes : 0;
        entry->due = entry->lanes & due;
        entry->attached = attached;
    }
    land(block, warp);
}

static void land_attached(struct block *block, u32 warp, u32 barrier)
{
    struct copy_queue *queue = &block->copy_queues[warp];
    u32 due = 0;
    for (u32 i = queue->count; i-- > 0;) {
        struct pending *entry = &queue->entries[i];
        FOR_EACH_BIT(lane, is_marker(entry, COPIES_ATTACH) ? entry->lanes : 0)
            due |= (u32)(entry->offsets[lane] == barrier) << lane;
        entry->due = entry->attached = entry->lanes & due;
    }
    if (due)
        land(block, warp);
}

static void test_barriers(const struct operation *operation, struct gang *gang)
{
    struct block *block = gang->block;
    for (struct lanes left = gang->active, taken; !lanes_are_empty(&left);) {
        u32 barrier = gang_take_equal(gang, operation->source[0], &left, &taken);
        for (u32 warp = 0; warp < BLOCK_WARPS; warp++) {
            if (block->copy_queues[warp].attachments)
                land_attached(block, warp, barrier);
        }
    }
}

void run_copy_control(const struct operation *operation, struct gang *gang)
{
    struct copy_control control = operation->detail.copies;
    if (!gang->block->copy_queues)
        return;
    if (control.action == COPIES_TEST) {
        test_barriers(operation, gang);
        return;
    }
    FOR_EACH_BIT(warp, gang->warps) {
        if (control.action == COPIES_WAIT)
            wait_for_groups(gang->block, gang->first_warp + warp, gang->active.of[warp],
                            control.pending_groups);
        else
            memcpy(enqueue(gang, warp, operation)->offsets,
                   words_of(gang, operation->source[0], warp), WIDTH_32);
    }
}

void copies_forget(struct block *block)
{
    for (u32 warp = 0; block->copy_queues && warp < BLOCK_WARPS; warp++)
        block->copy_queues[warp].count = block->copy_queues[warp].attachments = 0;
}

void copies_release(struct block *block)
{
    for (u32 warp = 0; block->copy_queues && warp < BLOCK_WARPS; warp++)
        free(block->copy_queues[warp].entries);
    free(block->copy_queues);
}

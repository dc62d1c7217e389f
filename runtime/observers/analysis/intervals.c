/* Static race analysis by barrier intervals: finds the accesses to shared memory that cannot race.
 *
 * An interval is all the code that can run from one barrier to the next. In a tiled kernel, one
 * interval fills an array and the next only reads it. Those reads, which are most of the kernel's
 * accesses, need not be recorded: nothing between the same two barriers writes what they read.
 *
 * This trusts all threads to leave the same barrier together, which is checked as they run. It does
 * not hold for a kernel with asynchronous copies, which write across barriers. */
#include "runtime/observers/session.h"

/* The variables that some code may reach, by kind of access. */
struct footprint {
    u64 weak_reads, weak_writes, strong_reads, strong_writes;
};

static bool merge(struct footprint *into, const struct footprint *from)
{
    struct footprint old = *into;
    into->weak_reads |= from->weak_reads;
    into->weak_writes |= from->weak_writes;
    into->strong_reads |= from->strong_reads;
    into->strong_writes |= from->strong_writes;
    return into->weak_reads != old.weak_reads || into->weak_writes != old.weak_writes ||
           into->strong_reads != old.strong_reads || into->strong_writes != old.strong_writes;
}

/* A barrier with a count, or that threads may reach by different instructions, ends nothing. */
static bool ends_interval(const struct basic_block *block)
{
    const struct ptx_instruction *barrier = block->last->instruction;
    if (block->last->opcode != OP_BARRIER || block->last->detail.barrier == BARRIER_ARRIVE)
        return false;
    u32 plain_operands = ptx_instruction_has(barrier, "red") ? 3 : 1;
    return barrier->operands.count == plain_operands && !barrier->guard &&
           is_collective_barrier(barrier);
}

static struct footprint footprint_of(const struct plan *plan, const struct site *site)
{
    struct footprint footprint = {0};
    if (!is_access(&site->operation))
        return footprint;
    u64 variables = shared_origins(&plan->origins, &site->operation, site->facts.origins);
    if (site->facts.is_strong && !site->facts.is_volatile_data)
        *(site->facts.writes ? &footprint.strong_writes : &footprint.strong_reads) = variables;
    else
        *(site->facts.writes ? &footprint.weak_writes : &footprint.weak_reads) = variables;
    return footprint;
}

static bool conflict(const struct footprint *a, const struct footprint *b)
{
    return (a->weak_reads & (b->weak_writes | b->strong_writes)) | a->weak_writes |
           (a->strong_reads & b->weak_writes) |
           (a->strong_writes & (b->weak_reads | b->weak_writes));
}

/* Carries footprints along the edges that cross no barrier, until nothing changes. */
static void spread(const struct code *code, struct footprint *footprints, bool is_forwards)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (u32 step = 0; step < code->block_count; step++) {
            u32 index = is_forwards ? step : code->block_count - 1 - step;
            const struct basic_block *block = &code->blocks[index];
            for (u32 i = 0; i < block->target_count && !ends_interval(block); i++) {
                if (!block->targets[i])
                    continue;
                struct footprint *here = &footprints[index];
                struct footprint *next = &footprints[block->targets[i] - code->blocks];
                has_changed |= is_forwards ? merge(next, here) : merge(here, next);
            }
        }
    }
}

void intervals_analyze(struct plan *plan, const struct code *code, const u32 *first_sites)
{
    struct arena arena = {0};
    struct footprint *footprints = ARENA_NEW_ARRAY(&arena, struct footprint, code->block_count);
    for (u32 block = 0; block < code->block_count; block++) {
        for (u32 i = first_sites[block]; i < first_sites[block + 1]; i++) {
            struct footprint own = footprint_of(plan, plan->sites.items[i]);
            merge(&footprints[block], &own);
        }
    }

    /* Back to the start of each interval, and from there to all of it. */
    spread(code, footprints, false);
    spread(code, footprints, true);
    for (u32 block = 0; block < code->block_count; block++) {
        for (u32 i = first_sites[block]; i < first_sites[block + 1]; i++) {
            struct footprint own = footprint_of(plan, plan->sites.items[i]);
            plan->sites.items[i]->facts.is_race_free =
                !code->copies_async && !conflict(&own, &footprints[block]);
        }
    }
    arena_release(&arena);
}

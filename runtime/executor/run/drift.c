/* Schedule perturbation: lets the warps of a block drift apart, so that a missing __syncthreads
 * gives a wrong result even without a checker.
 *
 * A gang runs eight warps in lockstep, which is fast, but hides races that a GPU would show. So in
 * the first blocks of a launch one warp at a time runs alone, up to its next barrier. The order is
 * new for each block and each barrier, and depends only on their numbers and the launch's.
 *
 * That is two to three times slower, so it has a budget. A block drifts for a limited number of
 * instructions, and for fewer after its kernel's first few blocks. A kernel starts with an
 * allowance of such blocks, and earns more as it runs others. */
#include "runtime/executor/run/run.h"

#include "support/hash.h"

enum { FIRST_ALLOWANCE = 64, BLOCKS_TO_EARN_ONE = 256 };

static const struct drift AT_FIRST = {.blocks = 8, .instructions = 1 << 16};
static const struct drift LATER = {.blocks = 1, .instructions = 1 << 12};

struct drift drift_plan(struct grid *grid)
{
    const struct tier *tier = grid->device->tier;
    if (!grid->code->may_drift || grid->block_warps == 1 || (tier && tier->takes_every_block))
        return (struct drift){0};
    struct program_kernel *kernel = grid->kernel;
    u64 allowance =
        FIRST_ALLOWANCE + (kernel->launched_blocks += grid->block_count) / BLOCKS_TO_EARN_ONE;
    u64 used = kernel->drifted_blocks, left = allowance > used ? allowance - used : 0;
    struct drift drift = used < AT_FIRST.blocks ? AT_FIRST : LATER;
    left = left < grid->block_count ? left : grid->block_count;
    drift.blocks = left < drift.blocks ? (u32)left : drift.blocks;
    kernel->drifted_blocks += drift.blocks;
    return drift;
}

void drift_begin_block(struct block *block)
{
    block->drift_left =
        block->number < block->grid->drift.blocks ? block->grid->drift.instructions : 0;
    block->drift_rounds = 0;
}

/* Returns how many warps there are. The first warp is often the one that prepares something for the
 * rest, or that sums their results. In the middle of the order it shows either mistake. */
static u32 choose_order(struct block *block, u32 order[BLOCK_WARPS])
{
    u64 round = block->number + block->grid->number + block->drift_rounds++;
    u64 random = mix_hash(mix_hash(block->number, block->grid->number), round);
    u32 count = 0;
    FOR_EACH_BIT(warp, block->live_warps & (block->live_warps - 1)) {
        random = mix_hash(random, warp);
        u32 place = (u32)(random % (count + 1));
        order[count] = warp;
        order[count++] = order[place];
        order[place] = warp;
    }
    u32 first = __builtin_ctz(block->live_warps),
        place = count < 2 ? round % (count + 1) : 1 + random % (count - 1);
    order[count] = first;
    order[count] = order[place];
    order[place] = first;
    return count + 1;
}

void drift_run(struct block *block)
{
    for (bool has_run = true; has_run && block->live_warps && block->drift_left > 0;) {
        u32 order[BLOCK_WARPS], count = choose_order(block, order);
        has_run = false;
        for (u32 i = 0; i < count; i++)
            has_run |= gang_run_warp(&block->gangs[order[i] / GANG_WARPS], order[i] % GANG_WARPS,
                                     &block->drift_left);
    }
}

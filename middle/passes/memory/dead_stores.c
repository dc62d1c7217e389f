/* Dead store elimination (DSE). A store is not needed if a later one in its block overwrites it,
 * and nothing between the two may read it or show it to another thread:
 *
 *     store %p, f32 0.0
 *     %x = load f32 %tile        =>      %x = load f32 %tile
 *     store %p, %x                       store %p, %x
 */
#include "middle/analysis/values/alias.h"
#include "middle/passes/passes.h"

enum { MOST_PENDING = 32 };

/* What the rest of the block writes before it reads it. */
struct overwritten {
    struct extent extents[MOST_PENDING];
    uint32_t count;
};

static bool is_covered(const struct overwritten *later, const struct extent *extent)
{
    for (uint32_t i = 0; i < later->count; i++) {
        const struct extent *cover = &later->extents[i];
        if (cover->base == extent->base && cover->size >= extent->size &&
            (uint64_t)extent->offset - cover->offset <= cover->size - extent->size)
            return true;
    }
    return false;
}

static bool sweep_block(struct ir_block *block)
{
    struct overwritten later;
    uint32_t evictions = later.count = 0;
    bool changed = false;
    IR_FOR_EACH_IN_BLOCK_REVERSE(value, block) {
        if (value->opcode == IR_STORE && alias_is_plain(value)) {
            struct extent extent = alias_extent(value);
            if (is_covered(&later, &extent)) {
                ir_remove(value);
                changed = true;
            } else {
                later.extents[later.count < MOST_PENDING ? later.count++
                                                         : evictions++ % MOST_PENDING] = extent;
            }
        } else if (ir_has_trait(value, IR_READS | IR_WRITES)) {
            for (uint32_t i = later.count; i-- > 0;) {
                if (alias_may_read(value, &later.extents[i]))
                    later.extents[i] = later.extents[--later.count];
            }
        }
    }
    return changed;
}

bool pass_dead_stores(struct ir_function *function, struct arena *scratch)
{
    (void)scratch;
    bool changed = false;
    IR_FOR_EACH_BLOCK(block, function)
        changed |= sweep_block(block);
    return changed;
}

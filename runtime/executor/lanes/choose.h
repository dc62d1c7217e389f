/* Which handler runs which operation.
 *
 * This header and the chain that it includes hold the handlers' code, not only declarations. Each
 * file in targets/ includes it once, and so compiles them all for one set of vector instructions.
 */
#ifndef RUNTIME_EXECUTOR_LANES_CHOOSE_H
#define RUNTIME_EXECUTOR_LANES_CHOOSE_H

#include "runtime/executor/lanes/bound.h"
#include "runtime/executor/lanes/memory/indivisible.h"
#include "runtime/executor/lanes/memory/measure.h"

#include "runtime/executor/lanes/targets/handlers.h"

/* Returns NULL for an operation that is not ours. */
static handler *choose_handler(const struct operation *operation)
{
    static handler *const loads[] = {[1] = load_1, [2] = load_2, [4] = load_4, [8] = load_8};
    static handler *const stores[] = {[1] = store_1, [2] = store_2, [4] = store_4, [8] = store_8};
    static handler *const others[OPCODE_COUNT] = {
#define UNARY(id, ...) [OP_##id] = run_##id,
#define BINARY UNARY
#define TERNARY UNARY
#define COMPARE UNARY
#define SELECT UNARY
#define LOGIC UNARY
#include "runtime/executor/lanes/lanewise.def"

        [OP_ATOMIC] = atomic_any,
        [OP_KEPT_HALF] = run_kept_half,
        [OP_INDEX_RANGE] = run_index_range,
        [OP_BOUND] = run_bound,

        [OP_MASKED] = run_masked,
        [OP_MEASURE] = run_measure,
        [OP_LIST_ADDRESSES] = run_list_addresses,
    };

    const struct memory_access *access = &operation->detail.access;
    if (operation->opcode == OP_SPECIAL && special_is_block_index(operation->detail.special))
        return run_block_index;
    if (operation->opcode == OP_LOAD)
        return access->is_half ? load_halves : loads[access->size];

    if (operation->opcode == OP_STORE)
        return access->is_half ? store_halves : stores[access->size];
    if (operation->opcode == OP_ATOMIC && access->is_half)
        return update_halves;
    if (operation->opcode == OP_ATOMIC && access->update == UPDATE_ADD && access->size == 4) {
        bool only_counts = access->space == PTX_SHARED && !operation->result_width &&
                           !operation->source[OPERAND].stride;
        return access->type == PTX_F32 ? atomic_add_f32
               : only_counts           ? count_in_shared
                                       : atomic_add_32;
    }
    return others[operation->opcode];
}

#endif

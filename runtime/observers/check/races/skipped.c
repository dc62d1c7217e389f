/* A barrier that some threads skip, and then work on:
 *
 *     if (t < 16) { ...; __syncthreads(); }
 *     out[t] = ...;
 *
 * The barrier opens when they exit, so nothing hangs, but the manual leaves this undefined. An
 * early return is too common to warn of. The two are told apart by the exited threads' last store:
 * after a skip, it is one that the waiting threads have yet to come to.
 */
#include "runtime/observers/check/check.h"

void skipped_note_store(const struct site *site, const struct gang *gang)
{
    struct block_check *check = check_of(gang->block);
    FOR_EACH_BIT(warp, gang->warps)
        check->last_stores[gang->first_warp + warp] =
            (struct last_store){site, gang->active.of[warp], check->barrier_count};
}

/* Whether there is a path from one of a function's instructions to another that avoids a third. */
static bool reaches(const struct ptx_function *function, size_t from, size_t to, size_t avoided)
{
    struct arena arena = {0};
    bool *is_seen = ARENA_NEW_ARRAY(&arena, bool, function->instructions.count + 1);
    ARRAY(size_t) work = {0};
    ARRAY_PUSH(&arena, &work, from);
    while (work.count > 0) {
        size_t at = ARRAY_POP(&work);
        if (at == avoided || at == function->instructions.count || is_seen[at])
            continue;
        is_seen[at] = true;
        const struct ptx_instruction *instruction = &function->instructions.items[at];
        enum ptx_opcode opcode = instruction->opcode;
        if (opcode == PTX_BRA)
            ARRAY_PUSH(&arena, &work, instruction->operands.items[0]->symbol->position);
        for (u32 i = 0;
             opcode == PTX_BRX && i < instruction->operands.items[1]->symbol->targets.count; i++)
            ARRAY_PUSH(&arena, &work,
                       instruction->operands.items[1]->symbol->targets.items[i]->symbol->position);
        if (instruction->guard || (opcode != PTX_BRA && opcode != PTX_BRX && opcode != PTX_RET &&
                                   opcode != PTX_EXIT && opcode != PTX_TRAP))
            ARRAY_PUSH(&arena, &work, at + 1);
    }
    bool is_reached = is_seen[to];
    arena_release(&arena);
    return is_reached;
}

/* nvcc may merge an early return's store with a later one. The code that the two then share starts
 * on the line of the branch. */
static bool is_merged(const struct ptx_function *function, size_t barrier, size_t store)
{
    const struct ptx_instruction *code = function->instructions.items;
    for (const struct ptx_instruction *branch = code; branch < code + barrier; branch++) {
        size_t target = branch->opcode == PTX_BRA ? branch->operands.items[0]->symbol->position : 0;
        if (target > barrier && target <= store &&
            ptx_source_location(branch).line == ptx_source_location(&code[target]).line &&
            ptx_source_location(branch).line != ptx_source_location(&code[store]).line)
            return true;
    }
    return false;
}

static bool is_past(const struct plan *plan, const struct site *barrier, const struct site *store)
{
    ARRAY_FOR_EACH(symbol, &plan->kernel->functions) {
        const struct ptx_function *function = &(*symbol)->function;
        size_t from = instruction_number(function, barrier->operation.instruction),
               to = instruction_number(function, store->operation.instruction);
        if (from != SIZE_MAX && to != SIZE_MAX)
            return reaches(function, from, to, SIZE_MAX) &&
                   !reaches(function, to, from, SIZE_MAX) && reaches(function, 0, to, from) &&
                   !is_merged(function, from, to);
    }
    return false;
}

static void check_skip(struct thread thread, const struct site *barrier, const struct site *store)
{
    struct worker_watch *watch = watch_of(thread.gang->block);
    const struct site *pair[] = {barrier, store};
    const char *verdict = table_find(&watch->check->skips, pair, sizeof pair);
    if (!verdict) {
        verdict = is_past(watch->launch->plan, barrier, store) ? "skipped" : "";
        *table_slot(&watch->arena, &watch->check->skips,
                    arena_copy(&watch->arena, pair, sizeof pair), sizeof pair) = (void *)verdict;
    }
    struct finding *finding =
        *verdict ? finding_count(thread, KIND_BARRIER_DIVERGENCE, SEVERITY_WARNING, barrier, NULL)
                 : NULL;
    if (!finding)
        return;
    finding->message = "some threads of the block skip this barrier and work on; move it out of "
                       "the branch, so that all reach it";
    finding_note(finding, (struct event){.where = store->where},
                 "the thread goes on to write here");
}

void skipped_check(struct block *block, const struct site *barrier)
{
    const struct block_check *check = check_of(block);
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        struct lanes exited = gang->threads;
        lanes_remove(&exited, &gang->alive);
        FOR_EACH_BIT(warp, lanes_warps(&exited)) {
            const struct last_store *store = &check->last_stores[gang->first_warp + warp];
            if (store->barrier_count == check->barrier_count && store->lanes & exited.of[warp] &&
                is_collective_barrier(barrier->operation.instruction))
                check_skip(first_of(gang, warp, store->lanes & exited.of[warp]), barrier,
                           store->site);
        }
    }
}

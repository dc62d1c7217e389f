/* Loop cloning. Every copy of a loop is made by peeling iterations off it. A value that is used
 * after the loop then has several definitions, so it is demoted to a slot until all the copying is
 * done. */
#include "middle/passes/loops/copies.h"

struct copier copier_create(struct ir_function *function, const struct loops *loops,
                            struct arena *arena)
{
    return (struct copier){loops, {.arena = arena, .function = function}, {.arena = arena}};
}

uint64_t copier_budget(const struct ir_function *function)
{
    enum { FUNCTION_GROWTH = 60000, MODULE_GROWTH = 600000, GROWTH_FACTOR = 40 };
    return (function->module->unrolled_size < MODULE_GROWTH ? FUNCTION_GROWTH : 0) +
           (uint64_t)GROWTH_FACTOR * ir_function_size(function);
}

void copier_spend(const struct loop *loop, uint64_t *budget, uint64_t size)
{
    *budget -= size;
    loop->header->function->module->unrolled_size += size;
}

void copier_begin(struct copier *copier, const struct loop *loop, struct ir_block *place_after)
{
    ssa_demote_escaping(&copier->variables, &loop->blocks);
    copier->cloner.last = place_after;
}

void copier_finish(struct copier *copier)
{
    if (copier->cloner.last) {
        ir_remove_unreachable_blocks(copier->cloner.function);
        ssa_promote(&copier->variables, copier->cloner.function);
    }
}

struct ir_block *copier_peel(struct copier *copier, const struct loop *loop, struct ir_block *from)
{
    ir_edge_redirect(from, loop->header, clone_region(&copier->cloner, &loop->blocks, from), NULL);
    return clone_of(&copier->cloner, loop->latch);
}

struct ir_block *copier_open_version(struct copier *copier, const struct loop *loop,
                                     struct ir_value *condition, const char *name)
{
    struct ir_block *header = loop->header, *bypass = ir_edge_split(loop->preheader, header);
    struct ir_block *version = copier->cloner.last = ir_block_create(header->function, name);
    struct ir_builder builder = ir_builder_at_end(loop->preheader, loop_location(loop));
    ir_block_move_after(version, loop->preheader);
    ir_remove_terminator(loop->preheader);
    ir_build_branch(&builder, condition, version, bypass);

    builder.block = version;
    ir_build_jump(&builder, header);
    builder = ir_builder_before(version->last);
    IR_FOR_EACH_PHI(phi, header) {
        struct ir_value *start = ir_phi_input(phi, bypass);
        struct ir_value *copy = ir_build(&builder, IR_PHI, phi->type, 1, &start);
        copy->name = phi->name;
        ir_set_operand(phi, phi->operand_count - 1, copy);
    }
    return version;
}

void copier_close_version(const struct loop *loop, struct ir_block *version,
                          const struct ir_block *like)
{
    struct ir_value *copy = version->first;
    IR_FOR_EACH_PHI(phi, loop->header) {
        ir_set_operand(copy, 1, ir_phi_input(phi, like));
        copy = copy->next;
    }
}

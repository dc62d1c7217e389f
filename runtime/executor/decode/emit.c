/* Writes the decoder's nodes and steps out as basic blocks and operations. */
#include "runtime/executor/decode/steps.h"

#include "runtime/executor/native/native.h"

static struct arena *lasting_arena(const struct decoder *decoder)
{
    return &decoder->kernel->program->arena;
}

static struct operation operation_for(const struct decoder *decoder, const struct step *step)
{
    struct operation operation = {.detail = step->detail,
                                  .opcode = step->opcode,
                                  .rounding = step->rounding,
                                  .is_guarded = step->sources[GUARD],
                                  .instruction = step->instruction};
    for (u32 i = 0; i < SOURCE_COUNT; i++) {
        if (step->sources[i])
            operation.source[i] = step->sources[i]->place;
    }
    if (step->result) {
        operation.result = step->result->place;
        operation.result_width = step->result->width;
        operation.outlives_block = step->result->care;
        if (!(operation_kinds[step->opcode].traits & MASKED))
            operation.care = step->result->care;
    }
    operation.care |= CARE_WATCHED;
    if (operation.is_guarded || operation.rounding != ROUND_NEAREST)
        operation.care |= CARE_UNUSUAL;
    operation.run = step->opcode == OP_OBSERVE ? decoder->device->observer->observe
                                               : decoder->code->vectors->find_handler(&operation);
    return operation;
}

static struct operation quad_for(const struct decoder *decoder, struct step *const *steps)
{
    struct operation *parts = ARENA_NEW_ARRAY(lasting_arena(decoder), struct operation, QUAD_WORDS);
    for (u32 i = 0; i < QUAD_WORDS; i++)
        parts[i] = operation_for(decoder, steps[i]);
    return operation_for(
        decoder, &(struct step){.opcode = parts->opcode == OP_LOAD ? OP_LOAD_QUADS : OP_STORE_QUADS,
                                .detail.fused.parts = parts,
                                .instruction = parts->instruction});
}

/* Leaves `room` operations free at the start, and one at the end. */
static struct operation *emit_operations(const struct decoder *decoder, const struct node *node,
                                         u32 room)
{
    struct operation *operations =
        ARENA_NEW_ARRAY(lasting_arena(decoder), struct operation, room + node->steps.count + 1);
    struct operation *next = operations + room;
    for (u32 i = 0; i < node->steps.count; i++) {
        struct step **step = &node->steps.items[i];
        *next++ = (*step)->leads_quad ? quad_for(decoder, step) : operation_for(decoder, *step);
        i += (*step)->leads_quad ? QUAD_WORDS - 1 : 0;
    }
    return operations;
}

static void emit_block(const struct decoder *decoder, const struct node *node,
                       struct basic_block *block)
{
    bool may_be_compiled = decoder->device->runs_before_native && node->steps.count > 1;
    struct operation *operations = emit_operations(decoder, node, may_be_compiled);
    if (may_be_compiled) {
        struct step count = {.opcode = OP_WARMING, .instruction = operations[1].instruction};
        count.detail.warming = ARENA_NEW(lasting_arena(decoder), struct warming);
        count.detail.warming->block = block;
        operations[0] = operation_for(decoder, &count);
    }
    block->operations = block->last = operations;
    while (block->last->run)
        block->last++;
}

/* Looks past nodes that only jump forwards, unless an observer would miss them. */
static const struct basic_block *destination(const struct decoder *decoder, const struct node *node)
{
    while (!decoder->device->observer && node->steps.count == 1 && !node->is_call &&
           !node->follows_store && node->steps.items[0]->opcode == OP_JUMP &&
           node->successors.items[0]->index > node->index)
        node = node->successors.items[0];
    return node->block;
}

static void set_targets(const struct decoder *decoder, struct basic_block *block,
                        const struct nodes *nodes)
{
    block->target_count = nodes->count;
    block->targets =
        ARENA_NEW_ARRAY(lasting_arena(decoder), const struct basic_block *, nodes->count);
    for (u32 i = 0; i < nodes->count; i++) {
        if (nodes->items[i] && nodes->items[i]->is_reachable)
            block->targets[i] = destination(decoder, nodes->items[i]);
    }
}

static void emit_routine(struct decoder *decoder, const struct routine *routine,
                         const struct basic_block *returning)
{
    u64 callers_need = CARE_ALWAYS;
    ARRAY_FOR_EACH(caller, &decoder->routines)
        callers_need |= (*caller)->reaches[routine->index] ? (*caller)->needs_during_calls : 0;

    ARRAY_FOR_EACH(each, &routine->nodes) {
        const struct node *node = *each;
        struct basic_block *block = node->block;
        struct nodes entries = {0};
        ARRAY_FOR_EACH(callee, &node->callees)
            ARRAY_PUSH(&decoder->arena, &entries, *callee ? (*callee)->entry : NULL);
        if (node->is_return)
            *block = *returning;
        else
            set_targets(decoder, block, node->is_call ? &entries : &node->successors);

        block->needs = node->needs | callers_need;
        block->instructions = node->instructions;
        block->instruction_count = node->instruction_count;
        block->follows_store = node->follows_store;
        emit_block(decoder, node, block);
    }
}

void emit_code(struct decoder *decoder)
{
    struct code *code = decoder->code;
    u32 count = 0;
    ARRAY_FOR_EACH(routine, &decoder->routines)
        count += (*routine)->nodes.count;
    struct basic_block *next = ARENA_NEW_ARRAY(lasting_arena(decoder), struct basic_block, count);
    code->blocks = next;
    code->block_count = count;
    ARRAY_FOR_EACH(routine, &decoder->routines) {
        ARRAY_FOR_EACH(node, &(*routine)->nodes)
            (*node)->block = next++;
    }

    struct basic_block returning = {.targets = NULL};
    set_targets(decoder, &returning, &decoder->return_sites);
    ARRAY_FOR_EACH(routine, &decoder->routines)
        emit_routine(decoder, *routine, &returning);

    code->launch_setup = emit_operations(decoder, &decoder->launch_setup, 0);
    code->block_setup = emit_operations(decoder, &decoder->block_setup, 0);
    code->entry = destination(decoder, ARRAY_LAST(&decoder->routines)->entry);
    code->run_masked =
        decoder->code->vectors->find_handler(&(struct operation){.opcode = OP_MASKED});
}

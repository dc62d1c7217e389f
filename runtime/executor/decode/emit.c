/* Writes the decoder's nodes and steps out as basic blocks and operations. */
#include "runtime/executor/decode/steps.h"

#include "runtime/executor/run/run.h"
#include "runtime/executor/services/services.h"

static struct arena *lasting_arena(const struct decoder *decoder)
{
    return &decoder->kernel->program->arena;
}

/* Returns NULL for an operation that ends a basic block, which the scheduler does itself. */
static handler *handler_for(const struct decoder *decoder, const struct operation *operation)
{
    static handler *const services[OPCODE_COUNT] = {
        [OP_CONSTANT] = run_constant,
        [OP_PARAMETER] = run_parameter,
        [OP_SPECIAL] = run_special,
        [OP_CLOCK] = run_clock,
        [OP_ACTIVE_MASK] = run_active_mask,
        [OP_TEXTURE] = run_texture,
        [OP_TEXTURE_QUERY] = run_texture_query,
        [OP_SURFACE] = run_surface,
        [OP_FENCE] = run_fence,
        [OP_COPIES] = run_copy_control,
        [OP_UNSET] = run_constant,
        [OP_PRINT] = run_print,
        [OP_ALLOCATE] = run_allocate,
        [OP_FREE] = run_free,
        [OP_ASSERT_FAIL] = run_assert_fail,
        [OP_DEVICE_CALL] = run_device_call,
        [OP_CHECK_STACK] = run_check_stack,
        [OP_TRAP] = run_trap,
    };
    if (operation->opcode == OP_OBSERVE)
        return decoder->device->observer->observe;
    if (operation->opcode == OP_STORE && operation->detail.access.is_async)
        return run_async_store;
    return decoder->code->vectors->find_handler(operation) ?: services[operation->opcode];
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
        if (!(opcode_infos[step->opcode].traits & MASKED))
            operation.care = step->result->care;
    }
    operation.care |= CARE_WATCHED;
    if (operation.is_guarded || operation.rounding != ROUND_NEAREST)
        operation.care |= CARE_UNUSUAL;
    operation.run = handler_for(decoder, &operation);
    return operation;
}

/* Leaves one operation free at the end. */
static struct operation *emit_operations(const struct decoder *decoder, const struct node *node)
{
    struct operation *operations =
        ARENA_NEW_ARRAY(lasting_arena(decoder), struct operation, node->steps.count + 1);
    for (u32 i = 0; i < node->steps.count; i++)
        operations[i] = operation_for(decoder, node->steps.items[i]);
    return operations;
}

static void emit_block(const struct decoder *decoder, const struct node *node,
                       struct basic_block *block)
{
    block->operations = block->last = emit_operations(decoder, node);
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

static u32 number_of_call(const struct decoder *decoder, const struct node *call)
{
    u32 number = 0;
    while (decoder->return_sites.items[number] != call->successors.items[0])
        number++;
    return number;
}

static void emit_routine(struct decoder *decoder, u32 number, const struct basic_block *returning)
{
    const struct routine *routine = decoder->routines.items[number];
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
        block->routine = number;
        block->is_call = node->is_call;
        block->is_return = node->is_return;
        block->call_number = node->is_call ? number_of_call(decoder, node) : 0;
        emit_block(decoder, node, block);
    }
}

void decode_emit_code(struct decoder *decoder)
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
    for (u32 i = 0; i < decoder->routines.count; i++)
        emit_routine(decoder, i, &returning);
    code->return_targets = returning.targets;

    code->launch_setup = emit_operations(decoder, &decoder->launch_setup);
    code->block_setup = emit_operations(decoder, &decoder->block_setup);
    code->entry = destination(decoder, ARRAY_LAST(&decoder->routines)->entry);
    code->run_masked =
        decoder->code->vectors->find_handler(&(struct operation){.opcode = OP_MASKED});
}

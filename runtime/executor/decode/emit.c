/* Emits the decoder's blocks and ops as the basic blocks and operations of code.h. */
#include "runtime/executor/decode/ops.h"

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

static struct operation operation_for(const struct decoder *decoder, const struct micro_op *op)
{
    struct operation operation = {.detail = op->detail,
                                  .opcode = op->opcode,
                                  .rounding = op->rounding,
                                  .is_guarded = op->sources[GUARD],
                                  .instruction = op->instruction};
    for (u32 i = 0; i < SOURCE_COUNT; i++) {
        if (op->sources[i])
            operation.source[i] = op->sources[i]->place;
    }
    if (op->result) {
        operation.result = op->result->place;
        operation.result_width = op->result->width;
        operation.outlives_block = op->result->live_mask;
        if (!(opcode_infos[op->opcode].traits & MASKED))
            operation.live_mask = op->result->live_mask;
    }
    operation.live_mask |= SLOW_IF_WATCHED;
    if (operation.is_guarded || operation.rounding != ROUND_NEAREST)
        operation.live_mask |= SLOW_ALWAYS;
    operation.run = handler_for(decoder, &operation);
    return operation;
}

/* Leaves one operation free at the end. */
static struct operation *emit_operations(const struct decoder *decoder,
                                         const struct decoded_block *block)
{
    struct operation *operations =
        ARENA_NEW_ARRAY(lasting_arena(decoder), struct operation, block->ops.count + 1);
    for (u32 i = 0; i < block->ops.count; i++)
        operations[i] = operation_for(decoder, block->ops.items[i]);
    return operations;
}

static void emit_basic_block(const struct decoder *decoder, const struct decoded_block *block,
                             struct basic_block *emitted)
{
    emitted->operations = emitted->last = emit_operations(decoder, block);
    while (emitted->last->run)
        emitted->last++;
}

/* Jump threading: skips blocks that only jump forwards, unless an observer must see them. */
static const struct basic_block *destination(const struct decoder *decoder,
                                             const struct decoded_block *block)
{
    while (!decoder->device->observer && block->ops.count == 1 && !block->is_call &&
           !block->follows_store && block->ops.items[0]->opcode == OP_JUMP &&
           block->successors.items[0]->index > block->index)
        block = block->successors.items[0];
    return block->emitted;
}

static void set_targets(const struct decoder *decoder, struct basic_block *emitted,
                        const struct decoded_blocks *blocks)
{
    emitted->target_count = blocks->count;
    emitted->targets =
        ARENA_NEW_ARRAY(lasting_arena(decoder), const struct basic_block *, blocks->count);
    for (u32 i = 0; i < blocks->count; i++) {
        if (blocks->items[i] && blocks->items[i]->is_reachable)
            emitted->targets[i] = destination(decoder, blocks->items[i]);
    }
}

static u32 number_of_call(const struct decoder *decoder, const struct decoded_block *call)
{
    u32 number = 0;
    while (decoder->return_sites.items[number] != call->successors.items[0])
        number++;
    return number;
}

static void emit_function(struct decoder *decoder, u32 number, const struct basic_block *returning)
{
    const struct decoded_function *function = decoder->functions.items[number];
    u64 live_in_callers = LIVE_EVERYWHERE;
    ARRAY_FOR_EACH(caller, &decoder->functions)
        live_in_callers |= (*caller)->reaches[function->index] ? (*caller)->live_across_calls : 0;

    ARRAY_FOR_EACH(each, &function->blocks) {
        const struct decoded_block *block = *each;
        struct basic_block *emitted = block->emitted;
        struct decoded_blocks entries = {0};
        ARRAY_FOR_EACH(callee, &block->callees)
            ARRAY_PUSH(&decoder->arena, &entries, *callee ? (*callee)->entry : NULL);
        if (block->is_return)
            *emitted = *returning;
        else
            set_targets(decoder, emitted, block->is_call ? &entries : &block->successors);

        emitted->live_in = block->live_in | live_in_callers;
        emitted->instructions = block->instructions;
        emitted->instruction_count = block->instruction_count;
        emitted->follows_store = block->follows_store;
        emitted->function = number;
        emitted->is_call = block->is_call;
        emitted->is_return = block->is_return;
        emitted->call_number = block->is_call ? number_of_call(decoder, block) : 0;
        emit_basic_block(decoder, block, emitted);
    }
}

void decode_emit_code(struct decoder *decoder)
{
    struct code *code = decoder->code;
    u32 count = 0;
    ARRAY_FOR_EACH(function, &decoder->functions)
        count += (*function)->blocks.count;
    struct basic_block *next = ARENA_NEW_ARRAY(lasting_arena(decoder), struct basic_block, count);
    code->blocks = next;
    code->block_count = count;
    ARRAY_FOR_EACH(function, &decoder->functions) {
        ARRAY_FOR_EACH(block, &(*function)->blocks)
            (*block)->emitted = next++;
    }

    struct basic_block returning = {.targets = NULL};
    set_targets(decoder, &returning, &decoder->return_sites);
    for (u32 i = 0; i < decoder->functions.count; i++)
        emit_function(decoder, i, &returning);
    code->return_targets = returning.targets;

    code->launch_setup = emit_operations(decoder, &decoder->launch_setup);
    code->block_setup = emit_operations(decoder, &decoder->block_setup);
    code->entry = destination(decoder, ARRAY_LAST(&decoder->functions)->entry);
    code->run_masked =
        decoder->code->vectors->find_handler(&(struct operation){.opcode = OP_MASKED});
}

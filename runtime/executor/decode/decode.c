/* The decoder's pipeline, and the call graph that it starts from.
 *
 * Each function becomes one function, with registers and a frame at fixed places. So a call is a
 * jump, and a return is a switch on the number of the call. Only a function that may call itself
 * uses a stack. */
#include "runtime/executor/decode/ops.h"

#include "runtime/executor/lanes/targets/handlers.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_DYNAMIC_ALIGNMENT = 16 };

static void note_callees(struct decoder *decoder, struct decoded_function *caller,
                         const struct ptx_symbols *symbols)
{
    ARRAY_FOR_EACH(symbol, symbols) {
        struct decoded_function *callee =
            pointer_table_find(&decoder->function_of, (*symbol)->definition);
        if (callee && !callee->symbol->function.is_kernel)
            caller->reaches[callee->index] = true;
    }
}

/* Sorts callees before their callers: a caller reaches every function that its callees reach, and
 * the callees too. */
static int compare_reach(const void *left, const void *right)
{
    const struct decoded_function *a = *(struct decoded_function *const *)left,
                                  *b = *(struct decoded_function *const *)right;
    return a->reach_count != b->reach_count ? (int)(a->reach_count - b->reach_count)
                                            : (int)(b->index - a->index);
}

static void find_functions(struct decoder *decoder)
{
    struct arena *arena = &decoder->arena;
    u32 count = decoder->kernel->functions.count;
    for (u32 i = 0; i < count; i++) {
        struct decoded_function *function = ARENA_NEW(arena, struct decoded_function);
        *function = (struct decoded_function){.symbol = decoder->kernel->functions.items[i],
                                              .index = i,
                                              .reaches = ARENA_NEW_ARRAY(arena, bool, count),
                                              .entry = ARENA_NEW(arena, struct decoded_block)};
        *pointer_table_slot(arena, &decoder->function_of, function->symbol) = function;
        ARRAY_PUSH(arena, &decoder->functions, function);
    }
    struct decoded_function **functions = decoder->functions.items;
    for (u32 i = 0; i < count; i++) {
        note_callees(decoder, functions[i], &functions[i]->symbol->function.references);
        if (functions[i]->symbol->function.calls_indirectly)
            note_callees(decoder, functions[i], &decoder->kernel->program->callable);
    }

    /* Warshall's transitive closure. */
    for (u32 middle = 0; middle < count; middle++) {
        for (u32 from = 0; from < count; from++) {
            for (u32 to = 0; functions[from]->reaches[middle] && to < count; to++)
                functions[from]->reaches[to] |= functions[middle]->reaches[to];
        }
    }
    for (u32 from = 0; from < count; from++) {
        for (u32 to = 0; to < count; to++)
            functions[from]->reach_count += functions[from]->reaches[to] || from == to;
    }
    qsort(functions, count, sizeof *functions, compare_reach);
}

/* Every array without a definition starts where the launch's dynamic shared memory does. */
static void lay_out_shared_memory(struct decoder *decoder)
{
    u64 end = SHARED_MARGIN, alignment = LEAST_DYNAMIC_ALIGNMENT;
    ARRAY_FOR_EACH(symbol, &decoder->kernel->shared) {
        const struct ptx_variable *variable = &(*symbol)->variable;
        if (ptx_is_defined(*symbol)) {
            u64 offset = place_variable(&end, variable);
            *pointer_table_slot(&decoder->arena, &decoder->shared_offsets, *symbol) =
                (void *)offset;
            end += decode_note_variable(decoder, *symbol, offset);
        } else if (variable->alignment > alignment) {
            alignment = variable->alignment;
        }
    }
    decoder->code->dynamic_shared_start = (u32)round_up(end, alignment);
    ARRAY_FOR_EACH(symbol, &decoder->kernel->shared) {
        if (!ptx_is_defined(*symbol))
            decode_note_variable(decoder, *symbol, decoder->code->dynamic_shared_start);
    }
}

static void run_passes(struct decoder *decoder)
{
    find_functions(decoder);
    lay_out_shared_memory(decoder);
    decoder->return_site = value_new_pinned(decoder);
    decoder->stack_top = value_new_pinned(decoder);

    /* The kernel comes last, when every frame has its place and the stack can start above them. */
    ARRAY_FOR_EACH(function, &decoder->functions) {
        translate_function(decoder, *function);
        decode_order_blocks(decoder, *function);
        decode_find_live_values(decoder, *function);
        if (decoder->device->observer && decoder->device->observer->before_operation)
            decode_mark_unset_registers(decoder, *function);
        decode_simplify_function(decoder, *function);
    }
    decode_remove_dead_ops(decoder);
    ARRAY_FOR_EACH(function, &decoder->functions) {
        decode_find_live_values(decoder, *function);
        ARRAY_FOR_EACH(block, &(*function)->blocks) {
            decode_assign_index_ranges(decoder, *block);
            decode_remove_moves(*block);
        }
    }
    decode_assign_places(decoder);
    decode_emit_code(decoder);
    NOTIFY(decoder->device->observer, prepare, decoder->device->observer, decoder->kernel,
           decoder->code);
}

static enum executor_status run_until_error(struct decoder *decoder)
{
    if (setjmp(decoder->escape) == 0)
        run_passes(decoder);
    return decoder->status;
}

/* Addresses are usually consecutive only within a row of the block, so a vector should fit in one.
 */
static const struct vector_set *vectors_for(const struct device *device, const u32 block[3])
{
    bool has_short_rows = block[0] % 16 == 8 && block[1] * block[2] > 1;
    return has_short_rows && device->vectors->lanes == 16 && !device->observer ? &avx2_vectors
                                                                               : device->vectors;
}

/* Whether the function could behave differently in a fused block. Printed lines would come out of
 * order. */
static bool tells_blocks_apart(const struct ptx_function *function)
{
    ARRAY_FOR_EACH(instruction, &function->instructions) {
        if (instruction->opcode == PTX_BAR || instruction->opcode == PTX_BARRIER)
            return true;
    }
    ARRAY_FOR_EACH(symbol, &function->references) {
        if (strcmp((*symbol)->name, "vprintf") == 0)
            return true;
    }
    return false;
}

/* In a fused block, blockIdx differs between threads. That has a cost, so large blocks are not
 * fused. */
static bool should_allow_fusion(const struct program_kernel *kernel, const u32 block[3])
{
    const struct device *device = kernel->program->device;
    if (device->observer || device->options.schedule != SCHEDULE_INDEPENDENT ||
        kernel->shared.count > 0 || block[0] * block[1] * block[2] > GANG_WARPS * WARP_SIZE / 2)
        return false;
    ARRAY_FOR_EACH(symbol, &kernel->functions) {
        if (tells_blocks_apart(&(*symbol)->function))
            return false;
    }
    return true;
}

/* The race checker needs no help from the schedule. A kernel that prints, and has no shared memory,
 * keeps its warps' lines in order. */
static bool may_drift(const struct program_kernel *kernel, const struct code *code)
{
    const struct device *device = kernel->program->device;
    return device->options.schedule == SCHEDULE_INDEPENDENT &&
           !(device->observer && device->observer->finds_races) &&
           (!code->prints || kernel->shared.count > 0);
}

enum executor_status decode_kernel(struct program_kernel *kernel, const u32 block[3])
{
    struct device *device = kernel->program->device;
    struct code *code = ARENA_NEW(&kernel->program->arena, struct code);

    /* The other schedules order single warps. */
    code->gang_warps = device->options.schedule == SCHEDULE_INDEPENDENT ? GANG_WARPS : 1;
    code->index_range_count = VARYING_INDEX_RANGES;
    code->vectors = vectors_for(device, block);
    code->allows_fusion = should_allow_fusion(kernel, block);

    struct decoder decoder = {
        .kernel = kernel,
        .device = device,
        .code = code,
        .diagnostics = {.stream = device->options.messages, .program = "ptxcc"},
    };
    enum executor_status status = run_until_error(&decoder);
    code->may_drift = may_drift(kernel, code);
    if (status == EXECUTOR_SUCCESS)
        kernel->code = code;
    arena_release(&decoder.arena);
    return status;
}

/* A function's own storage: its frame, the stack, and its parameters, which are bound on entry. A
 * .param variable is a row of 32-bit words in registers, unless its address is taken. */
#include "runtime/executor/translate/control/control.h"

enum { LARGEST_PARAMETER = 1 << 16, LARGEST_ALIGNMENT = 1 << 23 };

/* ---- The stack, and frames ---- */

static bool is_recursive(const struct translator *translator)
{
    return translator->function->reaches[translator->function->index];
}

struct decoded_value *frame_push(struct translator *translator, struct decoded_value *size,
                                 u32 alignment)
{
    struct decoded_value *top = variable_read(translator->decoder->stack_top);
    struct decoded_value *start = build_with_constant(
        OP_AND_32, build_with_constant(OP_ADD_32, top, alignment - 1), -alignment);
    top = build_with_constant(
        OP_AND_32, build_add(start, build_with_constant(OP_ADD_32, size, WORD - 1)), -WORD);
    translator_add_effect(translator, (struct micro_op){.opcode = OP_CHECK_STACK, .sources = {top}},
                          0);
    operand_assign(translator, translator->decoder->stack_top, top);
    return start;
}

/* Returns an address in local memory that lasts until the function returns. */
static struct decoded_value *reserve(struct translator *translator, const struct ptx_symbol *symbol)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_variable *variable = &symbol->variable;
    u64 size = round_up(variable->size, WORD), end = decoder->code->local_size;
    u32 alignment = variable->alignment > WORD ? variable->alignment : WORD;
    if (end + size > 2 * (u64)DEVICE_MAX_LOCAL_SIZE)
        translator_refuse(translator, "functions with so much local memory");
    if (is_recursive(translator))
        return frame_push(translator, build_constant(decoder, WIDTH_32, size), alignment);
    u64 start = round_up(end > LOCAL_MARGIN ? end : LOCAL_MARGIN, alignment);
    decoder->code->local_size = (u32)(start + size) + decode_note_variable(decoder, symbol, start);
    return build_constant(decoder, WIDTH_32, start);
}

void translate_stack(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(U32) | TYPE_SET(U64));
    struct decoded_value *top = translator->decoder->stack_top, *result;
    if (opcode_of(translator) == PTX_STACKRESTORE) {
        operand_assign(translator, top, build_extract(operand_read(translator, 0, type), 32, 0));
        return;
    }
    if (opcode_of(translator) == PTX_STACKSAVE) {
        result = variable_read(top);
    } else {
        u64 alignment = operand_exists(translator, 2) ? operand_read_immediate(translator, 2) : 1;
        if (alignment == 0 || (alignment & (alignment - 1)) || alignment > LARGEST_ALIGNMENT)
            translator_reject(translator, operand_at(translator, 2)->where,
                              "expected a power of two, up to 2^23");
        struct decoded_value *size = build_with_constant(
            OP_MIN_U64, build_extend_to_64(operand_read(translator, 1, type), type), INT32_MAX);
        result = frame_push(translator, build_unary(OP_LOW_WORD, size),
                            alignment > FRAME_ALIGNMENT ? (u32)alignment : FRAME_ALIGNMENT);
    }
    operand_write_result(translator, type,
                         type == PTX_U64 ? build_unary(OP_FROM_U32, result) : result);
}

/* ---- Parameters ---- */

static struct decoded_value **words_at(struct translator *translator,
                                       const struct ptx_operand *name, u64 offset, u32 size)
{
    if (offset >= name->symbol->variable.size || offset % size != 0 ||
        offset + size > round_up(name->symbol->variable.size, WORD))
        translator_reject(translator, name->where, "the access is misaligned, or outside '%s'",
                          name->name);
    const struct symbol_binding *binding = operand_binding(translator, name);
    return binding->parts ? binding->parts + offset / WORD : NULL;
}

struct decoded_value *frame_read_parameter(struct translator *translator,
                                           const struct ptx_operand *name, u64 offset, u32 size)
{
    struct decoded_value **words = words_at(translator, name, offset, size);
    if (words && size == sizeof(u64))
        return build_binary(OP_JOIN_WORDS, variable_read(words[0]), variable_read(words[1]));
    if (words)
        return build_extract(variable_read(words[0]), 8, offset % WORD);

    u64 start = 0, available = name->symbol->variable.size - offset;
    value_is_constant(operand_binding(translator, name)->address, &start);
    struct micro_op op = {.opcode = OP_PARAMETER};
    op.detail.access.offset = (s64)(start + offset);
    op.detail.access.size = size < available ? size : available;
    return op_hoist(translator->decoder, op, size == sizeof(u64) ? WIDTH_64 : WIDTH_32,
                    SAME_FOR_LAUNCH);
}

void frame_write_parameter(struct translator *translator, const struct ptx_operand *name,
                           u64 offset, u32 size, struct decoded_value *value)
{
    struct decoded_value **words = words_at(translator, name, offset, size);
    if (!words)
        translator_reject(translator, name->where, "a kernel's parameters are read-only");
    u32 start = 8 * (offset % WORD);
    if (size < WORD)
        value = build_ternary(OP_MERGE_32, build_with_constant(OP_SHL_32, value, start),
                              variable_read(words[0]),
                              build_constant_like(value, ((1U << 8 * size) - 1) << start));
    for (u32 i = 0; i * WORD < size; i++)
        operand_assign(translator, words[i], build_extract(value, 32, i));
}

/* ---- Entering and leaving a function ---- */

/* Finds the parameters whose addresses are taken, and returns whether the stack is used. */
static bool scan_function(struct translator *translator)
{
    bool uses_stack = is_recursive(translator);
    ARRAY_FOR_EACH(instruction, &translator->source->instructions) {
        enum ptx_opcode opcode = instruction->opcode;
        uses_stack |= opcode == PTX_ALLOCA || opcode == PTX_STACKSAVE || opcode == PTX_STACKRESTORE;
        ARRAY_FOR_EACH(operand, &instruction->operands) {
            struct symbol_binding *binding = operand_binding(translator, *operand);
            if (binding && (*operand)->symbol->kind == PTX_VARIABLE &&
                (*operand)->symbol->variable.space == PTX_PARAM && !translator->source->is_kernel)
                binding->is_in_frame = true;
        }
    }
    return uses_stack;
}

static void bind_variable(struct translator *translator, const struct ptx_symbol *symbol)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_variable *variable = &symbol->variable;
    struct symbol_binding *binding = &translator->bindings[symbol->index];
    bool is_parameter = variable->space == PTX_PARAM;
    binding->is_in_frame |= variable->space == PTX_LOCAL || (is_parameter && variable->size == 0);
    if (binding->is_in_frame)
        binding->address = reserve(translator, symbol);
    if (binding->address || (!is_parameter && variable->space != PTX_REG))
        return;
    if (variable->size > LARGEST_PARAMETER)
        translator_refuse(translator, "functions with such large parameters");

    binding->part_count = is_parameter
                              ? word_count(variable)
                              : variable->vector_length * (variable->type == PTX_B128 ? 2 : 1);
    binding->parts = ARENA_NEW_ARRAY(&decoder->arena, struct decoded_value *, binding->part_count);
    for (u32 i = 0; i < binding->part_count; i++) {
        binding->parts[i] =
            value_new_variable(decoder, is_parameter ? WIDTH_32 : width_of(variable->type));
        binding->parts[i]->symbol = is_parameter ? NULL : symbol;
    }
}

void translate_prologue(struct translator *translator)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_function *function = translator->source;
    bool uses_stack = scan_function(translator);
    decoder->code->has_dynamic_stack |= uses_stack;
    for (u32 i = 0; function->is_kernel && i < function->parameters.count; i++)
        translator->bindings[function->parameters.items[i]->index].address =
            build_constant(decoder, WIDTH_32, decoder->kernel->kernel.parameters[i].offset);
    if (uses_stack && !function->is_kernel)
        translator->callers_stack_top = variable_read(decoder->stack_top);
    ARRAY_FOR_EACH(symbol, &function->locals) {
        if ((*symbol)->kind == PTX_VARIABLE)
            bind_variable(translator, *symbol);
    }

    if (!function->is_kernel) {
        translator->return_site = variable_read(decoder->return_site);
        u32 next = 0;
        ARRAY_FOR_EACH(parameter, &function->parameters)
            call_receive(translator, *parameter, &next);
    } else if (decoder->code->local_size > 0 || decoder->code->has_dynamic_stack) {
        decoder->code->local_size += 2 * LOCAL_MARGIN;
        variable_write(decoder->stack_top,
                       build_constant(decoder, WIDTH_32, decoder->code->local_size - LOCAL_MARGIN));
    }
}

void translate_epilogue(struct translator *translator)
{
    struct decoder *decoder = translator->decoder;
    if (translator->source->is_kernel) {
        translate_exit(translator);
        return;
    }
    struct decoded_values words = {0};
    ARRAY_FOR_EACH(result, &translator->source->results)
        call_list_words(translator, &(struct ptx_operand){.kind = PTX_NAME, .symbol = *result},
                        PTX_B32, &words);
    call_send_words(decoder, &words);
    if (translator->callers_stack_top)
        variable_write(decoder->stack_top, translator->callers_stack_top);
    decoder->block->is_return = true;
    translator_end_block(
        translator, (struct micro_op){.opcode = OP_SWITCH, .sources = {translator->return_site}}, 0,
        NULL);
}

void translate_return(struct translator *translator)
{
    modifier_take(translator, "uni");
    translate_epilogue(translator);
}

/* Calls.
 *
 * A call copies its arguments' words into registers that all functions share, one argument after
 * another, and results come back the same way. So a call through a pointer is like any other. */
#include "runtime/executor/translate/control/control.h"

#include <inttypes.h>
#include <string.h>

static const struct built_in {
    const char *name;
    enum opcode opcode;
    u32 argument_count;
} built_ins[] = {
    {"vprintf", OP_PRINT, 2},
    {"malloc", OP_ALLOCATE, 1},
    {"__cuda_syscall_aligned_malloc", OP_ALLOCATE, 2},
    {"free", OP_FREE, 1},
    {"__assertfail", OP_ASSERT_FAIL, 4},
};

static const struct built_in *find_built_in(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (strcmp(built_ins[i].name, name) == 0)
            return &built_ins[i];
    }
    return NULL;
}

bool decode_is_built_in(const char *name)
{
    return find_built_in(name) || device_call_named(name).function != DEVICE_CALL_NONE;
}

/* ---- Passing words ---- */

static struct decoded_value *argument_word(struct decoder *decoder, u32 index)
{
    while (decoder->argument_words.count <= index)
        ARRAY_PUSH(&decoder->arena, &decoder->argument_words, value_new_pinned(decoder));
    return decoder->argument_words.items[index];
}

static void store_word(struct decoded_value *address, u32 index, struct decoded_value *word)
{
    struct micro_op store = op_for_access(OP_STORE, PTX_LOCAL, address, (s64)index * WORD, WORD);
    store.sources[OPERAND] = word;
    store.detail.access.is_spill = true;
    op_append(address->decoder, store, 0);
}

void call_list_words(struct translator *translator, const struct ptx_operand *operand,
                     enum ptx_type constant_type, struct decoded_values *words)
{
    struct arena *arena = &translator->decoder->arena;
    const struct symbol_binding *binding = operand_binding(translator, operand);
    if (binding && binding->is_in_frame && operand->symbol->variable.space == PTX_PARAM) {
        for (u32 i = 0; i < word_count(&operand->symbol->variable); i++) {
            struct micro_op load =
                op_for_access(OP_LOAD, PTX_LOCAL, binding->address, (s64)i * WORD, WORD);
            load.detail.access.is_spill = true;
            ARRAY_PUSH(arena, words, op_append(translator->decoder, load, WIDTH_32));
        }
        return;
    }
    bool has_parts = binding && binding->parts && !operand->component && !operand->bits;
    for (u32 i = 0; i < (has_parts ? binding->part_count : 1); i++) {
        struct decoded_value *part = has_parts ? variable_read(binding->parts[i])
                                               : operand_value(translator, operand, constant_type);
        ARRAY_PUSH(arena, words,
                   part->width == WIDTH_PREDICATE ? build_one_if(part)
                                                  : build_extract(part, 32, 0));
        if (part->width == WIDTH_64)
            ARRAY_PUSH(arena, words, build_extract(part, 32, 1));
    }
}

void call_send_words(struct decoder *decoder, const struct decoded_values *words)
{
    for (u32 i = 0; i < words->count; i++)
        variable_write(argument_word(decoder, i), words->items[i]);
}

static struct decoded_value *receive_word(struct decoder *decoder, u32 *next)
{
    return variable_read(argument_word(decoder, (*next)++));
}

/* A parameter without a size holds a call's extra arguments, and arrives as their address. */
void call_receive(struct translator *translator, const struct ptx_symbol *symbol, u32 *next)
{
    struct decoder *decoder = translator->decoder;
    struct symbol_binding *binding = &translator->bindings[symbol->index];
    if (symbol->variable.size == 0)
        binding->address = receive_word(decoder, next);
    for (u32 i = 0; binding->is_in_frame && i < word_count(&symbol->variable); i++)
        store_word(binding->address, i, receive_word(decoder, next));
    for (u32 i = 0; i < binding->part_count; i++) {
        struct decoded_value *word = receive_word(decoder, next);
        if (binding->parts[i]->width == WIDTH_64)
            word = build_binary(OP_JOIN_WORDS, word, receive_word(decoder, next));
        else if (binding->parts[i]->width == WIDTH_PREDICATE)
            word = build_not(build_is_zero(word));
        variable_write(binding->parts[i], word);
    }
}

/* ---- Calls ---- */

static struct decoded_value *call_built_in(struct translator *translator,
                                           const struct built_in *built_in,
                                           const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    struct micro_op op = {.opcode = built_in->opcode};
    if (arguments->count < built_in->argument_count)
        translator_reject(translator, translator->instruction->where, "too few arguments for '%s'",
                          built_in->name);
    for (u32 i = 0; i < built_in->argument_count; i++) {
        struct decoded_values words = {0};
        call_list_words(translator, arguments->items[i], PTX_B64, &words);
        ARRAY_PUSH(&decoder->arena, &words, build_constant(decoder, WIDTH_32, 0));
        op.sources[i] = build_pack(words.items, 32, 2);
    }
    if (op.opcode == OP_ALLOCATE && !op.sources[1])
        op.sources[1] = build_constant(decoder, WIDTH_64, 0);
    decoder->code->prints |= op.opcode == OP_PRINT;
    return translator_add_effect(translator, op, WIDTH_64);
}

static void call_executor(struct translator *translator, const char *name,
                          const struct ptx_operands *arguments)
{
    const struct built_in *built_in = find_built_in(name);
    struct decoded_value *result =
        built_in ? call_built_in(translator, built_in, arguments)
                 : call_device_runtime(translator, device_call_named(name), arguments);
    for (u32 i = 0; i < 2; i++)
        variable_write(argument_word(translator->decoder, i), build_extract(result, 32, i));
}

/* Returns the function that a call through a pointer is to be like. */
static const struct ptx_symbol *signature_in(struct translator *translator,
                                             const struct ptx_operand *operand)
{
    const struct ptx_symbol *symbol = operand->symbol;
    if (symbol && symbol->kind == PTX_TARGETS)
        symbol = symbol->targets.items[0]->symbol;
    else if (symbol && symbol->kind == PTX_VARIABLE &&
             symbol->definition->variable.initial_values.count > 0)
        symbol = symbol->definition->variable.initial_values.items[0].value->symbol;
    if (!symbol || (symbol->kind != PTX_FUNCTION && symbol->kind != PTX_PROTOTYPE))
        translator_reject(translator, operand->where,
                          "expected a prototype, or a list of functions");
    return symbol;
}

/* Its last parameter has no size, and may be left out. */
static bool is_variadic(const struct ptx_symbols *parameters)
{
    return parameters->count > 0 && ARRAY_LAST(parameters)->variable.size == 0;
}

static void check_sizes(struct translator *translator, const struct ptx_operands *operands,
                        const struct ptx_symbols *parameters, const char *noun)
{
    if (operands->count != parameters->count &&
        operands->count != parameters->count - is_variadic(parameters))
        translator_reject(translator, translator->instruction->where,
                          "the call has %u %ss, and needs %u", operands->count, noun,
                          parameters->count);
    for (u32 i = 0; i < operands->count; i++) {
        const struct ptx_operand *operand = operands->items[i];
        u64 size = parameters->items[i]->variable.size;
        bool is_variable =
            operand_binding(translator, operand) && operand->symbol->kind == PTX_VARIABLE;
        if (is_variable && !operand->component && size > 0 &&
            operand->symbol->variable.size != size)
            translator_reject(translator, operand->where, "this %s must have %" PRIu64 " bytes",
                              noun, size);
    }
}

static void send_arguments(struct translator *translator, const struct ptx_symbols *parameters,
                           const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    struct decoded_values words = {0};
    for (u32 i = 0; i < arguments->count; i++) {
        const struct ptx_variable *parameter = &parameters->items[i]->variable;
        u32 first = words.count;
        call_list_words(translator, arguments->items[i], parameter->type, &words);
        if (parameter->size == 0) {
            u32 size = WORD * (words.count - first);
            struct decoded_value *address =
                frame_push(translator, build_constant(decoder, WIDTH_32, size), FRAME_ALIGNMENT);
            for (u32 word = first; word < words.count; word++)
                store_word(address, word - first, words.items[word]);
            words.count = first;
            ARRAY_PUSH(&decoder->arena, &words, address);
            decoder->code->has_dynamic_stack = true;
        }
    }
    call_send_words(decoder, &words);
}

/* Functions' addresses are evenly spaced. Rotating the offset sends any other out of range. */
static struct micro_op choose_callee(struct translator *translator, struct decoded_value *address)
{
    struct decoder *decoder = translator->decoder;
    ARRAY_FOR_EACH(symbol, &decoder->kernel->program->callable) {
        struct decoded_function *callee = pointer_table_find(&decoder->function_of, *symbol);
        ARRAY_PUSH(&decoder->arena, &decoder->block->callees,
                   (*symbol)->function.is_kernel ? NULL : callee);
    }
    u32 bits = __builtin_ctz(FUNCTION_SPACING);
    struct decoded_value *offset =
        build_subtract(address, build_constant_like(address, FUNCTION_WINDOW));
    struct decoded_value *number =
        build_binary(OP_OR_64, build_with_constant(OP_SHR_U64, offset, bits),
                     build_with_constant(OP_SHL_64, offset, 64 - bits));
    return (struct micro_op){
        .opcode = OP_SWITCH,
        .sources = {build_unary(OP_LOW_WORD, build_with_constant(OP_MIN_U64, number, UINT32_MAX))}};
}

/* `callee` is NULL for a call through a pointer. */
static void call_function(struct translator *translator, const struct ptx_operand *target,
                          const struct ptx_symbol *callee, const struct ptx_symbols *parameters,
                          const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    if (callee && callee->function.is_kernel)
        translator_reject(translator, target->where, "a kernel cannot be called");
    struct decoded_value *stack_top =
        is_variadic(parameters) ? variable_read(decoder->stack_top) : NULL;
    send_arguments(translator, parameters, arguments);

    struct micro_op op = {.opcode = OP_JUMP};
    if (callee)
        ARRAY_PUSH(&decoder->arena, &decoder->block->callees,
                   pointer_table_find(&decoder->function_of, callee));
    else
        op = choose_callee(translator, operand_value(translator, target, PTX_U64));
    variable_write(decoder->return_site,
                   build_constant(decoder, WIDTH_32, decoder->return_sites.count));
    ARRAY_PUSH(&decoder->arena, &decoder->return_sites, translator_new_block(translator));
    decoder->block->is_call = true;
    translator_end_block(translator, op, 0, ARRAY_LAST(&decoder->return_sites));
    if (stack_top)
        variable_write(decoder->stack_top, stack_top);
}

static struct ptx_operands take_list(struct translator *translator, u32 *next)
{
    if (!operand_exists(translator, *next) || operand_at(translator, *next)->kind != PTX_LIST)
        return (struct ptx_operands){0};
    return operand_at(translator, (*next)++)->items;
}

/* call (results), target, (arguments), prototype, where the lists are optional, and
 * only a call through a pointer has a prototype. */
void translate_call(struct translator *translator)
{
    u32 next = 0;
    modifier_take(translator, "uni");
    struct ptx_operands results = take_list(translator, &next);
    const struct ptx_operand *target = operand_at(translator, next++);
    struct ptx_operands arguments = take_list(translator, &next);
    if (!target->symbol)
        translator_reject(translator, target->where, "expected a function or a register");

    const struct ptx_symbol *callee =
        target->symbol->kind == PTX_FUNCTION ? target->symbol->definition : NULL;
    const struct ptx_function *signature =
        &(callee ? target->symbol : signature_in(translator, operand_at(translator, next)))
             ->function;
    check_sizes(translator, &arguments, &signature->parameters, "argument");
    check_sizes(translator, &results, &signature->results, "result");
    if (callee && !callee->function.has_body)
        call_executor(translator, callee->name, &arguments);
    else
        call_function(translator, target, callee, &signature->parameters, &arguments);

    next = 0;
    for (u32 i = 0; i < results.count; i++) {
        const struct ptx_operand *result = results.items[i];
        const struct symbol_binding *binding = operand_binding(translator, result);
        if (result->kind == PTX_SINK)
            next += word_count(&signature->results.items[i]->variable);
        else if (binding && (binding->parts || binding->is_in_frame) && !result->component)
            call_receive(translator, result->symbol, &next);
        else
            translator_reject(translator, result->where,
                              "expected a register or a .param variable");
    }
}

/* Branches, calls, frames and the stack.
 *
 * A .param variable is a row of 32-bit words in registers, unless its address is taken. A call
 * copies its arguments' words into registers that all routines share, one argument after another,
 * and results come back the same way. So a call through a pointer needs no prototype.
 */
#include "runtime/executor/translate/translate.h"

#include <string.h>

enum { WORD = sizeof(u32), FRAME_ALIGNMENT = 16, LARGEST_PARAMETER = 1 << 16 };

static const struct built_in {
    const char *name;
    enum opcode opcode;
    u32 argument_count;
} built_ins[] = {
    {"vprintf", OP_PRINT, 2},
    {"malloc", OP_ALLOCATE, 1},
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
    return find_built_in(name);
}

/* ---- The stack, and frames ---- */

static bool is_recursive(const struct translator *translator)
{
    return translator->routine->reaches[translator->routine->index];
}

static struct value *push(struct translator *translator, struct value *size, u32 alignment)
{
    struct value *top = variable_read(translator->decoder->stack_top);
    struct value *start =
        with_constant(OP_AND_32, with_constant(OP_ADD_32, top, alignment - 1), -alignment);
    top = with_constant(OP_AND_32, add(start, with_constant(OP_ADD_32, size, WORD - 1)), -WORD);
    add_effect(translator, (struct step){.opcode = OP_CHECK_STACK, .sources = {top}}, 0);
    assign(translator, translator->decoder->stack_top, top);
    return start;
}

/* Returns an address in local memory that lasts until the function returns. */
static struct value *reserve(struct translator *translator, const struct ptx_symbol *symbol)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_variable *variable = &symbol->variable;
    u64 size = round_up(variable->size, WORD), end = decoder->code->local_size;
    u32 alignment = variable->alignment > WORD ? variable->alignment : WORD;
    if (end + size > 2 * (u64)DEVICE_MAX_LOCAL_SIZE)
        refuse(translator, "functions with so much local memory");
    if (is_recursive(translator))
        return push(translator, constant(decoder, WIDTH_32, size), alignment);
    u64 start = round_up(end > LOCAL_MARGIN ? end : LOCAL_MARGIN, alignment);
    decoder->code->local_size = (u32)(start + size) + note_variable(decoder, symbol, start);
    return constant(decoder, WIDTH_32, start);
}

void translate_stack(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPE_SET(U32) | TYPE_SET(U64));
    struct value *top = translator->decoder->stack_top, *result;
    if (translator->instruction->opcode == PTX_STACKRESTORE) {
        assign(translator, top, element_of(read_operand(translator, 0, type), 32, 0));
        return;
    }
    if (translator->instruction->opcode == PTX_STACKSAVE) {
        result = variable_read(top);
    } else {
        u64 alignment = has_operand(translator, 2) ? read_immediate(translator, 2) : 1;
        if ((alignment & (alignment - 1)) || alignment > DEVICE_MAX_LOCAL_SIZE)
            reject(translator, operand_at(translator, 2)->where, "expected a power of two");
        struct value *size = with_constant(
            OP_MIN_U64, extend_to_64(read_operand(translator, 1, type), type), INT32_MAX);
        result = push(translator, unary(OP_LOW_WORD, size),
                      alignment > FRAME_ALIGNMENT ? (u32)alignment : FRAME_ALIGNMENT);
    }
    write_result(translator, type, type == PTX_U64 ? unary(OP_FROM_U32, result) : result);
}

/* ---- Parameters ---- */

static struct value **words_at(struct translator *translator, const struct ptx_operand *name,
                               u64 offset, u32 size)
{
    if (offset >= name->symbol->variable.size || offset % size != 0 ||
        offset + size > round_up(name->symbol->variable.size, WORD))
        reject(translator, name->where, "the access is misaligned, or outside '%s'", name->name);
    const struct binding *binding = binding_of(translator, name);
    return binding->parts ? binding->parts + offset / WORD : NULL;
}

struct value *read_parameter(struct translator *translator, const struct ptx_operand *name,
                             u64 offset, u32 size)
{
    struct value **words = words_at(translator, name, offset, size);
    if (words && size == sizeof(u64))
        return binary(OP_JOIN_WORDS, variable_read(words[0]), variable_read(words[1]));
    if (words)
        return element_of(variable_read(words[0]), 8, offset % WORD);

    u64 start = 0, available = name->symbol->variable.size - offset;
    value_is_constant(binding_of(translator, name)->address, &start);
    struct step step = {.opcode = OP_PARAMETER};
    step.detail.access.offset = (s64)(start + offset);
    step.detail.access.size = size < available ? size : available;
    return step_add_ahead(translator->decoder, step, size == sizeof(u64) ? WIDTH_64 : WIDTH_32,
                          SAME_FOR_LAUNCH);
}

void write_parameter(struct translator *translator, const struct ptx_operand *name, u64 offset,
                     u32 size, struct value *value)
{
    struct value **words = words_at(translator, name, offset, size);
    if (!words)
        reject(translator, name->where, "a kernel's parameters are read-only");
    u32 start = 8 * (offset % WORD);
    if (size < WORD)
        value = ternary(OP_MERGE_32, with_constant(OP_SHL_32, value, start),
                        variable_read(words[0]), like(value, ((1U << 8 * size) - 1) << start));
    for (u32 i = 0; i * WORD < size; i++)
        assign(translator, words[i], element_of(value, 32, i));
}

/* ---- Passing words ---- */

static struct value *argument_word(struct decoder *decoder, u32 index)
{
    while (decoder->argument_words.count <= index)
        ARRAY_PUSH(&decoder->arena, &decoder->argument_words, value_new_pinned(decoder));
    return decoder->argument_words.items[index];
}

static u32 word_count(const struct ptx_variable *variable)
{
    return (u32)(round_up(variable->size, WORD) / WORD);
}

static void store_word(struct value *address, u32 index, struct value *word)
{
    struct step store = access_step(OP_STORE, PTX_LOCAL, address, (s64)index * WORD, WORD);
    store.sources[OPERAND] = word;
    store.detail.access.is_spill = true;
    step_add(address->decoder, store, 0);
}

/* Adds the words of a register, a parameter or a constant to a list. */
static void list_words(struct translator *translator, const struct ptx_operand *operand,
                       enum ptx_type constant_type, struct values *words)
{
    struct arena *arena = &translator->decoder->arena;
    const struct binding *binding = binding_of(translator, operand);
    if (binding && binding->is_in_frame && operand->symbol->variable.space == PTX_PARAM) {
        for (u32 i = 0; i < word_count(&operand->symbol->variable); i++) {
            struct step load =
                access_step(OP_LOAD, PTX_LOCAL, binding->address, (s64)i * WORD, WORD);
            load.detail.access.is_spill = true;
            ARRAY_PUSH(arena, words, step_add(translator->decoder, load, WIDTH_32));
        }
        return;
    }
    bool has_parts = binding && binding->parts;
    for (u32 i = 0; i < (has_parts ? binding->part_count : 1); i++) {
        struct value *part = has_parts ? variable_read(binding->parts[i])
                                       : read_from(translator, operand, constant_type);
        ARRAY_PUSH(arena, words,
                   part->width == WIDTH_PREDICATE ? one_if(part) : element_of(part, 32, 0));
        if (part->width == WIDTH_64)
            ARRAY_PUSH(arena, words, element_of(part, 32, 1));
    }
}

static void send_words(struct decoder *decoder, const struct values *words)
{
    for (u32 i = 0; i < words->count; i++)
        variable_write(argument_word(decoder, i), words->items[i]);
}

static struct value *receive_word(struct decoder *decoder, u32 *next)
{
    return variable_read(argument_word(decoder, (*next)++));
}

/* A parameter without a size holds a call's extra arguments, and arrives as their address. */
static void receive(struct translator *translator, const struct ptx_symbol *symbol, u32 *next)
{
    struct decoder *decoder = translator->decoder;
    struct binding *binding = &translator->bindings[symbol->index];
    if (symbol->variable.size == 0)
        binding->address = receive_word(decoder, next);
    for (u32 i = 0; binding->is_in_frame && i < word_count(&symbol->variable); i++)
        store_word(binding->address, i, receive_word(decoder, next));
    for (u32 i = 0; i < binding->part_count; i++) {
        struct value *word = receive_word(decoder, next);
        if (binding->parts[i]->width == WIDTH_64)
            word = binary(OP_JOIN_WORDS, word, receive_word(decoder, next));
        else if (binding->parts[i]->width == WIDTH_PREDICATE)
            word = negation(is_zero(word));
        variable_write(binding->parts[i], word);
    }
}

/* ---- Entering and leaving a function ---- */

/* Finds the parameters whose addresses are taken, and returns whether the stack is used. */
static bool survey_function(struct translator *translator)
{
    bool uses_stack = is_recursive(translator);
    ARRAY_FOR_EACH(instruction, &translator->function->instructions) {
        enum ptx_opcode opcode = instruction->opcode;
        uses_stack |= opcode == PTX_ALLOCA || opcode == PTX_STACKSAVE || opcode == PTX_STACKRESTORE;
        ARRAY_FOR_EACH(operand, &instruction->operands) {
            struct binding *binding = binding_of(translator, *operand);
            if (binding && (*operand)->symbol->kind == PTX_VARIABLE &&
                (*operand)->symbol->variable.space == PTX_PARAM && !translator->function->is_kernel)
                binding->is_in_frame = true;
        }
    }
    return uses_stack;
}

static void bind_variable(struct translator *translator, const struct ptx_symbol *symbol)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_variable *variable = &symbol->variable;
    struct binding *binding = &translator->bindings[symbol->index];
    bool is_parameter = variable->space == PTX_PARAM;
    binding->is_in_frame |= variable->space == PTX_LOCAL || (is_parameter && variable->size == 0);
    if (binding->is_in_frame)
        binding->address = reserve(translator, symbol);
    if (binding->address || (!is_parameter && variable->space != PTX_REG))
        return;
    if (variable->size > LARGEST_PARAMETER)
        refuse(translator, "functions with such large parameters");

    binding->part_count = is_parameter
                              ? word_count(variable)
                              : variable->vector_length * (variable->type == PTX_B128 ? 2 : 1);
    binding->parts = ARENA_NEW_ARRAY(&decoder->arena, struct value *, binding->part_count);
    for (u32 i = 0; i < binding->part_count; i++)
        binding->parts[i] =
            value_new_variable(decoder, is_parameter ? WIDTH_32 : width_of(variable->type));
}

void translate_prologue(struct translator *translator)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_function *function = translator->function;
    bool uses_stack = survey_function(translator);
    decoder->code->has_dynamic_stack |= uses_stack;
    for (u32 i = 0; function->is_kernel && i < function->parameters.count; i++)
        translator->bindings[function->parameters.items[i]->index].address =
            constant(decoder, WIDTH_32, decoder->kernel->kernel.parameters[i].offset);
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
            receive(translator, *parameter, &next);
    } else if (decoder->code->local_size > 0 || decoder->code->has_dynamic_stack) {
        decoder->code->local_size += 2 * LOCAL_MARGIN;
        variable_write(decoder->stack_top,
                       constant(decoder, WIDTH_32, decoder->code->local_size - LOCAL_MARGIN));
    }
}

void translate_epilogue(struct translator *translator)
{
    struct decoder *decoder = translator->decoder;
    if (translator->function->is_kernel) {
        translate_exit(translator);
        return;
    }
    struct values words = {0};
    ARRAY_FOR_EACH(result, &translator->function->results)
        list_words(translator, &(struct ptx_operand){.kind = PTX_NAME, .symbol = *result}, PTX_B32,
                   &words);
    send_words(decoder, &words);
    if (translator->callers_stack_top)
        variable_write(decoder->stack_top, translator->callers_stack_top);
    decoder->node->is_return = true;
    end_node(translator, (struct step){.opcode = OP_SWITCH, .sources = {translator->return_site}},
             0, NULL);
}

void translate_return(struct translator *translator)
{
    take(translator, "uni");
    translate_epilogue(translator);
}

void translate_exit(struct translator *translator)
{
    end_node(translator, (struct step){.opcode = OP_EXIT}, 0, NULL);
}

void translate_trap(struct translator *translator)
{
    add_effect(translator, (struct step){.opcode = OP_TRAP}, 0);
    translate_exit(translator);
}

/* ---- Branches ---- */

static void add_target(struct translator *translator, const struct ptx_operand *label)
{
    const struct binding *binding = binding_of(translator, label);
    if (!binding || !binding->node)
        reject(translator, label->where, "expected a label");
    ARRAY_PUSH(&translator->decoder->arena, &translator->decoder->node->successors, binding->node);
}

void translate_branch(struct translator *translator)
{
    struct step step = {.opcode = OP_JUMP};
    take(translator, "uni");
    if (translator->instruction->opcode == PTX_BRA) {
        add_target(translator, operand_at(translator, 0));
    } else {
        take_one(translator, "idx");
        step =
            (struct step){.opcode = OP_SWITCH, .sources = {read_operand(translator, 0, PTX_U32)}};
        const struct ptx_operand *list = operand_at(translator, 1);
        if (!list->symbol || list->symbol->kind != PTX_TARGETS)
            reject(translator, list->where, "expected a list of .branchtargets");
        ARRAY_FOR_EACH(label, &list->symbol->targets)
            add_target(translator, *label);
    }
    end_node(translator, step, 0, NULL);
}

/* ---- Calls ---- */

static void call_built_in(struct translator *translator, const struct built_in *built_in,
                          const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    struct step step = {.opcode = built_in->opcode};
    if (arguments->count < built_in->argument_count)
        reject(translator, translator->instruction->where, "too few arguments for '%s'",
               built_in->name);
    for (u32 i = 0; i < built_in->argument_count; i++) {
        struct values words = {0};
        list_words(translator, arguments->items[i], PTX_B64, &words);
        ARRAY_PUSH(&decoder->arena, &words, constant(decoder, WIDTH_32, 0));
        step.sources[i] = pack_elements(words.items, 32, 2);
    }
    decoder->code->prints |= step.opcode == OP_PRINT;
    struct value *result = add_effect(translator, step, WIDTH_64);
    for (u32 i = 0; i < 2; i++)
        variable_write(argument_word(decoder, i), element_of(result, 32, i));
}

/* `callee` is NULL for a call through a pointer. */
static void send_arguments(struct translator *translator, const struct ptx_symbol *callee,
                           const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_symbols *parameters = callee ? &callee->function.parameters : NULL;
    struct values words = {0};
    for (u32 i = 0; i < arguments->count; i++) {
        if (parameters && i >= parameters->count)
            reject(translator, arguments->items[i]->where, "too many arguments for '%s'",
                   callee->name);
        const struct ptx_variable *parameter = parameters ? &parameters->items[i]->variable : NULL;
        u32 first = words.count;
        list_words(translator, arguments->items[i], parameter ? parameter->type : PTX_B32, &words);
        if (parameter && parameter->size == 0) {
            u32 size = WORD * (words.count - first);
            struct value *address =
                push(translator, constant(decoder, WIDTH_32, size), FRAME_ALIGNMENT);
            for (u32 word = first; word < words.count; word++)
                store_word(address, word - first, words.items[word]);
            words.count = first;
            ARRAY_PUSH(&decoder->arena, &words, address);
            decoder->code->has_dynamic_stack = true;
        }
    }
    send_words(decoder, &words);
}

/* Functions' addresses are evenly spaced. Rotating the offset sends any other out of range. */
static struct step choose_callee(struct translator *translator, struct value *address)
{
    struct decoder *decoder = translator->decoder;
    ARRAY_FOR_EACH(symbol, &decoder->kernel->program->callable) {
        struct routine *callee = pointer_table_find(&decoder->routine_of, *symbol);
        ARRAY_PUSH(&decoder->arena, &decoder->node->callees,
                   (*symbol)->function.is_kernel ? NULL : callee);
    }
    u32 bits = __builtin_ctz(FUNCTION_SPACING);
    struct value *offset = subtract(address, like(address, FUNCTION_WINDOW));
    struct value *number = binary(OP_OR_64, with_constant(OP_SHR_U64, offset, bits),
                                  with_constant(OP_SHL_64, offset, 64 - bits));
    return (struct step){
        .opcode = OP_SWITCH,
        .sources = {unary(OP_LOW_WORD, with_constant(OP_MIN_U64, number, UINT32_MAX))}};
}

static void call_routine(struct translator *translator, const struct ptx_operand *target,
                         const struct ptx_symbol *callee, const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    if (callee && callee->function.is_kernel)
        reject(translator, target->where, "a kernel cannot be called");
    bool is_variadic = callee && callee->function.parameters.count > 0 &&
                       ARRAY_LAST(&callee->function.parameters)->variable.size == 0;
    struct value *stack_top = is_variadic ? variable_read(decoder->stack_top) : NULL;
    send_arguments(translator, callee, arguments);

    struct step step = {.opcode = OP_JUMP};
    if (callee)
        ARRAY_PUSH(&decoder->arena, &decoder->node->callees,
                   pointer_table_find(&decoder->routine_of, callee));
    else
        step = choose_callee(translator, read_from(translator, target, PTX_U64));
    variable_write(decoder->return_site, constant(decoder, WIDTH_32, decoder->return_sites.count));
    ARRAY_PUSH(&decoder->arena, &decoder->return_sites, new_node(translator));
    decoder->node->is_call = true;
    end_node(translator, step, 0, ARRAY_LAST(&decoder->return_sites));
    if (stack_top)
        variable_write(decoder->stack_top, stack_top);
}

static struct ptx_operands take_list(struct translator *translator, u32 *next)
{
    if (!has_operand(translator, *next) || operand_at(translator, *next)->kind != PTX_LIST)
        return (struct ptx_operands){0};
    return operand_at(translator, (*next)++)->items;
}

/* call (results), target, (arguments), prototype, where all but the target are optional. */
void translate_call(struct translator *translator)
{
    u32 next = 0;
    take(translator, "uni");
    struct ptx_operands results = take_list(translator, &next);
    const struct ptx_operand *target = operand_at(translator, next++);
    struct ptx_operands arguments = take_list(translator, &next);
    if (!target->symbol)
        reject(translator, target->where, "expected a function or a register");

    const struct ptx_symbol *callee =
        target->symbol->kind == PTX_FUNCTION ? target->symbol->definition : NULL;
    if (!callee && has_operand(translator, next))
        operand_at(translator, next);
    if (callee && !callee->function.has_body)
        call_built_in(translator, find_built_in(callee->name), &arguments);
    else
        call_routine(translator, target, callee, &arguments);

    next = 0;
    ARRAY_FOR_EACH(result, &results) {
        const struct binding *binding = binding_of(translator, *result);
        if (!binding || !(binding->parts || binding->is_in_frame))
            reject(translator, (*result)->where, "expected a register or a .param variable");
        receive(translator, (*result)->symbol, &next);
    }
}

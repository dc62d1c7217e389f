/* Walks a function's instructions, and hands each to the function that knows it. */
#include "runtime/executor/translate/translate.h"

#include <string.h>

enum { MOST_MODIFIERS = 64, MOST_OPERANDS = 63 };

struct instruction_kind {
    translation *translate;
    bool has_float_form; /* which translate_float knows */
    bool ends_block;     /* so a guard is a branch around it */
};

static const struct instruction_kind instruction_kinds[PTX_OPCODE_COUNT] = {
#define INSTRUCTION(id, function) [PTX_##id] = {translate_##function, false, false},
#define ARITHMETIC(id, function) [PTX_##id] = {translate_##function, true, false},
#define CONTROL(id, function) [PTX_##id] = {translate_##function, false, true},
#include "runtime/executor/translate/instructions.def"
};

/* ---- Errors ---- */

static _Noreturn void give_up(struct translator *translator, enum executor_status status)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_instruction *instruction = translator->instruction;
    struct location source = instruction ? ptx_source_location(instruction) : (struct location){0};
    if (instruction && source.file == instruction->where.file)
        source = (struct location){0};
    diagnose_note(&decoder->diagnostics, source, "so kernel '%s' cannot be launched",
                  decoder->kernel->kernel.name);
    decoder->status = status;
    longjmp(decoder->escape, 1);
}

void translator_reject(struct translator *translator, struct location where, const char *format,
                       ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(&translator->decoder->diagnostics, SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
    give_up(translator, EXECUTOR_INVALID_PTX);
}

void translator_refuse(struct translator *translator, const char *what)
{
    const struct ptx_instruction *instruction = translator->instruction;
    diagnose_error(&translator->decoder->diagnostics,
                   instruction ? instruction->where : translator->function->symbol->where,
                   "the executor does not run %s", what);
    give_up(translator, EXECUTOR_NOT_SUPPORTED);
}

static _Noreturn void refuse_modifier(struct translator *translator, u32 index)
{
    const struct ptx_instruction *instruction = translator->instruction;
    translator_refuse(translator,
                      arena_format(&translator->decoder->arena, "'.%s' in '%s'",
                                   instruction->modifiers.items[index], instruction->text));
}

/* ---- Modifiers ---- */

static bool is_left(const struct translator *translator, u32 index)
{
    return !(translator->taken_modifiers >> index & 1);
}

int modifier_take_any(struct translator *translator, const char *modifiers)
{
    const struct ptx_instruction *instruction = translator->instruction;
    for (int choice = 0; *modifiers; choice++) {
        size_t length = strcspn(modifiers, " ");
        for (u32 i = 0; i < instruction->modifiers.count; i++) {
            const char *written = instruction->modifiers.items[i];
            if (is_left(translator, i) && strncmp(written, modifiers, length) == 0 &&
                written[length] == '\0') {
                translator->taken_modifiers |= UINT64_C(1) << i;
                return choice;
            }
        }
        modifiers += length + (modifiers[length] == ' ');
    }
    return -1;
}

bool modifier_take(struct translator *translator, const char *modifier)
{
    return modifier_take_any(translator, modifier) >= 0;
}

int modifier_take_one(struct translator *translator, const char *modifiers)
{
    int choice = modifier_take_any(translator, modifiers);
    if (choice < 0)
        translator_refuse(translator,
                          arena_format(&translator->decoder->arena, "'%s' without one of: %s",
                                       translator->instruction->text, modifiers));
    return choice;
}

/* Returns the number of modifiers if no type is left. */
static u32 next_type_index(const struct translator *translator)
{
    const struct ptx_instruction *instruction = translator->instruction;
    u32 i = 0;
    while (i < instruction->modifiers.count &&
           !(is_left(translator, i) && ptx_find_type(instruction->modifiers.items[i])))
        i++;
    return i;
}

enum ptx_type modifier_peek_type(const struct translator *translator)
{
    u32 index = next_type_index(translator);
    return index < translator->instruction->modifiers.count
               ? ptx_find_type(translator->instruction->modifiers.items[index])
               : PTX_NO_TYPE;
}

enum ptx_type modifier_take_type(struct translator *translator, u64 allowed)
{
    enum ptx_type type = modifier_peek_type(translator);
    if (type == PTX_NO_TYPE)
        translator_refuse(translator, arena_format(&translator->decoder->arena,
                                                   "'%s', which lacks a type that it knows",
                                                   translator->instruction->text));
    u32 index = next_type_index(translator);
    if (!(allowed >> type & 1))
        refuse_modifier(translator, index);
    translator->taken_modifiers |= UINT64_C(1) << index;
    return type;
}

u32 modifier_take_length(struct translator *translator)
{
    return 1U << (modifier_take_any(translator, "v2 v4 v8") + 1);
}

/* ---- Blocks ---- */

struct decoded_block *translator_new_block(struct translator *translator)
{
    return ARENA_NEW(&translator->decoder->arena, struct decoded_block);
}

struct decoded_value *translator_end_block(struct translator *translator, struct micro_op op,
                                           enum width width, struct decoded_block *next)
{
    struct decoder *decoder = translator->decoder;
    struct decoded_value *result = op_append(decoder, op, width);
    if (next)
        ARRAY_PUSH(&decoder->arena, &decoder->block->successors, next);
    decoder->block = next ? next : translator_new_block(translator);
    return result;
}

static void continue_at(struct translator *translator, struct decoded_block *next)
{
    translator_end_block(translator, (struct micro_op){.opcode = OP_JUMP}, 0, next);
}

struct decoded_value *translator_add_effect(struct translator *translator, struct micro_op op,
                                            enum width width)
{
    op.sources[GUARD] = translator->guard;
    return op_append(translator->decoder, op, width);
}

struct decoded_value *translator_add_effect_if(struct translator *translator,
                                               struct decoded_value *condition, struct micro_op op,
                                               enum width width)
{
    struct decoded_value *guard = translator->guard;
    op.sources[GUARD] = guard ? build_binary(OP_AND_PREDICATE, guard, condition) : condition;
    return op_append(translator->decoder, op, width);
}

/* ---- Instructions ---- */

/* Ends the block with a branch on the guard, and goes on where that is false. */
static void branch_on_guard(struct translator *translator, struct decoded_block *if_true)
{
    struct ptx_operand guard = *translator->instruction->guard;
    bool is_negated = guard.is_negated;
    guard.is_negated = false;

    struct decoded_block *from = translator->decoder->block,
                         *if_false = translator_new_block(translator);
    translator_end_block(
        translator,
        (struct micro_op){.opcode = OP_BRANCH,
                          .sources = {operand_value(translator, &guard, PTX_PRED)}},
        0, if_false);
    ARRAY_PUSH(&translator->decoder->arena, &from->successors, is_negated ? if_false : if_true);
    from->successors.items[0] = is_negated ? if_true : if_false;
}

static void check_all_taken(struct translator *translator)
{
    const struct ptx_instruction *instruction = translator->instruction;
    for (u32 i = 0; i < instruction->modifiers.count; i++) {
        if (is_left(translator, i))
            refuse_modifier(translator, i);
    }
    for (u32 i = 0; i < instruction->operands.count; i++) {
        if (!(translator->taken_operands >> i & 1))
            translator_reject(translator, instruction->operands.items[i]->where,
                              "too many operands for '%s'", instruction->text);
    }
}

static void translate_instruction(struct translator *translator,
                                  const struct ptx_instruction *instruction)
{
    struct decoder *decoder = translator->decoder;
    const struct instruction_kind *kind = &instruction_kinds[instruction->opcode];
    decoder->instruction = translator->instruction = instruction;
    translator->taken_modifiers = translator->taken_operands = 0;
    translator->guard = NULL;
    if (decoder->block->instruction_count++ == 0)
        decoder->block->instructions = instruction;
    if (!kind->translate || instruction->modifiers.count > MOST_MODIFIERS ||
        instruction->operands.count > MOST_OPERANDS)
        translator_refuse(translator, arena_format(&decoder->arena, "'%s'", instruction->text));

    struct decoded_value *guard =
        instruction->guard ? operand_value(translator, instruction->guard, PTX_PRED) : NULL;
    decode_observe(decoder, NULL, guard);

    struct decoded_block *after = NULL;
    if (instruction->guard && kind->ends_block) {
        struct decoded_block *body = translator_new_block(translator);
        branch_on_guard(translator, body);
        after = decoder->block;
        decoder->block = body;
    } else {
        translator->guard = guard;
    }
    if (kind->has_float_form && is_float(modifier_peek_type(translator)))
        translate_float(translator);
    else
        kind->translate(translator);
    check_all_taken(translator);
    translator->guard = NULL;

    if (decoder->device->options.schedule == SCHEDULE_RANDOM && instruction->opcode == PTX_ST &&
        ARRAY_LAST(&decoder->block->ops)->opcode == OP_STORE) {
        after = translator_new_block(translator);
        after->follows_store = true;
    }
    if (after)
        continue_at(translator, after);
}

/* Returns the block that starts at each instruction, where a label is. */
static struct decoded_block **bind_labels(struct translator *translator)
{
    const struct ptx_function *function = translator->source;
    struct decoded_block **starts = ARENA_NEW_ARRAY(
        &translator->decoder->arena, struct decoded_block *, function->instructions.count + 1);
    ARRAY_FOR_EACH(each, &function->locals) {
        const struct ptx_symbol *symbol = *each;
        if (symbol->kind != PTX_LABEL || !symbol->is_used)
            continue;
        if (!starts[symbol->position])
            starts[symbol->position] = translator_new_block(translator);
        translator->bindings[symbol->index].block = starts[symbol->position];
    }
    return starts;
}

void translate_function(struct decoder *decoder, struct decoded_function *function)
{
    const struct ptx_function *source = &function->symbol->function;
    struct translator translator = {
        .decoder = decoder,
        .function = function,
        .source = source,
        .bindings = ARENA_NEW_ARRAY(&decoder->arena, struct symbol_binding, source->locals.count),
        .contractions = contractions_find(&decoder->arena, function->symbol),
        .carry = value_new_variable(decoder, WIDTH_PREDICATE),
    };
    if (source->needs_clusters)
        translator_refuse(&translator, "kernels that need clusters");

    decoder->block = function->entry;
    decoder->instruction = source->instructions.items;
    translate_prologue(&translator);
    struct decoded_block **starts = bind_labels(&translator);
    for (u32 i = 0; i <= source->instructions.count; i++) {
        if (starts[i])
            continue_at(&translator, starts[i]);
        if (i < source->instructions.count)
            translate_instruction(&translator, &source->instructions.items[i]);
    }
    translate_epilogue(&translator);
}

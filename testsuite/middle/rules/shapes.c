/* Builds a shape by recursive descent. Types pass from the root towards the leaves, so only
 * conversions and comparisons have to name one. */
#include "testsuite/middle/rules/shapes.h"

#include "middle/ir/builder.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

/* What has been built already, so that the same text with the same type is the same value. */
struct built_term {
    const char *text;
    size_t length;
    struct ir_value *value;
};

struct shape_reader {
    const char *text, *at;
    char word[LONGEST_WORD];
    struct arena *arena;
    struct ir_builder builder;
    struct ir_signature *signature;
    ARRAY(struct built_term) terms;
};

static _Noreturn void refuse(const struct shape_reader *reader, const char *complaint)
{
    errx(2, "%s, at '%s' in: %s", complaint, reader->word, reader->text);
}

static const char *read_word(struct shape_reader *reader)
{
    reader->at += strspn(reader->at, " ");
    size_t length = strcspn(reader->at, " ()");
    if (length == 0 || length >= LONGEST_WORD)
        refuse(reader, "expected a word");
    memcpy(reader->word, reader->at, length);
    reader->word[length] = '\0';
    reader->at += length;
    return reader->word;
}

/* Returns -1 if the word is not among the names. */
static int find_name(const char *const *names, int count, const char *word)
{
    for (int i = 0; i < count; i++) {
        if (names[i] && *names[i] == *word && strcmp(names[i], word) == 0)
            return i;
    }
    return -1;
}

static enum ir_type read_type(struct shape_reader *reader)
{
    int type = find_name(ir_type_names, IR_TYPE_COUNT, read_word(reader));
    if (type < 0)
        refuse(reader, "expected a type");
    return type;
}

/* Leaves */

static struct ir_value *add_parameter(struct shape_reader *reader, enum ir_type type)
{
    uint32_t index = reader->signature->parameter_count++;
    if (index == SHAPE_MOST_VARIABLES)
        refuse(reader, "too many variables");
    struct ir_value *parameter = reader->builder.function->parameters[index];
    parameter->type = reader->signature->parameters[index].type = type;
    parameter->name = arena_string(reader->arena, reader->word);
    return parameter;
}

/* Sixteen bytes of numbers, and then an address. */
static struct ir_value *add_global(struct shape_reader *reader, bool is_read_only)
{
    static const uint8_t bytes[24] = {1, 0x82, 3, 0x84, 5, 6, 0x87, 8, 9, 0x8a, 11, 12, 13, 0, 15};
    struct ir_function *function = reader->builder.function;
    struct ir_global *global =
        ir_global_create(function->module, is_read_only ? "table" : "array", IR_PTR_GLOBAL, 24, 8);
    global->is_read_only = is_read_only;
    global->bytes = bytes;
    ARRAY_PUSH(reader->arena, &global->relocations, (struct ir_relocation){16, &global->symbol, 4});
    return ir_address(function, &global->symbol);
}

static struct ir_value *build_constant(struct shape_reader *reader, enum ir_type type)
{
    struct ir_function *function = reader->builder.function;
    char *end = reader->word;
    struct ir_value *constant;
    if (ir_type_is_float(type)) {
        constant = ir_float_constant(function, type, strtod(end, &end));
    } else {
        uint64_t greatest = ir_type_mask(type) >> 1, base = 0;
        if (strncmp(end, "min", 3) == 0 || strncmp(end, "max", 3) == 0) {
            base = greatest + (end[1] == 'i');
            end += 3;
        } else if (strncmp(end, "bits", 4) == 0) {
            base = ir_type_bits(type);
            end += 4;
        }
        constant = ir_constant(function, type, base + strtoull(end, &end, 0));
    }
    if (*end)
        refuse(reader, "expected a constant");
    return constant;
}

static struct ir_value *build_leaf(struct shape_reader *reader, enum ir_type type)
{
    const char *word = read_word(reader);
    if (word[0] >= 'a' && !word[1])
        return add_parameter(reader, type);
    if (strcmp(word, "undefined") == 0)
        return ir_undefined(reader->builder.function, type);
    if (strcmp(word, "table") == 0 || strcmp(word, "array") == 0)
        return add_global(reader, word[0] == 't');
    int special = find_name(ir_special_names, IR_SPECIAL_COUNT, word);
    return special >= 0 ? ir_build_special(&reader->builder, special)
                        : build_constant(reader, type);
}

/* Operations */

static struct ir_value *build_term(struct shape_reader *reader, enum ir_type type);

/* Takes the word just read for an opcode, which may end in .nsw. */
static enum ir_opcode find_opcode(const struct shape_reader *reader, unsigned *flags)
{
    size_t length = strcspn(reader->word, ".");
    *flags = strcmp(reader->word + length, ".nsw") == 0 ? IR_NO_SIGNED_WRAP : 0;
    for (int opcode = 0; opcode < IR_OPCODE_COUNT && (*flags || !reader->word[length]); opcode++) {
        const char *text = ir_opcodes[opcode].text;
        if (*text == *reader->word && strncmp(text, reader->word, length) == 0 && !text[length])
            return opcode;
    }
    refuse(reader, "expected an opcode");
}

static struct ir_value *build_diamond(struct shape_reader *reader, enum ir_type type)
{
    struct ir_builder *builder = &reader->builder;
    struct ir_value *condition = build_term(reader, IR_I1), *inputs[2];
    inputs[1] = build_term(reader, type);
    inputs[0] = build_term(reader, type);
    struct ir_block *then = ir_block_create(builder->function, "then");
    struct ir_block *join = ir_block_create(builder->function, "join");
    ir_build_branch(builder, condition, then, join);
    ir_builder_enter(builder, then);
    ir_builder_enter(builder, join);
    return ir_build(builder, IR_PHI, type, 2, inputs);
}

static struct ir_value *build_loop(struct shape_reader *reader, enum ir_type type)
{
    struct ir_builder *builder = &reader->builder;
    unsigned flags;
    read_word(reader);
    enum ir_opcode opcode = find_opcode(reader, &flags);
    struct ir_value *start = build_term(reader, type), *step = build_term(reader, type);
    struct ir_value *trips = ir_build_with_constant(builder, IR_AND, build_term(reader, IR_I8), 3);

    struct ir_block *body = ir_block_create(builder->function, "body");
    struct ir_block *after = ir_block_create(builder->function, "after");
    ir_builder_enter(builder, body);
    struct ir_value *variable = ir_build(builder, IR_PHI, type, 1, &start);
    struct ir_value *left = ir_build(builder, IR_PHI, IR_I8, 1, &trips);
    struct ir_value *next = ir_build_binary(builder, opcode, variable, step);
    next->flags = flags;
    struct ir_value *fewer = ir_build_with_constant(builder, IR_ADD, left, -1);
    struct ir_value *zero = ir_constant(builder->function, IR_I8, 0);
    ir_build_branch(builder, ir_build_compare(builder, IR_NE, left, zero), body, after);
    ir_set_operand(variable, 1, next);
    ir_set_operand(left, 1, fewer);
    ir_builder_enter(builder, after);
    return variable;
}

static struct ir_value *build_operation(struct shape_reader *reader, enum ir_type type)
{
    struct ir_builder *builder = &reader->builder;
    if (strcmp(read_word(reader), "loop") == 0)
        return build_loop(reader, type);
    int predicate = find_name(ir_predicate_names, IR_PREDICATE_LIMIT, reader->word);
    if (predicate >= 0) {
        enum ir_type compared = read_type(reader);
        struct ir_value *a = build_term(reader, compared);
        return ir_build_compare(builder, predicate, a, build_term(reader, compared));
    }

    unsigned flags;
    enum ir_opcode opcode = find_opcode(reader, &flags);
    if (opcode == IR_PHI)
        return build_diamond(reader, type);
    if (opcode == IR_LOAD)
        return ir_build_load(builder, type, build_term(reader, read_type(reader)), 1);
    if (ir_opcodes[opcode].traits & IR_CONVERTS) {
        struct ir_value *from = build_term(reader, read_type(reader));
        return opcode == IR_SEXT || opcode == IR_ZEXT || opcode == IR_TRUNC
                   ? ir_build_resize(builder, type, from, opcode == IR_SEXT)
                   : ir_build_convert(builder, opcode, type, from);
    }
    if (!(ir_opcodes[opcode].traits & IR_PURE))
        refuse(reader, "expected a pure opcode");

    struct ir_value *operands[3];
    for (int i = 0; i < ir_opcodes[opcode].arity; i++) {
        operands[i] = build_term(reader, opcode == IR_SELECT && i == 0   ? IR_I1
                                         : opcode == IR_OFFSET && i == 1 ? ir_bits_type(type)
                                                                         : type);
    }
    struct ir_value *value = ir_build(builder, opcode, type, ir_opcodes[opcode].arity, operands);
    value->flags = flags;
    return value;
}

static struct ir_value *build_term(struct shape_reader *reader, enum ir_type type)
{
    const char *start = reader->at += strspn(reader->at, " ");
    ARRAY_FOR_EACH(term, &reader->terms) {
        if (term->value->type == type && strncmp(term->text, start, term->length) == 0 &&
            strchr(" )", start[term->length])) {
            reader->at += term->length;
            return term->value;
        }
    }

    bool is_leaf = *start != '(';
    reader->at += !is_leaf;
    struct ir_value *value = is_leaf ? build_leaf(reader, type) : build_operation(reader, type);
    if (!is_leaf && *reader->at++ != ')')
        refuse(reader, "expected a ')'");
    if (value->type != type)
        refuse(reader, "a term has the wrong type");
    ARRAY_PUSH(reader->arena, &reader->terms,
               (struct built_term){start, reader->at - start, value});
    return value;
}

struct ir_function *shape_build(struct arena *arena, const char *text)
{
    struct shape_reader reader = {.text = text, .at = text, .arena = arena};
    reader.signature = ARENA_NEW(arena, struct ir_signature);
    *reader.signature = (struct ir_signature){
        .result.type = read_type(&reader),
        .parameter_count = SHAPE_MOST_VARIABLES,
        .parameters = ARENA_NEW_ARRAY(arena, struct ir_passing, SHAPE_MOST_VARIABLES)};
    struct ir_function *function =
        ir_function_create(ir_module_create(arena), "shape", reader.signature);

    /* The parameters get their types, and are counted, as their variables are met. */
    function->signature = reader.signature;
    reader.signature->parameter_count = 0;
    reader.builder = ir_builder_begin(function);
    ir_build_return(&reader.builder, build_term(&reader, reader.signature->result.type));
    if (*reader.at)
        refuse(&reader, "expected the end");
    return function;
}

/* __int128, which the IR does not have. The value of one is the address of a slot that holds it and
 * is never changed, and the device library's wide_integers.h does the arithmetic. After inlining,
 * the optimiser makes two registers of each slot. */
#include "frontend/check/names/names.h"
#include "frontend/lower/code/code.h"

enum { WORD_SIZE = 8 };

static struct place place_of(struct ir_value *wide)
{
    return (struct place){wide, .alignment = 2 * WORD_SIZE};
}

static struct place new_place(struct emitter *emitter)
{
    return emit_slot(emitter, type_basic(TYPE_INT128), "wide");
}

struct ir_value *int128_load(struct emitter *emitter, struct place place)
{
    struct place copy = new_place(emitter);
    emit_copy(emitter, copy, place, 2 * WORD_SIZE);
    return emit_address(emitter, copy);
}

void int128_store(struct emitter *emitter, struct place place, struct ir_value *wide)
{
    emit_copy(emitter, place, place_of(wide), 2 * WORD_SIZE);
}

struct ir_value *int128_from_word(struct emitter *emitter, struct ir_value *word, bool is_signed)
{
    struct place place = new_place(emitter);
    struct ir_value *high = is_signed ? ir_build_with_constant(&emitter->builder, IR_SSHR, word, 63)
                                      : emit_constant(emitter, IR_I64, 0);
    emit_store(emitter, place, type_basic(TYPE_LONG), word);
    emit_store(emitter, place_at(emitter, place, WORD_SIZE), type_basic(TYPE_LONG), high);
    return emit_address(emitter, place);
}

static struct ir_value *call(struct emitter *emitter, const char *job, enum ir_type type,
                             struct ir_value *const *arguments)
{
    struct checker *checker = emitter->lowering->checker;
    if (checker->options.lacks_int128)
        emit_possible_problem(emitter, PROBLEM_IF_NEEDED,
                              "an __int128 needs the option --device-int128");
    struct lookup lookup = {.name = checker_name(checker, "__ptxcc_wide_%s", job)};
    lookup_qualified(checker, checker->global, &lookup);
    if (lookup.found.count != 1 || lookup.found.items[0]->kind != ENTITY_FUNCTION) {
        emit_problem(emitter, "an __int128 needs the device library's wide_integers.h");
        return ir_undefined(emitter->builder.function, type);
    }
    struct ir_function *callee =
        symbols_function(emitter->lowering, lookup.found.items[0]->function);
    struct ir_value *result = type == IR_PTR ? emit_address(emitter, new_place(emitter)) : NULL;
    struct ir_value *value =
        ir_build_call(&emitter->builder, ir_address(emitter->builder.function, &callee->symbol),
                      callee->signature, arguments, result);
    return result ? result : value;
}

static struct ir_value *byte(struct emitter *emitter, int value)
{
    return emit_constant(emitter, IR_I8, (uint64_t)value);
}

struct ir_value *int128_apply(struct emitter *emitter, enum token_kind operation, bool is_signed,
                              struct ir_value *left, struct ir_value *right)
{
    return call(emitter, "apply", IR_PTR,
                (struct ir_value *[]){byte(emitter, *token_kind_spelling(operation)),
                                      byte(emitter, is_signed), left, right});
}

struct ir_value *int128_compare(struct emitter *emitter, bool is_signed, struct ir_value *left,
                                struct ir_value *right)
{
    return call(emitter, "compare", IR_I32,
                (struct ir_value *[]){byte(emitter, is_signed), left, right});
}

static struct ir_value *narrow(struct emitter *emitter, struct ir_value *wide,
                               const struct type *from, const struct type *to)
{
    if (type_is_floating(to)) {
        struct ir_value *arguments[] = {byte(emitter, type_is_signed(from)), wide,
                                        byte(emitter, to->kind == TYPE_FLOAT)};
        return emit_conversion(emitter, call(emitter, "to_real", IR_F64, arguments),
                               type_basic(TYPE_DOUBLE), to);
    }
    const struct type *word = type_basic(TYPE_LONG);
    struct ir_value *value = emit_load(emitter, place_of(wide), word);
    if (lower_type(to) == IR_I1)
        value =
            ir_build_binary(&emitter->builder, IR_OR, value,
                            emit_load(emitter, place_at(emitter, place_of(wide), WORD_SIZE), word));
    return emit_conversion(emitter, value, word, to);
}

struct ir_value *int128_convert(struct emitter *emitter, struct ir_value *value,
                                const struct type *from, const struct type *to)
{
    if (type_is_int128(from))
        return type_is_int128(to) ? value : narrow(emitter, value, from, to);
    if (!type_is_floating(from))
        return int128_from_word(emitter,
                                emit_conversion(emitter, value, from, type_basic(TYPE_LONG)),
                                type_is_signed(from));
    value = emit_conversion(emitter, value, from, type_basic(TYPE_DOUBLE));
    return call(emitter, "from_real", IR_PTR, &value);
}

void int128_refuse(struct emitter *emitter, const struct type *type)
{
    if (type_is_int128(type))
        emit_problem(emitter, "an __int128 is not supported here in device code");
}

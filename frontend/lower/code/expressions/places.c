/* Lvalues: expressions that designate objects, and loading from and storing to them. A GPU faults
 * on an access that is not aligned to its size, so each place records its alignment. */
#include "frontend/lower/code/code.h"

enum { WARP_SIZE = 32, INDEX_SIZE = 4 };

struct place emit_slot(struct emitter *emitter, const struct type *type, const char *name)
{
    uint64_t size = type_size(type);
    if (size > INT32_MAX)
        emit_problem(emitter, "this object is too large for a thread's stack");
    return (struct place){
        ir_build_slot(&emitter->builder, size ? (uint32_t)size : 1, type_alignment(type), name),
        .alignment = type_alignment(type)};
}

struct ir_value *emit_address(struct emitter *emitter, struct place place)
{
    return ir_build_generic(&emitter->builder, place.address);
}

struct place place_at(struct emitter *emitter, struct place whole, uint64_t offset)
{
    return (struct place){
        ir_build_constant_offset(&emitter->builder, whole.address, (int64_t)offset),
        ir_alignment_at(whole.alignment, offset), whole.is_volatile, NULL};
}

/* On the device a long double is a double, so the host and the device cannot read each other's. */
static void check_format(struct emitter *emitter, struct place place, const struct type *type)
{
    int64_t offset = 0;
    if (type->kind != TYPE_LONG_DOUBLE)
        return;
    const struct ir_value *base = ir_strip_offsets(place.address, &offset);
    bool is_own =
        base->opcode == IR_SLOT || (ir_as_global(base) && !ir_as_global(base)->symbol.is_kept);
    if (!is_own)
        emit_possible_problem(
            emitter, PROBLEM_IF_SHARED,
            "device code cannot share a 'long double' with the host; use 'double'");
}

struct ir_value *emit_load(struct emitter *emitter, struct place place, const struct type *type)
{
    if (place.bit_field)
        return bit_field_load(emitter, place);
    if (type_is_int128(type))
        return int128_load(emitter, place);
    check_format(emitter, place, type);
    struct ir_value *load =
        ir_build_load(&emitter->builder, lower_stored_type(type), place.address, place.alignment);
    load->flags |= place.is_volatile ? IR_VOLATILE : 0;
    return emit_from_stored(emitter, load, type);
}

struct ir_value *emit_store(struct emitter *emitter, struct place place, const struct type *type,
                            struct ir_value *value)
{
    if (place.bit_field)
        return bit_field_store(emitter, place, value);
    if (type_is_int128(type)) {
        int128_store(emitter, place, value);
        return value;
    }
    check_format(emitter, place, type);
    struct ir_value *store = ir_build_store(&emitter->builder, place.address,
                                            emit_to_stored(emitter, value), place.alignment);
    store->flags |= place.is_volatile ? IR_VOLATILE : 0;
    return value;
}

void emit_copy(struct emitter *emitter, struct place to, struct place from, uint64_t size)
{
    if (size > INT32_MAX)
        emit_problem(emitter, "this object is too large to copy");
    if (size == 0)
        return;
    struct ir_value *copy =
        ir_build_copy(&emitter->builder, to.address, from.address, (uint32_t)size,
                      to.alignment < from.alignment ? to.alignment : from.alignment);
    copy->flags |= to.is_volatile || from.is_volatile ? IR_VOLATILE : 0;
}

static struct ir_value *read_index(struct emitter *emitter, const struct variable *variable,
                                   uint64_t offset)
{
    const struct token *name = variable->token;
    if (token_is_word(name, "warpSize"))
        return emit_constant(emitter, IR_I32, WARP_SIZE);
    enum ir_special x = token_is_word(name, "threadIdx")  ? IR_TID_X
                        : token_is_word(name, "blockDim") ? IR_NTID_X
                        : token_is_word(name, "blockIdx") ? IR_CTAID_X
                                                          : IR_NCTAID_X;
    return ir_build_special(&emitter->builder, x + offset / INDEX_SIZE);
}

struct ir_value *lower_index(struct emitter *emitter, const struct expression *expression)
{
    bool is_member = expression->kind == EXPRESSION_MEMBER;
    const struct expression *whole = is_member ? expression->member.object : expression;
    if (whole->kind != EXPRESSION_VARIABLE || whole->variable->storage != STORAGE_INDEX)
        return NULL;
    return read_index(emitter, whole->variable, is_member ? expression->member.offset : 0);
}

/* These live in special registers, so code that needs one as an object gets a copy. */
static struct place copy_index(struct emitter *emitter, const struct variable *variable)
{
    struct place copy = emit_slot(emitter, variable->type, variable->name->text);
    for (uint64_t offset = 0; offset < type_size(variable->type); offset += INDEX_SIZE)
        emit_store(emitter, place_at(emitter, copy, offset), type_basic(TYPE_UNSIGNED),
                   read_index(emitter, variable, offset));
    return copy;
}

/* Another function's automatic variable is treated as a global: that is right if it is a constant,
 * and if it is not, reaching that global is an error. */
static struct place place_of_variable(struct emitter *emitter, struct variable *variable)
{
    struct ir_function *function = emitter->builder.function;
    if (variable->storage == STORAGE_INDEX)
        return copy_index(emitter, variable);
    struct ir_value *address =
        variable->address_owner == function
            ? variable->address
            : ir_address(function, &symbols_variable(emitter->lowering, variable)->symbol);
    return (struct place){address, .alignment = variable_alignment(emitter->lowering, variable)};
}

/* The array that `a[i]` is an element of, or NULL. */
static const struct expression *indexed_array(const struct expression *element)
{
    const struct expression *pointer = element->operand;
    while (pointer->kind == EXPRESSION_BINARY || pointer->kind == EXPRESSION_CONVERT)
        pointer = pointer->kind == EXPRESSION_BINARY ? pointer->operation.left : pointer->operand;
    const struct expression *array = pointer->kind == EXPRESSION_ADDRESS ? pointer->operand : NULL;
    bool is_element =
        array && array->type->kind == TYPE_ARRAY &&
        type_element(array->type)->unqualified == type_element(element->type)->unqualified;
    return is_element ? array : NULL;
}

/* Its type's alignment, unless it is part of a packed class. */
static uint32_t least_alignment(const struct expression *object)
{
    uint32_t natural = type_alignment(object->type), actual = natural;
    if (object->kind == EXPRESSION_MEMBER)
        actual = ir_alignment_at(least_alignment(object->member.object),
                                 expression_member_offset(object));
    else if (object->kind == EXPRESSION_DEREFERENCE && indexed_array(object))
        actual = least_alignment(indexed_array(object));
    return actual < natural ? actual : natural;
}

static struct place find(struct emitter *emitter, struct expression *expression)
{
    struct lowering *lowering = emitter->lowering;
    struct ir_function *function = emitter->builder.function;
    struct place place = {.alignment = type_alignment(expression->type)};
    struct ir_value *value;
    if (expression->kind == EXPRESSION_VARIABLE) {
        place = place_of_variable(emitter, expression->variable);
    } else if (expression->kind == EXPRESSION_MEMBER) {
        place = place_at(emitter, lower_place(emitter, expression->member.object),
                         expression_member_offset(expression));
        place.bit_field = expression_bit_field(expression);
    } else if (expression->kind == EXPRESSION_DEREFERENCE) {
        struct expression *outer = emitter->consumer;
        emitter->consumer = expression;
        place.address = lower_value(emitter, expression->operand);
        emitter->consumer = outer;
        place.alignment = least_alignment(expression);
    } else if (expression->kind == EXPRESSION_STRING) {
        place.address = ir_address(function, &symbols_string(lowering, expression)->symbol);
    } else if (expression->kind == EXPRESSION_FUNCTION) {
        place.address =
            ir_address(function, &symbols_function(lowering, expression->function)->symbol);
    } else if (expression->kind == EXPRESSION_TEMPORARY) {
        place = lower_temporary(emitter, expression->operand);
    } else if (!expression_is_glvalue(expression)) {
        place = lower_temporary(emitter, expression);
    } else if (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_UPDATE) {
        place = lower_modification(emitter, expression, &value);
    } else if (expression_is_compound(expression)) {
        lower_compound(emitter, expression, WANT_PLACE, &place);
    } else {
        emit_problem(emitter, expression->kind == EXPRESSION_PROBLEM ? expression->problem
                              : expression_is_error(expression)      ? NULL
                                                                     : "this is not an object");
        place.address = ir_undefined(function, IR_PTR);
    }
    return place;
}

struct place lower_place(struct emitter *emitter, struct expression *expression)
{
    struct location outer = emitter_locate(emitter, expression->token);
    struct place place = find(emitter, expression);
    place.is_volatile |= (expression->type->qualifiers & QUALIFIER_VOLATILE) != 0;
    emitter->builder.location = outer;
    return place;
}

/* Initialising an object. A class or an array is never a value in the IR: its initialiser is told
 * where the object is, and builds it there. That is also C++17's guaranteed copy elision. */
#include "frontend/lower/code/code.h"

/* An empty class may share its address with something else. */
static uint64_t initialised_size(const struct type *type)
{
    return type->kind == TYPE_RECORD && type->record->is_empty ? 0 : type_size(type);
}

static void fill_with_zeros(struct emitter *emitter, struct place place, uint64_t size)
{
    if (size > INT32_MAX)
        emit_problem(emitter, "this object is too large to initialise");
    else if (size > 0)
        ir_build_fill(&emitter->builder, place.address, 0, (uint32_t)size, place.alignment)
            ->flags |= place.is_volatile ? IR_VOLATILE : 0;
}

static void make_offsets_null(struct emitter *emitter, struct place place, const struct type *type)
{
    if (!type_holds_member_offset(type))
        return;
    if (type->kind == TYPE_ARRAY) {
        struct element_loop loop = element_loop_begin(
            emitter, place, type_size(type->target),
            emit_constant(emitter, IR_I64, type_size(type) / type_size(type->target)), false);
        make_offsets_null(emitter, loop.element, type->target);
        element_loop_end(emitter, &loop);
    } else if (type->kind == TYPE_RECORD) {
        const struct record *record = type->record;
        ARRAY_FOR_EACH(base, &record->bases)
            make_offsets_null(emitter, place_at(emitter, place, base->offset), base->record->type);
        for (uint32_t i = 0; i < (record->is_union ? 1 : record->fields.count); i++)
            make_offsets_null(emitter, place_at(emitter, place, record->fields.items[i]->offset),
                              record->fields.items[i]->type);
    } else {
        emit_store(emitter, place, type, emit_constant(emitter, IR_I64, UINT64_MAX));
    }
}

void emit_clear(struct emitter *emitter, struct place place, const struct type *type)
{
    fill_with_zeros(emitter, place, initialised_size(type));
    make_offsets_null(emitter, place, type);
}

static void lower_aggregate(struct emitter *emitter, struct expression *aggregate,
                            struct place place)
{
    struct variable *this = aggregate->aggregate.this;
    if (this)
        emit_store(emitter, emit_variable(emitter, this), this->type, emit_address(emitter, place));
    ARRAY_FOR_EACH(element, &aggregate->aggregate.elements) {
        struct place part = place_at(emitter, place, element->offset);
        part.bit_field = element->field && element->field->is_bit_field ? element->field : NULL;
        lower_initialiser(emitter, element->value, part);
    }
}

struct element_loop element_loop_begin(struct emitter *emitter, struct place array,
                                       uint64_t element_size, struct ir_value *count,
                                       bool is_backwards)
{
    struct ir_builder *builder = &emitter->builder;
    const struct type *size_type = type_basic(TYPE_UNSIGNED_LONG);
    struct element_loop loop = {emit_block(emitter, "elements"), emit_block(emitter, "done"),
                                .counter = emit_slot(emitter, size_type, "element")};
    struct ir_block *body = emit_block(emitter, "body");
    count = ir_build_resize(builder, IR_I64, count, false);
    emit_store(emitter, loop.counter, size_type, emit_constant(emitter, IR_I64, 0));

    ir_builder_enter(builder, loop.header);
    struct ir_value *done = emit_load(emitter, loop.counter, size_type);
    ir_build_branch(builder, ir_build_compare(builder, IR_ULT, done, count), body, loop.exit);

    ir_builder_enter(builder, body);
    struct ir_value *next = ir_build_with_constant(builder, IR_ADD, done, 1);
    emit_store(emitter, loop.counter, size_type, next);
    loop.index = is_backwards ? ir_build_binary(builder, IR_SUB, count, next) : done;
    loop.element = array;
    loop.element.address = ir_build_offset(
        builder, array.address, ir_build_with_constant(builder, IR_MUL, loop.index, element_size));
    loop.element.alignment = ir_alignment_at(array.alignment, element_size);
    return loop;
}

void element_loop_end(struct emitter *emitter, const struct element_loop *loop)
{
    ir_build_jump(&emitter->builder, loop->header);
    ir_builder_enter(&emitter->builder, loop->exit);
}

static void lower_repeat(struct emitter *emitter, struct expression *repeat, struct place place)
{
    struct expression *element = repeat->repeat.element;
    struct variable *index = repeat->repeat.index;
    struct ir_value *count = lower_value(emitter, repeat->repeat.count);
    uint64_t size = type_size(element->type);
    if (element->kind == EXPRESSION_NOTHING)
        return;
    if (element->kind == EXPRESSION_ZERO && ir_is_constant(count) &&
        !type_holds_member_offset(element->type)) {
        fill_with_zeros(emitter, place, count->bits * size);
        return;
    }

    uint32_t outer = emitter->temporaries.count;
    struct element_loop loop = element_loop_begin(emitter, place, size, count, false);
    if (index)
        emit_store(emitter, emit_variable(emitter, index), index->type,
                   ir_build_resize(&emitter->builder, lower_type(index->type), loop.index, false));
    lower_initialiser(emitter, element, loop.element);
    temporaries_destroy(emitter, outer);
    element_loop_end(emitter, &loop);
}

static void copy_from(struct emitter *emitter, struct expression *source, struct place place,
                      const struct type *type)
{
    emit_copy(emitter, place, lower_place(emitter, source), initialised_size(type));
}

static void initialise_object(struct emitter *emitter, struct expression *initialiser,
                              struct place place)
{
    enum expression_kind kind = initialiser->kind;
    const struct type *type = initialiser->type;
    if (expression_is_compound(initialiser))
        lower_compound(emitter, initialiser, WANT_INITIALISED, &place);
    else if (expression_is_glvalue(initialiser) || kind == EXPRESSION_MEMBER)
        copy_from(emitter, initialiser, place, type);
    else if (kind == EXPRESSION_LOAD && initialiser->operand->kind == EXPRESSION_CONDITIONAL)
        lower_initialiser(emitter, initialiser->operand, place);
    else if (kind == EXPRESSION_LOAD)
        copy_from(emitter, initialiser->operand, place, type);
    else if (kind == EXPRESSION_BUILTIN)
        lower_builtin_object(emitter, initialiser, place);
    else if (kind == EXPRESSION_ZERO)
        emit_clear(emitter, place, type);
    else if (kind == EXPRESSION_CALL || kind == EXPRESSION_CONSTRUCT)
        lower_call(emitter, initialiser, place);
    else if (kind != EXPRESSION_NOTHING)
        lower_value(emitter, initialiser); /* which reports the error */
}

void lower_initialiser(struct emitter *emitter, struct expression *initialiser, struct place place)
{
    struct location outer = emitter_locate(emitter, initialiser->token);
    if (initialiser->kind == EXPRESSION_AGGREGATE)
        lower_aggregate(emitter, initialiser, place);
    else if (initialiser->kind == EXPRESSION_REPEAT)
        lower_repeat(emitter, initialiser, place);
    else if (type_is_object(initialiser->type))
        initialise_object(emitter, initialiser, place);
    else if (initialiser->type->kind == TYPE_VOID)
        lower_effects(emitter, initialiser);
    else if (initialiser->kind != EXPRESSION_NOTHING)
        emit_store(emitter, place, initialiser->type, lower_value(emitter, initialiser));
    emitter->builder.location = outer;
}

/* The built-in functions, each of which is about one instruction. */
#include "frontend/lower/code/code.h"

const char IS_CONSTANT_EVALUATED[] = "is_constant_evaluated";

static enum ir_opcode by_type(const struct type *type, enum ir_opcode on_unsigned,
                              enum ir_opcode on_signed, enum ir_opcode on_floats)
{
    return type_is_floating(type) ? on_floats : type_is_signed(type) ? on_signed : on_unsigned;
}

static struct ir_value *lower_arithmetic(struct emitter *emitter, enum ir_opcode opcode,
                                         struct expression_list arguments)
{
    struct ir_value *operands[3] = {0};
    for (uint32_t i = 0; i < arguments.count && i < COUNT_OF(operands); i++)
        operands[i] = lower_value(emitter, arguments.items[i]);
    return emit_folded(emitter,
                       ir_build(&emitter->builder, opcode, lower_type(arguments.items[0]->type),
                                arguments.count, operands));
}

static struct ir_value *lower_atomic(struct emitter *emitter, const struct expression *expression)
{
    static const enum ir_atomic atomics[BUILTIN_COUNT][2] = {
        [BUILTIN_ATOMIC_ADD] = {IR_ATOMIC_ADD, IR_ATOMIC_ADD},
        [BUILTIN_ATOMIC_AND] = {IR_ATOMIC_AND, IR_ATOMIC_AND},
        [BUILTIN_ATOMIC_OR] = {IR_ATOMIC_OR, IR_ATOMIC_OR},
        [BUILTIN_ATOMIC_XOR] = {IR_ATOMIC_XOR, IR_ATOMIC_XOR},
        [BUILTIN_ATOMIC_MIN] = {IR_ATOMIC_UMIN, IR_ATOMIC_SMIN},
        [BUILTIN_ATOMIC_MAX] = {IR_ATOMIC_UMAX, IR_ATOMIC_SMAX},
        [BUILTIN_ATOMIC_INC] = {IR_ATOMIC_INC, IR_ATOMIC_INC},
        [BUILTIN_ATOMIC_DEC] = {IR_ATOMIC_DEC, IR_ATOMIC_DEC},
        [BUILTIN_ATOMIC_EXCH] = {IR_ATOMIC_EXCH, IR_ATOMIC_EXCH},
        [BUILTIN_ATOMIC_CAS] = {IR_ATOMIC_CAS, IR_ATOMIC_CAS},
    };
    static const enum ir_scope scopes[] = {IR_SCOPE_BLOCK, IR_SCOPE_DEVICE, IR_SCOPE_SYSTEM};
    struct expression_list arguments = expression->builtin.arguments;
    struct ir_value *address = lower_value(emitter, arguments.items[0]);
    struct ir_value *value = lower_value(emitter, arguments.items[1]);
    struct ir_value *replacement = expression->builtin.id == BUILTIN_ATOMIC_CAS
                                       ? lower_value(emitter, arguments.items[2])
                                       : NULL;
    struct ir_value *scope = lower_value(emitter, ARRAY_LAST(&arguments));
    if (!ir_is_constant(scope) || scope->bits >= COUNT_OF(scopes)) {
        emit_problem(emitter, "the scope of an atomic operation must be 0, 1 or 2");
        return NULL;
    }
    return ir_build_atomic(&emitter->builder,
                           atomics[expression->builtin.id][type_is_signed(expression->type)],
                           scopes[scope->bits], address, value, replacement);
}

static struct ir_value *load_read_only(struct emitter *emitter, struct place place,
                                       const struct type *type)
{
    struct ir_value *load =
        ir_build_load(&emitter->builder, lower_stored_type(type), place.address, place.alignment);
    load->flags |= IR_READ_ONLY;
    return emit_from_stored(emitter, load, type);
}

/* A vector is read by its members, and anything else in words; the optimiser joins the loads. */
static void copy_read_only(struct emitter *emitter, struct place to, struct place from,
                           const struct type *type)
{
    const struct field_list *fields = &type->record->fields;
    const struct type *piece = fields->count > 0 ? fields->items[0]->type : type;
    if (!type_is_arithmetic(piece) || lower_type(piece) == IR_I1 ||
        type_size(piece) > from.alignment)
        piece = type_basic(from.alignment < sizeof(uint32_t) ? TYPE_UNSIGNED_CHAR : TYPE_UNSIGNED);
    for (uint64_t offset = 0; offset < type_size(type); offset += type_size(piece))
        emit_store(emitter, place_at(emitter, to, offset), piece,
                   load_read_only(emitter, place_at(emitter, from, offset), piece));
}

static struct place pointed_to(struct emitter *emitter, struct expression *pointer)
{
    return (struct place){lower_value(emitter, pointer),
                          .alignment = type_alignment(pointer->type->target)};
}

void lower_builtin_object(struct emitter *emitter, struct expression *expression,
                          struct place object)
{
    struct expression *argument = expression->builtin.arguments.items[0];
    if (expression->builtin.id == BUILTIN_LOAD_READ_ONLY)
        copy_read_only(emitter, object, pointed_to(emitter, argument), expression->type);
    else
        emit_copy(emitter, object, lower_place(emitter, argument), type_size(expression->type));
}

/* This is false at run time. The constant interpreter recognises the instruction by its name, and
 * makes it true. */
static struct ir_value *is_constant_evaluated(struct emitter *emitter)
{
    struct ir_value *no = emit_constant(emitter, IR_I1, 0);
    struct ir_value *value = ir_build_binary(&emitter->builder, IR_OR, no, no);
    value->name = IS_CONSTANT_EVALUATED;
    return value;
}

static void set_vtables(struct emitter *emitter, struct expression *pointer)
{
    struct ir_builder *builder = &emitter->builder;
    struct ir_value *object = lower_value(emitter, pointer);
    const struct vtable_group *tables =
        vtables_of(emitter->lowering, pointer->type->target->record);
    struct ir_value *start =
        ir_build_generic(builder, ir_address(builder->function, &tables->global->symbol));
    ARRAY_FOR_EACH(part, &tables->pointers) {
        struct ir_value *entries = ir_build_constant_offset(builder, start, (int64_t)part->entry);
        ir_build_store(
            builder, ir_build_constant_offset(builder, object, (int64_t)part->offset), entries,
            ir_alignment_at(vtable_pointer_alignment(pointer->type->target->record), part->offset));
    }
}

static struct ir_value *table_of(struct emitter *emitter, const struct expression *pointer,
                                 struct ir_value *part)
{
    return ir_build_load(&emitter->builder, IR_PTR, part,
                         vtable_pointer_alignment(pointer->type->target->record));
}

static struct ir_value *complete_object(struct emitter *emitter, struct expression *pointer)
{
    struct ir_builder *builder = &emitter->builder;
    struct ir_value *part = lower_value(emitter, pointer);
    return ir_build_offset(
        builder, part,
        vtables_read(builder, table_of(emitter, pointer, part), IR_I64, WORD_OFFSET_TO_TOP));
}

/* The deallocator from the object's vtable, or null if it has none (see vtables.c). To avoid a
 * branch, a vtable without one is read at its first entry, and the result ignored. */
static struct ir_value *own_deallocator(struct emitter *emitter, struct expression *pointer)
{
    struct ir_builder *builder = &emitter->builder;
    struct function *destructor = pointer->type->target->record->special[SPECIAL_DESTRUCTOR];
    struct ir_value *table = table_of(emitter, pointer, lower_value(emitter, pointer));
    struct ir_value *has_one = ir_build_compare(
        builder, IR_EQ, vtables_read(builder, table, IR_PTR, destructor->vtable_slot),
        ir_address(builder->function,
                   &vtables_destructor_trampoline(emitter->lowering, destructor)->symbol));
    struct ir_value *word = ir_build_select(
        builder, has_one,
        ir_build_constant_offset(builder, table, (int64_t)POINTER_SIZE * WORD_DEALLOCATOR), table);
    return ir_build_select(builder, has_one, vtables_read(builder, word, IR_PTR, 0),
                           ir_constant(builder->function, IR_PTR, 0));
}

static struct ir_value *lower_shared_offset(struct emitter *emitter, struct expression *pointer)
{
    struct ir_value *generic = lower_value(emitter, pointer);
    struct ir_builder *builder = &emitter->builder;
    return ir_build_convert(builder, IR_BITCAST, IR_I32,
                            ir_build_convert(builder, IR_SPACECAST, IR_PTR_SHARED, generic));
}

static struct ir_value *lower_alloca(struct emitter *emitter, struct expression *size)
{
    struct ir_value *bytes = lower_value(emitter, size);
    return ir_build_generic(&emitter->builder,
                            ir_build(&emitter->builder, IR_ALLOCA, IR_PTR_LOCAL, 1, &bytes));
}

struct ir_value *lower_builtin(struct emitter *emitter, struct expression *expression)
{
    struct expression_list arguments = expression->builtin.arguments;
    const struct type *type = expression->type;
    enum builtin id = expression->builtin.id;
    if (id != BUILTIN_BIT_CAST)
        int128_refuse(emitter, type);
    if (builtin_is_atomic(id))
        return lower_atomic(emitter, expression);
    switch (id) {
    case BUILTIN_FMA:
        return lower_arithmetic(emitter, IR_FMA, arguments);
    case BUILTIN_SQRT:
        return lower_arithmetic(emitter, IR_FSQRT, arguments);
    case BUILTIN_ABS:
        if (type_is_floating(type) || type_is_signed(type))
            return lower_arithmetic(emitter, type_is_floating(type) ? IR_FABS : IR_ABS, arguments);
        return lower_value(emitter, arguments.items[0]);
    case BUILTIN_MIN:
        return lower_arithmetic(emitter, by_type(type, IR_UMIN, IR_SMIN, IR_FMIN), arguments);
    case BUILTIN_MAX:
        return lower_arithmetic(emitter, by_type(type, IR_UMAX, IR_SMAX, IR_FMAX), arguments);
    case BUILTIN_MUL_HIGH:
        return lower_arithmetic(emitter, type_is_signed(type) ? IR_SMULHI : IR_UMULHI, arguments);
    case BUILTIN_LOAD_READ_ONLY:
        return load_read_only(emitter, pointed_to(emitter, arguments.items[0]), type);
    case BUILTIN_IS_CONSTANT:
        return is_constant_evaluated(emitter);
    case BUILTIN_BIT_CAST:
        return emit_load(emitter, lower_place(emitter, arguments.items[0]), type);
    case BUILTIN_DEALLOCATOR:
        return own_deallocator(emitter, arguments.items[0]);
    case BUILTIN_COMPLETE_OBJECT:
        return complete_object(emitter, arguments.items[0]);
    case BUILTIN_SHARED_OFFSET:
        return lower_shared_offset(emitter, arguments.items[0]);
    case BUILTIN_ALLOCA:
        return lower_alloca(emitter, arguments.items[0]);
    case BUILTIN_VARARGS:
        if (!emitter->varargs)
            emit_problem(emitter, "va_start needs a function that takes '...'");
        return emitter->varargs;
    case BUILTIN_SET_VTABLES:
        set_vtables(emitter, arguments.items[0]);
        break;
    case BUILTIN_BARRIER:
        ir_build_barrier(&emitter->builder);
        break;
    case BUILTIN_TRAP:
        ir_build_trap(&emitter->builder);
        break;
    case BUILTIN_UNREACHABLE:
        ir_build_unreachable(&emitter->builder);
        break;
    default: /* the checker has replaced the others */
        emit_problem(emitter, "this built-in function is not supported in device code");
        break;
    }
    return NULL;
}

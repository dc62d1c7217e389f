/* Selecting conversions. Those that leave a register's bits as they are take no instruction. */
#include "backend/select/select.h"

static struct ir_value *emit_cvt(struct selector *selector, const struct ir_value *value,
                                 const char *modifiers, char kind)
{
    struct ir_value *from = select_register(selector, ir_operand(value, 0));
    enum ir_type to = select_held_as(value->type);
    bool flushes = to == IR_F32 ? ir_type_is_float(from->type) : from->type == IR_F32;
    return select_emit(selector, to, (struct operands){.a = from}, "cvt%s%s.%s.%s %%0, %%1",
                       modifiers, flushes ? select_ftz(selector, IR_F32) : "", spell_type(kind, to),
                       spell_type(kind, from->type));
}

static struct ir_value *select_extension(struct selector *selector, const struct ir_value *value)
{
    struct ir_function *function = selector->machine->function;
    struct ir_value *from = ir_operand(value, 0);
    enum ir_type to = select_held_as(value->type);
    bool is_signed = value->opcode == IR_SEXT;
    if (from->type == IR_I1) {
        struct operands operands = {ir_constant(function, to, is_signed ? -1 : 1),
                                    ir_constant(function, to, 0), select_register(selector, from)};
        return select_emit(selector, to, operands, "selp.%s %%0, %%1, %%2, %%3",
                           spell_type('b', to));
    }
    if (from->opcode == IR_LOAD && ir_has_one_use(from)) { /* ld extends to fill its register */
        from->type = to;
        from->flags |= is_signed ? MACHINE_SIGN_EXTENDS : 0;
        return from;
    }
    return emit_cvt(selector, value, "", is_signed ? 's' : 'u');
}

static struct ir_value *select_truncation(struct selector *selector, const struct ir_value *value)
{
    struct ir_function *function = selector->machine->function;
    struct ir_value *from = select_register(selector, ir_operand(value, 0));
    enum ir_type type = select_held_as(from->type);
    if (value->type == IR_I1) {
        struct ir_value *bit = select_emit(
            selector, type, (struct operands){from, ir_constant(function, type, 1), NULL},
            "and.%s %%0, %%1, %%2", spell_type('b', type));
        return select_emit(selector, IR_I1, (struct operands){.a = bit}, "setp.ne.%s %%0, %%1, 0",
                           spell_type('b', type));
    }
    if (type == IR_I16)
        return from;
    if (value->type == type - 1 && from->opcode == IR_USHR && ir_has_one_use(from) &&
        ir_is_bits(ir_operand(from, 1), ir_type_bits(value->type)))
        return select_emit(selector, value->type,
                           (struct operands){.a = select_register(selector, ir_operand(from, 0))},
                           "mov.%s {_, %%0}, %%1", spell_type('b', type));
    return emit_cvt(selector, value, "", 'u');
}

/* cvta works on 64 bits, and a shared address has 32. */
static struct ir_value *select_spacecast(struct selector *selector, const struct ir_value *value)
{
    struct ir_value *from = select_register(selector, ir_operand(value, 0));
    if (from->type == IR_PTR) {
        struct ir_value *address = select_emit(selector, IR_I64, (struct operands){.a = from},
                                               "cvta.to%s.u64 %%0, %%1", spell_space(value->type));
        return value->type == IR_PTR_SHARED
                   ? select_emit(selector, IR_I32, (struct operands){.a = address},
                                 "cvt.u32.u64 %%0, %%1")
                   : address;
    }

    if (from->type == IR_PTR_PARAM)
        features_require_version(selector->machine->backend, 77);
    const char *space = spell_space(from->type), *name = select_name(selector, from);
    if (name)
        return select_emit(selector, IR_PTR, (struct operands){0}, "cvta%s.u64 %%0, %s", space,
                           name);
    if (from->type == IR_PTR_SHARED)
        from = select_emit(selector, IR_I64, (struct operands){.a = from}, "cvt.u64.u32 %%0, %%1");
    return select_emit(selector, IR_PTR, (struct operands){.a = from}, "cvta%s.u64 %%0, %%1",
                       space);
}

struct ir_value *select_conversion(struct selector *selector, struct ir_value *value)
{
    switch (value->opcode) {
    case IR_TRUNC:
        return select_truncation(selector, value);
    case IR_SEXT:
    case IR_ZEXT:
        return select_extension(selector, value);
    case IR_FCONVERT:
        return emit_cvt(selector, value, value->type == IR_F32 ? ".rn" : "", 'f');
    case IR_STOF:
    case IR_UTOF:
        return emit_cvt(selector, value, ".rn", value->opcode == IR_STOF ? 's' : 'u');
    case IR_FTOS:
    case IR_FTOU:
        return emit_cvt(selector, value, ".rzi", value->opcode == IR_FTOS ? 's' : 'u');
    case IR_SPACECAST:
        return select_spacecast(selector, value);
    default: {
        struct ir_value *from = select_register(selector, ir_operand(value, 0));
        if (register_class_of(from->type) == register_class_of(value->type))
            return from;
        struct ir_value *cast = select_emit(selector, value->type, (struct operands){.a = from},
                                            "mov.b%u %%0, %%1", ir_type_bits(value->type));
        ARRAY_PUSH(selector->machine->arena, &selector->bit_casts, cast);
        return cast;
    }
    }
}

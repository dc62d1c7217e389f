/* Writes the ops of a block.
 *
 * An op that is rare or hard is a *call-out*: its operands go to the interpreter's registers, the
 * interpreter's handler runs, and the result is read back. That is also how an access that fails
 * its quick check finds its memory, or becomes a fault. */
#include "runtime/executor/native/write/writer.h"

#include <string.h>

/* ---- Call-outs ---- */

struct llvm_value write_call(struct writer *writer, const struct flow_op *op, size_t function)
{
    for (u32 i = 0; i < SOURCE_COUNT; i++)
        write_fill_register(writer, op->operation->source[i], op->sources[i]);
    struct llvm_value lanes = EXPRESSION(writer, "(bits a)", writer->mask);
    if (writer->text->is_x86)
        return text_let(writer->text, TYPE_PTR, 0,
                        "call ptr asm sideeffect \"movq %u($1), $0; call *%u($1)\", "
                        "\"=&{ax},{di},{si},{dx},{cx},~{memory},~{flags}\"(%T, i32 %u, %T, %T)",
                        (u32)function, (u32)offsetof(struct machine_state, trampoline),
                        writer->machine, op->number, writer->unit_number, lanes);
    struct llvm_value callee =
        write_load_at(writer, writer->machine, function, TYPE_PTR, 0, ALIAS_FIXED);
    return text_let(writer->text, TYPE_PTR, 0, "call ptr %N(%T, i32 %u, %T, %T)", callee,
                    writer->machine, op->number, writer->unit_number, lanes);
}

struct parts write_call_out(struct writer *writer, const struct flow_op *op)
{
    struct parts result = {0};
    write_call(writer, op, offsetof(struct machine_state, run_op));
    if (op->result)
        result.of[0] = write_read_register(writer, op->operation->result, write_type_of(op->result),
                                           0, writer->lanes, ALIAS_ANY);
    return result;
}

/* ---- Arithmetic ---- */

#define TYPE_OF(type)                                                                              \
    _Generic((type)0, f32                                                                          \
             : TYPE_F32, f64                                                                       \
             : TYPE_F64, u64                                                                       \
             : TYPE_I64, s64                                                                       \
             : TYPE_I64, default                                                                   \
             : TYPE_I32)

/* The operand types of each operation. A select's have the type of its result. */
static const struct signature {
    enum llvm_type sources[3];
    bool compares;
} signatures[OPCODE_COUNT] = {
#define UNARY(id, result, a, ...) [OP_##id] = {{TYPE_OF(a)}},
#define BINARY(id, result, a, b, ...) [OP_##id] = {{TYPE_OF(a), TYPE_OF(b)}},
#define TERNARY(id, result, a, b, c, ...) [OP_##id] = {{TYPE_OF(a), TYPE_OF(b), TYPE_OF(c)}},
#define COMPARE(id, type, ...) [OP_##id] = {{TYPE_OF(type), TYPE_OF(type)}, true},
#define SELECT(id, type) [OP_##id] = {{[2] = TYPE_I1}},
#define LOGIC(id, ...) [OP_##id] = {{TYPE_I1, TYPE_I1, TYPE_I1}},
#include "runtime/executor/lanes/lanewise.def"
};

static struct llvm_value compute(struct writer *writer, const struct flow_op *op, u32 segment)
{
    enum { NARROWING_FIELDS = sizeof(struct narrowing) / sizeof(u32) };
    const struct operation *operation = op->operation;
    const struct signature *signature = &signatures[operation->opcode];
    struct llvm_value operands[1 + NARROWING_FIELDS] = {0};
    for (u32 i = 0; i < COUNT_OF(signature->sources); i++) {
        enum llvm_type type = signature->sources[i];
        if (!type && signature->sources[2])
            type = write_type_of(op->result);
        if (type)
            operands[i] =
                op->result->shape.kind == SHAPE_VARYING
                    ? write_lanes(writer, op->sources[i], type, flow_sees_nans(op))
                    : write_base(writer, op->sources[i], segment, type, flow_sees_nans(op));
    }
    for (u32 i = 0; operation->opcode == OP_NARROW_F32 && i < NARROWING_FIELDS; i++) {
        u32 field;
        memcpy(&field, (const char *)&operation->detail.narrowing + i * sizeof field, sizeof field);
        operands[1 + i] = text_constant(writer->text, TYPE_I32, field);
    }
    writer->text->rounding = operation->rounding;
    struct llvm_value result =
        text_express(writer->text, flow_meaning_of(writer->flow, op), operands, COUNT_OF(operands));
    writer->text->rounding = ROUND_NEAREST;
    return signature->compares && operation->detail.is_inverted
               ? EXPRESSION(writer, "(not a)", result)
               : result;
}

static void check_extension(struct writer *writer, const struct flow_op *op)
{
    const struct flow_value *narrow = op->sources[0];
    enum opcode opcode = op->operation->opcode;
    bool is_signed = opcode == OP_FROM_S32 || opcode == OP_MUL_WIDE_S32;
    u64 rise = (u64)narrow->shape.stride * (writer->flow->segment_lanes - 1);
    struct llvm_value holds = text_constant(writer->text, TYPE_I1, true);
    for (u32 i = 0; i < flow_parts(writer->flow, narrow); i++)
        holds = EXPRESSION(writer, is_signed ? "(and a (sle b c))" : "(and a (ule b c))", holds,
                           write_base(writer, narrow, i, TYPE_I32, true),
                           NUMBER(writer, (is_signed ? INT32_MAX : UINT32_MAX) - rise));
    write_side_exit_unless(writer, op, holds);
}

/* Vectors cannot divide 64 bits, but most such numbers are small. */
static struct parts divide_longs(struct writer *writer, const struct flow_op *op)
{
    struct llvm_text *text = writer->text;
    struct llvm_value a = write_lanes(writer, op->sources[0], TYPE_I64, true);
    struct llvm_value b = write_lanes(writer, op->sources[1], TYPE_I64, true);
    struct llvm_value result = text_variable(text, TYPE_I64, writer->lanes);
    struct llvm_label slow = text_label(text), end = text_label(text);
    text_require(
        text,
        EXPRESS(text, "(not (any (and c (ugt (or a (sub b 1)) 0x7fffffff))))", a, b, writer->mask),
        slow, ODDS_EVEN);
    text_set(text, result,
             EXPRESS(text,
                     "x = (fadd (sitofp:f64 (and (trunc:i32 a) 0x7fffffff)) 0.5)"
                     "y = (fadd (sitofp:f64 (and (trunc:i32 (sub b 1)) 0x7fffffff)) 1)"
                     "(zext:i64 (fptosi:i32 (fmul x (fdiv 1 y))))",
                     a, b));
    text_jump(text, end);
    text_place(text, slow);
    text_set(text, result, write_call_out(writer, op).of[0]);
    text_jump(text, end);
    text_place(text, end);
    return (struct parts){{text_get(text, result)}};
}

static struct parts write_arithmetic(struct writer *writer, const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    if (!flow_meaning_of(writer->flow, op))
        return write_call_out(writer, op);
    if ((opcode == OP_DIV_U64 || opcode == OP_DIV_S64) && op->result->shape.kind == SHAPE_VARYING)
        return divide_longs(writer, op);
    if (op->side_exit)
        check_extension(writer, op);
    struct parts result = {0};
    for (u32 i = 0; i < flow_parts(writer->flow, op->result); i++)
        result.of[i] = compute(writer, op, i);
    return result;
}

static struct llvm_value write_bound(struct writer *writer, const struct flow_op *op)
{
    static const char *const tests[2][2] = {{"(slt (add a b) c)", "(sle (add a b) c)"},
                                            {"(ult (add a b) c)", "(ule (add a b) c)"}};
    const struct bound *bound = &op->operation->detail.bound;
    struct llvm_value test = EXPRESSION(writer, tests[bound->bias != 0][bound->includes_limit],
                                        write_lanes(writer, op->sources[INDEX], TYPE_I32, true),
                                        write_lanes(writer, op->sources[SHIFT], TYPE_I32, true),
                                        write_lanes(writer, op->sources[OPERAND], TYPE_I32, true));
    return bound->is_inverted ? EXPRESSION(writer, "(not a)", test) : test;
}

/* ---- The rest ---- */

static struct llvm_value write_block_index(struct writer *writer, enum special special)
{
    return write_load_at(writer, writer->machine,
                         special == SPECIAL_MULTIPROCESSOR
                             ? offsetof(struct machine_state, multiprocessor)
                             : offsetof(struct machine_state, index) +
                                   (special - SPECIAL_BLOCK_X) * sizeof(u32),
                         TYPE_I32, 0, ALIAS_FIXED);
}

static struct parts write_unguarded(struct writer *writer, const struct flow_op *op)
{
    const struct operation *operation = op->operation;
    switch (operation->opcode) {
    case OP_SPECIAL:
        return (struct parts){{write_block_index(writer, operation->detail.special)}};
    case OP_BOUND:
        return (struct parts){{write_bound(writer, op)}};
    case OP_ACTIVE_MASK:
        return (struct parts){{EXPRESSION(writer, "(bits a)", writer->mask)}};
    case OP_FENCE:
        text_do(writer->text, operation->detail.bits ? "fence seq_cst" : "fence acq_rel");
        return (struct parts){0};
    case OP_LOAD:
        return op->access.is_regular ? write_regular_load(writer, op) : write_scattered(writer, op);
    case OP_STORE:
        return op->access.is_regular && write_regular_store(writer, op)
                   ? (struct parts){0}
                   : write_scattered(writer, op);
    case OP_ATOMIC:
        return write_scattered(writer, op);
    default:
        return flow_is_lanewise(op) ? write_arithmetic(writer, op) : write_call_out(writer, op);
    }
}

static struct parts write_guarded(struct writer *writer, const struct flow_op *op)
{
    struct llvm_text *text = writer->text;
    struct llvm_value mask = writer->mask;
    bool was_whole = writer->is_whole;
    struct parts result = op->result ? write_new_variables(writer, op->result) : (struct parts){0};
    u32 count = op->result ? flow_parts(writer->flow, op->result) : 0;
    for (u32 i = 0; i < count; i++)
        text_set(text, result.of[i], NUMBER(writer, 0));

    struct llvm_label end = text_label(text);
    writer->mask =
        EXPRESS(text, "(and a b)", mask, write_lanes(writer, op->sources[GUARD], TYPE_I1, true));
    writer->is_whole = false;
    text_require(text, EXPRESS(text, "(any a)", writer->mask), end, ODDS_EVEN);
    struct parts parts = write_unguarded(writer, op);
    for (u32 i = 0; i < count; i++)
        text_set(text, result.of[i], parts.of[i]);
    text_jump(text, end);
    text_place(text, end);

    writer->mask = mask;
    writer->is_whole = was_whole;
    for (u32 i = 0; i < count; i++)
        result.of[i] = text_get(text, result.of[i]);
    return result;
}

void write_op(struct writer *writer, const struct flow_op *op)
{
    if (flow_is_lanewise(op) && !op->result)
        return;
    struct parts result =
        op->operation->is_guarded ? write_guarded(writer, op) : write_unguarded(writer, op);
    if (op->result)
        write_define(writer, op->result, result);
}

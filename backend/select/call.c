/* Calls, returns and parameters, by nvcc's conventions. Everything passes through variables in the
 * .param space, and a call declares its own:
 *
 *     {
 *     .param .b32 param0;
 *     st.param.b32   [param0], %r1;
 *     .param .b32 retval0;
 *     call           (retval0), f, (param0);
 *     ld.param.b32   %r2, [retval0];
 *     }
 *
 * A device function's integers are extended to 32 bits. An aggregate is an array of bytes.
 */
#include "backend/select/select.h"

#include <string.h>

/* The text and the operands of a selected instruction, as they grow. */
struct sequence {
    struct selector *selector;
    ARRAY(char) text;
    struct ir_value_list operands;
    uint32_t output_count;
};

__attribute__((format(printf, 2, 3))) static void append(struct sequence *sequence,
                                                         const char *format, ...)
{
    struct arena *arena = sequence->selector->machine->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    for (; *text; text++)
        ARRAY_PUSH(arena, &sequence->text, *text);
}

/* Returns the number of the operand's placeholder. */
static uint32_t add_operand(struct sequence *sequence, struct ir_value *operand)
{
    ARRAY_PUSH(sequence->selector->machine->arena, &sequence->operands, operand);
    return sequence->output_count + sequence->operands.count - 1;
}

static struct ir_value *finish(struct sequence *sequence, enum ir_type type)
{
    struct selector *selector = sequence->selector;
    const char *text =
        arena_substring(selector->machine->arena, sequence->text.items, sequence->text.count);
    return machine_build(&selector->builder, type, text, sequence->operands.count,
                         sequence->operands.items);
}

static struct ir_value *extended(struct selector *selector, struct ir_value *value, bool is_signed)
{
    if (!ir_type_is_narrow(value->type))
        return value;
    is_signed &= value->type != IR_I1;
    if (ir_is_constant(value))
        return ir_constant(selector->machine->function, IR_I32,
                           is_signed ? (uint64_t)ir_signed_value(value) : value->bits);
    struct operands operands = {.a = select_register(selector, value)};
    if (value->type == IR_I1)
        return select_emit(selector, IR_I32, operands, "selp.b32 %%0, 1, 0, %%1");
    char kind = is_signed ? 's' : 'u';
    return select_emit(selector, IR_I32, operands, "cvt.%c32.%s %%0, %%1", kind,
                       spell_type(kind, value->type));
}

static void append_stores(struct sequence *sequence, const char *name,
                          const struct ir_passing *passing, struct ir_value *value)
{
    if (passing->type != IR_TUPLE) {
        value = extended(sequence->selector, value, passing->is_signed);
        append(sequence, "st.param.%s [%s], %%%u\n", spell_type('b', value->type), name,
               add_operand(sequence, value));
        return;
    }
    for (uint32_t i = 0, offset = 0; i < value->operand_count; i++) {
        struct ir_value *piece = ir_operand(value, i);
        if (piece->opcode != IR_UNDEFINED)
            append(sequence, "st.param.%s [%s+%u], %%%u\n", spell_type('b', piece->type), name,
                   offset, add_operand(sequence, piece));
        offset += ir_type_size(piece->type);
    }
}

/* An i1 comes in as a byte. */
static enum ir_type type_in_memory(enum ir_type type)
{
    return type == IR_I1 ? IR_I8 : type;
}

static struct ir_value *from_memory(struct selector *selector, enum ir_type type,
                                    struct ir_value *loaded)
{
    return type == IR_I1 ? select_emit(selector, IR_I1, (struct operands){.a = loaded},
                                       "setp.ne.s16 %%0, %%1, 0")
                         : loaded;
}

struct ir_value *select_parameter(struct selector *selector, const struct ir_value *parameter)
{
    struct machine *machine = selector->machine;
    enum ir_type type = type_in_memory(parameter->type);
    return from_memory(
        selector, parameter->type,
        select_emit(selector, type, (struct operands){0}, "ld.param.%s %%0, [%s]",
                    spell_type('u', type),
                    spell_parameter_name(machine->backend, machine->function, parameter->index)));
}

struct ir_value *select_return(struct selector *selector, struct ir_value *value)
{
    struct sequence sequence = {.selector = selector};
    if (value->operand_count > 0)
        append_stores(&sequence, "func_retval0", &selector->machine->function->signature->result,
                      ir_operand(value, 0));
    append(&sequence, "ret");
    return finish(&sequence, IR_VOID);
}

/* An indirect call must describe the function that it expects. */
static void append_prototype(struct sequence *sequence, const struct ir_signature *signature,
                             uint32_t number)
{
    struct arena *arena = sequence->selector->machine->arena;
    append(sequence, "$prototype_%u: .callprototype ", number);
    if (signature->result.type != IR_VOID)
        append(sequence, "(%s) ", spell_parameter(arena, &signature->result, false, "_"));
    append(sequence, "_ (");
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        append(sequence, "%s%s", i > 0 ? ", " : "",
               spell_parameter(arena, &signature->parameters[i], false, "_"));
    append(sequence, ")\n");
}

static void append_call(struct sequence *sequence, const struct ir_value *call)
{
    struct backend *backend = sequence->selector->machine->backend;
    const struct ir_signature *signature = call->signature;
    const struct ir_function *callee = ir_as_function(ir_operand(call, 0));
    bool is_direct = callee && ir_signatures_match(callee->signature, signature);
    if (!is_direct)
        append_prototype(sequence, signature, ++backend->prototype_count);

    append(sequence, "call %s", signature->result.type == IR_VOID ? "" : "(retval0), ");
    if (is_direct)
        append(sequence, "%s, (", spell_symbol(backend, &callee->symbol));
    else
        append(sequence, "%%%u, (",
               add_operand(sequence, select_register(sequence->selector, ir_operand(call, 0))));
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        append(sequence, "%sparam%u", i > 0 ? ", " : "", i);
    if (is_direct)
        append(sequence, ")\n");
    else
        append(sequence, "), $prototype_%u\n", backend->prototype_count);
}

struct type_list ARRAY_OF(enum ir_type);

/* Renumbers the extracts of an aggregate result from 0, in the order of the block. Returns their
 * types, and leaves their loads in `loads`. */
static struct type_list number_members(struct sequence *loads, const struct ir_value *call)
{
    struct type_list outputs = {0};
    uint32_t remaining = 0;
    IR_FOR_EACH_USE(use, call)
        remaining++;
    for (struct ir_value *member = call->next; outputs.count < remaining; member = member->next) {
        if (member->opcode != IR_EXTRACT || ir_operand(member, 0) != call)
            continue;
        append(loads, "ld.param.%s %%%u, [retval0+%u]\n", spell_type('b', member->type),
               outputs.count, member->index * ir_type_size(member->type));
        member->index = outputs.count;
        ARRAY_PUSH(loads->selector->machine->arena, &outputs, select_member_type(member->type));
    }
    return outputs;
}

struct ir_value *select_call(struct selector *selector, struct ir_value *call)
{
    struct arena *arena = selector->machine->arena;
    const struct ir_signature *signature = call->signature;
    enum ir_type type = call->uses ? type_in_memory(call->type) : IR_VOID;
    struct sequence loads = {.selector = selector};
    struct type_list outputs =
        type == IR_TUPLE ? number_members(&loads, call) : (struct type_list){0};
    if (type != IR_TUPLE && type != IR_VOID)
        append(&loads, "ld.param.%s %%0, [retval0]\n", spell_type('u', type));

    struct sequence sequence = {.selector = selector,
                                .output_count = type == IR_TUPLE ? outputs.count : type != IR_VOID};
    append(&sequence, "{\n");
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const char *name = arena_format(arena, "param%u", i);
        append(&sequence, "%s\n", spell_parameter(arena, &signature->parameters[i], false, name));
        append_stores(&sequence, name, &signature->parameters[i], ir_operand(call, i + 1));
    }
    if (signature->result.type != IR_VOID)
        append(&sequence, "%s\n", spell_parameter(arena, &signature->result, false, "retval0"));
    append_call(&sequence, call);
    append(&sequence, "%s}", arena_substring(arena, loads.text.items, loads.text.count));

    struct ir_value *selected = finish(&sequence, type);
    if (type == IR_TUPLE)
        select_members(selector, call, selected, outputs.count, outputs.items);
    return call->uses ? from_memory(selector, call->type, selected) : selected;
}

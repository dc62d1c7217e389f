/* Selecting loads, stores and atomics. The addressing mode is a register or a variable's name, plus
 * a constant, so constant offsets cost nothing. */
#include "backend/select/select.h"

#include <inttypes.h>
#include <string.h>

struct address {
    const char *text;
    struct ir_value *base; /* NULL if the text names a variable */
};

/* `placeholder` is the number that the base register will have, as the instruction's last operand.
 */
static struct address select_addressing(struct selector *selector, struct ir_value *pointer,
                                        uint32_t placeholder)
{
    struct arena *arena = selector->machine->arena;
    int64_t offset = 0;
    struct ir_value *base = ir_strip_offsets(pointer, &offset);
    if (offset != (int32_t)offset) {
        base = pointer;
        offset = 0;
    }
    const char *name = select_name(selector, base);
    const char *text = name ? name : arena_format(arena, "%%%u", placeholder);
    text = offset ? arena_format(arena, "[%s+%" PRId64 "]", text, offset)
                  : arena_format(arena, "[%s]", text);
    return (struct address){text, name ? NULL : select_register(selector, base)};
}

/* volatile matters only if other threads can reach the memory, so it is dropped for the other
 * spaces. */
static const char *qualifiers(const struct selector *selector, const struct ir_value *access)
{
    enum ir_type space = ir_operand(access, 0)->type;
    bool is_shared_by_threads = space == IR_PTR || space == IR_PTR_GLOBAL || space == IR_PTR_SHARED;
    bool is_volatile = access->flags & IR_VOLATILE && is_shared_by_threads;
    bool is_read_only = access->flags & IR_READ_ONLY && space == IR_PTR_GLOBAL && !is_volatile;
    return arena_format(selector->machine->arena, "%s%s%s", is_volatile ? ".volatile" : "",
                        spell_space(space), is_read_only ? ".nc" : "");
}

/* The members of a vector are alike in size, but some may be floats and some not. */
static const char *vector_type(const struct selector *selector, uint32_t count,
                               const enum ir_type *members, uint32_t size)
{
    bool are_floats = true;
    for (uint32_t i = 0; i < count; i++)
        are_floats &= ir_type_is_float(members[i]);
    return arena_format(selector->machine->arena, "v%u.%c%u", count, are_floats ? 'f' : 'b',
                        8 * size / count);
}

static const char *vector_placeholders(size_t count)
{
    return count == 2 ? "{%0, %1}" : "{%0, %1, %2, %3}";
}

static struct ir_value *select_vector_load(struct selector *selector, struct ir_value *load)
{
    enum ir_type any = load->uses ? load->uses->user->type : ir_integer_type(load->size / 2);
    uint32_t count = load->size / ir_type_size(any);
    enum ir_type *outputs = ARENA_NEW_ARRAY(selector->machine->arena, enum ir_type, count);
    for (uint32_t i = 0; i < count; i++)
        outputs[i] = select_member_type(any);
    IR_FOR_EACH_USE(use, load)
        outputs[use->user->index] = select_member_type(use->user->type);

    struct address address = select_addressing(selector, ir_operand(load, 0), count);
    struct ir_value *selected =
        select_emit(selector, IR_TUPLE, (struct operands){.a = address.base}, "ld%s.%s %s, %s",
                    qualifiers(selector, load), vector_type(selector, count, outputs, load->size),
                    vector_placeholders(count), address.text);
    select_members(selector, load, selected, count, outputs);
    return selected;
}

struct ir_value *select_load(struct selector *selector, struct ir_value *load)
{
    if (load->type == IR_TUPLE)
        return select_vector_load(selector, load);
    struct address address = select_addressing(selector, ir_operand(load, 0), 1);
    enum ir_type in_memory =
        ir_type_is_float(load->type) ? load->type : ir_integer_type(load->size);
    return select_emit(selector, load->type, (struct operands){.a = address.base},
                       "ld%s.%s %%0, %s", qualifiers(selector, load),
                       spell_type(load->flags & MACHINE_SIGN_EXTENDS ? 's' : 'u', in_memory),
                       address.text);
}

/* st takes the low bits of a wider register. */
static struct ir_value *stored_bits(struct ir_value *value)
{
    return value->opcode == IR_TRUNC ? ir_operand(value, 0) : value;
}

static struct ir_value *select_vector_store(struct selector *selector, const struct ir_value *store)
{
    const struct ir_value *pack = ir_operand(store, 1);
    uint32_t count = pack->operand_count;
    struct ir_value **operands =
        ARENA_NEW_ARRAY(selector->machine->arena, struct ir_value *, count + 1);
    enum ir_type *members = ARENA_NEW_ARRAY(selector->machine->arena, enum ir_type, count);
    bool is_mixed = false;
    for (uint32_t i = 0; i < count; i++) {
        members[i] = select_member_type(ir_operand(pack, i)->type);
        is_mixed |= members[i] != members[0];
    }
    for (uint32_t i = 0; i < count; i++)
        operands[i] =
            is_mixed ? select_register(selector, ir_operand(pack, i)) : ir_operand(pack, i);

    struct address address = select_addressing(selector, ir_operand(store, 0), count);
    operands[count] = address.base;
    const char *text =
        arena_format(selector->machine->arena, "st%s.%s %s, %s", qualifiers(selector, store),
                     vector_type(selector, count, members, store->size), address.text,
                     vector_placeholders(count));
    return machine_build(&selector->builder, IR_VOID, text, count + (address.base != NULL),
                         operands);
}

struct ir_value *select_store(struct selector *selector, struct ir_value *store)
{
    struct ir_value *value = ir_operand(store, 1);
    if (value->type == IR_TUPLE)
        return select_vector_store(selector, store);
    struct address address = select_addressing(selector, ir_operand(store, 0), 1);
    return select_emit(selector, IR_VOID, (struct operands){stored_bits(value), address.base, NULL},
                       "st%s.%s %s, %%0", qualifiers(selector, store), spell_type('u', value->type),
                       address.text);
}

struct ir_value *select_atomic(struct selector *selector, struct ir_value *atomic)
{
    static const char *const scopes[] = {"", ".cta", ".sys"};
    const char *name = ir_atomic_names[atomic->atomic];
    const char *type = spell_type('b', ir_bits_type(atomic->type));
    if (ir_atomic_is_min_or_max(atomic->atomic))
        type = spell_type(*name++, atomic->type);
    else if (atomic->atomic == IR_ATOMIC_ADD || atomic->atomic == IR_ATOMIC_INC ||
             atomic->atomic == IR_ATOMIC_DEC)
        type = spell_type('u', atomic->type);

    bool swaps = atomic->atomic == IR_ATOMIC_CAS;
    struct address address =
        select_addressing(selector, ir_operand(atomic, 0), atomic->operand_count);
    struct operands operands = {ir_operand(atomic, 1), swaps ? ir_operand(atomic, 2) : address.base,
                                swaps ? address.base : NULL};
    return select_emit(selector, atomic->type, operands, "atom%s%s.%s.%s %%0, %s, %s",
                       scopes[atomic->scope], spell_space(ir_operand(atomic, 0)->type), name, type,
                       address.text, swaps ? "%1, %2" : "%1");
}

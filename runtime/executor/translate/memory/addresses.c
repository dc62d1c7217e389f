/* "Addresses as Operands", and the conversions between state spaces. A .const variable is an
 * allocation, and its addresses are global ones. */
#include "runtime/executor/translate/memory/memory.h"

#include <string.h>

struct shape modifier_take_shape(struct translator *translator, u64 types)
{
    u32 length = modifier_take_length(translator);
    enum ptx_type type =
        modifier_take_type(translator, length > 1 ? types & ~TYPE_SET(B128) : types);
    if (type == PTX_B128)
        return (struct shape){PTX_B64, 2, sizeof(u64)};
    return (struct shape){type, length, bits_of(type) / 8};
}

enum ptx_space modifier_take_space(struct translator *translator)
{
    static const enum ptx_space spaces[] = {PTX_GENERIC, PTX_GLOBAL, PTX_SHARED,
                                            PTX_SHARED,  PTX_LOCAL,  PTX_CONST,
                                            PTX_PARAM,   PTX_PARAM,  PTX_PARAM};
    return spaces[1 + modifier_take_any(translator, "global shared shared::cta local const param "
                                                    "param::entry param::func")];
}

static u64 window_of(enum ptx_space space)
{
    return space == PTX_SHARED  ? SHARED_WINDOW
           : space == PTX_LOCAL ? LOCAL_WINDOW
           : space == PTX_PARAM ? PARAMETER_WINDOW
                                : 0;
}

/* The address of a function's own parameter is in its frame. */
static enum ptx_space space_for_addresses(const struct translator *translator, enum ptx_space space)
{
    bool is_kernels =
        translator->source->is_kernel || strstr(translator->instruction->text, "::entry");
    return space == PTX_PARAM && !is_kernels ? PTX_LOCAL : space;
}

enum ptx_space operand_space(const struct ptx_operand *operand)
{
    bool is_variable = operand->symbol && operand->symbol->kind == PTX_VARIABLE;
    return is_variable ? operand->symbol->variable.space : PTX_GENERIC;
}

u32 operand_element_count(const struct ptx_operand *operand)
{
    if (operand->kind == PTX_VECTOR)
        return operand->items.count;
    return operand_space(operand) == PTX_REG && !operand->component
               ? operand->symbol->variable.vector_length
               : 1;
}

const struct ptx_operand *operand_in_brackets(struct translator *translator, u32 index)
{
    const struct ptx_operand *operand = operand_at(translator, index);
    if (operand->kind != PTX_ADDRESS || operand->items.count != 1)
        translator_reject(translator, operand->where, "expected an address in brackets");
    return operand->items.items[0];
}

struct address operand_read_address(struct translator *translator, u32 index, enum ptx_space space)
{
    struct ptx_operand inside = *operand_in_brackets(translator, index);
    struct address address = {space, NULL, inside.kind == PTX_NAME ? (s64)inside.bits : 0};
    enum ptx_space named = operand_space(&inside);
    inside.bits -= address.offset;
    if (named != PTX_REG && named != PTX_GENERIC) {
        if (named != space && (space != PTX_GENERIC || named == PTX_PARAM))
            translator_reject(translator, inside.where, "'%s' is not in the state space of '%s'",
                              inside.name, translator->instruction->text);
        address.space = named;
    }

    address.value = operand_read_address_register(translator, &inside);
    if (space == PTX_CONST && address.value->width != WIDTH_64)
        translator_refuse(translator, "32-bit addresses of constant memory");
    address.space = space_for_addresses(translator, address.space);
    if (address.space == PTX_PARAM)
        address.offset += (s64)PARAMETER_WINDOW;
    return address;
}

struct micro_op access_element(enum opcode opcode, struct address address, struct shape shape,
                               u32 element)
{
    u32 skew = element * shape.size;
    struct micro_op op = op_for_access(opcode, address.space, address.value,
                                       (s64)((u64)address.offset + skew), shape.size);
    op.detail.access.type = shape.type;
    op.detail.access.whole_size = shape.size * shape.length;
    op.detail.access.skew = skew;
    return op;
}

static enum ptx_space take_named_space(struct translator *translator)
{
    enum ptx_space space = modifier_take_space(translator);
    if (space == PTX_GENERIC)
        modifier_take_one(translator, "global shared local const param");
    return space;
}

void translate_convert_address(struct translator *translator)
{
    bool is_from_generic = modifier_take(translator, "to");
    u64 window = window_of(take_named_space(translator));
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(U64));
    struct decoded_value *address = operand_read(translator, 1, type);
    operand_write_result(
        translator, type,
        build_add(address, build_constant_like(address, is_from_generic ? -window : window)));
}

static struct decoded_value *is_within(struct decoded_value *address, u64 start, u64 size)
{
    return build_with_constant(OP_LESS_U64,
                               build_subtract(address, build_constant_like(address, start)), size);
}

void translate_test_space(struct translator *translator)
{
    /* Every cluster is one block. */
    enum ptx_space space =
        modifier_take(translator, "shared::cluster") ? PTX_SHARED : take_named_space(translator);
    struct decoded_value *address = build_extend_to_64(
        operand_read_address_register(translator, operand_at(translator, 1)), PTX_U32);
    if (window_of(space)) {
        operand_write_result(translator, PTX_PRED,
                             is_within(address, window_of(space), WINDOW_SIZE));
        return;
    }

    struct decoded_value *is_constant = build_constant(translator->decoder, WIDTH_PREDICATE, false);
    ARRAY_FOR_EACH(variable, &translator->decoder->kernel->program->variables) {
        if (variable->is_constant)
            is_constant = build_binary(OP_OR_PREDICATE, is_constant,
                                       is_within(address, variable->address, variable->size));
    }
    /* The window of a kernel's parameters counts as part of global memory. */
    struct decoded_value *is_private =
        is_within(address, SHARED_WINDOW, PARAMETER_WINDOW - SHARED_WINDOW);
    operand_write_result(translator, PTX_PRED,
                         space == PTX_CONST
                             ? is_constant
                             : build_not(build_binary(OP_OR_PREDICATE, is_constant, is_private)));
}

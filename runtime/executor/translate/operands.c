/* Reads and writes operands ("Instruction Operands" in the manual). */
#include "runtime/executor/translate/translate.h"

#include <string.h>

bool operand_exists(const struct translator *translator, u32 index)
{
    return index < translator->instruction->operands.count;
}

const struct ptx_operand *operand_at(struct translator *translator, u32 index)
{
    const struct ptx_instruction *instruction = translator->instruction;
    if (!operand_exists(translator, index))
        translator_reject(translator, instruction->where, "too few operands for '%s'",
                          instruction->text);
    translator->taken_operands |= UINT64_C(1) << index;
    return instruction->operands.items[index];
}

struct symbol_binding *operand_binding(struct translator *translator,
                                       const struct ptx_operand *operand)
{
    bool is_own = operand->kind == PTX_NAME && operand->symbol &&
                  operand->symbol->owner == translator->source;
    return is_own ? &translator->bindings[operand->symbol->index] : NULL;
}

static bool is_register(const struct ptx_operand *operand)
{
    return operand->kind == PTX_NAME && operand->symbol && operand->symbol->kind == PTX_VARIABLE &&
           operand->symbol->variable.space == PTX_REG;
}

u32 operand_component(struct translator *translator, const struct ptx_operand *name, u32 length)
{
    static const char letters[] = "xyzwrgba";
    const char *letter =
        name->component && !name->component[1] ? strchr(letters, name->component[0]) : NULL;
    if (!letter || (u32)(letter - letters) % 4 >= length)
        translator_reject(translator, name->where, "expected one element of '%s'", name->name);
    return (u32)(letter - letters) % 4;
}

/* "Operand Type Information", and "Operand Size Exceeding Instruction-Type Size". */
static bool can_hold(const struct translator *translator, enum ptx_type declared,
                     enum ptx_type type)
{
    enum ptx_opcode opcode = opcode_of(translator);
    bool may_be_wider = opcode == PTX_LD || opcode == PTX_LDU || opcode == PTX_ST ||
                        opcode == PTX_CVT || opcode == PTX_SULD || opcode == PTX_SUST;
    if (declared == PTX_PRED || type == PTX_PRED)
        return declared == type;
    return may_be_wider ? bits_of(declared) >= bits_of(type) : bits_of(declared) == bits_of(type);
}

/* The variable for a scalar register or an element of a vector. A .b128 has a second after it. */
static struct decoded_value **register_of(struct translator *translator,
                                          const struct ptx_operand *operand, enum ptx_type type)
{
    if (!is_register(operand))
        translator_reject(translator, operand->where, "expected a register");
    const struct ptx_variable *declared = &operand->symbol->variable;
    if (!can_hold(translator, declared->type, type))
        translator_reject(translator, operand->where, "'%s' is .%s, and '%s' needs a .%s",
                          operand->name, ptx_types[declared->type].text,
                          translator->instruction->text, ptx_types[type].text);

    struct decoded_value **parts = operand_binding(translator, operand)->parts;
    if (declared->vector_length > 1)
        return parts + operand_component(translator, operand, declared->vector_length);
    if (operand->component)
        translator_reject(translator, operand->where, "'%s' is not a vector", operand->name);
    return parts;
}

struct decoded_value *operand_read_address_register(struct translator *translator,
                                                    const struct ptx_operand *name)
{
    enum ptx_type type = is_register(name) ? name->symbol->variable.type : PTX_U64;
    if (type == PTX_PRED || type == PTX_B128 || is_float(type))
        translator_reject(translator, name->where, "'%s' cannot hold an address", name->name);
    struct decoded_value *value = operand_value(translator, name, type);
    return bits_of(type) < 32 ? build_extend(value, type) : value;
}

static struct decoded_value *start_of(struct translator *translator, const struct ptx_operand *name)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_symbol *symbol = name->symbol->definition;
    const struct symbol_binding *binding = operand_binding(translator, name);
    if (symbol->kind == PTX_VARIABLE && ptx_types[symbol->variable.type].class == PTX_OPAQUE)
        translator_refuse(translator, "texture, sampler or surface references");
    if (binding && binding->address)
        return build_add(build_unary(OP_FROM_U32, binding->address),
                         build_constant(decoder, WIDTH_64, name->bits));

    u64 address = program_address_of(decoder->kernel->program, symbol);
    if (symbol->kind == PTX_VARIABLE && symbol->variable.space == PTX_SHARED) {
        address = (u64)pointer_table_find(&decoder->shared_offsets, symbol);
        address = address ? address : decoder->code->dynamic_shared_start;
    } else if (!address) {
        translator_reject(translator, name->where, "'%s' has no address", name->name);
    }
    return build_constant(decoder, WIDTH_64, address + name->bits);
}

/* The address of a function, or of a variable in its own space. */
static struct decoded_value *address_of(struct translator *translator,
                                        const struct ptx_operand *name)
{
    struct decoded_value *start = start_of(translator, name);
    if (name->items.count == 0)
        return start;
    const struct ptx_operand *index = name->items.items[0];
    if (!is_register(index))
        translator_reject(translator, index->where, "an index is a constant or a register");
    struct decoded_value *number = build_extend_to_64(
        operand_read_address_register(translator, index), index->symbol->variable.type);
    return build_add(
        start, build_with_constant(OP_MUL_64, number, ptx_element_size(&name->symbol->variable)));
}

/* On a GPU these fit in 32 bits, but ours are like those of global memory. */
static bool needs_wide_address(const struct ptx_symbol *symbol)
{
    return symbol->kind == PTX_FUNCTION ||
           (symbol->kind == PTX_VARIABLE && symbol->variable.space == PTX_CONST);
}

static struct decoded_value *resize(struct decoded_value *value, enum width width)
{
    return value->width == width
               ? value
               : build_unary(width == WIDTH_64 ? OP_FROM_U32 : OP_LOW_WORD, value);
}

struct decoded_value *operand_value(struct translator *translator,
                                    const struct ptx_operand *operand, enum ptx_type type)
{
    if (ptx_is_constant(operand) && !ptx_constant_suits(operand, type))
        translator_reject(translator, operand->where, "this constant is not a .%s",
                          ptx_types[type].text);
    if (ptx_is_constant(operand))
        return build_constant(translator->decoder, width_of(type),
                              ptx_constant_bits(operand, type));
    if (operand->kind == PTX_SINK && opcode_of(translator) == PTX_ST)
        translator_refuse(translator, "stores that leave out an element");
    if (operand->kind != PTX_NAME)
        translator_reject(translator, operand->where, "expected a register or a constant");
    if (type == PTX_PRED && !operand->special) {
        struct decoded_value *truth = variable_read(*register_of(translator, operand, type));
        return operand->is_negated ? build_not(truth) : truth;
    }
    if (operand->is_negated)
        translator_reject(translator, operand->where, "only a predicate can be negated");
    if (operand->special && type == PTX_PRED)
        translator_refuse(translator, arena_format(&translator->decoder->arena,
                                                   "'%s' as a predicate", operand->name));
    if (operand->special)
        return resize(special_read_register(translator, operand), width_of(type));
    if (!is_register(operand) && bits_of(type) < 64 && needs_wide_address(operand->symbol))
        translator_refuse(translator, "32-bit addresses of constant memory or of functions");
    if (!is_register(operand))
        return resize(address_of(translator, operand), width_of(type));

    struct decoded_value *value = variable_read(*register_of(translator, operand, type));
    return resize(operand->bits ? build_add(value, build_constant_like(value, operand->bits))
                                : value,
                  width_of(type));
}

struct decoded_value *operand_read(struct translator *translator, u32 index, enum ptx_type type)
{
    return operand_value(translator, operand_at(translator, index), type);
}

struct decoded_value *operand_read_extended(struct translator *translator, u32 index,
                                            enum ptx_type type)
{
    return build_extend(operand_read(translator, index, type), type);
}

u64 operand_read_immediate(struct translator *translator, u32 index)
{
    const struct ptx_operand *operand = operand_at(translator, index);
    if (operand->kind != PTX_INTEGER)
        translator_reject(translator, operand->where, "expected an integer constant");
    return operand->bits;
}

void operand_assign(struct translator *translator, struct decoded_value *variable,
                    struct decoded_value *value)
{
    if (translator->guard)
        value = build_select(translator->guard, value, variable_read(variable));
    variable_write(variable, value);
}

/* "Operand Size Exceeding Instruction-Type Size": a wider register is filled by the type's sign. */
void operand_write(struct translator *translator, const struct ptx_operand *operand,
                   enum ptx_type type, struct decoded_value *value)
{
    if (operand->kind == PTX_SINK)
        return;
    if (operand->is_negated || operand->bits)
        translator_reject(translator, operand->where, "expected a register");
    struct decoded_value **variable = register_of(translator, operand, type);
    enum ptx_type declared = operand->symbol->variable.type;
    if (bits_of(declared) > bits_of(type))
        value = (*variable)->width == WIDTH_64 ? build_extend_to_64(value, type)
                                               : build_extend(value, type);
    operand_assign(translator, *variable, value);
    if (declared == PTX_B128)
        operand_assign(translator, variable[1],
                       is_signed(type) ? build_with_constant(OP_SHR_S64, value, 63)
                                       : build_constant_like(value, 0));
    decode_observe(translator->decoder, operand->symbol, value);
}

void operand_write_result(struct translator *translator, enum ptx_type type,
                          struct decoded_value *value)
{
    operand_write(translator, operand_at(translator, 0), type, value);
}

void operand_write_results(struct translator *translator, enum ptx_type type,
                           struct decoded_value *value, struct decoded_value *predicate)
{
    const struct ptx_operand *results = operand_at(translator, 0);
    operand_write(translator, results->kind == PTX_PAIR ? results->items.items[0] : results, type,
                  value);
    if (results->kind == PTX_PAIR)
        operand_write(translator, results->items.items[1], PTX_PRED, predicate);
}

/* ---- Vectors ---- */

/* Returns the elements if the operand is a vector register, and NULL if it lists them. */
static struct decoded_value **vector_parts(struct translator *translator,
                                           const struct ptx_operand *operand, enum ptx_type type,
                                           u32 length)
{
    if (operand->kind == PTX_VECTOR && operand->items.count == length)
        return NULL;
    const struct symbol_binding *binding = operand_binding(translator, operand);
    if (!is_register(operand) || operand->component || binding->part_count != length ||
        binding->parts[0]->width != width_of(type))
        translator_reject(translator, operand->where, "expected a vector of %u .%s", length,
                          ptx_types[type].text);
    return binding->parts;
}

struct decoded_value *operand_read_element(struct translator *translator,
                                           const struct ptx_operand *vector, u32 index,
                                           enum ptx_type type)
{
    static const char *const components[] = {"x", "y", "z", "w"};
    if (vector->kind == PTX_VECTOR)
        return operand_value(translator, vector->items.items[index], type);
    struct ptx_operand element = *vector;
    element.component = components[index];
    return operand_value(translator, &element, type);
}

void operand_read_vector(struct translator *translator, const struct ptx_operand *operand,
                         enum ptx_type type, u32 length, struct decoded_value **values)
{
    if (length == 1 && operand->kind != PTX_VECTOR) {
        *values = operand_value(translator, operand, type);
        return;
    }
    if (operand->special && !operand->component && length == 4) {
        for (u32 i = 0; i < length; i++)
            values[i] = operand_read_element(translator, operand, i, type);
        return;
    }
    struct decoded_value **parts = vector_parts(translator, operand, type, length);
    for (u32 i = 0; i < length; i++)
        values[i] = parts ? variable_read(parts[i])
                          : operand_value(translator, operand->items.items[i], type);
}

void operand_write_vector(struct translator *translator, const struct ptx_operand *operand,
                          enum ptx_type type, u32 length, struct decoded_value **values)
{
    if (length == 1 && operand->kind != PTX_VECTOR) {
        operand_write(translator, operand, type, *values);
        return;
    }
    struct decoded_value **parts = vector_parts(translator, operand, type, length);
    for (u32 i = 0; i < length; i++) {
        if (parts)
            operand_assign(translator, parts[i], build_extend(values[i], type));
        else
            operand_write(translator, operand->items.items[i], type, values[i]);
    }
}

/* Reads and writes operands ("Instruction Operands" in the manual). */
#include "runtime/executor/translate/translate.h"

#include <string.h>

bool has_operand(const struct translator *translator, u32 index)
{
    return index < translator->instruction->operands.count;
}

const struct ptx_operand *operand_at(struct translator *translator, u32 index)
{
    const struct ptx_instruction *instruction = translator->instruction;
    if (!has_operand(translator, index))
        reject(translator, instruction->where, "too few operands for '%s'", instruction->text);
    translator->taken_operands |= UINT64_C(1) << index;
    return instruction->operands.items[index];
}

struct binding *binding_of(struct translator *translator, const struct ptx_operand *operand)
{
    bool is_own = operand->kind == PTX_NAME && operand->symbol &&
                  operand->symbol->owner == translator->function;
    return is_own ? &translator->bindings[operand->symbol->index] : NULL;
}

static bool is_register(const struct ptx_operand *operand)
{
    return operand->kind == PTX_NAME && operand->symbol && operand->symbol->kind == PTX_VARIABLE &&
           operand->symbol->variable.space == PTX_REG;
}

/* The variable for a scalar register, or for an element of a vector. */
static struct value *register_of(struct translator *translator, const struct ptx_operand *operand,
                                 enum ptx_type type)
{
    static const char elements[] = "xyzwrgba";
    if (!is_register(operand))
        reject(translator, operand->where, "expected a register");
    enum ptx_type declared = operand->symbol->variable.type;
    if ((declared == PTX_PRED) != (type == PTX_PRED) || bits_of(declared) < bits_of(type))
        reject(translator, operand->where, "'%s' is .%s, which cannot hold a .%s", operand->name,
               ptx_types[declared].text, ptx_types[type].text);

    const struct binding *binding = binding_of(translator, operand);
    if (binding->part_count == 1)
        return binding->parts[0];
    const char *element = operand->component ? strchr(elements, operand->component[0]) : NULL;
    if (!element || (u32)(element - elements) % 4 >= binding->part_count)
        reject(translator, operand->where, "expected one element of '%s'", operand->name);
    return binding->parts[(element - elements) % 4];
}

struct value *address_of(struct translator *translator, const struct ptx_operand *name)
{
    struct decoder *decoder = translator->decoder;
    const struct ptx_symbol *symbol = name->symbol->definition;
    const struct binding *binding = binding_of(translator, name);
    u64 offset = name->bits, address = program_address_of(decoder->kernel->program, symbol);
    if (symbol->kind == PTX_VARIABLE)
        offset +=
            name->subscript * (bits_of(symbol->variable.type) / 8) * symbol->variable.vector_length;
    if (binding && binding->address)
        return add(unary(OP_FROM_U32, binding->address), constant(decoder, WIDTH_64, offset));

    if (symbol->kind == PTX_VARIABLE && symbol->variable.space == PTX_SHARED) {
        address = (u64)pointer_table_find(&decoder->shared_offsets, symbol);
        address = address ? address : decoder->code->dynamic_shared_start;
    } else if (!address) {
        reject(translator, name->where, "'%s' has no address", name->name);
    }
    return constant(decoder, WIDTH_64, address + offset);
}

static struct value *resize(struct value *value, enum width width)
{
    return value->width == width ? value
                                 : unary(width == WIDTH_64 ? OP_FROM_U32 : OP_LOW_WORD, value);
}

struct value *read_from(struct translator *translator, const struct ptx_operand *operand,
                        enum ptx_type type)
{
    if (operand->kind <= PTX_DOUBLE)
        return constant(translator->decoder, width_of(type), ptx_constant_bits(operand, type));
    if (operand->kind != PTX_NAME)
        reject(translator, operand->where, "expected a register or a constant");
    if (type == PTX_PRED) {
        struct value *truth = variable_read(register_of(translator, operand, type));
        return operand->is_negated ? negation(truth) : truth;
    }
    if (operand->is_negated)
        reject(translator, operand->where, "only a predicate can be negated");
    if (!operand->symbol)
        return resize(read_special_register(translator, operand), width_of(type));
    if (!is_register(operand))
        return resize(address_of(translator, operand), width_of(type));

    struct value *value = variable_read(register_of(translator, operand, type));
    return resize(operand->bits ? add(value, like(value, operand->bits)) : value, width_of(type));
}

struct value *read_operand(struct translator *translator, u32 index, enum ptx_type type)
{
    return read_from(translator, operand_at(translator, index), type);
}

struct value *read_extended(struct translator *translator, u32 index, enum ptx_type type)
{
    return extend(read_operand(translator, index, type), type);
}

u64 read_immediate(struct translator *translator, u32 index)
{
    const struct ptx_operand *operand = operand_at(translator, index);
    if (operand->kind != PTX_INTEGER)
        reject(translator, operand->where, "expected an integer constant");
    return operand->bits;
}

void assign(struct translator *translator, struct value *variable, struct value *value)
{
    if (translator->guard)
        value = choose(translator->guard, value, variable_read(variable));
    variable_write(variable, value);
}

/* "Operand Size Exceeding Instruction-Type Size": a wider register is filled by the type's sign. */
void write_to(struct translator *translator, const struct ptx_operand *operand, enum ptx_type type,
              struct value *value)
{
    if (operand->kind == PTX_SINK)
        return;
    struct value *variable = register_of(translator, operand, type);
    if (bits_of(operand->symbol->variable.type) > bits_of(type))
        value = variable->width == WIDTH_64 ? extend_to_64(value, type) : extend(value, type);
    assign(translator, variable, value);
    observe(translator->decoder, operand, value);
}

void write_result(struct translator *translator, enum ptx_type type, struct value *value)
{
    write_to(translator, operand_at(translator, 0), type, value);
}

void write_results(struct translator *translator, enum ptx_type type, struct value *value,
                   struct value *predicate)
{
    const struct ptx_operand *results = operand_at(translator, 0);
    write_to(translator, results->kind == PTX_PAIR ? results->items.items[0] : results, type,
             value);
    if (results->kind == PTX_PAIR)
        write_to(translator, results->items.items[1], PTX_PRED, predicate);
}

/* ---- Vectors ---- */

/* Returns the elements if the operand is a vector register, and NULL if it lists them. */
static struct value **vector_parts(struct translator *translator, const struct ptx_operand *operand,
                                   enum ptx_type type, u32 length)
{
    if (operand->kind == PTX_VECTOR && operand->items.count == length)
        return NULL;
    const struct binding *binding = binding_of(translator, operand);
    if (!is_register(operand) || binding->part_count != length ||
        binding->parts[0]->width != width_of(type))
        reject(translator, operand->where, "expected a vector of %u .%s", length,
               ptx_types[type].text);
    return binding->parts;
}

void read_vector(struct translator *translator, const struct ptx_operand *operand,
                 enum ptx_type type, u32 length, struct value **values)
{
    if (length == 1 && operand->kind != PTX_VECTOR) {
        *values = read_from(translator, operand, type);
        return;
    }
    struct value **parts = vector_parts(translator, operand, type, length);
    for (u32 i = 0; i < length; i++)
        values[i] =
            parts ? variable_read(parts[i]) : read_from(translator, operand->items.items[i], type);
}

void write_vector(struct translator *translator, const struct ptx_operand *operand,
                  enum ptx_type type, u32 length, struct value **values)
{
    if (length == 1 && operand->kind != PTX_VECTOR) {
        write_to(translator, operand, type, *values);
        return;
    }
    struct value **parts = vector_parts(translator, operand, type, length);
    for (u32 i = 0; i < length; i++) {
        if (parts)
            assign(translator, parts[i], extend(values[i], type));
        else
            write_to(translator, operand->items.items[i], type, values[i]);
    }
}

/* ---- Packed values ---- */

struct value *element_of(struct value *packed, u32 bits, u32 index)
{
    u32 start = bits * index;
    if (packed->width == WIDTH_64 && bits < 64)
        packed = unary(start < 32 ? OP_LOW_WORD : OP_HIGH_WORD, packed);
    return start % 32 ? with_constant(OP_SHR_U32, packed, start % 32) : packed;
}

struct value *pack_elements(struct value **elements, u32 bits, u32 count)
{
    if (count == 1)
        return elements[0];
    u32 half = count / 2;
    struct value *low = pack_elements(elements, bits, half);
    struct value *high = pack_elements(elements + half, bits, half);
    if (bits * half == 32)
        return binary(OP_JOIN_WORDS, low, high);
    return ternary(OP_MERGE_32, low, with_constant(OP_SHL_32, high, bits * half),
                   like(low, (1U << bits * half) - 1));
}

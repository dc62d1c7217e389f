/* Moves, loads, stores and atomics, and the conversions between address spaces.
 *
 * A vector is moved an element at a time. Each element knows the whole, so alignment is checked as
 * on a GPU. A .const variable is an allocation, and its addresses are global ones.
 */
#include "runtime/executor/translate/translate.h"

#define STORABLE (BITS | INTEGERS | BYTES | FULL_FLOATS | TYPE_SET(B8) | TYPE_SET(B128))

/* The data of an instruction. A .b128 is two elements of 64 bits. */
struct shape {
    enum ptx_type type;
    u32 length, size;
};

struct address {
    enum ptx_space space;
    struct value *value;
    s64 offset;
};

static struct shape take_shape(struct translator *translator, u64 types)
{
    u32 length = take_vector_length(translator);
    enum ptx_type type = take_type(translator, length > 1 ? types & ~TYPE_SET(B128) : types);
    if (type == PTX_B128)
        return (struct shape){PTX_B64, 2, sizeof(u64)};
    return (struct shape){type, length, bits_of(type) / 8};
}

static enum ptx_space take_space(struct translator *translator)
{
    static const enum ptx_space spaces[] = {PTX_GENERIC, PTX_GLOBAL, PTX_SHARED,
                                            PTX_SHARED,  PTX_LOCAL,  PTX_CONST,
                                            PTX_PARAM,   PTX_PARAM,  PTX_PARAM};
    return spaces[1 + take_any(translator, "global shared shared::cta local const param "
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
    return space == PTX_PARAM && !translator->function->is_kernel ? PTX_LOCAL : space;
}

/* The space of a variable that is named, PTX_REG for a register, or else PTX_GENERIC. */
static enum ptx_space named_space(const struct ptx_operand *operand)
{
    bool is_variable = operand->symbol && operand->symbol->kind == PTX_VARIABLE;
    return is_variable ? operand->symbol->variable.space : PTX_GENERIC;
}

/* ---- mov ---- */

static u32 element_count(const struct ptx_operand *operand)
{
    if (operand->kind == PTX_VECTOR)
        return operand->items.count;
    return named_space(operand) == PTX_REG && !operand->component
               ? operand->symbol->variable.vector_length
               : 1;
}

static void repack(struct translator *translator, struct shape whole, u32 count,
                   struct value **values)
{
    static const enum ptx_type types[] = {
        [1] = PTX_B8, [2] = PTX_B16, [4] = PTX_B32, [8] = PTX_B64};
    const struct ptx_operand *to = operand_at(translator, 0), *from = operand_at(translator, 1);
    u32 size = whole.size * whole.length / count, each = count / whole.length;
    if ((count != 2 && count != 4) || size == 0)
        reject(translator, translator->instruction->where, "expected a vector of 2 or 4 parts");

    struct value *parts[LONGEST_VECTOR];
    if (element_count(from) == count) {
        read_vector(translator, from, types[size], count, parts);
        for (u32 i = 0; i < whole.length; i++)
            values[i] = pack_elements(parts + i * each, 8 * size, each);
        write_vector(translator, to, whole.type, whole.length, values);
    } else {
        read_vector(translator, from, whole.type, whole.length, values);
        for (u32 i = 0; i < count; i++)
            parts[i] = element_of(values[i / each], 8 * size, i % each);
        write_vector(translator, to, types[size], count, parts);
    }
}

void translate_move(struct translator *translator)
{
    struct shape shape = take_shape(translator, STORABLE | TYPE_SET(PRED) | HALVES);
    const struct ptx_operand *to = operand_at(translator, 0), *from = operand_at(translator, 1);
    u32 count = element_count(to) > 1 ? element_count(to) : element_count(from);
    struct value *values[LONGEST_VECTOR];
    if (count > 1 && count != shape.length) {
        repack(translator, shape, count, values);
    } else {
        read_vector(translator, from, shape.type, shape.length, values);
        write_vector(translator, to, shape.type, shape.length, values);
    }
}

/* ---- Addresses ---- */

static const struct ptx_operand *inside_brackets(struct translator *translator, u32 index)
{
    const struct ptx_operand *operand = operand_at(translator, index);
    if (operand->kind == PTX_ADDRESS && operand->items.count == 1)
        return operand->items.items[0];
    if (operand->kind != PTX_NAME || !operand->symbol || operand->symbol->kind != PTX_VARIABLE ||
        operand->symbol->variable.space == PTX_REG)
        reject(translator, operand->where, "expected an address in brackets");
    return operand;
}

static struct address read_address(struct translator *translator, u32 index, enum ptx_space space)
{
    struct ptx_operand inside = *inside_brackets(translator, index);
    struct address address = {space, NULL, inside.kind == PTX_NAME ? (s64)inside.bits : 0};
    enum ptx_space named = named_space(&inside);
    inside.bits -= address.offset;
    if (named != PTX_REG && named != PTX_GENERIC)
        address.space = space == PTX_GENERIC || named == PTX_PARAM ? named : space;

    bool is_short = named == PTX_REG && bits_of(inside.symbol->variable.type) <= 32;
    address.value = read_from(translator, &inside, is_short ? PTX_U32 : PTX_U64);
    address.space = space_for_addresses(translator, address.space);
    if (address.space == PTX_PARAM)
        address.offset += (s64)PARAMETER_WINDOW;
    return address;
}

static struct step access_element(enum opcode opcode, struct address address, struct shape shape,
                                  u32 element)
{
    u32 skew = element * shape.size;
    struct step step = access_step(opcode, address.space, address.value,
                                   (s64)((u64)address.offset + skew), shape.size);
    step.detail.access.type = shape.type;
    step.detail.access.whole_size = shape.size * shape.length;
    step.detail.access.skew = skew;
    return step;
}

void translate_convert_address(struct translator *translator)
{
    bool is_from_generic = take(translator, "to");
    u64 window = window_of(take_space(translator));
    enum ptx_type type = take_type(translator, TYPE_SET(U64));
    struct value *address = read_operand(translator, 1, type);
    write_result(translator, type, add(address, like(address, is_from_generic ? -window : window)));
}

static struct value *is_within(struct value *address, u64 start, u64 size)
{
    return with_constant(OP_LESS_U64, subtract(address, like(address, start)), size);
}

void translate_test_space(struct translator *translator)
{
    enum ptx_space space = take_space(translator);
    struct value *address = read_operand(translator, 1, PTX_U64);
    if (window_of(space)) {
        write_result(translator, PTX_PRED, is_within(address, window_of(space), WINDOW_SIZE));
        return;
    }

    struct value *is_constant = constant(translator->decoder, WIDTH_PREDICATE, false);
    ARRAY_FOR_EACH(variable, &translator->decoder->kernel->program->variables) {
        if (variable->is_constant)
            is_constant = binary(OP_OR_PREDICATE, is_constant,
                                 is_within(address, variable->address, variable->size));
    }
    /* The window of a kernel's parameters counts as part of global memory. */
    struct value *is_private = is_within(address, SHARED_WINDOW, PARAMETER_WINDOW - SHARED_WINDOW);
    write_result(translator, PTX_PRED,
                 space == PTX_CONST ? is_constant
                                    : negation(binary(OP_OR_PREDICATE, is_constant, is_private)));
}

/* ---- Loads and stores ---- */

struct ordering {
    bool is_strong, acquires, releases;
};

/* We have no caches to advise, so those modifiers change nothing. `next` is the index that an
 * operand with a cache policy would have. */
static struct ordering take_ordering(struct translator *translator, u32 next)
{
    enum { WEAK, ACQUIRE, RELEASE, BOTH };
    int order = take_any(translator, "weak acquire release acq_rel relaxed volatile");
    take(translator, "mmio");
    take_any(translator, "cta cluster gpu sys");
    bool skips_cache = take_any(translator, "cg cv") >= 0;
    take_any(translator, "ca cs lu wb wt");
    take_any(translator, "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last "
                         "L1::no_allocate");
    take_any(translator, "L2::evict_normal L2::evict_first L2::evict_last");
    take_any(translator, "L2::64B L2::128B L2::256B");
    if (take(translator, "L2::cache_hint") && has_operand(translator, next))
        read_operand(translator, next, PTX_B64);
    return (struct ordering){order > WEAK || skips_cache, order == ACQUIRE || order == BOTH,
                             order == RELEASE || order == BOTH};
}

static void fence_if(struct translator *translator, bool is_needed)
{
    if (is_needed)
        add_effect(translator, (struct step){.opcode = OP_FENCE}, 0);
}

/* A parameter that is named is usually in registers, or for a kernel, the same for all threads. */
static const struct ptx_operand *named_parameter(struct translator *translator, u32 index)
{
    const struct ptx_operand *name = inside_brackets(translator, index);
    return named_space(name) == PTX_PARAM && !binding_of(translator, name)->is_in_frame ? name
                                                                                        : NULL;
}

void translate_load(struct translator *translator)
{
    struct ordering ordering = take_ordering(translator, 2);
    enum ptx_space space = take_space(translator);
    struct shape shape = take_shape(translator, STORABLE);
    take(translator, "nc");

    struct value *values[LONGEST_VECTOR];
    const struct ptx_operand *parameter = named_parameter(translator, 1);
    struct address address = parameter ? (struct address){0} : read_address(translator, 1, space);
    for (u32 i = 0; i < shape.length; i++) {
        if (parameter) {
            values[i] =
                read_parameter(translator, parameter, parameter->bits + i * shape.size, shape.size);
            continue;
        }
        struct step load = access_element(OP_LOAD, address, shape, i);
        load.detail.access.polls = ordering.is_strong;
        values[i] = add_effect(translator, load, width_of(shape.type));
    }
    fence_if(translator, ordering.acquires);
    write_vector(translator, operand_at(translator, 0), shape.type, shape.length, values);
}

void translate_store(struct translator *translator)
{
    struct ordering ordering = take_ordering(translator, 2);
    enum ptx_space space = take_space(translator);
    struct shape shape = take_shape(translator, STORABLE);
    if (space == PTX_CONST)
        reject(translator, translator->instruction->where, "constant memory is read-only");

    struct value *values[LONGEST_VECTOR];
    read_vector(translator, operand_at(translator, 1), shape.type, shape.length, values);
    const struct ptx_operand *parameter = named_parameter(translator, 0);
    struct address address = parameter ? (struct address){0} : read_address(translator, 0, space);
    fence_if(translator, ordering.releases);
    for (u32 i = 0; i < shape.length; i++) {
        if (parameter) {
            write_parameter(translator, parameter, parameter->bits + i * shape.size, shape.size,
                            values[i]);
            continue;
        }
        struct step store = access_element(OP_STORE, address, shape, i);
        store.sources[OPERAND] = values[i];
        add_effect(translator, store, 0);
    }
}

/* ---- Atomics ---- */

static u64 types_for(enum update update, bool is_vector)
{
    switch (update) {
    case UPDATE_ADD:
        return WIDE_INTEGERS | FULL_FLOATS | HALVES;
    case UPDATE_MIN:
    case UPDATE_MAX:
        return is_vector ? HALVES : WIDE_INTEGERS;
    case UPDATE_INCREMENT:
    case UPDATE_DECREMENT:
        return TYPE_SET(U32);
    case UPDATE_COMPARE_EXCHANGE:
        return BITS;
    default:
        return WIDE_BITS;
    }
}

/* The elements of a vector or of a packed value are each atomic on their own. */
void translate_atomic(struct translator *translator)
{
    enum update update = take_one(translator, "add min max and or xor inc dec exch cas");
    u32 first = translator->instruction->opcode == PTX_ATOM,
        length = take_vector_length(translator);
    bool compares = update == UPDATE_COMPARE_EXCHANGE;
    struct ordering ordering = take_ordering(translator, first + 2 + compares);
    struct address address = read_address(translator, first, take_space(translator));
    enum ptx_type type = take_type(translator, types_for(update, length > 1));
    enum ptx_type element = ptx_types[type].element;
    if (bits_of(element) == 16)
        take(translator, "noftz");

    struct value *values[LONGEST_VECTOR], *parts[2];
    read_vector(translator, operand_at(translator, first + 1), type, length, values);
    u32 bits = bits_of(element), count = bits_of(type) / bits;
    struct shape shape = {element, length * count, bits / 8};
    fence_if(translator, ordering.releases);
    for (u32 i = 0; i < length; i++) {
        for (u32 part = 0; part < count; part++) {
            struct step step = access_element(OP_ATOMIC, address, shape, i * count + part);
            step.detail.access.update = update;
            step.detail.access.polls = true;
            step.sources[OPERAND] = element_of(values[i], bits, part);
            step.sources[OPERAND + 1] = compares ? read_operand(translator, first + 2, type) : NULL;
            parts[part] = add_effect(translator, step, width_of(element));
        }
        values[i] = pack_elements(parts, bits, count);
    }
    fence_if(translator, ordering.acquires);
    if (first)
        write_vector(translator, operand_at(translator, 0), type, length, values);
}

/* ---- cp.async, which we complete at once ---- */

/* How many bytes are read; the rest are zero. Returns NULL if all are. */
static struct value *read_source_size(struct translator *translator, u32 size)
{
    const struct ptx_operand *operand =
        has_operand(translator, 3) ? operand_at(translator, 3) : NULL;
    enum ptx_type type = operand && operand->symbol && named_space(operand) == PTX_REG
                             ? operand->symbol->variable.type
                             : PTX_U32;
    if (!operand || bits_of(type) == 64)
        return NULL;
    if (type != PTX_PRED)
        return read_from(translator, operand, PTX_U32);
    return choose(read_from(translator, operand, PTX_PRED),
                  constant(translator->decoder, WIDTH_32, 0),
                  constant(translator->decoder, WIDTH_32, size));
}

static struct value *load_word_if_within(struct translator *translator, struct step load,
                                         struct value *size)
{
    struct value *left = clamp_signed(subtract(size, like(size, load.detail.access.skew)), 0, 4);
    struct value *is_read = negation(is_zero(left));
    load.sources[GUARD] =
        translator->guard ? binary(OP_AND_PREDICATE, translator->guard, is_read) : is_read;
    return ternary(OP_EXTRACT_U32, add_effect(translator, load, WIDTH_32), like(left, 0),
                   with_constant(OP_SHL_32, left, 3));
}

void translate_async_copy(struct translator *translator)
{
    take_one(translator, "async");
    if (take_any(translator, "bulk reduce mbarrier") >= 0)
        refuse(translator, "bulk copies or mbarriers");
    int wait = take_any(translator, "wait_group wait_all commit_group");
    if (wait == 0)
        read_immediate(translator, 0);
    if (wait >= 0)
        return;

    take_ordering(translator, 4);
    take_one(translator, "shared shared::cta");
    take_one(translator, "global");
    u64 size = read_immediate(translator, 2);
    if (size != 4 && size != 8 && size != 16)
        reject(translator, operand_at(translator, 2)->where, "a copy has 4, 8 or 16 bytes");
    struct address to = read_address(translator, 0, PTX_SHARED);
    struct address from = read_address(translator, 1, PTX_GLOBAL);
    struct value *source_size = read_source_size(translator, (u32)size);

    struct shape shape = {PTX_B32, (u32)size / 4, 4};
    for (u32 i = 0; i < shape.length; i++) {
        struct step load = access_element(OP_LOAD, from, shape, i);
        struct step store = access_element(OP_STORE, to, shape, i);
        store.sources[OPERAND] = source_size ? load_word_if_within(translator, load, source_size)
                                             : add_effect(translator, load, WIDTH_32);
        add_effect(translator, store, 0);
    }
}

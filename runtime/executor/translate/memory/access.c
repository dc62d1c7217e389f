/* Loads, stores, atomics and asynchronous copies.
 *
 * A vector is moved an element at a time. Each element knows the whole, so alignment is checked as
 * on a GPU.
 */
#include "runtime/executor/translate/memory/memory.h"

/* ---- Loads and stores ---- */

struct ordering {
    bool is_strong, acquires, releases;
};

/* We have no caches to advise, so these change nothing. `next` is the index that an operand with a
 * cache policy would have. */
static void take_cache_hints(struct translator *translator, u32 next)
{
    if (opcode_of(translator) == PTX_LD || opcode_of(translator) == PTX_ST) {
        take_any(translator, "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last "
                             "L1::no_allocate");
        take_any(translator, "L2::evict_normal L2::evict_first L2::evict_last");
    }
    if (opcode_of(translator) == PTX_LD || opcode_of(translator) == PTX_CP)
        take_any(translator, "L2::64B L2::128B L2::256B");
    if (take(translator, "L2::cache_hint") && has_operand(translator, next))
        read_operand(translator, next, PTX_B64);
}

static const char SCOPES[] = "cta cluster gpu sys";

/* A load that skips the first cache is how older code polls, so it counts as strong. */
static struct ordering take_ordering(struct translator *translator, bool stores)
{
    take_cache_hints(translator, 2);
    if (take(translator, "volatile"))
        return (struct ordering){.is_strong = true};
    int order = take_any(translator, stores ? "relaxed release" : "relaxed acquire");
    if (order >= 0) {
        if (peek_type(translator) == PTX_B128)
            refuse(translator, "indivisible accesses of 128 bits");
        take(translator, "mmio");
        take_one(translator, SCOPES);
        return (struct ordering){true, .acquires = order && !stores, .releases = order && stores};
    }
    take(translator, "weak");
    bool skips_cache = !stores && take_any(translator, "cg cv") >= 0;
    take_any(translator, stores ? "wb cg cs wt" : "ca cs lu");
    return (struct ordering){.is_strong = skips_cache};
}

static struct ordering take_atomic_ordering(struct translator *translator)
{
    enum { RELAXED, RELEASE, ACQUIRE, BOTH };
    int order =
        take_any(translator, opcode_of(translator) == PTX_RED ? "relaxed release"
                                                              : "relaxed release acquire acq_rel");
    take_any(translator, SCOPES);
    return (struct ordering){true, order == ACQUIRE || order == BOTH,
                             order == RELEASE || order == BOTH};
}

static void fence_if(struct translator *translator, bool is_needed)
{
    if (is_needed)
        add_effect(translator, (struct step){.opcode = OP_FENCE}, 0);
}

/* A parameter that is named is usually in registers, or for a kernel, the same for all threads. */
static const struct ptx_operand *named_parameter(struct translator *translator, u32 index,
                                                 enum ptx_space space)
{
    const struct ptx_operand *name = inside_brackets(translator, index);
    if (named_space(name) != PTX_PARAM || space != PTX_PARAM ||
        binding_of(translator, name)->is_in_frame)
        return NULL;
    if (name->items.count > 0)
        refuse(translator, "accesses to a parameter with a register as their index");
    return name;
}

void translate_load(struct translator *translator)
{
    struct ordering ordering = take_ordering(translator, false);
    enum ptx_space space = take_space(translator);
    struct shape shape = take_shape(translator, STORABLE);
    if (space == PTX_GLOBAL)
        take(translator, "nc");

    struct value *values[LONGEST_VECTOR];
    const struct ptx_operand *parameter = named_parameter(translator, 1, space);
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
    struct ordering ordering = take_ordering(translator, true);
    enum ptx_space space = take_space(translator);
    struct shape shape = take_shape(translator, STORABLE);
    if (space == PTX_CONST || named_space(inside_brackets(translator, 0)) == PTX_CONST)
        reject(translator, translator->instruction->where, "constant memory is read-only");

    struct value *values[LONGEST_VECTOR];
    read_vector(translator, operand_at(translator, 1), shape.type, shape.length, values);
    const struct ptx_operand *parameter = named_parameter(translator, 0, space);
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
    if (is_vector)
        return update == UPDATE_ADD ? HALVES | TYPE_SET(F32) : update <= UPDATE_MAX ? HALVES : 0;
    switch (update) {
    case UPDATE_ADD:
        return TYPES_OF_32_BITS | TYPE_SET(U64) | FULL_FLOATS | HALVES;
    case UPDATE_MIN:
    case UPDATE_MAX:
        return WIDE_INTEGERS;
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
    u32 first = opcode_of(translator) == PTX_ATOM, length = take_vector_length(translator);
    bool compares = update == UPDATE_COMPARE_EXCHANGE;
    struct ordering ordering = take_atomic_ordering(translator);
    take_cache_hints(translator, first + 2 + compares);
    enum ptx_space space = take_space(translator);
    if (space != PTX_GENERIC && space != PTX_GLOBAL && space != PTX_SHARED)
        reject(translator, translator->instruction->where,
               "an atomic is on global or shared memory");
    struct address address = read_address(translator, first, space);
    enum ptx_type type = take_type(translator, types_for(update, length > 1));
    enum ptx_type element = ptx_types[type].element;
    if (bits_of(element) == 16 && is_float(element))
        take_one(translator, "noftz");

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
    struct value *word = add_effect_if(translator, negation(is_zero(left)), load, WIDTH_32);
    return ternary(OP_EXTRACT_U32, word, like(left, 0), with_constant(OP_SHL_32, left, 3));
}

void translate_async_copy(struct translator *translator)
{
    take_one(translator, "async");
    if (take_any(translator, "bulk reduce") >= 0)
        refuse(translator, "bulk copies");
    if (take(translator, "mbarrier")) {
        arrive_after_copies(translator);
        return;
    }
    int wait = take_any(translator, "wait_group wait_all commit_group");
    if (wait == 0)
        read_immediate(translator, 0);
    if (wait >= 0)
        return;

    take_one(translator, "ca cg");
    take_cache_hints(translator, 4);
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

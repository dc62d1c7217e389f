/* Loads, stores, atomics and asynchronous copies.
 *
 * A vector is moved an element at a time. Each element knows the whole, so alignment is checked as
 * on a GPU. One that another block may be watching moves whole, as it does on a GPU.
 */
#include "runtime/executor/translate/memory/memory.h"

/* ---- Loads and stores ---- */

struct ordering {
    bool is_strong, acquires, releases;
    bool is_watched; /* it is strong, or skips the first cache */
};

/* We have no caches to advise, so these change nothing. `next` is the index that an operand with a
 * cache policy would have. */
static void take_cache_hints(struct translator *translator, u32 next)
{
    if (opcode_of(translator) == PTX_LD || opcode_of(translator) == PTX_ST) {
        modifier_take_any(translator,
                          "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last "
                          "L1::no_allocate");
        modifier_take_any(translator, "L2::evict_normal L2::evict_first L2::evict_last");
    }
    if (opcode_of(translator) == PTX_LD || opcode_of(translator) == PTX_CP)
        modifier_take_any(translator, "L2::64B L2::128B L2::256B");
    if (modifier_take(translator, "L2::cache_hint") && operand_exists(translator, next))
        operand_read(translator, next, PTX_B64);
}

static const char SCOPES[] = "cta cluster gpu sys";

/* A load that skips the first cache is how older code polls, so it counts as strong. */
static struct ordering take_ordering(struct translator *translator, bool stores)
{
    take_cache_hints(translator, 2);
    if (modifier_take(translator, "volatile"))
        return (struct ordering){.is_strong = true, .is_watched = true};
    int order = modifier_take_any(translator, stores ? "relaxed release" : "relaxed acquire");
    if (order >= 0) {
        modifier_take(translator, "mmio");
        modifier_take_one(translator, SCOPES);
        return (struct ordering){true, .acquires = order && !stores, .releases = order && stores,
                                 .is_watched = true};
    }
    modifier_take(translator, "weak");
    bool skips_cache = modifier_take_any(translator, stores ? "cg wt" : "cg cv") >= 0;
    modifier_take_any(translator, stores ? "wb cs" : "ca cs lu");
    return (struct ordering){.is_strong = skips_cache && !stores, .is_watched = skips_cache};
}

static struct ordering take_atomic_ordering(struct translator *translator)
{
    enum { RELAXED, RELEASE, ACQUIRE, BOTH };
    int order = modifier_take_any(translator, opcode_of(translator) == PTX_RED
                                                  ? "relaxed release"
                                                  : "relaxed release acquire acq_rel");
    modifier_take_any(translator, SCOPES);
    return (struct ordering){true, .acquires = order == ACQUIRE || order == BOTH,
                             .releases = order == RELEASE || order == BOTH};
}

static void fence_if(struct translator *translator, bool is_needed)
{
    if (is_needed)
        translator_add_effect(translator, (struct micro_op){.opcode = OP_FENCE}, 0);
}

/* A parameter that is named is usually in registers, or for a kernel, the same for all threads. */
static const struct ptx_operand *named_parameter(struct translator *translator, u32 index,
                                                 enum ptx_space space)
{
    const struct ptx_operand *name = operand_in_brackets(translator, index);
    if (operand_space(name) != PTX_PARAM || space != PTX_PARAM ||
        operand_binding(translator, name)->is_in_frame)
        return NULL;
    if (name->items.count > 0)
        translator_refuse(translator, "accesses to a parameter with a register as their index");
    return name;
}

/* The pieces in which data moves: its elements, or if it is indivisible, as few as hold it. */
struct pieces {
    struct shape shape;
    u32 elements_in_each;
    bool are_halves;
};

static struct pieces pieces_of(struct shape shape, struct ordering ordering, enum ptx_space space)
{
    static const enum ptx_type types[] = {[2] = PTX_B16, [4] = PTX_B32, [8] = PTX_B64};
    u32 whole = shape.size * shape.length, size = whole < sizeof(u64) ? whole : sizeof(u64);
    if (!ordering.is_watched || shape.length == 1 || whole > 2 * sizeof(u64) ||
        (space != PTX_GLOBAL && space != PTX_GENERIC))
        return (struct pieces){shape, 1, false};
    return (struct pieces){{size == shape.size ? shape.type : types[size], whole / size, size},
                           size / shape.size,
                           whole > size};
}

static struct micro_op access_piece(enum opcode opcode, struct address address,
                                    struct pieces pieces, u32 index)
{
    struct micro_op op = access_element(opcode, address, pieces.shape, index);
    op.detail.access.is_half = pieces.are_halves;
    return op;
}

static void load_vector(struct translator *translator, struct address address, struct shape shape,
                        struct ordering ordering, struct decoded_value **values)
{
    struct pieces pieces = pieces_of(shape, ordering, address.space);
    for (u32 i = 0; i < pieces.shape.length; i++) {
        struct micro_op load = access_piece(OP_LOAD, address, pieces, i);
        load.detail.access.polls = ordering.is_strong;
        struct decoded_value *piece =
            translator_add_effect(translator, load, width_of(pieces.shape.type));
        for (u32 j = 0; j < pieces.elements_in_each; j++)
            *values++ = build_extract(piece, 8 * shape.size, j);
    }
}

static void store_vector(struct translator *translator, struct address address, struct shape shape,
                         struct ordering ordering, struct decoded_value **values)
{
    struct pieces pieces = pieces_of(shape, ordering, address.space);
    for (u32 i = 0; i < pieces.shape.length; i++, values += pieces.elements_in_each) {
        struct micro_op store = access_piece(OP_STORE, address, pieces, i);
        store.sources[OPERAND] = build_pack(values, 8 * shape.size, pieces.elements_in_each);
        translator_add_effect(translator, store, 0);
    }
}

void translate_load(struct translator *translator)
{
    struct ordering ordering = take_ordering(translator, false);
    enum ptx_space space = modifier_take_space(translator);
    struct shape shape = modifier_take_shape(translator, STORABLE);
    if (space == PTX_GLOBAL)
        modifier_take(translator, "nc");

    struct decoded_value *values[LONGEST_VECTOR];
    const struct ptx_operand *parameter = named_parameter(translator, 1, space);
    for (u32 i = 0; parameter && i < shape.length; i++)
        values[i] = frame_read_parameter(translator, parameter, parameter->bits + i * shape.size,
                                         shape.size);
    if (!parameter)
        load_vector(translator, operand_read_address(translator, 1, space), shape, ordering,
                    values);
    fence_if(translator, ordering.acquires);
    operand_write_vector(translator, operand_at(translator, 0), shape.type, shape.length, values);
}

void translate_store(struct translator *translator)
{
    struct ordering ordering = take_ordering(translator, true);
    enum ptx_space space = modifier_take_space(translator);
    struct shape shape = modifier_take_shape(translator, STORABLE);
    if (space == PTX_CONST || operand_space(operand_in_brackets(translator, 0)) == PTX_CONST)
        translator_reject(translator, translator->instruction->where,
                          "constant memory is read-only");

    struct decoded_value *values[LONGEST_VECTOR];
    operand_read_vector(translator, operand_at(translator, 1), shape.type, shape.length, values);
    const struct ptx_operand *parameter = named_parameter(translator, 0, space);
    fence_if(translator, ordering.releases);
    for (u32 i = 0; parameter && i < shape.length; i++)
        frame_write_parameter(translator, parameter, parameter->bits + i * shape.size, shape.size,
                              values[i]);
    if (!parameter)
        store_vector(translator, operand_read_address(translator, 0, space), shape, ordering,
                     values);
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
    case UPDATE_EXCHANGE:
        return WIDE_BITS | TYPE_SET(B128);
    case UPDATE_COMPARE_EXCHANGE:
        return BITS | TYPE_SET(B128);
    default:
        return WIDE_BITS;
    }
}

/* atom.exch.b128 and atom.cas.b128: see lanes/memory/indivisible.h. */
static void update_128_bits(struct translator *translator, struct address address,
                            enum update update, struct ordering ordering)
{
    const struct pieces halves = {{PTX_B64, 2, sizeof(u64)}, 1, true};
    struct decoded_value *bs[2], *cs[2] = {NULL}, *old[2];
    operand_read_vector(translator, operand_at(translator, 2), PTX_B64, 2, bs);
    if (update == UPDATE_COMPARE_EXCHANGE)
        operand_read_vector(translator, operand_at(translator, 3), PTX_B64, 2, cs);
    fence_if(translator, ordering.releases);
    for (u32 i = 0; i < 2; i++) {
        struct micro_op op = access_piece(OP_ATOMIC, address, halves, i);
        op.detail.access.update = update;
        op.detail.access.polls = true;
        op.sources[OPERAND] = bs[i];
        op.sources[OPERAND + 1] = cs[i];
        old[i] = translator_add_effect(translator, op, WIDTH_64);
    }
    old[0] = translator_add_effect(translator, (struct micro_op){.opcode = OP_KEPT_HALF}, WIDTH_64);
    fence_if(translator, ordering.acquires);
    operand_write_vector(translator, operand_at(translator, 0), PTX_B64, 2, old);
}

/* The elements of a vector or of a packed value are each atomic on their own. */
void translate_atomic(struct translator *translator)
{
    enum update update = modifier_take_one(translator, "add min max and or xor inc dec exch cas");
    u32 first = opcode_of(translator) == PTX_ATOM, length = modifier_take_length(translator);
    bool compares = update == UPDATE_COMPARE_EXCHANGE;
    struct ordering ordering = take_atomic_ordering(translator);
    take_cache_hints(translator, first + 2 + compares);
    enum ptx_space space = modifier_take_space(translator);
    if (space != PTX_GENERIC && space != PTX_GLOBAL && space != PTX_SHARED)
        translator_reject(translator, translator->instruction->where,
                          "an atomic is on global or shared memory");
    struct address address = operand_read_address(translator, first, space);
    enum ptx_type type = modifier_take_type(translator, types_for(update, length > 1));
    if (type == PTX_B128) {
        if (!first)
            translator_reject(translator, translator->instruction->where,
                              "a reduction has at most 64 bits");
        update_128_bits(translator, address, update, ordering);
        return;
    }
    enum ptx_type element = ptx_types[type].element;
    if (bits_of(element) == 16 && is_float(element))
        modifier_take_one(translator, "noftz");

    struct decoded_value *values[LONGEST_VECTOR], *parts[2];
    operand_read_vector(translator, operand_at(translator, first + 1), type, length, values);
    u32 bits = bits_of(element), count = bits_of(type) / bits;
    struct shape shape = {element, length * count, bits / 8};
    fence_if(translator, ordering.releases);
    for (u32 i = 0; i < length; i++) {
        for (u32 part = 0; part < count; part++) {
            struct micro_op op = access_element(OP_ATOMIC, address, shape, i * count + part);
            op.detail.access.update = update;
            op.detail.access.polls = true;
            op.sources[OPERAND] = build_extract(values[i], bits, part);
            op.sources[OPERAND + 1] = compares ? operand_read(translator, first + 2, type) : NULL;
            parts[part] = translator_add_effect(translator, op, width_of(element));
        }
        values[i] = build_pack(parts, bits, count);
    }
    fence_if(translator, ordering.acquires);
    if (first)
        operand_write_vector(translator, operand_at(translator, 0), type, length, values);
}

/* ---- cp.async, which reads at once and writes when it is awaited ---- */

void access_control_copies(struct translator *translator, struct copy_control control,
                           const struct address *barrier)
{
    struct micro_op op = {.opcode = OP_COPIES, .detail.copies = control};
    if (barrier)
        op.sources[0] = build_with_constant(OP_ADD_32, build_extract(barrier->value, 32, 0),
                                            (u64)barrier->offset);
    translator_add_effect(translator, op, 0);
}

/* Returns false if the instruction is a copy. */
static bool translate_group_control(struct translator *translator)
{
    enum { WAIT, WAIT_FOR_ALL, COMMIT };
    int action = modifier_take_any(translator, "wait_group wait_all commit_group");
    u32 pending = action == WAIT ? (u32)operand_read_immediate(translator, 0) : 0;
    if (action == WAIT_FOR_ALL || action == COMMIT)
        access_control_copies(translator, (struct copy_control){.action = COPIES_COMMIT}, NULL);
    if (action == WAIT_FOR_ALL || action == WAIT)
        access_control_copies(translator, (struct copy_control){COPIES_WAIT, pending}, NULL);
    return action >= 0;
}

/* How many bytes are read; the rest are zero. Returns NULL if all are. */
static struct decoded_value *read_source_size(struct translator *translator, u32 size)
{
    const struct ptx_operand *operand =
        operand_exists(translator, 3) ? operand_at(translator, 3) : NULL;
    enum ptx_type type = operand && operand->symbol && operand_space(operand) == PTX_REG
                             ? operand->symbol->variable.type
                             : PTX_U32;
    if (!operand || bits_of(type) == 64)
        return NULL;
    if (type != PTX_PRED)
        return operand_value(translator, operand, PTX_U32);
    return build_select(operand_value(translator, operand, PTX_PRED),
                        build_constant(translator->decoder, WIDTH_32, 0),
                        build_constant(translator->decoder, WIDTH_32, size));
}

static struct decoded_value *load_word_if_within(struct translator *translator,
                                                 struct micro_op load, struct decoded_value *size)
{
    struct decoded_value *left = build_clamp_signed(
        build_subtract(size, build_constant_like(size, load.detail.access.skew)), 0, 4);
    struct decoded_value *word =
        translator_add_effect_if(translator, build_not(build_is_zero(left)), load, WIDTH_32);
    return build_ternary(OP_EXTRACT_U32, word, build_constant_like(left, 0),
                         build_with_constant(OP_SHL_32, left, 3));
}

/* For a target that lacks the instruction, it stands in for a plain copy, and only the race checker
 * may tell them apart. See cuda_pipeline_primitives.h. */
static bool lands_late(const struct translator *translator)
{
    enum { FIRST_TARGET = 80 };
    const struct observer *observer = translator->decoder->device->observer;
    return translator->function->symbol->module->target >= FIRST_TARGET ||
           (observer && observer->finds_races);
}

void translate_async_copy(struct translator *translator)
{
    modifier_take_one(translator, "async");
    if (modifier_take_any(translator, "bulk reduce") >= 0)
        translator_refuse(translator, "bulk copies");
    if (modifier_take(translator, "mbarrier")) {
        mbarrier_arrive_after_copies(translator);
        return;
    }
    if (translate_group_control(translator))
        return;

    modifier_take_one(translator, "ca cg");
    take_cache_hints(translator, 4);
    modifier_take_one(translator, "shared shared::cta");
    modifier_take_one(translator, "global");
    u64 size = operand_read_immediate(translator, 2);
    if (size != 4 && size != 8 && size != 16)
        translator_reject(translator, operand_at(translator, 2)->where,
                          "a copy has 4, 8 or 16 bytes");
    struct address to = operand_read_address(translator, 0, PTX_SHARED);
    struct address from = operand_read_address(translator, 1, PTX_GLOBAL);
    struct decoded_value *source_size = read_source_size(translator, (u32)size);

    struct shape shape = {PTX_B32, (u32)size / 4, 4};
    for (u32 i = 0; i < shape.length; i++) {
        struct micro_op load = access_element(OP_LOAD, from, shape, i);
        struct micro_op store = access_element(OP_STORE, to, shape, i);
        store.detail.access.is_async = lands_late(translator);
        translator->decoder->code->copies_async |= store.detail.access.is_async;
        store.sources[OPERAND] = source_size ? load_word_if_within(translator, load, source_size)
                                             : translator_add_effect(translator, load, WIDTH_32);
        translator_add_effect(translator, store, 0);
    }
}

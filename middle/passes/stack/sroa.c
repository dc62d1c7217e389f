/* Scalar replacement of aggregates (SROA), which includes mem2reg. The front end keeps every
 * variable in a stack slot, which on a GPU is slow local memory. A slot that is only accessed at
 * constant offsets need not be in memory:
 *
 *     %v = slot size 8
 *     copy %v, %p size 8                  %x = load f32 %p
 *     %y = load f32 (offset %v, 4)   =>   %y = load f32 (offset %p, 4)
 *
 * The slot is cut into pieces where its accesses begin and end. Each piece becomes a variable, and
 * ssa.c puts those in SSA form. An access that does not match one piece, as in a union, is put
 * together from the bits of those that it covers. Freeing one slot may free another, whose address
 * was kept in the first, so the pass repeats.
 */
#include "middle/analysis/unset.h"
#include "middle/passes/passes.h"
#include "middle/passes/stack/helpers.h"
#include "middle/transform/ssa.h"

enum { LARGEST_SLOT = 4096, SHAPE_SWEEPS = 4 };

/* What is known of one byte of a slot. */
struct byte {
    bool is_cut;          /* a piece starts here */
    bool is_stored_whole; /* it is in the middle of a scalar that is stored */
    bool starts_word;     /* 32 bits are stored here at once */
    uint8_t type;         /* of a scalar that starts here, if any */
    struct piece *piece;
};

struct piece {
    uint32_t start, size;
    enum ir_type type;
    struct ir_value *variable;
};

struct plan {
    struct ir_value *slot;
    struct byte *bytes; /* with one more, past the end */
};

/* Where a pointer points. */
struct place {
    struct plan *plan;
    uint32_t offset;
};

struct splitter {
    struct arena *arena;
    struct ir_function *function;
    uint32_t value_count;
    struct place *places; /* by value id, for the pointers into slots that can be split */
    struct ir_value_list pointers, accesses;
    ARRAY(struct plan *) plans;
    struct ssa_variables variables;
    struct pointer_table reads; /* see keep_unset_reads */
};

static struct place place_of(const struct splitter *splitter, const struct ir_value *pointer)
{
    return pointer->id < splitter->value_count ? splitter->places[pointer->id] : (struct place){0};
}

/* Planning */

static bool is_plain_access(const struct ir_use *use)
{
    const struct ir_value *user = use->user;
    if (user->flags & IR_VOLATILE)
        return false;
    if (user->opcode == IR_STORE)
        return use == &user->operands[0] && ir_operand(user, 1)->type != IR_TUPLE;
    if (user->opcode == IR_FILL)
        return ir_is_constant(ir_operand(user, 1));
    return (user->opcode == IR_LOAD && user->type != IR_TUPLE) || user->opcode == IR_COPY;
}

static bool follow_use(struct splitter *splitter, const struct ir_use *use)
{
    struct ir_value *user = use->user;
    struct place place = splitter->places[use->value->id];
    uint32_t size = place.plan->slot->size;
    if (is_plain_access(use)) {
        ARRAY_PUSH(splitter->arena, &splitter->accesses, user);
        return user->size <= size - place.offset;
    }
    if (user->opcode != IR_SPACECAST && !ir_is_with_constant(user, IR_OFFSET))
        return false;
    uint64_t offset =
        place.offset +
        (user->opcode == IR_OFFSET ? (uint64_t)ir_signed_value(ir_operand(user, 1)) : 0);
    splitter->places[user->id] = (struct place){place.plan, offset};
    ARRAY_PUSH(splitter->arena, &splitter->pointers, user);
    return offset <= size;
}

static void plan_slot(struct splitter *splitter, struct ir_value *slot)
{
    struct plan *plan = ARENA_NEW(splitter->arena, struct plan);
    uint32_t first_pointer = splitter->pointers.count, first_access = splitter->accesses.count;
    plan->slot = slot;
    splitter->places[slot->id].plan = plan;
    ARRAY_PUSH(splitter->arena, &splitter->pointers, slot);

    bool can_split = slot->size <= LARGEST_SLOT;
    for (uint32_t i = first_pointer; can_split && i < splitter->pointers.count; i++) {
        IR_FOR_EACH_USE(use, splitter->pointers.items[i])
            can_split = can_split && follow_use(splitter, use);
    }
    if (can_split) {
        if (slot->name && slot->size > 8)
            pass_remark(splitter->function, "sroa", slot->location, "kept '%s' in registers",
                        slot->name);
        plan->bytes = ARENA_NEW_ARRAY(splitter->arena, struct byte, slot->size + 1);
        ARRAY_PUSH(splitter->arena, &splitter->plans, plan);
        return;
    }
    while (splitter->pointers.count > first_pointer)
        splitter->places[ARRAY_POP(&splitter->pointers)->id].plan = NULL;
    splitter->accesses.count = first_access;
}

static struct byte *bytes_at(const struct splitter *splitter, const struct ir_value *pointer)
{
    struct place place = place_of(splitter, pointer);
    return place.plan ? &place.plan->bytes[place.offset] : NULL;
}

/* Whatever writes makes a cut at each end. A load does too, unless it reads part of a stored
 * scalar, which is better kept whole. */
static void note_access(const struct splitter *splitter, const struct ir_value *access)
{
    struct byte *bytes = bytes_at(splitter, ir_operand(access, 0));
    if (!bytes)
        return;
    bool is_load = access->opcode == IR_LOAD;
    bytes[0].is_cut |= !is_load || !bytes[0].is_stored_whole;
    bytes[access->size].is_cut |= !is_load || !bytes[access->size].is_stored_whole;
    if (access->opcode == IR_STORE) {
        bytes[0].starts_word |= ir_operand(access, 1)->type == IR_I32;
        for (uint32_t i = 1; i < access->size; i++)
            bytes[i].is_stored_whole = true;
    }
    enum ir_type type = is_load                      ? access->type
                        : access->opcode == IR_STORE ? ir_operand(access, 1)->type
                                                     : IR_VOID;
    if (ir_type_size(type) > ir_type_size(bytes[0].type) ||
        (ir_type_is_pointer(type) && bytes[0].type == IR_I64))
        bytes[0].type = type;
}

/* Slots that are copied to each other should be cut alike. */
static bool share_shape(struct byte *a, struct byte *b, uint32_t size)
{
    bool changed = false;
    for (uint32_t i = 0; i <= size; i++) {
        changed |= a[i].is_cut != b[i].is_cut;
        a[i].is_cut = b[i].is_cut = a[i].is_cut || b[i].is_cut;
        if (i + 4 <= size) {
            changed |= a[i].starts_word != b[i].starts_word;
            a[i].starts_word = b[i].starts_word = a[i].starts_word || b[i].starts_word;
        }
        if (i < size && !a[i].type != !b[i].type)
            a[i].type = b[i].type = a[i].type | b[i].type;
    }
    return changed;
}

static void find_cuts(const struct splitter *splitter)
{
    const struct ir_value_list *accesses = &splitter->accesses;
    for (int loads = 0; loads < 2; loads++) {
        ARRAY_FOR_EACH(access, accesses) {
            if (((*access)->opcode == IR_LOAD) == loads)
                note_access(splitter, *access);
        }
    }
    bool changed = true;
    for (int sweep = 0; changed && sweep < SHAPE_SWEEPS; sweep++) {
        changed = false;
        for (uint32_t i = 0; i < accesses->count; i++) {
            const struct ir_value *copy = accesses->items[sweep % 2 ? accesses->count - 1 - i : i];
            struct byte *to = bytes_at(splitter, ir_operand(copy, 0));
            struct byte *from =
                copy->opcode == IR_COPY ? bytes_at(splitter, ir_operand(copy, 1)) : NULL;
            changed |= to && from && share_shape(to, from, copy->size);
        }
    }
}

/* Bytes that are never accessed as a scalar are only copied, so they become integers. A word stays
 * in one piece even if its halves are also written, as a half2's are: they would share a register
 * anyway. */
static void make_pieces(struct splitter *splitter, const struct plan *plan)
{
    uint32_t end = plan->slot->size, unit = plan->slot->alignment == 8 ? 8 : 4;
    for (uint32_t start = 0; start < end;) {
        bool is_word = plan->bytes[start].starts_word;
        enum ir_type type = plan->bytes[start].type;
        if (is_word && ir_type_size(type) < 4)
            type = IR_I32;
        uint32_t room = is_word ? 4 : 1,
                 size = type ? ir_type_size(type) : ir_alignment_at(unit, start);
        while (room < size && start + room < end && !plan->bytes[start + room].is_cut)
            room++;
        while (size > room)
            size /= 2;

        struct piece *piece = ARENA_NEW(splitter->arena, struct piece);
        *piece = (struct piece){start, size,
                                ir_type_size(type) == size ? type : ir_integer_type(size), NULL};
        while (start < piece->start + size)
            plan->bytes[start++].piece = piece;
    }
}

/* Rewriting */

static struct ir_value *variable_of(struct splitter *splitter, const struct plan *plan,
                                    struct piece *piece)
{
    if (!piece->variable)
        piece->variable = ssa_add_variable(&splitter->variables, splitter->function, piece->type,
                                           plan->slot->name);
    return piece->variable;
}

/* The bits of a value, moved up by `bytes` (or down, if that is negative), as another integer. */
static struct ir_value *moved_bits(struct ir_builder *builder, struct ir_value *value, int bytes,
                                   enum ir_type type)
{
    value = ir_build_convert(builder, IR_BITCAST, ir_bits_type(value->type), value);
    if (bytes < 0)
        value = ir_build_with_constant(builder, IR_USHR, value, -8 * bytes);
    value = ir_build_resize(builder, type, value, false);
    return bytes > 0 ? ir_build_with_constant(builder, IR_SHL, value, 8 * bytes) : value;
}

static struct ir_value *read_place(struct splitter *splitter, struct ir_builder *builder,
                                   struct place place, enum ir_type type)
{
    uint32_t size = ir_type_size(type);
    struct ir_value *whole = NULL;
    for (uint32_t at = place.offset; at < place.offset + size;) {
        struct piece *piece = place.plan->bytes[at].piece;
        struct ir_value *part = ir_build_load(
            builder, piece->type, variable_of(splitter, place.plan, piece), piece->size);
        if (piece->start != place.offset || piece->size != size)
            part =
                moved_bits(builder, part, (int)(piece->start - place.offset), ir_bits_type(type));
        whole = whole ? ir_build_binary(builder, IR_OR, whole, part) : part;
        at = piece->start + piece->size;
    }
    return ir_build_convert(builder, IR_BITCAST, type, whole);
}

static void write_place(struct splitter *splitter, struct ir_builder *builder, struct place place,
                        struct ir_value *value)
{
    uint32_t size = ir_type_size(value->type), end = place.offset + size;
    for (uint32_t at = place.offset; at < end;) {
        struct piece *piece = place.plan->bytes[at].piece;
        struct ir_value *variable = variable_of(splitter, place.plan, piece), *part = value;
        enum ir_type type = ir_bits_type(piece->type);
        int shift = (int)(place.offset - piece->start);
        if (shift != 0 || piece->size != size)
            part = moved_bits(builder, value, shift, type);
        if (shift > 0 || piece->start + piece->size > end) { /* the rest of the piece stays */
            struct ir_value *mask =
                moved_bits(builder, ir_constant(splitter->function, ir_bits_type(value->type), -1),
                           shift, type);
            struct ir_value *old = moved_bits(
                builder, ir_build_load(builder, piece->type, variable, piece->size), 0, type);
            part =
                ir_build_binary(builder, IR_OR, part,
                                ir_build_binary(builder, IR_AND, old,
                                                ir_build_with_constant(builder, IR_XOR, mask, -1)));
        }
        ir_build_store(builder, variable, ir_build_convert(builder, IR_BITCAST, piece->type, part),
                       piece->size);
        at = piece->start + piece->size;
    }
}

/* The type in which to move the next bytes of a copy or a fill, of which `left` remain. */
static enum ir_type next_type(struct place place, uint32_t left)
{
    const struct piece *piece = place.plan->bytes[place.offset].piece;
    if (piece->start == place.offset && piece->size <= left)
        return piece->type;
    return ir_integer_type(ir_alignment_at(piece->size, (place.offset - piece->start) |
                                                            (left < piece->size ? left : 0)));
}

static struct ir_value *read_source(struct splitter *splitter, struct ir_builder *builder,
                                    const struct ir_value *move, uint32_t at, enum ir_type type)
{
    struct ir_value *source = ir_operand(move, 1);
    if (move->opcode == IR_FILL)
        return ir_constant(splitter->function, type, source->bits * (UINT64_MAX / 255));
    struct place from = place_of(splitter, source);
    if (from.plan)
        return read_place(splitter, builder, (struct place){from.plan, from.offset + at}, type);
    struct ir_value *load =
        ir_build_load(builder, type, ir_build_constant_offset(builder, source, at),
                      ir_alignment_at(move->alignment, at));
    load->flags = move->flags & IR_READ_ONLY;
    if (load->alignment >= 4 * load->size && load->alignment <= move->size - at)
        load->flags |= IR_WHOLE;
    return load;
}

static void rewrite_move(struct splitter *splitter, struct ir_builder *builder,
                         const struct ir_value *move)
{
    struct place to = place_of(splitter, ir_operand(move, 0));
    struct place shape = to.plan ? to : place_of(splitter, ir_operand(move, 1));
    for (uint32_t at = 0; at < move->size;) {
        struct place here = {shape.plan, shape.offset + at};
        struct ir_value *value =
            read_source(splitter, builder, move, at, next_type(here, move->size - at));
        if (to.plan)
            write_place(splitter, builder, here, value);
        else
            ir_build_store(builder, ir_build_constant_offset(builder, ir_operand(move, 0), at),
                           value, ir_alignment_at(move->alignment, at));
        at += ir_type_size(value->type);
    }
}

static void rewrite_load(struct splitter *splitter, struct ir_builder *builder, struct place place,
                         struct ir_value *load)
{
    struct ir_value *value = read_place(splitter, builder, place, load->type);
    if (value->opcode == IR_LOAD && unset_matters_for(place.plan->slot) && unset_matters_at(load))
        *pointer_table_slot(splitter->arena, &splitter->reads, value) = value;
    ir_replace_uses(load, value);
}

static void rewrite_access(struct splitter *splitter, struct ir_value *access)
{
    struct ir_builder builder = ir_builder_before(access);
    struct place place = place_of(splitter, ir_operand(access, 0));
    if (access->opcode == IR_LOAD)
        rewrite_load(splitter, &builder, place, access);
    else if (access->opcode == IR_STORE)
        write_place(splitter, &builder, place, ir_operand(access, 1));
    else
        rewrite_move(splitter, &builder, access);
    ir_remove(access);
}

static bool split_slots(struct ir_function *function, struct arena *arena)
{
    struct splitter splitter = {
        .arena = arena,
        .function = function,
        .value_count = function->value_count,
        .places = ARENA_NEW_ARRAY(arena, struct place, function->value_count),
        .variables = {.arena = arena},
    };
    IR_FOR_EACH_IN_BLOCK(slot, function->entry) {
        if (slot->opcode == IR_SLOT)
            plan_slot(&splitter, slot);
    }
    find_cuts(&splitter);
    ARRAY_FOR_EACH(plan, &splitter.plans)
        make_pieces(&splitter, *plan);
    ARRAY_FOR_EACH(access, &splitter.accesses) {
        if ((*access)->block) /* a copy is listed once for each of its ends */
            rewrite_access(&splitter, *access);
    }
    ARRAY_FOR_EACH(pointer, &splitter.pointers)
        ir_remove(*pointer);
    keep_unset_reads(function, &splitter.variables, &splitter.reads);
    ssa_promote(&splitter.variables, function);
    return splitter.plans.count > 0;
}

bool pass_sroa(struct ir_function *function, struct arena *scratch)
{
    bool changed = false;
    while (ir_contains(function, IR_SLOT) &&
           (read_in_place(function, scratch) || split_slots(function, scratch) ||
            speculate_loads(function, scratch)))
        changed = true;
    return changed;
}

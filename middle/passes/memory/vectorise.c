/* Load and store vectorisation. PTX moves neighbouring scalars at once, up to 16 bytes of them,
 * if their address is a multiple of their whole size:
 *
 *     %x = load f32 %p align 8                  %v = load tuple %p size 8
 *     %y = load f32 (offset %p, 4)      =>      %x = extract 0 f32 %v
 *                                               %y = extract 1 f32 %v
 *
 * The alignment may come from a type such as float4, or from the address: we may raise the
 * alignment of shared arrays and slots. Loads are moved up to the first of them, and stores down to
 * the last. No byte is touched that the program did not touch.
 */
#include "middle/analysis/values/alias.h"
#include "middle/analysis/values/polynomial.h"
#include "middle/analysis/values/ranges.h"
#include "middle/passes/passes.h"

#include <stdlib.h>

enum { WIDEST = 16, MOST_LANES = 4, WORD = 4, LONGEST_MOVE = 256 };

struct access {
    struct ir_value *instruction;
    struct extent extent;
};

struct vectoriser {
    struct expander expander;
    ARRAY(struct access) accesses;
};

static int compare_accesses(const void *left, const void *right)
{
    const struct access *a = left, *b = right;
    const int64_t keys[][2] = {
        {a->extent.base->id, b->extent.base->id}, {a->instruction->opcode, b->instruction->opcode},
        {a->extent.size, b->extent.size},         {a->extent.offset, b->extent.offset},
        {a->instruction->id, b->instruction->id},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static bool are_neighbours(const struct access *members, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        struct extent expected = members[0].extent;
        expected.offset = (int64_t)((uint64_t)expected.offset + i * expected.size);
        if (members[i].instruction->opcode != members[0].instruction->opcode ||
            (members[i].instruction->flags ^ members[0].instruction->flags) & IR_READ_ONLY ||
            !alias_is_same(&members[i].extent, &expected))
            return false;
    }
    return true;
}

/* Raises the alignment of the object at `root`, if it is a slot or an internal global, and would
 * need no padding. */
static void raise_alignment(struct ir_value *root, uint32_t alignment)
{
    struct ir_global *global = ir_as_global(root);
    if (root->opcode == IR_SLOT && root->size % alignment == 0 && root->alignment < alignment)
        root->alignment = alignment;
    if (global && global->symbol.linkage == IR_INTERNAL && global->size % alignment == 0 &&
        global->alignment < alignment)
        global->alignment = alignment;
}

static bool make_aligned(struct vectoriser *vectoriser, const struct ir_value *first, uint32_t size)
{
    if (first->alignment >= size)
        return true;
    const struct polynomial *address = polynomial_of(&vectoriser->expander, ir_operand(first, 0));
    uint64_t low_bits = address->constant;
    for (uint32_t i = 0; i < address->count; i++) {
        const struct term *term = &address->terms[i];
        uint64_t multiple = term->coefficient;
        for (uint32_t k = 0; k < POLYNOMIAL_FACTORS && term->factors[k]; k++)
            multiple *= ir_alignment_at(WIDEST, range_possible_bits(term->factors[k]));
        low_bits |= multiple;
    }
    if (low_bits % size != 0)
        return false;
    raise_alignment(address->root, size);
    if (address->root->opcode == IR_PARAMETER && address->root->type == IR_PTR_PARAM)
        return first->block->function->signature->parameters[address->root->index].alignment >=
               size;
    return range_possible_bits(address->root) % size == 0;
}

/* Returns the member to which all can be moved, or NULL if a dependence on another access prevents
 * that. */
static struct ir_value *find_insertion_point(const struct access *members, uint32_t count)
{
    struct ir_value *first = members[0].instruction;
    for (uint32_t i = 1; i < count; i++)
        first = members[i].instruction->id < first->id ? members[i].instruction : first;
    bool are_loads = first->opcode == IR_LOAD;

    unsigned passed = 0;
    struct ir_value *at = first;
    for (int steps = 0; steps < LONGEST_MOVE; at = at->next, steps++) {
        for (uint32_t i = 0; ir_has_trait(at, IR_READS | IR_WRITES) && i < count; i++) {
            const struct extent *extent = &members[i].extent;
            bool crosses = !(passed & 1U << i) == are_loads;
            if (at == members[i].instruction)
                passed |= 1U << i;
            else if (crosses &&
                     (alias_may_write(at, extent) || (!are_loads && alias_may_read(at, extent))))
                return NULL;
        }
        if (passed + 1 == 1U << count)
            return are_loads ? first : at;
    }
    return NULL;
}

/* Three loads are widened to a vector of four. */
static uint32_t vector_size(const struct access *members, uint32_t count)
{
    return (count + count % 2) * members[0].extent.size;
}

/* A vector has at most four lanes. More members than that, such as eight halves, share words. */
static uint32_t members_per_lane(const struct access *members, uint32_t count)
{
    return count > MOST_LANES ? WORD / members[0].extent.size : 1;
}

static struct ir_value *load_members(struct ir_builder *builder, struct ir_value *address,
                                     const struct access *members, uint32_t count)
{
    uint32_t sharing = members_per_lane(members, count);
    struct ir_value *vector = ir_build_load(builder, IR_TUPLE, address, 0), *lanes[MOST_LANES];
    for (uint32_t i = 0; i < count / sharing; i++)
        lanes[i] = ir_build_extract(builder, sharing > 1 ? IR_I32 : members[i].instruction->type,
                                    vector, i);
    for (uint32_t i = 0; i < count; i++) {
        struct ir_value *load = members[i].instruction, *scalar = lanes[i / sharing];
        if (i % sharing > 0)
            scalar = ir_build_with_constant(builder, IR_USHR, scalar, i % sharing * 8 * load->size);
        ir_replace_uses(load, ir_build_convert(builder, IR_TRUNC, load->type, scalar));
    }
    return vector;
}

static struct ir_value *store_members(struct ir_builder *builder, struct ir_value *address,
                                      const struct access *members, uint32_t count)
{
    uint32_t sharing = members_per_lane(members, count);
    struct ir_value *lanes[MOST_LANES];
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_value *store = members[i].instruction;
        struct ir_value *scalar = ir_operand(store, 1), **lane = &lanes[i / sharing];
        if (sharing > 1)
            scalar = ir_build_resize(builder, IR_I32, scalar, false);
        *lane = i % sharing == 0
                    ? scalar
                    : ir_build_binary(builder, IR_OR, *lane,
                                      ir_build_with_constant(builder, IR_SHL, scalar,
                                                             i % sharing * 8 * store->size));
    }
    return ir_build_store(builder, address,
                          ir_build(builder, IR_PACK, IR_TUPLE, count / sharing, lanes), 0);
}

static void join(const struct access *members, uint32_t count, struct ir_value *insertion_point)
{
    struct ir_builder builder = ir_builder_before(insertion_point);
    struct ir_value *address =
        ir_build_constant_offset(&builder, members[0].extent.base, members[0].extent.offset);
    struct ir_value *vector = insertion_point->opcode == IR_LOAD
                                  ? load_members(&builder, address, members, count)
                                  : store_members(&builder, address, members, count);
    vector->size = vector->alignment = vector_size(members, count);
    vector->flags = insertion_point->flags & IR_READ_ONLY;
    for (uint32_t i = 0; i < count; i++)
        ir_remove(members[i].instruction);
}

/* Returns how many of the `available` accesses at `members` became a vector. */
static uint32_t join_widest(struct vectoriser *vectoriser, struct access *members,
                            uint32_t available)
{
    for (uint32_t count = WIDEST; count > 1; count = count > MOST_LANES ? count / 2 : count - 1) {
        uint32_t size = vector_size(members, count);
        const struct ir_value *first = members[0].instruction;
        if (count == 3 && !(first->flags & IR_WHOLE && first->alignment >= size))
            continue;
        if (count > available || size > WIDEST || !are_neighbours(members, count))
            continue;
        /* A base may be a load that has since become part of a vector. */
        for (uint32_t i = 0; i < count; i++)
            members[i].extent = alias_extent(members[i].instruction);
        if (!make_aligned(vectoriser, members[0].instruction, size))
            continue;
        struct ir_value *insertion_point = find_insertion_point(members, count);
        if (insertion_point) {
            join(members, count, insertion_point);
            return count;
        }
    }
    return 0;
}

static bool join_listed(struct vectoriser *vectoriser)
{
    struct access *accesses = vectoriser->accesses.items;
    uint32_t count = vectoriser->accesses.count;
    vectoriser->accesses.count = 0;
    if (count < 2)
        return false;
    qsort(accesses, count, sizeof *accesses, compare_accesses);
    bool changed = false;
    for (uint32_t i = 0, joined; i < count; i += joined ? joined : 1) {
        joined = join_widest(vectoriser, &accesses[i], count - i);
        changed |= joined > 0;
    }
    return changed;
}

bool pass_vectorise(struct ir_function *function, struct arena *scratch)
{
    struct vectoriser vectoriser = {.expander = {.arena = scratch}};
    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (alias_is_plain(value) && value->alignment >= value->size) {
            /* A device function's parameters are registers, to ptxas. */
            if (function->is_kernel || ir_operand(value, 0)->type != IR_PTR_PARAM)
                ARRAY_PUSH(scratch, &vectoriser.accesses,
                           (struct access){value, alias_extent(value)});
        } else if (!value->next || value->opcode == IR_BARRIER) {
            changed |= join_listed(&vectoriser);
        }
    }
    return changed;
}

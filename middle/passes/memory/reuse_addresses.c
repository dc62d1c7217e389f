/* Straight-line strength reduction (SLSR) of addresses, after Wu et al., "gpucc" (2016). Stencils
 * and unrolled loops compute many addresses that are near each other:
 *
 *     a[y * w + x]                 p = a + 4 * (y * w + x)
 *     a[y * w + (x + 1)]     =>    p + 4        which the load adds for free
 *     a[(y + 1) * w + x]           p + 4 * w    which is one mad
 *
 * Each address is expanded to a polynomial, and compared with those of the accesses that dominate
 * it. As those have been executed, the arithmetic behind them did not overflow. Neighbours
 * that do not dominate each other, as in a tile whose loads each have a bounds check, are rebuilt
 * from their common terms instead, which hoist-common then computes once.
 */
#include "middle/analysis/scoped_table.h"
#include "middle/analysis/values/polynomial.h"
#include "middle/passes/passes.h"

enum { MOST_CANDIDATES = 12 };

struct address {
    struct ir_value *pointer;
    const struct polynomial *polynomial;
};

/* Addresses that differ only by constants, wherever they are. */
struct family {
    const struct polynomial *polynomial; /* of the first */
    const struct ir_value *base;         /* of the latest */
    const struct ir_block *block;
    uint32_t base_count; /* how often the base changed, outside the reach of the one before */
};

struct reuser {
    struct expander expander;
    const struct loops *loops;
    struct scoped_table by_terms, by_root;
    struct family *families; /* by hash */
    uint32_t family_count;
};

static const struct ir_value *base_of(const struct ir_value *access)
{
    int64_t offset = 0;
    return ir_strip_offsets(ir_operand(access, 0), &offset);
}

/* Whether the address costs more than the one mad that deriving it from a neighbour would. */
static bool is_expensive(const struct ir_value *offset)
{
    const struct ir_value *index = ir_operand(offset, 1);
    if (ir_is_with_constant(index, IR_SHL) || ir_is_with_constant(index, IR_MUL))
        index = ir_operand(index, 0);
    if (index->opcode == IR_SEXT)
        index = ir_operand(index, 0);
    const struct ir_value *base = ir_operand(offset, 0);
    return index->opcode == IR_ADD || index->opcode == IR_SUB || index->opcode == IR_MUL ||
           (base->opcode == IR_OFFSET && ir_has_one_use(base));
}

/* Finds a basis: an earlier address that differs by a constant, or if `factors` is not 0, by one
 * term with at most that many factors. The second kind must be in the same loop, or it would hold a
 * register throughout. */
static const struct address *find_basis(struct reuser *reuser, const struct ir_block *block,
                                        const struct polynomial *wanted, uint32_t factors,
                                        struct polynomial *difference)
{
    const struct scoped_entry *entry =
        factors > 0 ? scoped_table_find(&reuser->by_root, wanted->root->id, block)
                    : scoped_table_find(&reuser->by_terms, polynomial_hash(wanted), block);
    for (int tried = 0; entry && tried < MOST_CANDIDATES; entry = entry->next, tried++) {
        const struct address *basis = entry->item;
        if (basis->polynomial->root != wanted->root ||
            !polynomial_subtract(wanted, basis->polynomial, difference) ||
            difference->count != (factors > 0))
            continue;
        const struct term *term = &difference->terms[0];
        if (factors == 0 ||
            (!term->factors[factors] && (int64_t)term->coefficient == (int32_t)term->coefficient &&
             loop_of(reuser->loops, entry->block) == loop_of(reuser->loops, block)))
            return basis;
    }
    return NULL;
}

static bool rebase(struct ir_value *access, const struct address *basis,
                   const struct polynomial *difference)
{
    int64_t offset = (int64_t)difference->constant;
    struct ir_value *base = ir_strip_offsets(basis->pointer, &offset);
    if (difference->count == 0 && base == base_of(access))
        return false;
    struct ir_builder builder = ir_builder_before(access);
    if (difference->count > 0)
        base = ir_build_offset(
            &builder, base,
            polynomial_build_term(&builder, &difference->terms[0], ir_bits_type(base->type)));
    ir_set_operand(access, 0, ir_build_constant_offset(&builder, base, offset));
    return true;
}

static bool is_same_family(const struct polynomial *a, const struct polynomial *b)
{
    struct polynomial difference;
    return a->root == b->root && polynomial_subtract(a, b, &difference) && difference.count == 0;
}

static void join_family(struct reuser *reuser, const struct ir_value *access)
{
    const struct polynomial *polynomial = polynomial_of(&reuser->expander, ir_operand(access, 0));
    struct family *family = &reuser->families[polynomial_hash(polynomial) % reuser->family_count];
    if (!family->polynomial)
        family->polynomial = polynomial;
    else if (!is_same_family(family->polynomial, polynomial) ||
             dominates(reuser->loops->dominators, family->block, access->block))
        return;
    family->block = access->block;
    family->base_count += base_of(access) != family->base;
    family->base = base_of(access);
}

/* Whether one sum of terms, which hoist-common will share, beats the family's own arithmetic. */
static bool should_rebuild(const struct reuser *reuser, const struct ir_value *access,
                           const struct polynomial *wanted)
{
    const struct family *family = &reuser->families[polynomial_hash(wanted) % reuser->family_count];
    const struct ir_value *own = base_of(access);
    uint32_t cost = 0;
    for (uint32_t i = 0; i < wanted->count; i++)
        cost += wanted->terms[i].factors[2] ? 4 : wanted->terms[i].factors[1] ? 2 : 1;
    return family->base_count > cost && is_same_family(family->polynomial, wanted) &&
           own->opcode == IR_OFFSET && is_expensive(own) &&
           loop_of(reuser->loops, own->block) == loop_of(reuser->loops, access->block);
}

static void rebuild(struct ir_value *access, const struct polynomial *polynomial)
{
    struct ir_builder builder = ir_builder_before(access);
    struct ir_value *pointer = polynomial->root;
    for (uint32_t i = 0; i < polynomial->count; i++)
        pointer = ir_build_offset(
            &builder, pointer,
            polynomial_build_term(&builder, &polynomial->terms[i], ir_bits_type(pointer->type)));
    ir_set_operand(access, 0,
                   ir_build_constant_offset(&builder, pointer, (int64_t)polynomial->constant));
}

static bool visit_access(struct reuser *reuser, struct ir_value *access)
{
    const struct ir_block *block = access->block;
    const struct polynomial *wanted = polynomial_of(&reuser->expander, ir_operand(access, 0));
    if (wanted->count == 0)
        return false;

    struct polynomial difference;
    const struct address *basis = find_basis(reuser, block, wanted, 0, &difference);
    if (basis)
        return rebase(access, basis, &difference);

    const struct ir_value *own = base_of(access);
    bool may_step =
        loop_of(reuser->loops, own->block) == loop_of(reuser->loops, block) && is_expensive(own);
    for (uint32_t factors = 1; may_step && !basis && factors <= 2; factors++)
        basis = find_basis(reuser, block, wanted, factors, &difference);
    bool changed = basis && rebase(access, basis, &difference);
    if (!basis && should_rebuild(reuser, access, wanted)) {
        rebuild(access, wanted);
        changed = true;
    }

    struct address *address = ARENA_NEW(reuser->expander.arena, struct address);
    *address = (struct address){ir_operand(access, 0), wanted};
    scoped_table_add(&reuser->by_terms, polynomial_hash(wanted), block, address);
    scoped_table_add(&reuser->by_root, wanted->root->id, block, address);
    return changed;
}

bool pass_reuse_addresses(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_compute(function, scratch);
    struct ir_value_list accesses = {0};
    ARRAY_FOR_EACH(block, &loops->dominators->preorder) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (value->opcode == IR_LOAD || value->opcode == IR_STORE || value->opcode == IR_ATOMIC)
                ARRAY_PUSH(scratch, &accesses, value);
        }
    }
    struct reuser reuser = {
        .expander = {.arena = scratch},
        .loops = loops,
        .by_terms = scoped_table_create(accesses.count, loops->dominators, scratch),
        .by_root = scoped_table_create(accesses.count, loops->dominators, scratch),
        .family_count = 8 * accesses.count + 1,
    };
    reuser.families = ARENA_NEW_ARRAY(scratch, struct family, reuser.family_count);
    ARRAY_FOR_EACH(access, &accesses)
        join_family(&reuser, *access);
    bool changed = false;
    ARRAY_FOR_EACH(access, &accesses)
        changed |= visit_access(&reuser, *access);
    return changed;
}

/* Straight-line strength reduction (SLSR) of addresses, after Wu et al., "gpucc" (2016). Stencils
 * and unrolled loops compute many addresses that are near each other:
 *
 *     a[y * w + x]                 p = a + 4 * (y * w + x)
 *     a[y * w + (x + 1)]     =>    p + 4        which the load adds for free
 *     a[(y + 1) * w + x]           p + 4 * w    which is one mad
 *
 * Each address is expanded to a polynomial, and compared with those of the accesses that dominate
 * it. As those have been executed, the arithmetic behind them did not overflow.
 */
#include "middle/analysis/scoped_table.h"
#include "middle/analysis/values/polynomial.h"
#include "middle/passes/passes.h"

enum { MOST_CANDIDATES = 12 };

struct address {
    struct ir_value *pointer;
    const struct polynomial *polynomial;
};

struct reuser {
    struct expander expander;
    const struct loops *loops;
    struct scoped_table by_terms, by_root;
};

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
    int64_t offset = (int64_t)difference->constant, old_offset = 0;
    struct ir_value *base = ir_strip_offsets(basis->pointer, &offset);
    if (difference->count == 0 && base == ir_strip_offsets(ir_operand(access, 0), &old_offset))
        return false;
    struct ir_builder builder = ir_builder_before(access);
    if (difference->count > 0)
        base = ir_build_offset(
            &builder, base,
            polynomial_build_term(&builder, &difference->terms[0], ir_bits_type(base->type)));
    ir_set_operand(access, 0, ir_build_constant_offset(&builder, base, offset));
    return true;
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

    int64_t offset = 0;
    const struct ir_value *own = ir_strip_offsets(ir_operand(access, 0), &offset);
    bool may_step =
        loop_of(reuser->loops, own->block) == loop_of(reuser->loops, block) && is_expensive(own);
    for (uint32_t factors = 1; may_step && !basis && factors <= 2; factors++)
        basis = find_basis(reuser, block, wanted, factors, &difference);
    bool changed = basis && rebase(access, basis, &difference);

    struct address *address = ARENA_NEW(reuser->expander.arena, struct address);
    *address = (struct address){ir_operand(access, 0), wanted};
    scoped_table_add(&reuser->by_terms, polynomial_hash(wanted), block, address);
    scoped_table_add(&reuser->by_root, wanted->root->id, block, address);
    return changed;
}

bool pass_reuse_addresses(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_compute(function, scratch);
    struct reuser reuser = {
        .expander = {.arena = scratch},
        .loops = loops,
        .by_terms = scoped_table_create(function, loops->dominators, scratch),
        .by_root = scoped_table_create(function, loops->dominators, scratch),
    };
    bool changed = false;
    ARRAY_FOR_EACH(block, &loops->dominators->preorder) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (value->opcode == IR_LOAD || value->opcode == IR_STORE || value->opcode == IR_ATOMIC)
                changed |= visit_access(&reuser, value);
        }
    }
    return changed;
}

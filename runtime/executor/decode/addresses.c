/* Addressing-mode selection: splits each address into base + (index + shift) * scale + offset.
 *
 * Only the index differs between threads, and it is usually 32 bits wide. The arithmetic that built
 * a 64-bit address in every lane is then dead:
 *
 *     i = ADD_32 tid, first    w = MUL_WIDE_S32 i, 4    p = ADD_64 x, w    LOAD [p]
 *                                                   =>  LOAD [x + (tid + first) * 4]
 *
 * Accesses with the same index then share its range (see lanes/memory/index_range.h). If the index
 * depends only on the thread, as here, that range is computed once for the whole launch. */
#include "runtime/executor/decode/ops.h"

enum { LARGEST_SCALE = 1 << 24 };

/* If the index is x plus a uniform term, replaces it by x and sets `term`. A constant term is
 * returned in `bits` instead, with `term` NULL. */
static bool take_term(struct decoded_value **index, struct decoded_value **term, u64 *bits)
{
    const struct micro_op *op = (*index)->definition;
    struct decoded_value *a = op->sources[0], *b = op->sources[1];
    bool subtracts = op->opcode == FOR_WIDTH(SUB_, *index);
    if (op->opcode == FOR_WIDTH(ADD_, *index) && (value_is_uniform(a) || value_is_uniform(b))) {
        *index = value_is_uniform(a) ? b : a;
        *term = value_is_uniform(a) ? a : b;
    } else if (subtracts && value_is_uniform(b)) {
        *index = a;
        *term = b;
    } else {
        return false;
    }

    *bits = 0;
    if (value_is_constant(*term, bits)) {
        *bits = subtracts ? -*bits : *bits;
        *term = NULL;
    } else if (subtracts) {
        *term = build_simplified(op->opcode, build_constant(b->decoder, b->width, 0), b);
    }
    return true;
}

static void add_to(struct decoded_value **sum, struct decoded_value *term)
{
    *sum = *sum ? build_simplified(FOR_WIDTH(ADD_, term), *sum, term) : term;
}

static void add_to_base(struct micro_op *access, struct decoded_value *term)
{
    if (term->width == WIDTH_32)
        term = build_simplified(OP_FROM_U32, term, NULL);
    struct decoded_value *scale =
        build_constant(term->decoder, WIDTH_64, access->detail.access.scale);
    add_to(&access->sources[BASE], build_simplified(OP_MUL_64, term, scale));
}

/* By how much an op scales its first source, or 0 if it does something else. */
static u64 factor_of(const struct micro_op *op)
{
    u64 bits;
    if (op->opcode == OP_FROM_S32 || op->opcode == OP_FROM_U32)
        return 1;
    if (!op->sources[1] || !value_is_constant(op->sources[1], &bits) || bits > LARGEST_SCALE)
        return 0;
    switch (op->opcode) {
    case OP_SHL_32:
    case OP_SHL_64:
        return bits < 32 ? UINT64_C(1) << bits : 0;
    case OP_MUL_32:
    case OP_MUL_64:
    case OP_MUL_WIDE_S32:
    case OP_MUL_WIDE_U32:
        return bits;
    default:
        return 0;
    }
}

/* Folds the op that computes the index into the addressing mode. A 32-bit op may overflow where a
 * 64-bit address does not, so it is folded freely only if the address wraps at 32 bits too. */
static bool peel(struct micro_op *op, bool wraps)
{
    struct memory_access *access = &op->detail.access;
    struct decoded_value **index = &op->sources[INDEX], *term;
    u64 bits;
    if ((*index)->width == WIDTH_32 && !wraps) {
        if (!take_term(index, &term, &bits))
            return false;
        access->shift += (u32)bits;
        if (term)
            add_to(&op->sources[SHIFT], term);
        return true;
    }
    if (take_term(index, &term, &bits)) {
        access->offset = (s64)((u64)access->offset + bits * access->scale);
        if (term)
            add_to_base(op, term);
        return true;
    }

    const struct micro_op *last = (*index)->definition;
    u64 scale = factor_of(last) * access->scale;
    if (scale == 0 || scale > LARGEST_SCALE)
        return false;
    access->scale = (u32)scale;
    *index = last->sources[0];
    if ((*index)->width == WIDTH_32) {
        bool is_signed = last->opcode == OP_FROM_S32 || last->opcode == OP_MUL_WIDE_S32;
        access->index_kind = is_signed ? INDEX_S32 : INDEX_U32;
    }
    return true;
}

void decode_split_address(struct micro_op *op)
{
    struct memory_access *access = &op->detail.access;
    struct decoded_value **index = &op->sources[INDEX];
    bool wraps = access->space == PTX_SHARED || access->space == PTX_LOCAL;
    if (value_is_uniform(*index)) {
        add_to_base(op, *index);
        *index = build_constant((*index)->decoder, WIDTH_32, 0);
        access->index_kind = INDEX_S32;
    }
    while (peel(op, wraps))
        continue;
    if (wraps)
        access->offset = (s32)access->offset;
    if (wraps && access->index_kind == INDEX_U32)
        access->index_kind = INDEX_S32;
}

/* ---- Index ranges ---- */

static u32 invariant_index_range(struct decoder *decoder, struct decoded_value *index)
{
    if (!index->index_range) {
        index->index_range = decoder->code->index_range_count++;
        struct micro_op index_range = op_for_access(OP_INDEX_RANGE, PTX_GENERIC, index, 0, 1);
        index_range.detail.access.index_range = index->index_range;
        decoder->block = &decoder->launch_setup;
        op_append(decoder, index_range, 0);
    }
    return index->index_range;
}

/* Accesses in one basic block can share an index range, since they have the same active lanes,
 * unless one has a guard. */
void decode_assign_index_ranges(struct decoder *decoder, struct decoded_block *block)
{
    const struct decoded_value *scanned[VARYING_INDEX_RANGES] = {0};
    u32 newest = SPARE_INDEX_RANGE;
    ARRAY_FOR_EACH(op, &block->ops) {
        if ((*op)->opcode == OP_BOUND)
            (*op)->detail.bound.index_range = invariant_index_range(decoder, (*op)->sources[INDEX]);
        if (!op_is_access(*op))
            continue;
        struct memory_access *access = &(*op)->detail.access;
        access->history = decoder->code->access_count++;
        struct decoded_value *index = (*op)->sources[INDEX];
        if (index->is_pinned && index->width == WIDTH_32) {
            access->index_range = invariant_index_range(decoder, index);
            access->computes_range = false;
            continue;
        }
        for (u32 i = 0; i < VARYING_INDEX_RANGES; i++) {
            if (scanned[i] == index) {
                access->index_range = i;
                access->computes_range = false;
            }
        }
        if (access->computes_range && !(*op)->sources[GUARD] && !access->is_async) {
            newest = newest % (VARYING_INDEX_RANGES - 1) + 1;
            scanned[newest] = index;
            access->index_range = newest;
        }
    }
}

/* Finds four accesses to consecutive words, as in a float4, a structure or an unrolled loop.
 *
 * Lanes that are far apart must each be visited, and one visit can then serve all four. Loads are
 * moved up to stand together, but never past a step that writes to memory or orders it.
 */
#include "runtime/executor/decode/steps.h"

enum { WORD = sizeof(u32), SEARCHED_STEPS = 64 };

static bool may_join(const struct step *step)
{
    return (step->opcode == OP_LOAD || step->opcode == OP_STORE) &&
           step->detail.access.size == WORD && !step->detail.access.polls &&
           !step->detail.access.is_async && !step->sources[GUARD] &&
           step->detail.access.space != PTX_LOCAL;
}

/* Whether `step` reaches the word that is `distance` after that of `first`. The check of the first
 * one's alignment must do for both. */
static bool follows(const struct step *step, const struct step *first, u32 distance)
{
    const struct access *a = &first->detail.access, *b = &step->detail.access;
    return step->opcode == first->opcode && may_join(step) &&
           step->sources[INDEX] == first->sources[INDEX] &&
           step->sources[BASE] == first->sources[BASE] &&
           step->sources[SHIFT] == first->sources[SHIFT] && b->space == a->space &&
           b->index_kind == a->index_kind && b->scale == a->scale && b->shift == a->shift &&
           (u64)b->offset == (u64)a->offset + distance && b->whole_size == a->whole_size &&
           b->skew == (a->skew + distance) % a->whole_size;
}

static bool lets_loads_pass(const struct step *step)
{
    return operation_kinds[step->opcode].traits == PURE ||
           (step->opcode == OP_LOAD && !step->detail.access.polls);
}

/* Sets the positions of the other three, which come in the order of their addresses. */
static bool find_quad(const struct steps *steps, u32 first, u32 positions[QUAD_WORDS])
{
    const struct step *leader = steps->items[first];
    u32 found = 1;
    for (u32 i = first + 1; i < steps->count && i < first + SEARCHED_STEPS && found < QUAD_WORDS;
         i++) {
        if (follows(steps->items[i], leader, found * WORD))
            positions[found++] = i;
        else if (leader->opcode == OP_STORE || !lets_loads_pass(steps->items[i]))
            break;
    }
    return found == QUAD_WORDS;
}

void join_quads(struct node *node)
{
    struct step **steps = node->steps.items;
    for (u32 first = 0; first < node->steps.count; first++) {
        u32 positions[QUAD_WORDS];
        if (!may_join(steps[first]) || !find_quad(&node->steps, first, positions))
            continue;
        steps[first]->leads_quad = true;
        for (u32 word = 1; word < QUAD_WORDS; word++) {
            struct step *moved = steps[positions[word]];
            first++;
            for (u32 i = positions[word]; i > first; i--)
                steps[i] = steps[i - 1];
            steps[first] = moved;
        }
    }
}

/* An address as a polynomial: a root pointer, a constant, and a sum of products. With ints y, w and
 * x, the float `a[(y + 1) * w + x + 2]` lies at
 *
 *     a + 8 + 4*y*w + 4*w + 4*x
 *
 * Two addresses that were computed in different ways can then be compared, and subtracted.
 */
#ifndef MIDDLE_ANALYSIS_VALUES_POLYNOMIAL_H
#define MIDDLE_ANALYSIS_VALUES_POLYNOMIAL_H

#include "middle/analysis/loops.h"
#include "middle/ir/builder.h"

enum { POLYNOMIAL_FACTORS = 3, POLYNOMIAL_TERMS = 12 };

/* A factor stands for its value, sign-extended or truncated to the width of the address. */
struct term {
    uint64_t coefficient;
    struct ir_value *factors[POLYNOMIAL_FACTORS]; /* in the order of their ids; then NULL */
};

struct polynomial {
    struct ir_value *root;
    uint64_t constant;
    uint32_t count;
    struct term terms[POLYNOMIAL_TERMS]; /* in no order; no two have the same factors */
};

/* Set `arena`. If `loop` is set too, with `loops`, values from outside it are not taken apart. */
struct expander {
    struct arena *arena;
    const struct loops *loops;
    const struct loop *loop;
    struct pointer_table known[2]; /* for addresses of 32 bits, and of 64 */
};

const struct polynomial *polynomial_of(struct expander *expander, struct ir_value *pointer);

/* a - b, without their roots. Returns false if that has too many terms. */
bool polynomial_subtract(const struct polynomial *a, const struct polynomial *b,
                         struct polynomial *difference);

/* Adds instructions that compute the term, as an integer of type `width`. */
struct ir_value *polynomial_build_term(struct ir_builder *builder, const struct term *term,
                                       enum ir_type width);

/* The same for all polynomials that differ only in their constants. */
uint32_t polynomial_hash(const struct polynomial *polynomial);

#endif

/* Forms: the instructions under test, each with one choice of modifiers and types.
 *
 * A family of forms is a pattern and a model. In a pattern, <x,y> stands for x and for y, and $1
 * repeats the first such choice. The result is %d, and the sources are %a, %b, %c and %e. An
 * operand has the last type of the instruction that first names it, unless it says otherwise:
 *
 *     "shr.<u32,s64> %d, %a, %b:count"
 *
 * A pattern may be several instructions, and use the scratch names that kernels.c declares.
 */
#ifndef TESTSUITE_INSTRUCTIONS_FORMS_H
#define TESTSUITE_INSTRUCTIONS_FORMS_H

#include "support/array.h"

#include <stdbool.h>

typedef unsigned __int128 wide_unsigned;
typedef __int128 wide;

enum { SOURCES = 4, WARP_SIZE = 32 };

enum type_class { BITS, UNSIGNED, SIGNED, FLOAT, PREDICATE, COUNT };

struct operand_type {
    const char *name;
    enum type_class class;
    int bits;     /* of one element */
    int elements; /* 2 if it is packed */
    int exponent_bits, fraction_bits;
};

/* Returns NULL if there is no such type. */
const struct operand_type *type_named(const char *name);

/* PTX has no arithmetic on registers of 8 bits, so such values live in 16. */
int register_bits(const struct operand_type *type);

/* The bits of one element of a register. */
uint64_t type_element(const struct operand_type *type, uint64_t bits, int element);

/* One thread's sources. */
struct row {
    uint64_t source[SOURCES];
};

/* What the manual allows. Any NaN matches any other. */
struct expected {
    uint64_t bits;
    bool is_unspecified;
    bool is_approximate; /* then an error within any of these is allowed */
    double ulps, absolute_error, relative_error;
};

struct form;

/* `row` is in the array of its warp's rows, at index `lane`. */
typedef struct expected model(const struct form *form, const struct row *row, int lane);

enum family_trait {
    PER_ELEMENT = 1, /* the model sees each half of packed operands alone */
    NO_GUARD = 2,    /* it cannot run under a predicate */
    WHOLE_WARP = 4,  /* all lanes must run it */
};

struct family {
    const char *pattern;
    model *model;
    unsigned traits;
};

struct form {
    const struct family *family;
    const char *text;
    const struct operand_type *result, *source[SOURCES]; /* NULL if unused */
    const struct operand_type *first_type, *last_type;   /* as the first instruction names them */
};

struct forms ARRAY_OF(struct form);

void family_expand(struct arena *arena, const struct family *family, struct forms *forms);

/* What the model allows for one element of the result of `rows[number]`. */
struct expected form_expect(const struct form *form, const struct row *rows, int number,
                            int element);

/* Prints that the form gave a wrong result. `setting` follows the form's text. */
void form_report(const struct form *form, const char *setting, const struct row *row,
                 uint64_t result, uint64_t expected);

/* Whether one of the form's instructions has this word among those that its dots separate. */
bool has(const struct form *form, const char *word);

/* Each list ends with a zeroed entry. */
extern const struct family integer_families[], bit_families[], float_families[],
    comparison_families[], conversion_families[], memory_families[], warp_families[],
    control_families[], video_families[], mbarrier_families[], texture_families[],
    surface_families[];

#endif

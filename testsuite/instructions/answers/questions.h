/* The questions: the rows of operands that a file of answers is about.
 *
 * The file holds a list of operands for each type, and the rows are made from those lists alone. So
 * operands.c may change, and old answers still hold. The rule in questions.c is part of the format.
 */
#ifndef TESTSUITE_INSTRUCTIONS_ANSWERS_QUESTIONS_H
#define TESTSUITE_INSTRUCTIONS_ANSWERS_QUESTIONS_H

#include "support/table.h"
#include "testsuite/instructions/forms.h"

enum { LISTED_OPERANDS = 192 };

/* From a type's name to its LISTED_OPERANDS values. */
struct operand_lists {
    struct table table;
};

/* The form's text and its operands' types, since some forms differ only in those. */
const char *question_name(struct arena *arena, const struct form *form);

/* Returns how many rows it filled, which is 0 if a source's type has no list. */
int questions_fill(const struct operand_lists *lists, const struct form *form, struct row *rows);

/* How far a result can be relied on, by the model's word. */
enum answer_kind {
    ANSWER_EXACT,
    ANSWER_NAN, /* exact, but for the sign and the payload */
    ANSWER_BOUNDED,
    ANSWER_OPEN, /* the manual allows any result */
    ANSWER_KIND_COUNT
};

enum answer_kind answer_kind_of(const struct operand_type *type, const struct expected *expected);

/* A hash of the results that are exact. It takes all NaNs for one. */
struct answer_digest {
    uint32_t count, hash;
};

void answer_digest_add(struct answer_digest *digest, const struct operand_type *type,
                       enum answer_kind kind, uint64_t bits);

#endif

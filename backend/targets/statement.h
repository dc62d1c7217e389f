/* Cuts inline PTX into statements, and finds in each the words that features.def asks about. */
#ifndef BACKEND_TARGETS_STATEMENT_H
#define BACKEND_TARGETS_STATEMENT_H

#include "support/array.h"

#include <stdbool.h>

struct asm_statement {
    const char *name; /* "ld.global.f32", for messages */
    /* Each word between dots: the opcode, its modifiers, and then facts about the operands, as in
     * ".mov.u32.%clusterid.#2." */
    const char *words;
};

struct asm_statements ARRAY_OF(struct asm_statement);

/* The text is that of a struct ir_asm. It need not be valid PTX. */
struct asm_statements statements_read(struct arena *arena, const char *text);

/* features.def says what a pattern is. */
bool statement_matches(const struct asm_statement *statement, const char *pattern);

#endif

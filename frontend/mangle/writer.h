/* What the two files that write mangled names share. */
#ifndef FRONTEND_MANGLE_WRITER_H
#define FRONTEND_MANGLE_WRITER_H

#include "frontend/mangle/mangle.h"

struct mangler;

/* Names and types (mangle.c) */

void write_text(struct mangler *mangler, const char *text);
void write_identifier(struct mangler *mangler, const char *text);
void write_ordinal(struct mangler *mangler, uint64_t ordinal);
void write_qualifiers(struct mangler *mangler, unsigned qualifiers);
void write_type(struct mangler *mangler, const struct type *type);
void write_value(struct mangler *mangler, const struct template_argument *argument);
void write_arguments(struct mangler *mangler, const char *opener, const struct argument_list *list);
void write_prefix(struct mangler *mangler, const struct scope *scope);

/* A dependent type before a `::`, where it has no `N` and `E` of its own. */
void write_type_as_prefix(struct mangler *mangler, const struct type *type);

/* `spelling` is what follows the word `operator`. False if it is no operator's. */
bool write_operator_code(struct mangler *mangler, const char *spelling, bool is_unary);

/* Dependent types and expressions (mangle_expressions.c) */

/* Each takes a TYPE_UNDEDUCED that has its parts. The second leaves out any `N` and `E`. */
void write_dependent_type(struct mangler *mangler, const struct type *type);
void write_dependent_parts(struct mangler *mangler, const struct type *type);

void write_expression(struct mangler *mangler, const struct template_argument *expression);

#endif

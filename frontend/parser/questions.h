/* All that the parser may ask of the checker, which defines these. C++ cannot be parsed without
 * looking names up, so the two call each other; this header keeps that from being an include cycle.
 */
#ifndef FRONTEND_PARSER_QUESTIONS_H
#define FRONTEND_PARSER_QUESTIONS_H

#include "frontend/model/lookup.h"
#include "frontend/model/tree.h"

struct checker;
struct syntax;

/* An outliner that decides what `<` means by lookup in the current scope. */
const struct outliner *checker_outliner(const struct checker *checker);

/* Names */

bool name_starts_here(const struct token *token);

/* Resolves the name that `tokens` begin with, such as `typename a::B<int>::c` or `decltype(x)::y`.
 * The quiet form leaves any error in the result. */
const struct resolved_name *name_resolve(struct checker *checker, struct range tokens);
const struct resolved_name *name_resolve_quietly(struct checker *checker, struct range tokens);

/* The same for a name that must be a type's. `end` may be NULL. */
const struct type *name_resolve_type(struct checker *checker, struct range tokens,
                                     const struct token **end);

/* For CTAD: the placeholder type for a class template that is named with no arguments. NULL if the
 * name is anything else. */
const struct type *template_placeholder(struct checker *checker, const struct resolved_name *name);

bool pack_holds_types(const struct checker *checker, const struct token *token);
bool type_query_is_named(const struct token *token);

/* Expressions that are checked while the one around them is parsed */

/* Splits at commas, and expands packs. */
struct expression_list check_expression_list(struct checker *checker, struct range tokens);

/* A fold expression, such as `(xs + ...)`. `tokens` are inside the parentheses. NULL if they are
 * not one. */
struct expression *check_fold(struct checker *checker, struct range tokens);

/* Whether the member at `token` is a template. Checks `object` in place to find out. */
bool member_names_template(struct checker *checker, struct syntax *object,
                           enum token_kind operation, const struct token *token);

/* `requires (T a) { a + a; }` */
struct expression *check_requirements(struct checker *checker, const struct token *keyword);

/* Errors */

void report_error(struct checker *checker, const struct token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* These three give hard errors, which SFINAE does not ignore. The last points just past its
 * token. */
void report_hard_error(struct checker *checker, const struct token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_unsupported(struct checker *checker, const struct token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_error_after(struct checker *checker, const struct token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Call this for tokens that did not parse. Any name in them may have been declared there, so a
 * later "is not declared" error for it is suppressed. */
void report_suspect_names(struct checker *checker, struct range tokens);

#endif

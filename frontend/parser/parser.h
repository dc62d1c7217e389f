/* Parsing a range of tokens.
 *
 * There are three bison grammars, each behind a filter that feeds it. The statement grammar looks
 * up no names. The filters of the other two do, in the checker's current scope, and hand over a
 * whole qualified name as one token that is known to be a type or a value. That is what keeps the
 * grammars LALR(1). A parse may start inside another, through a lookup.
 */
#ifndef FRONTEND_PARSER_PARSER_H
#define FRONTEND_PARSER_PARSER_H

#include "frontend/parser/syntax.h"

struct checker;

/* After an error, these return NULL. A body goes on at the next statement instead. A
 * declaration's tokens leave out its semicolon, and `member_of` is NULL outside a class. */
struct statement_syntax *parse_body(struct checker *checker, const struct token *brace);
struct declaration_syntax *parse_declaration(struct checker *checker, struct range tokens,
                                             const struct record *member_of);
struct syntax *parse_expression(struct checker *checker, struct range tokens);

/* Passing over tokens without parsing them (skip.c). None of these looks up a name in earnest. */

const struct token *skip_attributes(const struct token *token);

/* The `>` that closes this `<`, or NULL. */
const struct token *skip_to_closing_angle(struct checker *checker, const struct token *less,
                                          const struct token *end);

/* Passes one token, one bracketed group, or one name with its template arguments. */
const struct token *skip_item(struct checker *checker, const struct token *token,
                              const struct token *end);

/* The first token of this kind that is outside brackets and template arguments, or the end. */
const struct token *skip_to(struct checker *checker, struct range tokens, enum token_kind kind);

/* Where the type after `->` ends, and where the body after a constructor's `:` begins. */
const struct token *skip_trailing_type(struct checker *checker, struct range tokens);
const struct token *skip_member_initialisers(struct checker *checker, struct range tokens);

/* Where the requires-expression that starts here ends; NULL if none does. */
const struct token *skip_requirements(const struct token *token);

/* Where the requires-clause that `tokens` begin with ends; their first if there is none. */
const struct token *skip_clause(struct checker *checker, struct range tokens);

bool starts_name(const struct token *token);
struct name_syntax skip_name(struct checker *checker, struct range tokens);
struct tag_syntax skip_tag(struct checker *checker, struct range tokens);

/* Where the `Class::*` that `tokens` begin with ends; NULL if there is none. */
const struct token *skip_member_pointer(struct checker *checker, struct range tokens);

/* Reads the `operator...` or `~X` that `tokens` begin with into `name`, `end` and `conversion`. */
void skip_special_name(struct checker *checker, struct range tokens, struct name_syntax *name);

/* Telling declarations from expressions (ambiguity.c). These look names up. */

bool looks_like_declaration(struct checker *checker, struct range tokens);
bool looks_like_parameters(struct checker *checker, struct range tokens);

/* `T()` counts as a function's type only if `may_be_function`. */
bool looks_like_type(struct checker *checker, struct range tokens, bool may_be_function);

/* Shared by the grammars and their filters (parse.c) */

struct parse {
    struct checker *checker;
    struct arena *arena;
    const struct token *next, *end;
    const struct token *latest; /* where the token last handed to the grammar begins */
    bool has_failed;            /* an error has been reported */
};

struct parse parse_begin(struct checker *checker, struct range tokens);

/* Reports that the grammar cannot take the latest token. `expected` may be NULL. */
void parse_report(struct parse *parse, const char *expected);

/* bison's stack grows on the heap, up to this many entries. */
#define YYMAXDEPTH 20000
void parse_report_depth(struct parse *parse);

#endif

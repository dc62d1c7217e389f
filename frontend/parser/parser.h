/* Parsing a range of tokens.
 *
 * There are three bison grammars, each behind a filter that feeds it. The statement grammar looks
 * up no names. The filters of the other two do, in the checker's current scope, and hand over a
 * whole qualified name as one token that is known to be a type or a value. This is known as the
 * lexer hack, and it is what keeps the grammars LALR(1). A parse may start inside another, through
 * a lookup.
 */
#ifndef FRONTEND_PARSER_PARSER_H
#define FRONTEND_PARSER_PARSER_H

#include "frontend/parser/questions.h"
#include "frontend/parser/syntax.h"

/* After an error, these return NULL, but parse_body recovers at the next statement. A declaration's
 * tokens leave out its semicolon, and `member_of` is NULL outside a class. */
struct statement_syntax *parse_body(struct checker *checker, const struct token *brace);
struct declaration_syntax *parse_declaration(struct checker *checker, struct range tokens,
                                             const struct record *member_of);
struct syntax *parse_expression(struct checker *checker, struct range tokens);

/* Telling declarations from expressions (ambiguity.c). These look names up. */

bool looks_like_declaration(struct checker *checker, struct range tokens);
bool looks_like_parameters(struct checker *checker, struct range tokens);

/* `T()` counts as a function's type only if `may_be_function`. */
bool looks_like_type(struct checker *checker, struct range tokens, bool may_be_function);

/* Shared by the grammars and their filters (parse.c) */

struct parse {
    struct checker *checker;
    const struct outliner *outliner;
    struct arena *arena;
    const struct token *next, *end;
    const struct token *latest; /* where the token last handed to the grammar begins */
    bool has_failed;            /* an error has been reported */
};

struct parse parse_begin(struct checker *checker, struct range tokens);

/* Reports that the grammar cannot take the latest token. `expected` may be NULL. */
void parse_report(struct parse *parse, const char *expected);

/* bison's stack grows on the C stack, where a failed arena cannot leak it, up to this many entries.
 */
#define YYSTACK_USE_ALLOCA 1
#define YYMAXDEPTH 20000
void parse_report_depth(struct parse *parse);

#endif

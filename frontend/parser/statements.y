/* Statements (C++17 [stmt.stmt]). Conditions, declarations and expressions are single tokens here,
 * so a whole body is parsed before any name in it is looked up. */

%code requires {
#include "frontend/parser/parser.h"

struct statement_parse {
    struct parse parse;
    enum token_kind awaited; /* the keyword whose operand comes next */
    struct statement_syntax *result;
};
}

%code provides {
int statement_yylex(STATEMENT_YYSTYPE *value, const struct token **where,
                    struct statement_parse *state);
}

%code {
#define YYLLOC_DEFAULT(current, parts, count) ((current) = YYRHSLOC(parts, (count) ? 1 : 0))

static void yyerror(const struct token *const *where, struct statement_parse *state,
                    const char *message);

static struct statement_syntax *make(struct statement_parse *state, enum statement_syntax_kind kind,
                                     const struct token *token, struct range tokens,
                                     struct statement_syntax *body)
{
    struct statement_syntax *statement = ARENA_NEW(state->parse.arena, struct statement_syntax);
    *statement = (struct statement_syntax){.kind = kind, .token = token, .tokens = tokens, .body = body};
    return statement;
}

#define MAKE(kind, token, tokens, body) make(state, STATEMENT_SYNTAX_##kind, token, tokens, body)
#define NO_TOKENS ((struct range){0})
}

%define api.pure full
%define api.prefix {statement_yy}
%define api.token.prefix {STATEMENT_TOKEN_}
%define api.value.type union
%define api.location.type {const struct token *}
%define parse.error custom
%locations
%param {struct statement_parse *state}
%expect 0

%token IF ELSE SWITCH WHILE DO FOR
%token JUMP  /* goto, break, continue or return */
%token LABEL /* a name and its colon */
%token <struct range> CASE PARENTHESISED SIMPLE UNROLL

%nterm <struct statement_syntax *> statement block
%nterm <struct statement_syntax_list> statements
%nterm <struct range> simple

/* The dangling else: an `else` belongs to the nearest `if`. */
%precedence WITHOUT_ELSE
%precedence ELSE

%%

body:
    block { state->result = $block; };

block:
    '{' statements '}' { $$ = MAKE(BLOCK, @1, NO_TOKENS, NULL); $$->statements = $statements; };

statements:
    %empty { $$ = (struct statement_syntax_list){0}; }
  | statements statement { $$ = $1; ARRAY_PUSH(state->parse.arena, &$$, $statement); };

simple:
    ';'        { $$ = (struct range){@1, @1}; }
  | SIMPLE ';' { $$ = $SIMPLE; };

statement:
    block
  | simple                       { $$ = MAKE(SIMPLE, @1, $simple, NULL); }
  | JUMP simple                  { $$ = MAKE(JUMP, @1, $simple, NULL); }
  | LABEL statement              { $$ = MAKE(LABEL, @1, NO_TOKENS, $2); }
  | CASE statement               { $$ = MAKE(CASE, @1, $CASE, $2); }
  | UNROLL statement             { $$ = MAKE(UNROLL, @1, $UNROLL, $2); }
  | SWITCH PARENTHESISED statement { $$ = MAKE(SWITCH, @1, $PARENTHESISED, $3); }
  | WHILE PARENTHESISED statement  { $$ = MAKE(WHILE, @1, $PARENTHESISED, $3); }
  | FOR PARENTHESISED statement    { $$ = MAKE(FOR, @1, $PARENTHESISED, $3); }
  | DO statement WHILE PARENTHESISED ';' { $$ = MAKE(DO, @1, $PARENTHESISED, $2); }
  | IF PARENTHESISED statement %prec WITHOUT_ELSE { $$ = MAKE(IF, @1, $PARENTHESISED, $3); }
  | IF PARENTHESISED statement ELSE statement
        { $$ = MAKE(IF, @1, $PARENTHESISED, $3); $$->otherwise = $5; }

    /* Error recovery: go on with the next token that can follow a statement. */
  | SIMPLE error { $$ = MAKE(SIMPLE, @1, $SIMPLE, NULL); state->parse.has_failed = false; }
  | error        { $$ = MAKE(SIMPLE, @1, ((struct range){@1, @1}), NULL); state->parse.has_failed = false; };

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct statement_parse *state)
{
    yysymbol_kind_t expected[2];
    const char *wanted = NULL;
    if (yypcontext_expected_tokens(context, expected, 2) > 0)
        wanted = expected[0] == YYSYMBOL_PARENTHESISED ? "'('"
                 : expected[0] == YYSYMBOL_WHILE       ? "'while'"
                                                       : "';'";
    parse_report(&state->parse, wanted);
    return 0;
}

static void yyerror(const struct token *const *where, struct statement_parse *state,
                    const char *message)
{
    (void)where;
    (void)message;
    parse_report_depth(&state->parse);
}

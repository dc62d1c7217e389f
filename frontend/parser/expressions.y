/* Expressions (C++17 [expr]). There are no declarators here: a type in parentheses, a lambda and a
 * whole qualified name each arrive as one token. */

%code requires {
#include "frontend/parser/parser.h"

struct expression_parse {
    struct parse parse;
    int previous;          /* the token last handed to the grammar */
    struct syntax *object; /* before the `.` or `->` that was that token */
    struct syntax *result;
};
}

%code provides {
int expression_yylex(EXPRESSION_YYSTYPE *value, const struct token **where,
                     struct expression_parse *state);
}

%code {
#define YYLLOC_DEFAULT(current, parts, count) ((current) = YYRHSLOC(parts, (count) ? 1 : 0))

static void yyerror(const struct token *const *where, struct expression_parse *state,
                    const char *message);

static struct syntax *make(struct expression_parse *state, struct syntax model)
{
    return arena_copy(state->parse.arena, &model, sizeof model);
}

#define MAKE(what, where, ...) \
    make(state, (struct syntax){.kind = SYNTAX_##what, .token = where, __VA_ARGS__})
#define BINARY(a, sign, where, b) MAKE(BINARY, where, .operation = sign, .left = a, .right = b)
#define NO_ITEMS ((struct syntax_list){0})
}

%define api.pure full
%define api.prefix {expression_yy}
%define api.token.prefix {EXPRESSION_TOKEN_}
%define api.value.type union
%define api.location.type {const struct token *}
%define parse.error custom
%locations
%param {struct expression_parse *state}
%expect 0

%token <struct syntax *> PRIMARY    /* a literal, a value's name, a lambda, sizeof(T) */
%token <struct syntax *> TYPE_NAME  /* before ( or { */
%token <struct syntax *> CAST       /* (T) */
%token <struct syntax *> NAMED_CAST /* static_cast<T> */
%token <struct syntax *> NEW        /* up to its initialiser */
%token <struct syntax *> DESIGNATOR /* .x or [3] */
%token <struct syntax *> CONFIGURATION /* <<<grid, block>>> */
%token <struct syntax *> EXPANDED_ARGUMENTS EXPANDED_BRACES /* a list with a pack in it */
%token <const struct name_syntax *> MEMBER_NAME
%token <enum token_kind> PREFIX STEP SELECT THROW

%right <enum token_kind> ASSIGN '?' ':'
%left <enum token_kind> OR
%left <enum token_kind> AND
%left <enum token_kind> BIT_OR
%left <enum token_kind> BIT_XOR
%left <enum token_kind> BIT_AND
%left <enum token_kind> EQUALITY
%left <enum token_kind> RELATION
%left <enum token_kind> ORDER
%left <enum token_kind> SHIFT
%left <enum token_kind> SUM
%left <enum token_kind> PRODUCT
%left <enum token_kind> POINTED_MEMBER

%nterm <struct syntax *> expression operand unary postfix arguments braces initialiser item
%nterm <struct syntax *> designated
%nterm <struct syntax_list> items

%%

whole:
    expression { state->result = $1; }
  | braces     { state->result = $1; };

expression:
    operand
  | expression ',' operand { $$ = BINARY($1, TOKEN_COMMA, @2, $3); };

operand:
    unary
  | operand POINTED_MEMBER operand
    { $$ = BINARY($1, $2, @2, $3); }
| operand PRODUCT operand  { $$ = BINARY($1, $2, @2, $3); }
  | operand SUM operand      { $$ = BINARY($1, $2, @2, $3); }
  | operand SHIFT operand    { $$ = BINARY($1, $2, @2, $3); }
  | operand ORDER operand    { $$ = BINARY($1, $2, @2, $3); }
| operand RELATION operand { $$ = BINARY($1, $2, @2, $3); }
  | operand EQUALITY operand { $$ = BINARY($1, $2, @2, $3); }
  | operand BIT_AND operand  { $$ = BINARY($1, $2, @2, $3); }
  | operand BIT_XOR operand  { $$ = BINARY($1, $2, @2, $3); }
  | operand BIT_OR operand   { $$ = BINARY($1, $2, @2, $3); }
  | operand AND operand      { $$ = BINARY($1, $2, @2, $3); }
  | operand OR operand       { $$ = BINARY($1, $2, @2, $3); }
  | operand ASSIGN operand   { $$ = BINARY($1, $2, @2, $3); }
  | operand ASSIGN braces    { $$ = BINARY($1, $2, @2, $3); }
  | operand '?' expression ':' operand
        { $$ = MAKE(CONDITIONAL, @2, .condition = $1, .left = $3, .right = $5); }
  | operand '?' ':' operand /* GNU's a ?: b */
        { $$ = MAKE(CONDITIONAL, @2, .condition = $1, .right = $4); }
  | THROW operand %prec ASSIGN { $$ = MAKE(PREFIX, @1, .operation = $1, .left = $2); };

unary:
    postfix
  | PREFIX unary    { $$ = MAKE(PREFIX, @1, .operation = $1, .left = $2); }
  | CAST unary      { $$ = $1; $$->left = $2; }
  | NEW
  | NEW initialiser { $$ = $1; $$->left = $2; };

postfix:
    PRIMARY
  | '(' expression ')'            { $$ = MAKE(PARENTHESES, @1, .left = $2); }
  | TYPE_NAME initialiser         { $$ = $1; $$->left = $2; }
  | CAST braces                   { $$ = MAKE(CONSTRUCT, @1, .tokens = $1->tokens, .left = $2); }
  | NAMED_CAST '(' expression ')' { $$ = $1; $$->left = $3; }
  | postfix arguments             { $$ = MAKE(CALL, $1->token, .left = $1, .list = $2->list); }
  | postfix CONFIGURATION arguments
        { $$ = $2; $$->left = MAKE(CALL, $1->token, .left = $1, .list = $3->list); }
  | postfix '[' expression ']'    { $$ = BINARY($1, TOKEN_LEFT_BRACKET, @2, $3); }
  | postfix '[' braces ']'        { $$ = BINARY($1, TOKEN_LEFT_BRACKET, @2, $3); }
  | postfix STEP                  { $$ = MAKE(POSTFIX, @2, .operation = $2, .left = $1); }

    /* The mid-rule action needs no lookahead, so it runs before the filter reads the name. The
     * filter needs the object to tell whether `name <` opens template arguments. */
  | postfix SELECT { state->object = $1; } MEMBER_NAME
        { $$ = MAKE(MEMBER, $4->token, .operation = $2, .left = $1, .member = $4); };

initialiser:
    arguments
  | braces;

arguments:
    '(' ')'       { $$ = MAKE(ARGUMENTS, @1, .list = NO_ITEMS); }
  | '(' items ')' { $$ = MAKE(ARGUMENTS, @1, .list = $items); }
  | EXPANDED_ARGUMENTS;

braces:
    '{' '}'           { $$ = MAKE(BRACES, @1, .list = NO_ITEMS); }
  | '{' items '}'     { $$ = MAKE(BRACES, @1, .list = $items); }
  | '{' items ',' '}' { $$ = MAKE(BRACES, @1, .list = $items); }
  | EXPANDED_BRACES;

items:
    item           { $$ = NO_ITEMS; ARRAY_PUSH(state->parse.arena, &$$, $item); }
  | items ',' item { $$ = $1; ARRAY_PUSH(state->parse.arena, &$$, $item); };

item:
    operand
  | braces
  | designated;

/* `.a.b = 1` is taken for `.a = {.b = 1}`. */
designated:
    DESIGNATOR ASSIGN operand { $$ = $1; $$->left = $3; }
  | DESIGNATOR ASSIGN braces  { $$ = $1; $$->left = $3; }
  | DESIGNATOR braces         { $$ = $1; $$->left = $2; }
  | DESIGNATOR designated
        {
            $$ = $1;
            $$->left = MAKE(BRACES, @2, .list = NO_ITEMS);
            ARRAY_PUSH(state->parse.arena, &$$->left->list, $2);
        };

%%

static bool expects(const yypcontext_t *context, yysymbol_kind_t symbol)
{
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    for (int i = 0; i < count; i++) {
        if (expected[i] == symbol)
            return true;
    }
    return false;
}

static int yyreport_syntax_error(const yypcontext_t *context, struct expression_parse *state)
{
    const char *wanted = expects(context, YYSYMBOL_PRIMARY)       ? "an expression"
                         : expects(context, YYSYMBOL_MEMBER_NAME) ? "a member's name"
                         : expects(context, YYSYMBOL_YYEOF)       ? "';'"
                         : expects(context, YYTRANSLATE(':'))     ? "':'"
                         : expects(context, YYTRANSLATE(')'))     ? "',' or ')'"
                         : expects(context, YYTRANSLATE(']'))     ? "']'"
                         : expects(context, YYTRANSLATE('}'))     ? "',' or '}'"
                                                                  : "'('";
    parse_report(&state->parse, wanted);
    return 0;
}

static void yyerror(const struct token *const *where, struct expression_parse *state,
                    const char *message)
{
    (void)where;
    (void)message;
    parse_report_depth(&state->parse);
}

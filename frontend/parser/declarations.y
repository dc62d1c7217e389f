/* One declaration (C++17 [dcl.dcl]), or a parameter or a type, which differ only in the
 * name. Bounds, parameters, initialisers and bodies are single tokens here. */

%code requires {
#include "frontend/parser/parser.h"

enum declaration_place { IN_SPECIFIERS, BEFORE_NAME, AFTER_NAME, AFTER_PARAMETERS };

struct declaration_parse {
    struct parse parse;
    const struct record *member_of;
    enum declaration_place place;
    bool has_type;
    bool is_function; /* its first parentheses after the name are known to hold parameters */
    struct declaration_syntax *result;
};

static inline bool declaration_is_past_name(const struct declaration_parse *state)
{
    return state->place == AFTER_NAME || state->place == AFTER_PARAMETERS;
}
}

%code provides {
int declaration_yylex(DECLARATION_YYSTYPE *value, const struct token **where,
                      struct declaration_parse *state);
}

%code {
#define YYLLOC_DEFAULT(current, parts, count) ((current) = YYRHSLOC(parts, (count) ? 1 : 0))
#define SPECIFIERS (&state->result->specifiers)

static void yyerror(const struct token *const *where, struct declaration_parse *state,
                    const char *message);

static struct derivation *derive(struct declaration_parse *state, struct derivation model)
{
    return arena_copy(state->parse.arena, &model, sizeof model);
}

#define DERIVE(what, where, ...) \
    derive(state, (struct derivation){.kind = DERIVATION_##what, .token = where, __VA_ARGS__})

static void add_keyword(struct specifiers *specifiers, const struct token *keyword)
{
    specifiers->keywords |= KEYWORD_OF(keyword->kind);
    specifiers->long_count += keyword->kind == TOKEN_LONG;
    if (keyword->kind == TOKEN_AUTO)
        specifiers->auto_token = keyword;
}
}

%define api.pure full
%define api.prefix {declaration_yy}
%define api.token.prefix {DECLARATION_TOKEN_}
%define api.value.type union
%define api.location.type {const struct token *}
%define parse.error custom
%locations
%param {struct declaration_parse *state}
%expect 0

%token KEYWORD /* int, const, static */
%token EXCEPTIONS /* noexcept or throw, with its parentheses */
%token <struct range> POINTER /* one of * & &&, with the class of a pointer to a member */
%token <unsigned> QUALIFIER
%token <const struct type *> TYPE_NAME
%token <const struct tag_syntax *> TAG
%token <const struct name_syntax *> NAME
%token <struct range> BOUND PARAMETERS TRAILING_TYPE AFTER_COLON
%token <struct initialiser_syntax> INITIALISER

%nterm <struct derivation *> declarator direct_declarator suffix function pointer
%nterm <struct declarator> item declared
%nterm <unsigned> qualifiers

%%

declaration:
    specifiers
  | specifiers items;

specifiers:
    %empty
  | specifiers KEYWORD   { add_keyword(SPECIFIERS, @KEYWORD); }
  | specifiers TYPE_NAME { SPECIFIERS->named = $TYPE_NAME; }
  | specifiers TAG       { SPECIFIERS->tag = $TAG; };

items:
    item           { ARRAY_PUSH(state->parse.arena, &state->result->declarators, $item); }
  | items ',' item { ARRAY_PUSH(state->parse.arena, &state->result->declarators, $item); };

item:
    declared
  | declared INITIALISER { $$ = $declared; $$.initialiser = $INITIALISER; };

declared:
    declarator
        { $$ = (struct declarator){{@1, state->parse.latest}, $declarator, {0}, {0}}; }
  | declarator AFTER_COLON
        { $$ = (struct declarator){{@1, skip_attributes(state->parse.next)}, $declarator,
                                   $AFTER_COLON, {0}}; }
  | AFTER_COLON
        { $$ = (struct declarator){{@1, @1}, NULL, $AFTER_COLON, {0}}; };

/* In `int *a[3]` the star applies to int first, and the bound to the result. */
declarator:
    direct_declarator
  | pointer
  | pointer declarator { $$ = $pointer; $$->next = $2; };

direct_declarator:
    NAME                     { $$ = DERIVE(NAME, @1, .name = $NAME); }
  | '(' declarator ')'       { $$ = $declarator; }
  | suffix
  | direct_declarator suffix { $$ = $suffix; $$->next = $1; };

pointer:
    POINTER qualifiers { $$ = DERIVE(POINTER, @1, .tokens = $1, .qualifiers = $qualifiers); };

suffix:
    BOUND { $$ = DERIVE(ARRAY, @1, .tokens = $BOUND); }
  | function
  | function TRAILING_TYPE { $$ = $function; $$->trailing = $TRAILING_TYPE; };

function:
    PARAMETERS qualifiers { $$ = DERIVE(FUNCTION, @1, .tokens = $1, .qualifiers = $2); }
  | PARAMETERS qualifiers EXCEPTIONS
        { $$ = DERIVE(FUNCTION, @1, .tokens = $1, .qualifiers = $2, .exceptions = @3); };

qualifiers:
    %empty               { $$ = 0; }
  | qualifiers QUALIFIER { $$ = $1 | $QUALIFIER; };

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct declaration_parse *state)
{
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    const char *wanted = declaration_is_past_name(state) ? "';'" : "a name";
    for (int i = 0; i < count && declaration_is_past_name(state); i++) {
        if (expected[i] == YYTRANSLATE(')'))
            wanted = "')'";
    }
    parse_report(&state->parse, wanted);
    return 0;
}

static void yyerror(const struct token *const *where, struct declaration_parse *state,
                    const char *message)
{
    (void)where;
    (void)message;
    parse_report_depth(&state->parse);
}

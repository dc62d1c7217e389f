/* The expression of an #if (C++20 [cpp.cond]). Every number has 64 bits, and a name that is left
 * after macro expansion is 0.
 *
 * `0 && 1 / 0` is valid. So dividing by zero is no error yet: it marks its result, the mark spreads
 * to all that depends on it, and only a marked condition is reported.
 */

%code requires {
#include "frontend/preprocess/preprocessor.h"

struct condition_value {
    uint64_t bits;
    bool is_unsigned, divides_by_zero;
};

struct condition {
    struct preprocessor *preprocessor;
    struct lexeme latest; /* or the directive's name */
    bool has_ended, has_failed;
    struct condition_value result;
};
}

%code provides {
/* condition_values.c */
int condition_yylex(CONDITION_YYSTYPE *value, struct condition *condition);
struct condition_value condition_apply(struct condition_value left, enum token_kind operator,
                                       struct condition_value right);
struct condition_value condition_choose(struct condition_value test, struct condition_value yes,
                                        struct condition_value no);
}

%code {
#define YYSTACK_USE_ALLOCA 1 /* so that a failed arena leaks nothing */
#define APPLY(left, operator, right) condition_apply(left, TOKEN_##operator, right)
#define SIGNED(number) ((struct condition_value){.bits = (uint64_t)(number)})

static void yyerror(struct condition *condition, const char *message);
}

%define api.pure full
%define api.prefix {condition_yy}
%define api.token.prefix {CONDITION_}
%define api.value.type {struct condition_value}
%param {struct condition *condition}
%expect 0

%token NUMBER

%left ','
%right '?' ':'
%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUAL NOT_EQUAL
%left '<' '>' LESS_EQUAL GREATER_EQUAL
%left SHIFT_LEFT SHIFT_RIGHT
%left '+' '-'
%left '*' '/' '%'
%precedence UNARY

%%

condition: value                    { condition->result = $1; }

value
    : NUMBER
    | '(' value ')'                 { $$ = $2; }
    | '+' value %prec UNARY         { $$ = $2; }
    | '-' value %prec UNARY         { $$ = APPLY(SIGNED(0), MINUS, $2); }
    | '~' value %prec UNARY         { $$ = APPLY(SIGNED(-1), CARET, $2); }
    | '!' value %prec UNARY         { $$ = APPLY(SIGNED(0), EQUAL, $2); }
    | value '*' value               { $$ = APPLY($1, STAR, $3); }
    | value '/' value               { $$ = APPLY($1, SLASH, $3); }
    | value '%' value               { $$ = APPLY($1, PERCENT, $3); }
    | value '+' value               { $$ = APPLY($1, PLUS, $3); }
    | value '-' value               { $$ = APPLY($1, MINUS, $3); }
    | value SHIFT_LEFT value        { $$ = APPLY($1, SHIFT_LEFT, $3); }
    | value SHIFT_RIGHT value       { $$ = APPLY($1, SHIFT_RIGHT, $3); }
    | value '<' value               { $$ = APPLY($1, LESS, $3); }
    | value '>' value               { $$ = APPLY($3, LESS, $1); }
    | value LESS_EQUAL value        { $$ = APPLY(SIGNED(0), EQUAL, APPLY($3, LESS, $1)); }
    | value GREATER_EQUAL value     { $$ = APPLY(SIGNED(0), EQUAL, APPLY($1, LESS, $3)); }
    | value EQUAL value             { $$ = APPLY($1, EQUAL, $3); }
    | value NOT_EQUAL value         { $$ = APPLY($1, NOT_EQUAL, $3); }
    | value '&' value               { $$ = APPLY($1, AMPERSAND, $3); }
    | value '^' value               { $$ = APPLY($1, CARET, $3); }
    | value '|' value               { $$ = APPLY($1, BAR, $3); }
    | value AND value               { $$ = condition_choose($1, APPLY(SIGNED(0), NOT_EQUAL, $3), SIGNED(0)); }
    | value OR value                { $$ = condition_choose($1, SIGNED(1), APPLY(SIGNED(0), NOT_EQUAL, $3)); }
    | value '?' value ':' value     { $$ = condition_choose($1, $3, $5); }
    | value ',' value               { $$ = $3; $$.divides_by_zero |= $1.divides_by_zero; }
    ;

%%

static void yyerror(struct condition *condition, const char *message)
{
    if (condition->has_failed)
        return;
    struct preprocessor *preprocessor = condition->preprocessor;
    if (*message == 'm') /* "memory exhausted" */
        pp_error(preprocessor, &condition->latest, "the condition is nested too deeply");
    else if (condition->has_ended)
        pp_error(preprocessor, &condition->latest, "the condition ends too soon after this");
    else
        pp_error(preprocessor, &condition->latest, "'%s' cannot stand here in a condition",
                 condition->latest.name->text);
}

bool condition_evaluate(struct preprocessor *preprocessor, const struct lexeme *directive)
{
    struct condition condition = {preprocessor, .latest = *directive};
    if (yyparse(&condition) != 0 || condition.has_failed)
        return false;
    if (condition.result.divides_by_zero)
        pp_error(preprocessor, directive, "the condition divides by zero");
    return condition.result.bits != 0 && !condition.result.divides_by_zero;
}

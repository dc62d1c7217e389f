/* Classes of operators. An operator is the kind of its token, and tokens.def lists those of each
 * class together. Only this file depends on that order. */
#ifndef FRONTEND_MODEL_OPERATORS_H
#define FRONTEND_MODEL_OPERATORS_H

#include "frontend/tokens/token.h"

_Static_assert(TOKEN_SHIFT_RIGHT - TOKEN_PLUS == TOKEN_SHIFT_RIGHT_ASSIGN - TOKEN_PLUS_ASSIGN,
               "each compound assignment is in the same position as its operator");

/* Every binary operator except the comma, `<=>`, `.*` and `->*`. */
static inline bool operator_is_binary(enum token_kind kind)
{
    return kind >= TOKEN_PLUS && kind <= TOKEN_SHIFT_RIGHT_ASSIGN;
}

static inline bool operator_is_additive(enum token_kind kind)
{
    return kind == TOKEN_PLUS || kind == TOKEN_MINUS;
}

/* % & | ^ << >> */
static inline bool operator_is_for_integers(enum token_kind kind)
{
    return kind >= TOKEN_PERCENT && kind <= TOKEN_SHIFT_RIGHT;
}

static inline bool operator_is_equality(enum token_kind kind)
{
    return kind == TOKEN_EQUAL || kind == TOKEN_NOT_EQUAL;
}

/* The six that give a bool, and not `<=>`. */
static inline bool operator_is_comparison(enum token_kind kind)
{
    return kind >= TOKEN_LESS && kind <= TOKEN_NOT_EQUAL;
}

/* From `+=` to `>>=`. */
static inline bool operator_is_compound_assignment(enum token_kind kind)
{
    return kind >= TOKEN_PLUS_ASSIGN && kind <= TOKEN_SHIFT_RIGHT_ASSIGN;
}

static inline bool operator_is_assignment(enum token_kind kind)
{
    return kind == TOKEN_ASSIGN || operator_is_compound_assignment(kind);
}

/* `+` for `+=`. */
static inline enum token_kind operator_without_assignment(enum token_kind compound)
{
    return compound - TOKEN_PLUS_ASSIGN + TOKEN_PLUS;
}

#endif

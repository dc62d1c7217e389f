/* The syntax tree that the three grammars build. It is shallow: wherever the meaning of some tokens
 * depends on what was declared just before them, they stay a range, for the checker to parse when
 * it gets there. */
#ifndef FRONTEND_PARSER_SYNTAX_H
#define FRONTEND_PARSER_SYNTAX_H

#include "frontend/model/entity.h"

/* Statements */

enum statement_syntax_kind {
    STATEMENT_SYNTAX_SIMPLE, /* tokens: a declaration, an expression, asm, or nothing */
    STATEMENT_SYNTAX_BLOCK,
    STATEMENT_SYNTAX_IF,     /* tokens: the condition */
    STATEMENT_SYNTAX_SWITCH, /* and so for the rest with parentheses */
    STATEMENT_SYNTAX_WHILE,
    STATEMENT_SYNTAX_DO,
    STATEMENT_SYNTAX_FOR,
    STATEMENT_SYNTAX_LABEL,
    STATEMENT_SYNTAX_CASE, /* tokens: the value; none for `default` */
    STATEMENT_SYNTAX_JUMP, /* tokens: what follows goto, break, continue or return */
    STATEMENT_SYNTAX_UNROLL,
};

struct statement_syntax_list ARRAY_OF(struct statement_syntax *);

struct statement_syntax {
    enum statement_syntax_kind kind;
    const struct token *token;
    struct range tokens;
    struct statement_syntax *body, *otherwise;
    struct statement_syntax_list statements;
};

static inline bool statement_syntax_is_loop(const struct statement_syntax *statement)
{
    return statement->kind == STATEMENT_SYNTAX_WHILE || statement->kind == STATEMENT_SYNTAX_DO ||
           statement->kind == STATEMENT_SYNTAX_FOR;
}

/* Declarations */

struct specifiers {
    struct range tokens;
    keyword_set keywords;
    uint32_t long_count;
    const struct type *named; /* by a typedef, a class's name or decltype */
    const struct tag_syntax *tag;
    const struct token *auto_token;
};

enum derivation_kind {
    DERIVATION_NAME,
    DERIVATION_POINTER, /* or a reference, as its token says */
    DERIVATION_ARRAY,
    DERIVATION_FUNCTION,
};

/* A declarator is a list of derivations: steps that lead from the specifiers' type to the declared
 * type. In `int *a[3]` they are "pointer to", then "array of 3". */
struct derivation {
    enum derivation_kind kind;
    const struct token *token;
    unsigned qualifiers;
    struct range tokens;            /* the bound, the parameters, or the class before `::*` */
    struct range trailing;          /* the type after `->` */
    const struct token *exceptions; /* the `noexcept` or `throw` after the parameters */
    const struct name_syntax *name;
    struct derivation *next;
};

enum initialiser_form {
    INITIALISER_NONE,
    INITIALISER_EQUALS,
    INITIALISER_PARENTHESES,
    INITIALISER_BRACES, /* also a function's body */
};

struct initialiser_syntax {
    enum initialiser_form form;
    struct range tokens; /* after the `=`, or with the brackets */
};

struct declarator {
    struct range tokens;
    struct derivation *derivations;
    struct range after_colon; /* a bit-field's width, or a constructor's initialisers */
    struct initialiser_syntax initialiser;
};

struct declaration_syntax {
    struct specifiers specifiers;
    ARRAY(struct declarator) declarators;
    bool is_whole; /* a semicolon follows it, so it is not a parameter or the type in a cast */
};

/* Expressions */

enum syntax_kind {
    SYNTAX_CHECKED,     /* checked: the filter needed its type, or it came from a pack */
    SYNTAX_LITERAL,     /* tokens: several, for adjacent strings */
    SYNTAX_NAME,        /* name */
    SYNTAX_PARENTHESES, /* left */
    SYNTAX_PREFIX,      /* operation, left; also sizeof, alignof, noexcept, throw and delete */
    SYNTAX_POSTFIX,     /* operation, left */
    SYNTAX_BINARY,      /* operation, left, right; also a subscript */
    SYNTAX_CONDITIONAL, /* condition, left, right */
    SYNTAX_CALL,        /* left, list */
    SYNTAX_LAUNCH,      /* tokens: the configuration; left: a SYNTAX_CALL */
    SYNTAX_MEMBER,      /* operation, left, member */
    SYNTAX_CAST,        /* tokens: the type; left */
    SYNTAX_CONSTRUCT,   /* type or tokens; left: a SYNTAX_ARGUMENTS or SYNTAX_BRACES */
    SYNTAX_ARGUMENTS,   /* list */
    SYNTAX_BRACES,      /* list */
    SYNTAX_DESIGNATED,  /* token: the field, or the bracket before an index; left */
    SYNTAX_TYPE_QUERY,  /* tokens: the operands of sizeof, alignof, offsetof or a trait */
    SYNTAX_NEW,         /* tokens: the type; placement, bound; left: its initialiser, if any */
    SYNTAX_LAMBDA,      /* tokens */
    SYNTAX_BLOCK,       /* tokens: GNU's ({ ... }) */
};

struct syntax_list ARRAY_OF(struct syntax *);

struct syntax {
    enum syntax_kind kind;
    enum token_kind operation;
    const struct token *token;
    struct syntax *left, *right;
    struct range tokens;
    union {
        struct expression *checked;
        const struct resolved_name *name;
        const struct name_syntax *member;
        struct syntax *condition;
        struct syntax_list list;
        const struct type *type;
        struct {
            struct range placement, bound;
        };
    };
};

#endif

/* The typed tree (an abstract syntax tree, AST, with types): the checker builds it for each
 * function, and lowering reads it.
 *
 * Little of C++ is left in it. Every conversion is a node, a reference is a pointer that is
 * dereferenced at each use, `this` is a variable, overloads are resolved, and `new`, range-for and
 * lambdas have been written out in simpler terms. An expression that has an error in it is an error
 * as a whole, and a statement with such an expression is left out.
 */
#ifndef FRONTEND_MODEL_TREE_H
#define FRONTEND_MODEL_TREE_H

#include "frontend/model/entity.h"
#include "frontend/model/operators.h"

enum builtin {
#define BUILTIN(id, name, shape, argument_count) BUILTIN_##id,
#include "frontend/model/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
};

static inline bool builtin_is_atomic(enum builtin id)
{
    return id >= BUILTIN_ATOMIC_ADD && id <= BUILTIN_ATOMIC_CAS;
}

/* Value categories (C++17 [basic.lval]). A prvalue of class or array type is no object yet: it says
 * how to initialise one. */
enum category { CATEGORY_PRVALUE, CATEGORY_LVALUE, CATEGORY_XVALUE };

enum expression_kind {
#define EXPRESSION(id, text) EXPRESSION_##id,
#include "frontend/model/expressions.def"
#undef EXPRESSION
};

struct expression_list ARRAY_OF(struct expression *);

/* One part of an aggregate. */
struct element {
    uint64_t offset;
    const struct field *field; /* NULL for a base or an array's element */
    struct expression *value;
};

struct overloads {
    struct name *name;
    struct entity_list entities;
    const struct written_arguments *template_arguments; /* NULL if there are none */
    struct expression *object;                          /* before the `.`, if any */
    const struct record *named_in;                      /* the class before the `::`, if any */
    bool is_qualified;          /* so the call is not virtual, and has no ADL */
    bool may_be_member_pointer; /* it is written `&Class::name` */
};

struct expression {
    enum expression_kind kind;
    enum category category;
    const struct type *type; /* never a reference */
    const struct token *token;
    const struct type *declared_type; /* of a name or a member, for decltype */
    bool is_null_pointer_constant;    /* a literal 0, or NULL */
    union {
        uint64_t integer; /* sign-extended */
        double floating;
        const char *string; /* as many bytes as its type has */
        struct variable *variable;
        struct function *function;
        struct expression *operand;
        struct {
            struct expression *object;
            uint64_t offset;           /* see expression_member_offset */
            const struct field *field; /* NULL for a base */
        } member;
        struct {
            enum token_kind operation;
            struct expression *left, *right; /* a unary operator has no right */
        } operation;
        struct {
            struct expression *condition, *if_true, *if_false;
        } conditional;
        struct {
            struct expression *target, *operand; /* the operand is evaluated first */
            struct expression *value;            /* in terms of the two variables below */
            struct variable *old, *saved_operand;
        } update;
        struct {
            struct expression *callee; /* a pointer to the function, if `function` is NULL */
            struct function *function;
            struct expression_list arguments; /* `this` comes first, except for a constructor */
            /* The function in whose source text the call is written, or NULL. */
            const struct function *caller;
            bool is_virtual;
            bool is_right_to_left; /* an overloaded assignment, like a built-in one */
        } call;
        struct {
            ARRAY(struct element) elements; /* in order; they may overlap */
            struct variable *this;          /* points to the whole, if the elements need that */
        } aggregate;
        struct {
            struct expression *count, *element;
            struct variable *index; /* may be NULL */
        } repeat;
        struct {
            struct variable *variable; /* lives, with its initialiser, while `body` is evaluated */
            struct expression *body;
        } let;
        struct {
            enum builtin id;
            struct expression_list arguments;
        } builtin;
        struct {
            struct statement *statement;
            struct expression *value;
        } block;
        const char *problem;
        struct expression_list list;
        struct {
            const struct token *field; /* one of these two */
            struct expression *index;
            struct expression *value;
        } designated;
        struct overloads *overloads;
    };
};

/* The target of a jump. `live` is the last variable in scope there that has a destructor. */
struct label {
    const struct token *token;
    bool is_placed;
    struct variable *live;
    uint32_t depth;            /* how many `({ })` it is inside */
    const struct scope *scope; /* that it is placed in */
    struct ir_block *block;
};

struct switch_case {
    uint64_t value;
    struct label *label;
};

struct asm_operand {
    char letter;           /* of its constraint; if it is tied, of the output's */
    bool is_also_read;     /* "+r" */
    bool allows_immediate; /* "rn" or "fF" */
    bool is_tied;          /* a matching constraint, such as "0" */
    uint32_t output;       /* the output that it is tied to */
    struct expression *value;
};

enum statement_kind {
    STATEMENT_BLOCK,
    STATEMENT_EXPRESSION,
    STATEMENT_VARIABLE,
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_SWITCH,
    STATEMENT_LABEL,
    STATEMENT_JUMP, /* goto, break and continue */
    STATEMENT_RETURN,
    STATEMENT_ASM,
};

struct statement_list ARRAY_OF(struct statement *);

struct statement {
    enum statement_kind kind;
    const struct token *token;
    /* The last variable in scope with a destructor; for a block, at its end. */
    struct variable *live;
    union {
        struct {
            struct statement_list statements;
            struct variable *outer_live;
        } block;
        struct expression *expression; /* of a return, may be NULL */
        struct variable *variable;
        struct {
            struct expression *condition;
            struct statement *then, *otherwise;
        } branch;
        struct {
            struct expression *condition, *step; /* either may be NULL */
            struct statement *body;
            bool tests_last;
            uint32_t unroll;
            struct label *next, *exit;
        } loop;
        struct {
            struct expression *value;
            struct statement *body;
            ARRAY(struct switch_case) cases;
            struct label *otherwise, *exit;
        } selection;
        struct label *label;
        struct {
            const char *text;
            ARRAY(struct asm_operand) outputs, inputs;
            bool is_volatile, clobbers_memory;
        } assembly;
    };
};

static inline bool expression_is_error(const struct expression *expression)
{
    return expression->kind == EXPRESSION_ERROR;
}

static inline bool expression_is_glvalue(const struct expression *expression)
{
    return expression->category != CATEGORY_PRVALUE;
}

/* Reads the offset from the field, since a lambda's body is checked before its closure is laid
 * out. */
static inline uint64_t expression_member_offset(const struct expression *member)
{
    return member->member.field ? member->member.field->offset : member->member.offset;
}

/* The bit-field that the expression designates, or NULL. */
static inline const struct field *expression_bit_field(const struct expression *expression)
{
    if (!expression_is_glvalue(expression) && expression->kind != EXPRESSION_MEMBER)
        return NULL;
    if (expression->kind == EXPRESSION_ASSIGN)
        return expression_bit_field(expression->operation.left);
    if (expression->kind == EXPRESSION_COMMA)
        return expression_bit_field(expression->operation.right);
    if (expression->kind == EXPRESSION_UPDATE)
        return expression_bit_field(expression->update.target);
    const struct field *field =
        expression->kind == EXPRESSION_MEMBER ? expression->member.field : NULL;
    return field && field->is_bit_field ? field : NULL;
}

#endif

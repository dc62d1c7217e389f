/* Types, and the arguments of templates. They are interned: each exists once, so they are compared
 * by address. */
#ifndef FRONTEND_MODEL_TYPE_H
#define FRONTEND_MODEL_TYPE_H

#include "frontend/tokens/token.h"

enum type_kind {
#define BASIC_TYPE(id, spelling, size, is_signed, code) TYPE_##id,
#include "frontend/model/types.def"
#undef BASIC_TYPE
    TYPE_POINTER,
    TYPE_MEMBER_POINTER,
    TYPE_LVALUE_REFERENCE,
    TYPE_RVALUE_REFERENCE,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD,
    TYPE_ENUM,

    /* These occur only in the patterns that template arguments are deduced from. */
    TYPE_PARAMETER,      /* T */
    TYPE_SPECIALISATION, /* vector<T> */
};

enum { BASIC_TYPE_COUNT = TYPE_POINTER };

enum qualifier {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_LVALUE = 8, /* these two follow a member function's parameters */
    QUALIFIER_RVALUE = 16,
    QUALIFIERS_CV = QUALIFIER_CONST | QUALIFIER_VOLATILE,
};

enum argument_kind {
    ARGUMENT_NONE, /* not deduced yet */
    ARGUMENT_TYPE,
    ARGUMENT_VALUE,
    ARGUMENT_TEMPLATE,
    ARGUMENT_PACK,
    /* In a pattern: the non-type or template template parameter numbered `value`. */
    ARGUMENT_PARAMETER,
    ARGUMENT_UNDEDUCED, /* in a pattern: a non-deduced context, such as N + 1 */
};

/* It has no padding, since lists of these are compared as bytes. */
struct template_argument {
    enum argument_kind kind;
    uint32_t is_expansion;   /* in a pattern: `...` follows it */
    const struct type *type; /* the type, or the value's */
    uint64_t value;          /* sign-extended; for an address, the offset from `entity` */
    union {
        struct template *template;
        struct entity *entity; /* the function or variable that an address points to */
        const struct argument_list *pack;
        const struct name *name; /* in a dependent expression */
    };
};

/* The mangler sees dependent expressions as trees. A node is an ARGUMENT_UNDEDUCED whose `value` is
 * one of these, and whose `pack` holds the operands; a name or an entity is an ARGUMENT_NONE there.
 * Likewise the `arguments` of a TYPE_UNDEDUCED are the operand of decltype, or else a qualifier and
 * the name or the template arguments that follow it. */
enum dependent_form {
    DEPENDENT_OPAQUE,       /* no operands: all that is known of it is that it is dependent */
    DEPENDENT_MEMBER,       /* T::size, as a type */
    DEPENDENT_FUNCTION,     /* the entity that is called */
    DEPENDENT_VARIABLE,     /* the entity of a variable template */
    DEPENDENT_PARAMETER,    /* a function's: its type, and its index as the value */
    DEPENDENT_PACK_SIZE,    /* sizeof...(T) */
    DEPENDENT_OPERATOR,     /* the operator's name, and one or two operands */
    DEPENDENT_CONDITIONAL,  /* a ? b : c */
    DEPENDENT_CALL,         /* f(a, b) */
    DEPENDENT_CAST,         /* (T)a or T(a) */
    DEPENDENT_STATIC_CAST,  /* static_cast<T>(a) */
    DEPENDENT_CONSTRUCT,    /* T(a, b) */
    DEPENDENT_BRACES,       /* T{a, b} */
    DEPENDENT_SIZEOF,       /* sizeof a */
    DEPENDENT_SIZEOF_TYPE,  /* sizeof(T) */
    DEPENDENT_ALIGNOF_TYPE, /* alignof(T) */
};

struct argument_list {
    uint32_t count;
    bool is_dependent;
    const struct template_argument *items;
};

struct argument_array ARRAY_OF(struct template_argument);

/* The exception specification in a function type. The last two occur only in patterns, where
 * `noexcept(B)` is THROWS_BY_PARAMETER plus the index of the template parameter B. */
enum { THROWS_ANYTHING, THROWS_NOTHING, THROWS_UNDEDUCED, THROWS_BY_PARAMETER };

struct type {
    enum type_kind kind;
    uint8_t qualifiers;        /* of an array, those of its elements */
    uint8_t this_qualifiers;   /* a member function's cv- and ref-qualifiers */
    bool is_variadic;          /* of a function */
    bool is_dependent;         /* it is a pattern, or has `auto` in it */
    const struct type *target; /* what is pointed or referred to, the element, or the result */
    union {
        struct record *record;
        struct enumeration *enumeration;
        struct template *template;
        uint64_t index; /* of a parameter */
        uint64_t length;
        uint64_t exceptions; /* of a function */
    };
    /* A function's parameter types, a specialisation's arguments, an array's dependent length, or
     * the class that a member is of. */
    const struct argument_list *arguments;
    const struct type *unqualified;
};

#define UNKNOWN_LENGTH UINT64_MAX
#define LARGEST_OBJECT (UINT64_C(1) << 40)

struct type_table {
    struct arena *arena;
    struct table types, lists;
};

const struct type *type_basic(enum type_kind kind);

/* Returns the one type that equals `model`, in which `unqualified` and `is_dependent` are unset. */
const struct type *type_intern(struct type_table *table, struct type model);
const struct argument_list *argument_list(struct type_table *table,
                                          const struct template_argument *items, uint32_t count);
bool argument_is_dependent(const struct template_argument *argument);
double
argument_floating(const struct template_argument *argument); /* its value holds a double's bits */
bool arguments_equal(const struct template_argument *a, const struct template_argument *b);

/* A type built on the error type is the error type. References collapse (C++17 [dcl.ref]), and
 * take no qualifiers. */
const struct type *type_pointer(struct type_table *table, const struct type *target);
const struct type *type_member_pointer(struct type_table *table, const struct type *owner,
                                       const struct type *target);
const struct type *type_reference(struct type_table *table, enum type_kind kind,
                                  const struct type *target);
const struct type *type_array(struct type_table *table, const struct type *element,
                              uint64_t length);
const struct type *type_function(struct type_table *table, const struct type *result,
                                 const struct type *const *parameters, uint32_t count);
const struct type *type_qualified(struct type_table *table, const struct type *type,
                                  unsigned added);
const struct type *type_with_qualifiers(struct type_table *table, const struct type *type,
                                        unsigned qualifiers);
const struct type *type_with_target(struct type_table *table, const struct type *type,
                                    const struct type *target);

/* Decay, as std::decay has it: an array or a function becomes a pointer, and top-level qualifiers
 * are dropped. */
const struct type *type_decayed(struct type_table *table, const struct type *type);

/* What is kept in memory for a variable of this type: a reference is a pointer. */
const struct type *type_stored(struct type_table *table, const struct type *type);

/* The type of the elements at the bottom of any arrays. */
const struct type *type_element(const struct type *type);

/* An enumeration's integer type; any other type itself, unqualified. */
const struct type *type_underlying(const struct type *type);

/* A record must have been laid out. */
uint64_t type_size(const struct type *type);
uint32_t type_alignment(const struct type *type);

/* Whether two function types differ just in that the first is noexcept. */
bool type_loses_noexcept(const struct type *from, const struct type *to);

bool type_is_signed(const struct type *type);
bool type_is_scoped_enum(const struct type *type);

/* Whether the object holds a pointer to a data member. A null one is -1, so such an object cannot
 * be zero-initialised by filling it with zeros. */
bool type_holds_member_offset(const struct type *type);

/* Cuts `bits` to the width of an integer or enumeration type, and extends them by its sign. */
uint64_t type_wrap(const struct type *type, uint64_t bits);

static inline bool type_is_error(const struct type *type)
{
    return type->kind == TYPE_ERROR;
}

/* One of the types of types.def, which have no parts. */
static inline bool type_is_basic(const struct type *type)
{
    return type->kind < TYPE_POINTER;
}

/* Compares the conversion ranks of two arithmetic types (C++17 [conv.rank]). An unsigned type comes
 * just above its signed version, and the floating types above all integers. */
static inline bool type_ranks_below(const struct type *a, const struct type *b)
{
    return a->kind < b->kind;
}

/* The unsigned version of `int`, or of a wider signed type. */
static inline const struct type *type_unsigned(const struct type *type)
{
    return type_basic(type->kind + 1);
}

static inline bool type_is_integer(const struct type *type)
{
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_UNSIGNED_INT128;
}

static inline bool type_is_int128(const struct type *type)
{
    enum type_kind kind = type_underlying(type)->kind;
    return kind == TYPE_INT128 || kind == TYPE_UNSIGNED_INT128;
}

static inline bool type_is_floating(const struct type *type)
{
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LONG_DOUBLE;
}

/* These two include unscoped enumerations, which convert to integers. */
static inline bool type_is_integral(const struct type *type)
{
    return type_is_integer(type) || (type->kind == TYPE_ENUM && !type_is_scoped_enum(type));
}

static inline bool type_is_arithmetic(const struct type *type)
{
    return type_is_integral(type) || type_is_floating(type);
}

static inline bool type_is_scalar(const struct type *type)
{
    return (type->kind >= TYPE_BOOL && type->kind <= TYPE_NULLPTR) || type->kind == TYPE_POINTER ||
           type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_ENUM;
}

/* A pointer to a data member holds its offset, and -1 if it is null. */
static inline bool type_is_member_offset(const struct type *type)
{
    return type->kind == TYPE_MEMBER_POINTER && type->target->kind != TYPE_FUNCTION;
}

static inline const struct type *type_owner(const struct type *member_pointer)
{
    return member_pointer->arguments->items[0].type;
}

static inline bool type_is_unsized(const struct type *type)
{
    return type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH;
}

static inline bool type_is_reference(const struct type *type)
{
    return type->kind == TYPE_LVALUE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

static inline const struct type *type_referred(const struct type *type)
{
    return type_is_reference(type) ? type->target : type;
}

static inline uint32_t type_parameter_count(const struct type *function)
{
    return function->arguments->count;
}

static inline const struct type *type_parameter(const struct type *function, uint32_t index)
{
    return function->arguments->items[index].type;
}

#endif

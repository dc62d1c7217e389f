/* The symbol table: entities, which are what names stand for, and the scopes that hold them. */
#ifndef FRONTEND_MODEL_ENTITY_H
#define FRONTEND_MODEL_ENTITY_H

#include "frontend/model/type.h"
#include "frontend/outline/outline.h"

/* Most facts here are computed on first use. UNDER_WAY detects one that depends on itself. */
enum progress { PROGRESS_NOT_STARTED, PROGRESS_UNDER_WAY, PROGRESS_DONE };

/* The keywords, and the attributes that matter to us, of one declaration. */
struct attributes {
    keyword_set keywords;
    uint32_t alignment;
    bool is_packed;
    bool may_overlap;                 /* [[no_unique_address]] */
    uint32_t max_threads, min_blocks; /* __launch_bounds__ */
    uint32_t max_registers;           /* __maxnreg__ */
};

/* Tokens that are parsed later, and the scope to parse them in. */
struct deferred {
    struct range tokens;
    struct scope *scope;
};

/* One frame of the instantiation backtrace ("in the instantiation of ...") that errors show. */
struct instantiation {
    const struct token *token; /* where it was needed */
    struct function *function; /* one of these two */
    struct record *record;
    const struct instantiation *outer;
    uint32_t depth;
};

/* Scopes */

enum scope_kind {
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_TEMPLATE, /* binds a template's parameters, or a pack to one of its elements */
    SCOPE_BLOCK,    /* also holds a function's parameters, or a lambda's captures */
};

struct entity_list ARRAY_OF(struct entity *);
struct declaration_list ARRAY_OF(struct declaration *);

/* One entity that a name refers to, in code after `position`: its point of declaration. */
struct meaning {
    struct entity *entity;
    const struct token *position;
};

struct binding {
    struct name *name;
    struct declaration_list declarations; /* that may declare the name; parsed on lookup */
    ARRAY(struct meaning) meanings;
    /* index_check_all has adopted them, as with `void A::f() {}`. */
    bool has_out_of_line_definitions;
};

struct using_directive {
    struct scope *namespace;
    const struct token *position; /* NULL for an inline or unnamed namespace */
};

struct scope {
    enum scope_kind kind;
    struct scope *parent;
    struct name *name;            /* of a namespace; NULL for the global and unnamed ones */
    struct record *record;        /* of a class scope */
    struct function *function;    /* whose body this is in, if any */
    const struct name *declaring; /* the template or function whose parameters this scope holds */
    bool in_template;             /* some enclosing scope binds template parameters */
    /* Those parameters are placeholders (see templates.h), and have no arguments. */
    bool in_pattern;
    bool shares_names; /* nested names may not hide this scope's: `for (int i;;) { int i; }` */
    /* Sees the members that are declared later too (C++17 [class.mem] 6). */
    bool is_complete_class_context;

    bool holds_friends; /* a class's hidden friends, which only ADL finds */

    /* For an out-of-line definition such as `R A::f<X>()`. R and X are looked up in `outside`,
     * where the definition is written, and the rest in A. */
    const struct outline *qualified;
    struct scope *outside;

    struct pointer_table by_name;
    ARRAY(struct binding *) bindings;
    ARRAY(struct using_directive) directives;
    struct declaration_list declarations; /* of a class, in order */
    struct pointer_table resolved;        /* a cache of resolved qualified names, by first token */
};

/* Variables and functions */

enum storage {
    STORAGE_AUTOMATIC,
    STORAGE_HOST, /* device code may only read it, and only if it is a constant */
    STORAGE_DEVICE,
    STORAGE_SHARED,
    STORAGE_CONSTANT,
    STORAGE_INDEX, /* threadIdx, blockIdx, blockDim and gridDim */
};

struct variable {
    struct name *name; /* NULL for one that the compiler made */
    const struct token *token;
    const struct type *type;
    enum storage storage;
    struct attributes attributes;
    struct scope *home;
    struct function *function;             /* that an automatic variable belongs to */
    const struct argument_list *arguments; /* of a variable template */
    bool is_defined, has_c_linkage;
    /* A local constant that a lambda refers to, so it must have one address for both. */
    bool is_captured_constant;
    bool is_forwarded; /* a parameter that is passed on by its address, with no copy */

    /* Outside a function, the initialiser stays tokens until the value is needed. */
    const struct initialiser_syntax *written;
    struct scope *written_scope;
    enum progress progress;
    struct expression *initialiser;

    /* Of a template parameter object (C++20 [temp.param] 8), and of no other. */
    const uint8_t *bytes;

    /* The previous live variable with a destructor: it is destroyed after this one. */
    struct variable *older_live;
    /* A bool that says whether this was constructed, for a temporary in one arm of `?:` whose
     * lifetime a reference extends. */
    struct variable *cleanup_flag;
    struct entity *entity;
    struct ir_value *address; /* of an automatic variable, while its function is being lowered */
    struct ir_function *address_owner;
    struct ir_global *global;
};

struct variable_list ARRAY_OF(struct variable *);

/* What one declarator says about a function's parameters. */
struct prototype {
    struct scope *scope;
    struct variable *this;
    struct variable_list parameters;
    ARRAY(struct deferred) defaults;         /* one for each parameter; most are absent */
    struct deferred exception_specification; /* what follows noexcept; no scope if that is absent */
};

enum function_role { FUNCTION_ORDINARY, FUNCTION_CONSTRUCTOR, FUNCTION_DESTRUCTOR };

enum special_member {
    SPECIAL_NONE,
    SPECIAL_DEFAULT_CONSTRUCTOR,
    SPECIAL_COPY_CONSTRUCTOR,
    SPECIAL_MOVE_CONSTRUCTOR,
    SPECIAL_COPY_ASSIGNMENT,
    SPECIAL_MOVE_ASSIGNMENT,
    SPECIAL_DESTRUCTOR,
    SPECIAL_MEMBER_COUNT
};

struct definition {
    struct prototype *prototype; /* NULL if the function has no definition yet */
    struct range all;            /* the whole declaration, if it is not in a block */
    struct range member_initialisers;
    const struct token *body; /* the opening brace; NULL if the compiler writes the body */
    bool is_for_device, is_specialisation;
};

struct function {
    struct name *name;
    const struct token *token;
    const struct type *type;
    const struct type *written_type; /* before return type deduction: it may hold `auto` */
    struct scope *home;
    struct record *record; /* that it is a member of */
    enum function_role role;
    enum special_member special;
    struct attributes attributes; /* of all its declarations together */
    bool has_this, has_c_linkage;
    bool is_deleted, is_defaulted, is_virtual, is_pure;
    bool is_built_in; /* a built-in operator candidate, which is never called */
    bool is_trivial;  /* a special member that does nothing, or copies bytes */
    uint32_t vtable_slot;
    ARRAY(struct deferred) defaults;
    struct deferred exception_specification;
    enum progress exception_progress;
    bool may_throw; /* valid once exception_progress is done */
    /* The target of a forwarding member, such as an inherited constructor. */
    struct function *inherited;

    struct template *template; /* that it is a specialisation of */
    const struct argument_list *arguments;
    /* A specialisation of another template, with the same arguments and signature. */
    struct function *next_alike;
    const struct instantiation *instantiation;
    bool is_called; /* once set, `instantiation` points to the first call */

    struct definition definition;
    enum progress progress;
    struct statement *body;
    /* Named return value optimisation (NRVO): the local that every `return` names, which is built
     * directly in the caller's object. */
    struct variable *nrvo_variable;
    uint32_t local_type_count; /* numbers its lambdas and unnamed classes */

    struct entity *entity;
    const char *symbol; /* if the host compiler has named it */
    struct ir_function *ir;
};

struct function_list ARRAY_OF(struct function *);

/* Classes and enumerations */

struct field {
    struct name *name; /* NULL for padding bits and anonymous members */
    const struct token *token;
    const struct type *type;
    struct record *record;
    struct attributes attributes;
    const struct initialiser_syntax *written; /* a default member initialiser */
    bool is_bit_field;
    uint32_t bit_width;

    uint64_t offset;
    uint32_t bit_offset; /* within the byte at `offset` */
};

struct field_list ARRAY_OF(struct field *);

enum access { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE };

/* The part of a class's body that follows a label such as `private:`, or its opening brace. */
struct section {
    const struct token *first;
    enum access access;
};

struct base {
    struct record *record;
    const struct token *token;
    enum access access;
    bool is_dependent; /* a dependent base, which unqualified lookup skips */
    uint64_t offset;
};

enum record_state { RECORD_DECLARED, RECORD_OPEN, RECORD_LAYING_OUT, RECORD_COMPLETE };

struct record {
    struct name *name; /* an unnamed class takes that of its first typedef */
    const struct token *token;
    const struct type *type;
    struct scope *home, *scope;
    bool is_union, is_closure, is_final;
    uint32_t number; /* tells apart the unnamed and local classes of one scope */

    struct template *template;
    const struct argument_list *arguments;
    /* The arguments for the chosen definition, which may be a partial specialisation. */
    const struct argument_list *bound;
    const struct instantiation *instantiation;

    const struct tag_syntax *tag; /* of its definition, once that is found */
    struct scope *tag_scope;
    enum record_state state;
    bool has_opened;                  /* its members can be looked up, even if its layout fails */
    const struct token *virtual_base; /* the keyword, if it has one; then it gets no layout */
    const struct failure *failure;
    struct attributes attributes;
    ARRAY(struct base) bases;
    ARRAY(struct section) sections;
    struct declaration_list friend_declarations;
    struct field_list fields;
    /* For an anonymous struct or union: its field in the enclosing class. */
    struct field *anonymous_member;
    const struct type *complex_element; /* T, in the class that stands for `_Complex T` */
    struct scope *friends;              /* hidden friends, which only ADL finds */

    uint64_t size;
    /* Without the tail padding, which a derived class may reuse (the ABI's dsize). */
    uint64_t data_size;
    uint32_t alignment;
    bool is_empty, is_aggregate, is_pod, is_polymorphic;
    bool is_trivial_to_copy; /* any copy or move just copies the bytes */
    /* The Itanium ABI's term: passed and returned by address, and not as bytes. */
    bool is_non_trivial_for_calls;
    bool has_constructor_templates, holds_member_offset;
    struct function *special[SPECIAL_MEMBER_COUNT];
    struct function_list virtuals; /* its primary vtable, which it shares with its primary base */
};

struct enumeration {
    struct name *name;
    const struct token *token;
    struct scope *home, *scope;
    const struct type *underlying;
    const struct type *promoted; /* its type after integral promotion */
    int64_t least;               /* the range of its values, unless its underlying type is fixed */
    uint64_t most;
    bool has_fixed_type;
    bool is_scoped;
    uint32_t number;
};

/* Declarations */

/* A declaration in the index. It is only an outline until name lookup needs it, and has it
 * parsed. */
struct declaration {
    struct outline outline;
    struct scope *scope; /* where its names are looked up */
    struct scope *home;  /* where it declares */
    enum access access;
    bool has_c_linkage;
    bool is_specialisation; /* of a member of a class template */
    enum progress progress;
    const struct failure *failure;
    struct entity_list entities; /* that it turned out to declare */
    /* The class or enumeration that it defines; for a friend, the type that it names. */
    const struct type *defined_type;
    struct declaration_syntax *syntax;          /* of a lambda, which has none to parse */
    struct template_parameter_list *parameters; /* of its last `template <...>` */
    const struct argument_list *pattern;        /* of a partial specialisation */
    struct declaration *guided; /* for an implicit deduction guide: the class's definition */
};

/* Templates */

struct template_parameter {
    enum argument_kind kind; /* a type, a value or a template */
    bool is_pack;
    struct name *name;
    const struct token *token;  /* its name, or the `auto` that invented it */
    struct range declaration;   /* of a value */
    struct range default_value; /* may be absent */
    struct range constraint;    /* the concept before a type's name; may be absent */
};

struct template_parameter_list ARRAY_OF(struct template_parameter);

enum template_kind {
    TEMPLATE_CLASS,
    TEMPLATE_ALIAS,
    TEMPLATE_VARIABLE,
    TEMPLATE_FUNCTION,
    TEMPLATE_CONCEPT
};

/* Each declaration of a function template is a separate `struct template`. Redeclarations are
 * matched later, when they give the same specialisation: see function_templates.c. */
struct template
{
    enum template_kind kind;
    struct name *name;
    struct scope *home;
    struct declaration_list declarations; /* never empty */
    struct declaration_list specialisations;
    struct pointer_table instances; /* by argument list */

    /* A template template parameter: the `Box` of a pattern `Box<T>`. It has only a name and an
     * index. */
    bool is_parameter;
    uint64_t index;

    enum progress pattern_progress; /* of a function */
    const struct type *pattern;
    uint32_t required_count; /* of a call's arguments */

    struct entity_list guides; /* a class's deduction guides, made when CTAD first needs them */
    uint8_t guide_rank;        /* of a deduction guide: the higher wins a tie */
};

/* Entities */

enum entity_kind {
    ENTITY_NAMESPACE,
    ENTITY_TYPE,
    ENTITY_TEMPLATE,
    ENTITY_VARIABLE,
    ENTITY_FUNCTION,
    ENTITY_FIELD,
    ENTITY_CONSTANT, /* an enumerator, or a template's value parameter */
    ENTITY_CAPTURE,  /* inside a lambda, a variable from outside it */
    ENTITY_ALIAS,    /* a structured binding, or a member of an anonymous union in a block */
    ENTITY_PACK,
};

struct entity {
    enum entity_kind kind;
    struct name *name;
    const struct token *token;
    bool is_tag; /* the name of a class or enumeration, which a function or variable can hide */
    bool is_placeholder; /* a template parameter in a pattern */
    struct entity *pack; /* the pack that this is one element of */
    /* In a placeholder pack such as `<T, Ts...>`, an element like T, which is no expansion. */
    bool is_single;
    enum argument_kind element_kind;  /* of a template's pack, which may be empty */
    const struct type *declared_type; /* of a capture or a structured binding, for decltype */
    union {
        struct scope *namespace;
        const struct type *type;
        struct template *template;
        struct variable *variable;
        struct function *function;
        struct field *field; /* also of a capture */
        struct template_argument constant;
        struct expression *alias;
        struct entity_list elements;
    };
};

/* Whether it is a class template or an alias template. */
static inline bool entity_is_type_template(const struct entity *entity)
{
    return entity->kind == ENTITY_TEMPLATE &&
           (entity->template->kind == TEMPLATE_CLASS || entity->template->kind == TEMPLATE_ALIAS);
}

static inline bool special_member_assigns(enum special_member special)
{
    return special == SPECIAL_COPY_ASSIGNMENT || special == SPECIAL_MOVE_ASSIGNMENT;
}

static inline bool function_is_kernel(const struct function *function)
{
    return function->attributes.keywords & KEYWORD_BIT(GLOBAL);
}

/* Whether the function is __device__ or __global__, explicitly or implicitly. */
static inline bool function_is_for_device(const struct function *function)
{
    return function->attributes.keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(GLOBAL));
}

/* Whether it is implicitly declared, or is `= default` in its class. One that is defaulted outside
 * its class counts as user-provided. */
static inline bool function_is_compiler_generated(const struct function *function)
{
    const struct range definition = function->definition.all;
    return function->is_defaulted && (!definition.first || (definition.first <= function->token &&
                                                            function->token < definition.end));
}

/* The default access after `class`, `struct` or `union`, or the access that a label gives. */
static inline enum access access_after(const struct token *keyword)
{
    return keyword->kind == TOKEN_CLASS || keyword->kind == TOKEN_PRIVATE ? ACCESS_PRIVATE
           : keyword->kind == TOKEN_PROTECTED                             ? ACCESS_PROTECTED
                                                                          : ACCESS_PUBLIC;
}

#endif

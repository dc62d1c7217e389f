/* The tokens of a preprocessed file.
 *
 * They lie in one array, so a pointer to a token is also a position: it can be stepped, and
 * compared with another to see which comes first. Each bracket knows its partner, which lets the
 * rest of the front end pass over what it does not need without parsing it.
 */
#ifndef FRONTEND_TOKENS_TOKEN_H
#define FRONTEND_TOKENS_TOKEN_H

#include "support/diagnostics.h"

enum __attribute__((packed)) token_kind {
#define TOKEN(id, description) TOKEN_##id,
#define PUNCTUATOR(id, spelling) TOKEN_##id,
#define KEYWORD(id, spelling, role) TOKEN_##id,
#include "frontend/tokens/tokens.def"
    TOKEN_KIND_COUNT
};

enum keyword_role {
    ROLE_NONE,          /* not a keyword */
    ROLE_TYPE,          /* int, unsigned, auto */
    ROLE_QUALIFIER,     /* const */
    ROLE_SPECIFIER,     /* static, __device__ */
    ROLE_ATTRIBUTE,     /* alignas, and others followed by parentheses */
    ROLE_TAG,           /* struct, enum */
    ROLE_COMPUTED_TYPE, /* decltype, and others followed by parentheses */
    ROLE_CAST,
    ROLE_STATEMENT,
    ROLE_OTHER,
};

/* A set of the keywords from `void` to `__noinline__`. */
typedef uint64_t keyword_set;
#define KEYWORD_OF(kind) ((keyword_set)1 << ((kind)-TOKEN_VOID))
#define KEYWORD_BIT(id) KEYWORD_OF(TOKEN_##id)
#define TYPE_KEYWORDS (KEYWORD_BIT(CONST) - 1)
#define EXECUTION_SPACES (KEYWORD_BIT(GLOBAL) | KEYWORD_BIT(DEVICE) | KEYWORD_BIT(HOST))
#define MEMORY_SPACES (KEYWORD_BIT(SHARED) | KEYWORD_BIT(CONSTANT) | KEYWORD_BIT(MANAGED))
#define DEVICE_SPACES (MEMORY_SPACES | KEYWORD_BIT(GLOBAL) | KEYWORD_BIT(DEVICE))

/* A spelling, stored once, so that names are compared by address. */
struct name {
    const char *text;
    struct macro *macro; /* what the preprocessor now replaces it by, or NULL */
    uint32_t length;
    enum token_kind kind;
    bool is_word;              /* an identifier or a keyword, which the preprocessor treats alike */
    enum token_kind attribute; /* see token_cuda_attribute */
    bool may_be_template; /* some template, somewhere, has this name; see template_names_mark */
    bool is_suspect;      /* it stood in text that did not parse, which may have declared it */
};

struct token {
    struct location location;
    union {
        struct name *name; /* of anything but a bracket */
        int32_t partner;   /* of a bracket: how many tokens away the matching one is */
    };
    union {
        uint32_t offset; /* on the host side: where it is in the preprocessed text */
        uint32_t origin; /* on the device side: see expansions.h */
    };
    enum token_kind kind;
    bool touches_next; /* no white space follows it */
    bool is_implied;   /* it has no text: it is the keyword that the attribute before it means */
    uint8_t packing;   /* the `#pragma pack` in force here, or 0 */
};

/* The tokens from `first` up to, but not including, `end`. An absent range has no `first`. */
struct range {
    const struct token *first, *end;
};

struct token_list {
    struct range all; /* a TOKEN_END stands before the first, and more stand at the end */
    struct arena *arena;
    struct name_table *names;
    ARRAY(const struct name *) words; /* the identifiers among them */
    struct name *name_of_kind[TOKEN_KIND_COUNT], *name_of_byte[UINT8_MAX + 1];

    /* From our own preprocessor. */
    uint32_t implicit_count, implicit_word_count; /* from the headers that the compiler adds */
    ARRAY(struct range) expressions; /* those of its input, which stand after the end */
    ARRAY(struct macro_expansion) expansions;
    ARRAY(struct macro_use) macro_uses;

    /* The names of functions that have no identifier. */
    struct name *constructor, *destructor, *conversion, *operators[TOKEN_KIND_COUNT];
};

/* Makes an empty list, with the names of the keywords and punctuators. */
void token_list_begin(struct token_list *list, struct arena *arena);

/* Returns the one name with this spelling. If it is new, it gets this kind. */
struct name *token_list_intern(struct token_list *list, enum token_kind kind, const char *text,
                               size_t length);
struct name *token_list_name(struct token_list *list, const char *text);
struct name *token_list_operator_name(struct token_list *list, enum token_kind kind);
void token_list_print(const struct token_list *list, FILE *stream);

const char *token_kind_spelling(enum token_kind kind);
const char *token_spelling(const struct token *token);

extern const enum keyword_role keyword_roles[TOKEN_KIND_COUNT];

static inline enum keyword_role token_role(const struct token *token)
{
    return keyword_roles[token->kind];
}

/* The list in the `__attribute__((...))` or `[[...]]` that begins here; absent if none does. */
struct range token_attribute_list(const struct token *token);

/* For a word in such a list, the keyword that it means, as TOKEN_DEVICE for `device`. It is
 * TOKEN_ATTRIBUTE for nvcc's other attributes, and TOKEN_END for those that are not nvcc's. */
enum token_kind token_cuda_attribute(const struct token *token);

/* Whether the token is this identifier, such as `override`. */
bool token_is_word(const struct token *token, const char *word);

static inline bool token_is_system(const struct token *token)
{
    return token->location.file->is_system;
}

/* From `__global__` to `__noinline__`. */
static inline bool token_is_cuda_qualifier(const struct token *token)
{
    return token->kind >= TOKEN_GLOBAL && token->kind <= TOKEN_NOINLINE;
}

static inline bool token_is_pointer_sign(const struct token *token)
{
    return token->kind == TOKEN_STAR || token->kind == TOKEN_AMPERSAND || token->kind == TOKEN_AND;
}

static inline bool token_is_bracket(const struct token *token)
{
    return token->kind >= TOKEN_LEFT_PAREN && token->kind <= TOKEN_PRAGMA_END;
}

static inline bool token_opens(const struct token *token)
{
    return token_is_bracket(token) && token->partner > 0;
}

static inline bool token_closes(const struct token *token)
{
    return token_is_bracket(token) && token->partner < 0;
}

static inline const struct token *token_partner(const struct token *bracket)
{
    return bracket + bracket->partner;
}

/* The next token, or if this one opens a bracket, the token after its partner. */
static inline const struct token *token_skip(const struct token *token)
{
    return token_opens(token) ? token_partner(token) + 1 : token + 1;
}

/* What stands between an opening bracket and its partner. */
static inline struct range token_contents(const struct token *opener)
{
    return (struct range){opener + 1, token_partner(opener)};
}

static inline bool range_is_empty(struct range range)
{
    return range.first == range.end;
}

/* The first token of this kind that is outside all brackets, or the range's end. */
const struct token *range_find(struct range range, enum token_kind kind);

/* The tokens' spelling on one line, without CUDA's qualifiers. */
const char *range_spell(struct arena *arena, struct range range);

/* Whether any of the tokens is this identifier. */
bool range_mentions(struct range range, const struct name *name);

#endif

/* Skipping over tokens without parsing them. */
#ifndef FRONTEND_OUTLINE_SKIP_H
#define FRONTEND_OUTLINE_SKIP_H

#include "frontend/tokens/token.h"

/* The context for outlining: the tokens, and a way to tell template names. */
struct outliner {
    struct token_list *tokens;
    /* Whether an identifier that is followed by `<` names a template. */
    bool (*names_template)(void *context, const struct token *token);
    void *context;
};

/* A name as it is written, before any lookup: `a::b<T>::c<int>`, `operator+=`, `~X`. */
struct name_syntax {
    struct name *name;         /* NULL if there is none */
    const struct token *token; /* the first of its last part */
    const struct token *end;
    struct range qualifier;  /* with its last `::` */
    struct range arguments;  /* between the last part's angle brackets */
    struct range conversion; /* the type after `operator` */
};

static inline const struct token *name_first(const struct name_syntax *name)
{
    return name->qualifier.first ? name->qualifier.first : name->token;
}

/* struct S : Base { ... }, or enum class E : int { ... } */
struct tag_syntax {
    const struct token *key;
    struct name_syntax name;
    bool is_scoped, is_final;
    struct range bases;
    const struct token *body; /* its opening brace, or NULL */
    const struct token *end;  /* past any attributes after the body */
};

/* `public`, `protected` or `private`. */
static inline bool token_is_access_specifier(const struct token *token)
{
    return token->kind == TOKEN_PUBLIC || token->kind == TOKEN_PROTECTED ||
           token->kind == TOKEN_PRIVATE;
}

/* A keyword that is a whole specifier of a declaration, such as `int`, `const` or `static`. */
static inline bool token_is_simple_specifier(const struct token *token)
{
    enum keyword_role role = token_role(token);
    return role == ROLE_TYPE || role == ROLE_QUALIFIER || role == ROLE_SPECIFIER;
}

/* CUDA's qualifiers count as attributes, since they may stand wherever one may. */
const struct token *skip_attributes(const struct token *token);

/* Passes the semicolons, and labels such as `public:`, before a class's next member. */
const struct token *skip_member_separators(const struct token *token);

/* Where the `name:`, `case 1:` or `default:` that starts here ends; NULL if none does. */
const struct token *skip_label(const struct token *token);

/* The `>` that closes this `<`, or NULL. */
const struct token *skip_to_closing_angle(const struct outliner *outliner, const struct token *less,
                                          const struct token *end);

/* The same for a `<` that is known to open a list. It does better where `names_template` guesses.
 */
const struct token *skip_to_list_end(const struct outliner *outliner, const struct token *less,
                                     const struct token *end);

/* The `<` that this `>` closes, if no comparison stands between them; NULL if there is none. */
const struct token *skip_back_to_opening_angle(const struct token *greater);

/* The first token of the qualified name whose last part begins here. */
const struct token *skip_back_qualifier(const struct token *token);

/* Passes one token, one bracketed group, or one name with its template arguments. */
const struct token *skip_item(const struct outliner *outliner, const struct token *token,
                              const struct token *end);

/* The first token of this kind that is outside brackets and template arguments, or the end. */
const struct token *skip_to(const struct outliner *outliner, struct range tokens,
                            enum token_kind kind);

/* Where the type after `->` ends, and where the body after a constructor's `:` begins. */
const struct token *skip_trailing_type(const struct outliner *outliner, struct range tokens);
const struct token *skip_member_initialisers(const struct outliner *outliner, struct range tokens);

/* Where the requires-expression that starts here ends; NULL if none does. */
const struct token *skip_requirements(const struct token *token);

/* Where the requires-clause that `tokens` begin with ends; their first if there is none. */
const struct token *skip_clause(const struct outliner *outliner, struct range tokens);

bool starts_name(const struct token *token);
struct name_syntax skip_name(const struct outliner *outliner, struct range tokens);
struct tag_syntax skip_tag(const struct outliner *outliner, struct range tokens);

/* Where the `Class::*` that `tokens` begin with ends; NULL if there is none. */
const struct token *skip_member_pointer(const struct outliner *outliner, struct range tokens);

/* Looks at what follows a class's own name. `X (*make)()` and `X (max)()` declare no
 * constructor. */
bool starts_constructor_parameters(const struct outliner *outliner, const struct token *token);

/* Reads the `operator...` or `~X` that `tokens` begin with into `name`, `end` and `conversion`. */
void skip_special_name(const struct outliner *outliner, struct range tokens,
                       struct name_syntax *name);

#endif

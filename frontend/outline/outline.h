/* A declaration's outline: where its parts lie and which names it may declare, found without
 * parsing it. The device side's index and the host rewrite both read declarations through this, so
 * they agree.
 */
#ifndef FRONTEND_OUTLINE_OUTLINE_H
#define FRONTEND_OUTLINE_OUTLINE_H

#include "frontend/outline/skip.h"

enum declaration_form {
    FORM_DATA,     /* variables, fields and typedefs */
    FORM_FUNCTION, /* or a variable with names in parentheses after it; only parsing tells */
    FORM_TAG,      /* a class or an enumeration, and nothing else */
    FORM_ALIAS,    /* using A = B; */
    FORM_USING,    /* using a::b; */
    FORM_STATIC_ASSERT,
    FORM_CONCEPT,
    FORM_INSTANTIATION, /* template void f<int>(); */
    FORM_GUIDE,         /* Box(T) -> Box<T>; */
};

struct outline {
    struct range all;    /* from its first token to its last, leaving out any semicolon */
    struct range tokens; /* the same, after any template heads */
    const struct token *end;
    ARRAY(struct range) heads;   /* what each `template <...>` holds */
    ARRAY(struct range) clauses; /* what each `requires` holds */
    /* A function's parameters, if one is `auto`; they then count as a template head. */
    struct range auto_parameters;
    enum declaration_form form;
    keyword_set keywords;    /* its specifiers, and the CUDA qualifiers of all its declarators */
    struct name_syntax name; /* of its first declarator, or else of its tag */
    struct tag_syntax tag;   /* has no key if there is none */
    bool has_body;           /* of a function or a class */
    bool is_anonymous;       /* a struct or union whose members belong to the scope around it */
    bool is_malformed;       /* it has a word where none can be, as in `__globl__ void k()` */
    ARRAY(struct name *) names;

    struct specifiers_outline {
        const struct token *end;       /* NULL if this form has no declarators */
        const struct token *type_name; /* where it begins, if the type is given by name */
        keyword_set keywords;
        bool has_type;
    } specifiers;
};

/*     Box<T>::Box(T x) __device__ : value(x) { }        (*table[2])(int) = {f, g}
 *     '--name---'^                ^          ^                           ^
 *            parameters  member_initialisers body                   initialiser
 *
 * A part that is absent is NULL. */
struct declarator_outline {
    struct range tokens;     /* with its initialiser or its body */
    struct name_syntax name; /* if it has none, `token` is where one would go */
    keyword_set keywords;    /* the specifiers, and its own CUDA qualifiers */
    const struct token *parameters, *member_initialisers, *body, *initialiser;
    bool is_pack;
};

/* Outlines the declaration that `tokens` begin with. Inside a class, `class_name` is its name. */
void outline_declaration(const struct outliner *outliner, struct range tokens,
                         const struct name *class_name, struct outline *outline);

/* Steps to the next declarator, or from a zeroed one to the first. False if there is none. */
bool outline_next_declarator(const struct outliner *outliner, const struct outline *outline,
                             struct declarator_outline *declarator);

/* CUDA's qualifiers among a declarator's tokens, and in the parentheses around its name. */
keyword_set outline_qualifiers(struct range tokens, const struct token *name);

/* Steps to the next name in `using a::b, c::d;`, which `tokens` hold. False if there is none. */
bool outline_next_used_name(const struct outliner *outliner, struct range tokens,
                            const struct name *class_name, struct name_syntax *name);

/* The declarator of the parameter, of a function or a template, that `tokens` begin with. */
struct declarator_outline outline_parameter(const struct outliner *outliner, struct range tokens);

/* `inline namespace a::b { ... }`, or `extern "C" { ... }` */
struct namespace_outline {
    struct range names;           /* empty for an unnamed namespace */
    const struct token *language; /* the string after `extern` */
    const struct token *body;
    bool is_inline;
};

/* Whether one of these begins at the token. */
bool outline_namespace(const struct token *token, struct namespace_outline *outline);

/* The name that a class template's deduction guides are filed under. */
struct name *outline_guide_name(const struct outliner *outliner, const struct name *template);

/* Sets `may_be_template` on the name of every template in the file, members included. */
void template_names_mark(const struct outliner *outliner);

#endif

/* A declaration's outline: where it ends and what it may declare, found without parsing it. */
#ifndef FRONTEND_PARSER_OUTLINE_H
#define FRONTEND_PARSER_OUTLINE_H

#include "frontend/parser/parser.h"

enum declaration_form {
    FORM_DATA,     /* variables, fields and typedefs */
    FORM_FUNCTION, /* or a variable with parentheses after it; only parsing tells */
    FORM_TAG,      /* a class or an enumeration, and nothing else */
    FORM_ALIAS,    /* using A = B; */
    FORM_USING,    /* using a::b; */
    FORM_STATIC_ASSERT,
    FORM_CONCEPT,
    FORM_INSTANTIATION, /* template void f<int>(); */
    FORM_GUIDE,         /* Box(T) -> Box<T>; */
};

struct declaration {
    struct range all;    /* from its first token to its last, leaving out any semicolon */
    struct range tokens; /* the same, after any template heads */
    const struct token *end;
    ARRAY(struct range) heads;    /* what each `template <...>` holds */
    ARRAY(struct range) clauses;  /* what each `requires` holds */
    struct range auto_parameters; /* a function's, if `auto` is among them; they may be its head */
    enum declaration_form form;
    keyword_set keywords;
    struct name_syntax name; /* of its first declarator, or else of its tag */
    struct tag_syntax tag;   /* has no key if there is none */
    bool has_body;           /* of a function or a class */
    bool is_anonymous;       /* a struct or union whose members belong to the scope around it */
    ARRAY(struct name *) names;

    /* The rest is the checker's. */
    struct scope *scope; /* where its names are looked up */
    struct scope *home;  /* where it declares */
    enum access access;
    bool has_c_linkage;
    bool is_specialisation; /* of a member of a class template */
    enum progress progress;
    const struct failure *failure;
    struct entity_list entities;                /* that it turned out to declare */
    const struct type *defined_type;            /* the class or enumeration whose body it holds */
    struct declaration_syntax *syntax;          /* of a lambda, which has none to parse */
    struct template_parameter_list *parameters; /* of its last head */
    const struct argument_list *pattern;        /* of a partial specialisation */
};

/* Outlines the declaration that `tokens` begin with. Inside a class, `class_name` is its name. */
void outline_declaration(struct checker *checker, struct range tokens,
                         const struct name *class_name, struct declaration *declaration);

/* The name that a class template's deduction guides are filed under. */
struct name *outline_guide_name(struct checker *checker, const struct name *template);

/* Sets `may_be_template` on the name of every template in the file, members included. */
void template_names_mark(struct checker *checker, struct range tokens);

#endif

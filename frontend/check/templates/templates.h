/* Templates. One is instantiated by parsing its tokens again (token replay), in a scope that binds
 * its parameters, so no body ever holds a dependent type. Only what deduction needs is parsed with
 * placeholders for the parameters. The result is called a pattern: a function's signature, or a
 * partial specialisation's arguments, such as `Pair<T, N> *`. */
#ifndef FRONTEND_CHECK_TEMPLATES_TEMPLATES_H
#define FRONTEND_CHECK_TEMPLATES_TEMPLATES_H

#include "frontend/check/names/names.h"

struct initialiser;

/* Parameters (parameters.c) */

struct template_parameter_list template_read_head(struct checker *checker, struct range head);

/* Adds an invented parameter for each `auto` among a function's parameters. That token serves as
 * its name. */
void template_invent_parameters(struct checker *checker, struct range tokens,
                                struct template_parameter_list *parameters);
const struct template_parameter_list *template_parameters(struct checker *checker,
                                                          struct declaration *declaration);

/* A scope in which the first `count` parameters mean these arguments. */
struct scope *template_bind(struct checker *checker, struct scope *parent,
                            const struct template_parameter_list *parameters,
                            const struct template_argument *arguments, uint32_t count);
/* The same for a declaration's own parameters: the first `count`, all, or as placeholders. */
struct scope *template_partial_scope(struct checker *checker, struct declaration *declaration,
                                     const struct template_argument *arguments, uint32_t count);
struct scope *template_scope(struct checker *checker, struct declaration *declaration,
                             const struct argument_list *arguments);
struct scope *template_pattern_scope(struct checker *checker, struct declaration *declaration);

/* In a pattern: whether these tokens are dependent, and if so the argument that stands for them. */
bool template_mentions_placeholder(struct checker *checker, struct range tokens);
struct template_argument template_dependent_value(struct checker *checker, struct range tokens);

/* Dependent parts of a signature (dependent.c) */

/* A function template's pattern, with trees for its dependent parts; NULL if it has an error. */
const struct type *dependent_signature(struct checker *checker, const struct template *template);

/* These give a tree while that is at work, and otherwise something opaque. `names` is what follows
 * `type::`. */
const struct type *dependent_member(struct checker *checker, const struct type *type,
                                    struct range names);
const struct type *dependent_decltype(struct checker *checker, struct range operand);
struct template_argument dependent_expression(struct checker *checker, struct range tokens);

/* Arguments (arguments.c) */

/* An explicit argument, before it is matched to its parameter. A value is still an expression. */
struct written_argument {
    struct template_argument argument;
    struct expression *expression;
    const struct token *token;
};

struct written_arguments ARRAY_OF(struct written_argument);

/* These return NULL after an error. */
const struct written_arguments *template_read_arguments(struct checker *checker,
                                                        struct range tokens);

/* One argument for each parameter: the written ones, then the deduced, then the defaults. Either of
 * the first two may be NULL. */
const struct argument_list *template_complete(struct checker *checker, struct template *template,
                                              const struct written_arguments *written,
                                              const struct template_argument *deduced,
                                              const struct token *use);

/* Deduction (deduce.c) */

struct deduction {
    struct checker *checker;
    const struct template_parameter_list *parameters; /* NULL when deducing `auto` */
    struct template_argument *arguments;              /* one for each parameter */
    uint32_t count;
    const struct written_argument *written;
    uint32_t written_count; /* explicit arguments, whose parameters allow implicit conversions */
    bool is_inside_class;   /* among a specialisation's arguments, where no conversion is allowed */
    bool is_exact; /* for partial specialisation and partial ordering, which allow no conversion */
};

struct deduction deduction_begin(struct checker *checker,
                                 const struct template_parameter_list *parameters, bool is_exact);
bool deduce_type(struct deduction *deduction, const struct type *pattern, const struct type *type);
bool deduce_list(struct deduction *deduction, const struct argument_list *pattern,
                 const struct argument_list *list);

/* From a call's arguments (C++17 [temp.deduct.call]). */
bool deduce_call(struct deduction *deduction, const struct type *function,
                 struct expression_list arguments);

/* What a type with `auto` in it is for this initialiser; the error type, after an error. */
const struct type *deduce_auto(struct checker *checker, const struct type *pattern,
                               struct expression *initialiser);

/* Declaring templates, and instantiating those of classes, aliases and variables (instances.c) */

void template_declare(struct checker *checker, struct declaration *declaration);
const struct type *template_type(struct checker *checker, struct template *template,
                                 const struct written_arguments *written, const struct token *use);
const struct type *template_class(struct checker *checker, struct template *template,
                                  const struct argument_list *arguments, const struct token *use);

/* In a pattern: `Box<T>`, where Box is a template template parameter. */
const struct type *template_parameter_applied(struct checker *checker,
                                              const struct entity *parameter,
                                              const struct written_arguments *written);

/* NULL after an error, and in a pattern. */
struct variable *template_variable(struct checker *checker, struct template *template,
                                   const struct argument_list *arguments);

/* Finds the definition for a specialisation, among the template and its partial specialisations. */
void template_choose_class(struct checker *checker, struct record *record);

/* Class template argument deduction, or CTAD (guides.c) */

const struct type *template_deduce_class(struct checker *checker, const struct type *placeholder,
                                         const struct initialiser *initialiser);

/* The scope for an implicit deduction guide's parameters, in which the class's members are
 * visible. */
struct scope *guide_scope(struct checker *checker, const struct declaration *guide,
                          const struct template_argument *arguments, uint32_t count);

static inline bool type_is_placeholder(const struct type *type)
{
    return type->kind == TYPE_SPECIALISATION && !type->arguments->is_dependent &&
           !type->template->is_parameter;
}

/* Constraints (constraints.c) */

/* The concept whose name `tokens` begin with, or NULL. */
struct template *concept_named(struct checker *checker, struct range tokens);
bool concept_holds(struct checker *checker, struct template *concept,
                   const struct argument_list *arguments);

/* The current scope must bind the parameters. `arguments` is NULL if the declaration has none. */
bool constraints_hold(struct checker *checker, struct declaration *declaration,
                      const struct argument_list *arguments);

/* Subsumption: positive if `a` is the more constrained, and negative if `b` is. */
int constraints_compare(struct checker *checker, struct declaration *a, struct declaration *b);

/* Whether a member function is left out of its class: its constraints fail, or those of another
 * with the same parameters hold and are stronger. */
bool constraints_exclude_member(struct checker *checker, struct declaration *member);

/* Tells apart templates that differ in nothing else. NULL if there are no constraints. */
const struct name *constraints_spelling(struct checker *checker, struct declaration *declaration);

/* Function templates (function_templates.c). These report why a candidate fails, so a caller that
 * has other candidates sets an error trap, which gives SFINAE. */

struct function *template_specialise(struct checker *checker, struct template *template,
                                     const struct argument_list *arguments,
                                     const struct token *use);
struct function *template_for_call(struct checker *checker, struct template *template,
                                   const struct written_arguments *written,
                                   struct expression_list arguments, const struct token *use);

/* `type` is the wanted function type, or for a conversion function its result, or NULL. */
struct function *template_for_type(struct checker *checker, struct template *template,
                                   const struct written_arguments *written, const struct type *type,
                                   const struct token *use);

/* Partial ordering: positive if `a` is the more specialised in its first `count` parameters,
 * negative if `b` is. */
int template_compare(struct checker *checker, const struct function *a, const struct function *b,
                     uint32_t count);

void template_find_definition(struct checker *checker, struct function *function);
void template_specialise_explicitly(struct checker *checker, struct declaration *declaration);
void template_instantiate_explicitly(struct checker *checker, struct declaration *declaration);

/* The arguments that a specialisation's mangled name spells (demangle.c); NULL after an error. */
const struct argument_list *template_arguments_of_symbol(struct checker *checker,
                                                         const char *symbol,
                                                         const struct token *kernel);

#endif

/* Scopes, and finding what a name means in one. */
#ifndef FRONTEND_CHECK_NAMES_NAMES_H
#define FRONTEND_CHECK_NAMES_NAMES_H

#include "frontend/check/checker.h"

/* Scopes (scope.c) */

struct scope *scope_create(struct checker *checker, enum scope_kind kind, struct scope *parent);

/* The key is a name, or the `auto` token that stands for a generic lambda's parameter. */
struct binding *scope_find(const struct scope *scope, const void *key);
struct binding *scope_binding(struct checker *checker, struct scope *scope, const void *key);

struct entity *entity_create(struct checker *checker, struct entity model);
struct entity *entity_of_variable(struct checker *checker, struct variable *variable);
struct entity *entity_of_function(struct checker *checker, struct function *function);

/* Binds the entity's name to it, from `position` on; with no position, in the whole scope. */
void scope_add(struct checker *checker, struct scope *scope, struct entity *entity,
               const struct token *position);

/* A quick lookup in the enclosing blocks, templates and classes, which parses nothing. */
struct entity *scope_peek(const struct scope *scope, const void *key);

bool scope_encloses(const struct scope *outer, const struct scope *scope);
bool scope_is_inline(const struct scope *scope); /* a namespace that has a name */

/* Whether the tokens name a parameter of some template that the scope is in. */
bool scope_binds_any(const struct scope *scope, struct range tokens);

/* The scope in which a declaration that is written in `scope` puts its names. */
struct scope *scope_home(struct scope *scope);
struct scope *scope_namespace(struct scope *scope);

/* The index (index.c) files declarations under their names, unparsed. */

void index_namespace(struct checker *checker, struct scope *scope, struct range tokens,
                     bool has_c_linkage);
void index_class(struct checker *checker, struct record *record);

/* Whether it, or the class that it defines, has one of CUDA's keywords for the device. */
bool declaration_holds_device_code(const struct declaration *declaration);

/* Handles `using namespace A;` or `namespace A = B;`, if `tokens` begin with one. */
bool index_namespace_use(struct checker *checker, struct scope *scope, struct range tokens);

/* Parses every declaration of the name in this scope, including later ones and out-of-line
 * definitions. */
struct binding *index_check_all(struct checker *checker, struct scope *scope, struct name *name);

/* The same, and in the namespace around an inline one, where a template may be specialised too. */
void index_check_specialisations(struct checker *checker, struct scope *home, struct name *name);

/* Parses a declaration; one such as `void A::f() {}` only if A is not a template. */
void index_check(struct checker *checker, struct declaration *declaration);

/* Lookup (lookup.c) */

void lookup_unqualified(struct checker *checker, struct scope *scope, struct lookup *lookup);
void lookup_qualified(struct checker *checker, struct scope *scope, struct lookup *lookup);
struct entity_list lookup_member(struct checker *checker, struct record *record, struct name *name);

/* A type or a template of the standard library; NULL if it is not declared. */
struct entity *lookup_in_std(struct checker *checker, const char *name);

/* Argument-dependent lookup (ADL): adds the functions from the namespaces and classes that are
 * associated with the arguments' types (C++17 [basic.lookup.argdep]). */
void lookup_argument_dependent(struct checker *checker, struct expression_list arguments,
                               struct lookup *lookup);

/* Reports that the name was not found in `scope`, or if that is NULL, from the current scope. */
void lookup_report(struct checker *checker, struct scope *scope, const struct lookup *lookup,
                   const struct token *token);

bool entity_is_callable(const struct entity *entity); /* a function, or a template of one */
const struct scope *entity_home(const struct entity *callable);

/* Access (access.c) */

struct member {
    const struct record *record; /* that declares it; NULL for what is no member */
    const struct name *name;
    const struct token *token;
    bool needs_object;
};

enum access access_at(const struct record *record, const struct token *member);

struct member member_of_function(const struct function *function);
struct member member_of_entity(const struct entity *entity); /* that is not callable */

/* These report an error, and return false, if the member or the base is inaccessible from the
 * current scope, or is ambiguous. `named_in` is the naming class: that of the object or the
 * qualifier, or else NULL. */
bool access_check(struct checker *checker, const struct record *named_in, struct member member,
                  const struct token *use);
bool access_check_nested(struct checker *checker, const struct record *named_in,
                         const struct entity *type_or_enumerator, const struct token *use);
bool access_check_base(struct checker *checker, const struct record *derived,
                       const struct record *base, const struct token *use);

/* The quiet form, for a member function that is named in its own class. */
bool access_allows(struct checker *checker, const struct function *function);

/* Whole names (resolve.c) */

/* The scope that a qualifier such as `a::B::` names, or NULL after an error. */
struct scope *name_resolve_qualifier(struct checker *checker, struct range qualifier);

/* Whether the identifier before a `<` names a template (template_names.c). The context is the
 * checker. The first form guesses, and parses nothing. */
bool template_name_is_likely(void *context, const struct token *token);
bool template_name_is_found(void *context, const struct token *token);

/* Lists and packs (lists.c) */

struct list_item {
    struct deferred part; /* in an expansion, its scope binds each pack to one element */
    bool is_expansion;    /* an unexpanded `Ts...`, in a pattern */
};

struct list_items ARRAY_OF(struct list_item);

/* Splits at commas, and expands the items that end in `...`. */
struct list_items list_split(struct checker *checker, struct range tokens);

/* Adds `tokens` once for each element of the packs named in `pattern`. False if it names none. */
bool pack_expand(struct checker *checker, struct range pattern, struct range tokens,
                 struct list_items *items);

/* The pack that this token names, even if an expansion has bound it to one element; or NULL. */
struct entity *pack_named(const struct checker *checker, const struct token *token);

#endif

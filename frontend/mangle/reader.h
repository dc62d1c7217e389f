/* What the files that read g++'s mangled names share. */
#ifndef FRONTEND_MANGLE_READER_H
#define FRONTEND_MANGLE_READER_H

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

/* What a mangled name, or a prefix of one, refers to. */
struct demangled {
    struct scope *namespace;
    const struct type *type;
    struct template *template;
    struct entity_list values;             /* variables, functions and their templates */
    const struct argument_list *arguments; /* the template arguments of those */
    bool is_expansion;
    unsigned qualifiers; /* of a member function */
};

struct reader {
    struct checker *checker;
    const struct token *kernel;
    const char *next;
    const char *failure; /* once it is set, there is nothing more to read */
    ARRAY(struct demangled) seen;
    uint32_t depth; /* of argument lists */
    /* Inside the signature of a function that is an argument, where types may be dependent. */
    uint32_t signature_depth;
    uint32_t nesting; /* of argument lists and types, to limit the recursion */
};

/* The text, names and types (demangle.c) */

struct demangled mangled_fail(struct reader *reader, const char *reason);
struct demangled mangled_fail_to_read(struct reader *reader);

/* Counts one more level of nesting, which the caller takes off again. */
void mangled_descend(struct reader *reader);

bool mangled_take(struct reader *reader, const char *text);
void mangled_expect(struct reader *reader, const char *text);

/* Whether a list has more items before its `E`. */
bool mangled_has_more(struct reader *reader);

uint64_t mangled_number(struct reader *reader);
uint64_t mangled_ordinal(struct reader *reader, unsigned base);
struct name *mangled_identifier(struct reader *reader);
struct demangled mangled_name(struct reader *reader, bool is_type);
struct demangled mangled_type(struct reader *reader);
const struct type *mangled_plain_type(struct reader *reader);

/* A function type with no result yet. */
struct type mangled_parameters(struct reader *reader);

/* Template arguments (demangle_arguments.c) */

/* The list after its `I` or `J`, up to and with its `E`. */
const struct argument_list *mangled_arguments(struct reader *reader);
struct template_argument mangled_argument(struct reader *reader);

/* Passes over an expression in a function template's signature (demangle_expressions.c). */
void mangled_skip_expression(struct reader *reader);

#endif

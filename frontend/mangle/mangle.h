/* Name mangling: the symbols that g++ gives to functions and variables (Itanium C++ ABI, section
 * 5.1). */
#ifndef FRONTEND_MANGLE_MANGLE_H
#define FRONTEND_MANGLE_MANGLE_H

#include "frontend/check/checker.h"

struct mangled {
    const char *text;
    bool is_private; /* it has internal linkage */
};

struct mangled mangle_function(struct checker *checker, const struct function *function);

/* The same, but it spells out the dependent types and expressions in a template's signature. */
struct mangled mangle_kernel(struct checker *checker, const struct function *kernel);

struct mangled mangle_variable(struct checker *checker, const struct variable *variable);
const char *mangle_vtable(struct checker *checker, const struct record *record);

/* The code of each basic type, by its kind. */
extern const char *const mangled_basic_types[BASIC_TYPE_COUNT];

#define MANGLED_UNNAMED_NAMESPACE "_GLOBAL__N_1"

#endif

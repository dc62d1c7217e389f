/* The front end as the compiler's driver sees it: the device side's tokens in, IR out.
 *
 *     frontend_open             index; parses nothing
 *     frontend_check            parse and check all device code that is not a template
 *     frontend_request_kernel   once for each kernel that the host compiler made a stub for
 *     frontend_lower            build the IR of everything that the kernels reach
 *
 * Errors go to the diagnostics; after one, the later steps must be skipped.
 */
#ifndef FRONTEND_FRONTEND_H
#define FRONTEND_FRONTEND_H

#include "frontend/tokens/token.h"

struct frontend;
struct ir_module;
struct ir_symbol;

/* Earlier standards count as C++14, and later ones as C++20. */
enum standard { STANDARD_CXX14, STANDARD_CXX17, STANDARD_CXX20 };

struct frontend_options {
    bool relocatable; /* -rdc: device symbols are visible to, and may come from, other files */
    bool relaxed_constexpr; /* device code may call constexpr host functions */
    enum standard standard; /* for code whose meaning differs between standards */

    /* NVRTC's dialect, in which there is no host code. */
    bool is_device_only;
    bool defaults_to_device; /* a function or variable with no qualifier is then no error */
    bool lacks_int128;
    bool allows_undefined; /* a function with no definition is left for a linker, even without -rdc
                            */
};

/* A kernel's definition, as the host side has it. */
struct host_kernel {
    const char *name;
    const char *signature; /* see outline_spell_signature */
    struct location location;
};

struct parameter_layout {
    uint32_t size, alignment;
};

struct parameter_layouts ARRAY_OF(struct parameter_layout);

/* A stub that the host compiler made: for a template, one of several. */
struct kernel_request {
    const struct host_kernel *definition;
    const char *symbol;
    struct parameter_layouts parameters;
};

/* A function of the device library, as text. */
struct intrinsic_overload {
    const char *head; /* what `template <...>` holds; NULL if it is no template */
    const char *signature;
};

struct intrinsic_overloads ARRAY_OF(struct intrinsic_overload);

/* Everything is allocated in the arena of the tokens. */
struct frontend *frontend_open(const struct token_list *tokens, struct diagnostics *diagnostics,
                               struct frontend_options options);

/* The front end's own copy of the list. */
const struct token_list *frontend_tokens(const struct frontend *frontend);

void frontend_check(struct frontend *frontend);

/* Whether device code names something from the C and C++ headers that nvcc includes implicitly, and
 * that our implicit header leaves out for speed. If so, preprocess again with them, and reopen. */
bool frontend_needs_standard_headers(struct frontend *frontend);

/* After checking, where no host code is wanted. Returns false if only the host compiler can tell
 * which kernels there are: host code may launch a template, or a declaration that we cannot make
 * sense of may be a kernel with a mistake in it. Explicit instantiations count too, unless we may
 * name them ourselves: in rare signatures our names differ from the host's. */
bool frontend_find_kernels_alone(struct frontend *frontend, bool may_name_instances);

/* The global __device__ functions of this name that the system's headers define before the program
 * first names it. */
struct intrinsic_overloads frontend_find_intrinsic(struct frontend *frontend, const char *name);

/* Ensures that the stub's kernel is in the module, under g++'s name for it. A template is
 * instantiated with the arguments that the name spells. It is an error if the two sides lay the
 * parameters out differently. Returns false if the device side does not define the kernel. */
bool frontend_request_kernel(struct frontend *frontend, const struct kernel_request *request);

/* The same for a device variable, if `symbol` names an instance of a template of one. */
void frontend_request_variable(struct frontend *frontend, const char *symbol);

/* The same for the kernel or variable whose address a name expression, such as `&k<int>`, gives.
 * `index` counts among the token list's expressions. The symbol has its name after frontend_lower.
 * Returns NULL after an error. */
const struct ir_symbol *frontend_request_name(struct frontend *frontend, uint32_t index);

/* Variables get g++'s names for their host shadows. */
struct ir_module *frontend_lower(struct frontend *frontend);

/* After that: the arithmetic type that one of the host's __device__ lambdas returns, or NULL. */
const char *frontend_lambda_result(struct frontend *frontend, uint32_t number);

/* For `__has_builtin`: the functions and traits that the front end itself knows, and NULL past the
 * last. Some that have no name come as "". */
const char *frontend_builtin_name(size_t index);

void frontend_print_ast(const struct frontend *frontend, FILE *stream);

#endif

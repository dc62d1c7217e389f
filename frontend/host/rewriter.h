/* What the parts of the host rewrite share. */
#ifndef FRONTEND_HOST_REWRITER_H
#define FRONTEND_HOST_REWRITER_H

#include "frontend/host/edits.h"
#include "frontend/host/rewrite.h"
#include "frontend/outline/lambdas.h"
#include "frontend/outline/locals.h"
#include "frontend/outline/parameters.h"

/* How the body of what runs only on the device begins. */
#define DEVICE_ONLY_BODY "{ __ptxcc_device_only(__PRETTY_FUNCTION__); "

/* Makes a call from host code an error. */
#define DEVICE_ONLY_ATTRIBUTES                                                                     \
    "__attribute__((__noinline__, __error__(\"host code cannot call a __device__ function; mark "  \
    "it __host__ __device__\"))) "

struct host_scope {
    enum { HOST_NAMESPACE, HOST_CLASS, HOST_BLOCK } kind;
    const struct host_scope *outer;
    const struct name *name;
    bool is_transparent; /* an inline or unnamed namespace */
    bool has_bases;
};

struct host_declaration {
    struct outline outline;
    const struct host_scope *scope;
    const struct token *top; /* where the outermost namespace or declaration around it begins */
    bool is_local;           /* it is in a function, perhaps as a member of a class */
};

struct host_declarations ARRAY_OF(const struct host_declaration *);

struct rewriter {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct host_rewrite_options options;
    struct outliner outliner;
    struct edits edits;
    struct host_rewrite result;

    ARRAY(const struct token *) qualifiers; /* CUDA's, in order */
    struct pointer_table cuda_files;        /* that hold any of those */
    ARRAY(const struct lambda_outline *) lambdas;
    struct table lambdas_by_number;

    struct host_declarations declarations; /* in order, each class before its members */
    struct pointer_table declarations_by_name;
    struct table namespaces;

    struct pointer_table launchable; /* the names of kernels, and others already checked */
    ARRAY(const struct token *) plain_callees; /* of the launches whose callee is one word */
    struct pointer_table intrinsics;           /* the names that have been looked for */
    ARRAY(struct guard) guards;
    uint32_t managed_count;
};

/* declarations.c */

void collect_declarations(struct rewriter *rewriter);

/* Adds the declarations in the blocks that these tokens of `function` hold. */
void collect_local_declarations(struct rewriter *rewriter, const struct host_declaration *function,
                                struct range tokens);

/* Those that may declare the name, outside functions. */
struct host_declarations declarations_named(const struct rewriter *rewriter,
                                            const struct name *name);

/* Where the declaration puts its names: for a friend, that is not where it stands. */
const struct host_scope *declaration_home(const struct host_declaration *declaration);
const struct host_scope *scope_without_transparent(const struct host_scope *scope);

/* False in a system header that has no CUDA qualifier, which is left as it is. */
bool may_be_cuda(const struct rewriter *rewriter, const struct token *token);

/* Where an attribute or `static` can be added to the declaration. */
const struct token *specifier_place(const struct outline *outline);

/* redeclarations.c: what the other declarations of an entity say about it. */

struct redeclarations {
    keyword_set in_all, in_any; /* they differ if we cannot tell which overload is meant */
    bool is_member;
};

struct redeclarations find_redeclarations(const struct rewriter *rewriter,
                                          const struct host_declaration *declaration,
                                          const struct declarator_outline *declarator);

/* The declarator's keywords, and the execution and memory spaces that it inherits. */
keyword_set merged_keywords(const struct rewriter *rewriter,
                            const struct host_declaration *declaration,
                            const struct declarator_outline *declarator);

static inline bool is_device_only(keyword_set keywords)
{
    return (keywords & EXECUTION_SPACES) == KEYWORD_BIT(DEVICE);
}

/* functions.c and variables.c. The declarator has its merged keywords. */

void rewrite_kernel(struct rewriter *rewriter, const struct host_declaration *declaration,
                    const struct declarator_outline *kernel);

/* Returns whether the host keeps its body. */
bool rewrite_device_function(struct rewriter *rewriter, const struct host_declaration *declaration,
                             const struct declarator_outline *function);
void rewrite_variable(struct rewriter *rewriter, const struct host_declaration *declaration,
                      const struct declarator_outline *variable);

/* intrinsics.c: declares the device library's functions that these tokens name. */
void declare_intrinsics(struct rewriter *rewriter, const struct host_declaration *declaration,
                        struct range tokens);

/* leniency.c: respells what nvcc accepts and g++ does not. */
void rewrite_lenient_forms(struct rewriter *rewriter, const struct host_declaration *declaration);

/* lambdas.c: `declaration` is the one at namespace scope that holds the lambda. */
void rewrite_lambda(struct rewriter *rewriter, const struct host_declaration *declaration,
                    const struct lambda_outline *lambda);

/* captures.c */

struct captures {
    ARRAY(const struct local *) locals; /* declared outside the lambda, and named in it */
    const char *assertion; /* an expression that compiles only if those are locals; may be NULL */
};

struct captures find_captures(struct rewriter *rewriter, const struct surroundings *surroundings,
                              const struct lambda_outline *lambda);

/* Has the host compiler check that the lambda's other names are not locals. */
void guard_other_names(struct rewriter *rewriter, const struct surroundings *surroundings,
                       const struct lambda_outline *lambda);
void write_guards(struct rewriter *rewriter);

/* launch.c: does nothing unless a `<<<` begins at `token`. */
void rewrite_launch(struct rewriter *rewriter, const struct token *token);
void check_launched_functions(struct rewriter *rewriter, struct range all);

/* Where a message about the token should point (rewrite.c). */
struct location host_token_location(const struct token *token);

#endif

/* What the parts of the host rewrite share. */
#ifndef FRONTEND_HOST_REWRITER_H
#define FRONTEND_HOST_REWRITER_H

#include "frontend/host/declaration.h"
#include "frontend/host/edits.h"
#include "frontend/host/rewrite.h"
#include "frontend/tokens/marked_lambdas.h"

/* How the body of what runs only on the device begins. */
#define DEVICE_ONLY_BODY "{ __ptxcc_device_only(__PRETTY_FUNCTION__); "

struct rewriter {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct host_rewrite_options options;
    struct edits edits;
    struct host_rewrite result;

    const struct token *enclosing; /* the outermost open bracket that is no namespace's, or NULL */
    struct pointer_table classes;  /* from name to `{`, for those that declare device functions */
    struct pointer_table
        launchable; /* the names of kernels, and others that need no more checking */
    ARRAY(const struct token *) plain_callees; /* of the launches whose callee is one word */
    struct table lambdas;                      /* by number */
    struct kernel_origin last_global;
    uint32_t managed_count;
};

/* functions.c. `keyword` is the declaration's first CUDA keyword. */
void rewrite_kernel(struct rewriter *rewriter, const struct declaration *declaration,
                    const struct token *keyword);
void rewrite_device_function(struct rewriter *rewriter, const struct declaration *declaration,
                             const struct token *keyword);

/* `scope` is a `::` outside all classes and functions. */
void rewrite_unmarked_member(struct rewriter *rewriter, const struct token *scope);

/* lambdas.c: `keyword` is a lambda's __device__. */
void rewrite_lambda(struct rewriter *rewriter, const struct token *keyword);

/* variables.c */
void rewrite_variable(struct rewriter *rewriter, const struct declaration *declaration,
                      const struct token *keyword);

/* launch.c: does nothing unless a `<<<` begins at `token`. */
void rewrite_launch(struct rewriter *rewriter, const struct token *token);
void check_launched_functions(struct rewriter *rewriter, struct range all);

#endif

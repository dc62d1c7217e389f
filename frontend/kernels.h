/* The device side's kernels, and finding the one that a host stub stands for. */
#ifndef FRONTEND_KERNELS_H
#define FRONTEND_KERNELS_H

#include "frontend/check/checker.h"

struct kernels {
    struct pointer_table by_name;   /* lists of declarations */
    struct pointer_table templates; /* those of the lists that hold a template */
    const struct token *first_template;
    struct declaration_list instantiations; /* explicit ones */
};

/* Also adds the specialisations that do not say __global__ to the checker's device declarations.
 */
struct kernels kernels_gather(struct checker *checker);

/* Whether a template kernel is named anywhere but in its declarations, explicit instances included.
 * That is likely to be host code, where only the host compiler can tell which instance is meant. */
bool kernels_may_be_launched(const struct checker *checker, const struct kernels *kernels);

/* Whether one of the user's declarations is malformed, and so could be a kernel with a mistake in
 * it, such as `__global__void k() {}`. Only the host compiler can say for sure. */
bool kernels_may_be_hidden(struct checker *checker);

/* NULL if the device side does not define it, or after an error. */
struct function *kernels_find(struct checker *checker, const struct kernels *kernels,
                              const struct kernel_request *request);

/* Reports the parameters that the two sides lay out differently. */
void kernel_check_layout(struct checker *checker, const struct function *kernel,
                         const struct kernel_request *request);

#endif

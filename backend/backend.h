/* The back end as the compiler's driver sees it: IR in, PTX out. */
#ifndef BACKEND_BACKEND_H
#define BACKEND_BACKEND_H

#include "backend/targets/targets.h"
#include "middle/ir/ir.h"
#include "support/diagnostics.h"

struct backend_options {
    struct target target; /* one that exists */
    bool line_info;
    bool fmad, ftz, prec_div, prec_sqrt; /* nvcc's options: by default all are true but ftz */
    bool fast_div; /* --use_fast_math: without prec_div, divide by div.approx and not div.full */
};

/* Writes any valid module, optimised or not, and changes it on the way. After an error it returns
 * false, and has written nothing. */
bool backend_write_ptx(struct ir_module *module, const struct backend_options *options,
                       struct diagnostics *diagnostics, FILE *stream);

#endif

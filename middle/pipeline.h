/* The optimiser as the compiler's driver sees it. */
#ifndef MIDDLE_PIPELINE_H
#define MIDDLE_PIPELINE_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

struct pipeline_options {
    bool optimise;      /* false for -G */
    bool fmad;          /* multiplications and additions may be fused */
    const char *passes; /* names between commas, perhaps none, to run instead; or NULL */

    bool verify_each;        /* verify before the first pass, and after each */
    const char *print_after; /* names between commas, "all", or NULL */
    bool print_locations;
    FILE *print_stream;

    /* -Rpass: an extended regular expression for the passes whose remarks are wanted, or NULL. */
    const char *remarks;

    /* If it is set, this is called after each pass, with the pass's name and summary. */
    void (*observe)(void *observer, const char *name, const char *summary,
                    struct ir_module *module);
    void *observer;
};

/* Returns false after an error: an unknown pass, or IR that does not verify. */
bool pipeline_run(struct ir_module *module, const struct pipeline_options *options,
                  struct diagnostics *diagnostics);

/* Prints each pass's name, and a sentence on what it does. */
void pipeline_list_passes(FILE *stream);

#endif

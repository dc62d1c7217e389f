/* What the libFuzzer targets share. Each feeds one reader, which may refuse its input but must not
 * crash, hang or leak. `run`, in this folder, builds and starts one. */
#ifndef TESTSUITE_FUZZ_FUZZ_H
#define TESTSUITE_FUZZ_FUZZ_H

#include "support/diagnostics.h"

struct trial {
    struct arena arena;
    struct source_set sources;
    struct diagnostics diagnostics; /* whose stream discards what is written */
    char *text;                     /* the input, with two NULs after it */
    size_t size;
};

/* Each target defines this. */
void try_input(struct trial *trial);

/* Preprocesses the text, with no files, and indexes it. Returns NULL after an error. */
struct frontend *open_text(struct trial *trial, const char *text, size_t size);
enum { FUZZ_STEP_LIMIT = 1 << 19 };

struct ir_module;
void try_module(struct trial *trial, struct ir_module *module);

#endif

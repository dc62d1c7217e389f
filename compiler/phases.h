/* The phases of the device side, in order:
 *
 *     preprocess -> index -> check -> lower -> optimise -> write PTX
 *                         |        |        |           |
 *                      opened   checked  lowered    optimised
 *
 * compile.h runs them for a library's caller. A command that must talk to a host compiler on the
 * way, or show a stage, runs them itself, with hooks at the four places. It then needs a stack of
 * COMPILER_STACK_SIZE.
 */
#ifndef COMPILER_PHASES_H
#define COMPILER_PHASES_H

#include "compiler/options.h"
#include "support/text.h"

/* The limits on nesting assume it. Only what is used takes memory. */
enum { COMPILER_STACK_SIZE = 512 << 20 };

struct compilation;

/* Returns false to stop there. It is not called after an error. */
typedef bool compilation_hook(struct compilation *compilation);

struct compilation_hooks {
    compilation_hook *opened, *checked, *lowered, *optimised; /* each may be NULL */
};

struct compilation {
    struct preprocess_input input;
    struct compile_options options;
    struct source_set *sources; /* its arena holds all but the tokens, the tree and the IR */
    struct diagnostics *diagnostics;
    struct compilation_hooks hooks;
    void *client;

    /* What the phases have made so far. */
    struct arena *arena; /* holds those, until the client releases it; NULL at first */
    struct preprocess_result preprocessed;
    struct frontend *frontend;
    ARRAY(const struct ir_symbol *) named_symbols; /* one for each name expression */
    struct ir_module *module;
    struct text ptx;
};

/* These return false after an error, or if a hook did. */
bool compilation_run(struct compilation *compilation);

/* Begins at `lowered`, with a module from elsewhere. */
bool compilation_run_on_module(struct compilation *compilation, struct ir_module *module);

/* Only preprocesses, to text. */
bool compilation_preprocess(struct compilation *compilation, enum text_form form, FILE *stream);

#endif

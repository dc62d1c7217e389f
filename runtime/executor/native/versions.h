/* Multiversioning: a kernel is compiled in several versions, and the fastest is used. */
#ifndef RUNTIME_EXECUTOR_NATIVE_VERSIONS_H
#define RUNTIME_EXECUTOR_NATIVE_VERSIONS_H

#include "runtime/executor/native/codegen/codegen.h"
#include "runtime/executor/native/flow/flow.h"

/* A device's settings, and its jobs. */
struct native {
    struct tier tier; /* first, so that a pointer to it leads here */
    struct codegen codegen;
    u64 compile_after;       /* instructions; or 0 to decide by time */
    struct unit_plan wanted; /* forced by a test; else its lanes are 0 */
    bool is_repeatable;      /* no decision may depend on the time */
    const char *log_path;    /* a folder, or NULL */
};

enum { MOST_VERSIONS = 4 };

enum version_state {
    VERSION_UNSEEN,
    VERSION_UNCACHED,
    VERSION_COMPILING,
    VERSION_READY,
    VERSION_FAILED
};

/* What a trial has measured. */
struct trial_timing {
    u64 time, blocks;
    u32 samples;
};

/* A kernel's code for one kind of unit. */
struct code_version {
    struct unit_plan plan;
    _Atomic enum version_state state;
    struct flow *flow;
    struct job job;
    struct code_image image;
    struct trial_timing record;
    /* Blocks that ran in it; those that went back to the interpreter. */
    _Atomic u64 blocks, side_exits;
};

/* A kernel, specialised for one shape of thread block. */
struct variant {
    struct native *native;
    struct program_kernel *kernel;
    struct variant *next;
    u32 block[3];
    u32 assumptions;
    _Atomic u32 broken; /* assumptions that failed; if any did, a new variant replaces this one */

    /* Its `age` is the hotness counter: about the nanoseconds that it has run. At `next_age` it is
     * due for variant_update. */
    _Atomic u64 instructions, age, next_age;

    pthread_mutex_t lock;                        /* for changes to all below */
    u64 compile_time;                            /* a guess */
    struct code_version versions[MOST_VERSIONS]; /* the most promising first */
    u32 version_count;
    struct code_version *_Atomic best; /* NULL for the interpreter */

    /* See trials.c. */
    atomic_bool is_on_trial;
    struct trial_timing interpreted;
    u64 turns, next_trial;
};

/* ---- versions.c ---- */

/* Returns NULL if the kernel has had too many shapes, or without memory. */
struct variant *variant_find(struct native *native, const struct grid *grid);
void variants_release(struct program_kernel *kernel);

/* Looks versions up in the cache, starts compiling them, or collects their code, according to the
 * variant's age. */
void variant_update(struct variant *variant, const struct block *block);

/* ---- trials.c ---- */

/* Some blocks that are timed in one version, or in the interpreter. */
struct sample {
    struct trial_timing *record; /* NULL if none is being taken */
    u64 start, blocks, wanted_blocks;
};

/* With the variant's lock held. */
void trial_begin(struct variant *variant);

/* Returns the version to use, or NULL for the interpreter. */
struct code_version *trial_begin_sample(struct variant *variant, const struct grid *grid,
                                        struct sample *sample);
void trial_end_sample(struct variant *variant, struct sample *sample);

/* ---- log.c: if the user has asked for it ---- */

/* `version` may be NULL. */
void native_log(const struct variant *variant, const struct code_version *version,
                const char *format, ...) __attribute__((format(printf, 3, 4)));
void native_log_module(const struct variant *variant, const struct code_version *version,
                       const char *text, size_t size);

#endif

/* What the observers keep, by lifetime:
 *
 *     session        the process            settings, the journal, findings and totals
 *     plan           a decoded kernel       its sites, and what is known of them before it runs
 *     launch_watch   a launch
 *     worker_watch   a host thread's share in a launch, which it uses without a lock
 *
 * The checkers' own parts are in check/check.h.
 */
#ifndef RUNTIME_OBSERVERS_SESSION_H
#define RUNTIME_OBSERVERS_SESSION_H

#include "runtime/executor/observer.h"
#include "runtime/executor/run/run.h"
#include "runtime/observers/analysis/analysis.h"
#include "runtime/observers/observers.h"

#include <jansson.h>

struct session {
    struct observer observer; /* first, so that a pointer to it leads here */
    unsigned kinds;           /* none without --check */
    bool profiles, traces;
    struct trace_choice trace_choice;
    struct suppressions suppressions;
    struct journal {
        int process, descriptor;
        uintmax_t device, inode;
    } journal;

    pthread_mutex_t lock; /* for the rest */
    struct arena arena;
    struct source_set sources; /* our own copies, since a module may be unloaded before the end */
    struct table ptx_by_text, journaled_sources;
    struct session_check *checker;
    struct table profiles_by_name;
    ARRAY(struct kernel_profile *) kernel_profiles;
    u32 traced_steps;
};

static inline bool session_checks(const struct session *session, enum kind kind)
{
    return session->kinds >> kind & 1;
}

/* An instrumented operation. A probe replaces it, or comes before it if it is a terminator. */
struct site {
    struct operation operation; /* first, so that a pointer to it leads here */
    const struct basic_block *block;
    u32 index;
    struct location where;
    bool is_in_library; /* in a header's function that was not inlined, as with nvcc -G */
    struct access_facts facts;
    struct line_profile *line;
};

struct plan {
    const char *name; /* as in the source */
    const struct program_kernel *kernel;
    ARRAY(struct site *) sites;
    struct pointer_table ending_sites; /* from the last operations of basic blocks */
    struct pointer_table files;        /* from the program's to the session's */
    bool calls_library;
    handler *measure, *list_addresses;
    struct origins origins;
    struct kernel_profile *profile;
    struct line_profile ***block_lines; /* of each instruction of each basic block */
};

struct launch_watch {
    struct session *session;
    const struct plan *plan;
    struct grid *grid;
    struct arena arena; /* not for use by workers */
    struct launch_check *check;
    struct trace *trace;
};

struct worker_watch {
    struct launch_watch *launch;
    struct arena arena;
    struct worker_check *check;
    struct worker_profile *profile;
    bool has_addresses;
    u64 addresses[GANG_WARPS][WARP_SIZE];
};

static inline struct session *session_of(struct observer *observer)
{
    return (struct session *)observer;
}

static inline struct worker_watch *watch_of(const struct block *block)
{
    return block->worker->observer_state;
}

static inline bool is_access(const struct operation *operation)
{
    return operation->opcode == OP_LOAD || operation->opcode == OP_STORE ||
           operation->opcode == OP_ATOMIC;
}

/* ---- probes.c ---- */

void probes_insert(struct observer *observer, struct program_kernel *kernel, struct code *code);

/* The generic addresses of an access, by the gang's warps and their lanes, active or not. They are
 * found once for each time that the site is reached, and last until the next site. */
typedef u64 warp_addresses[WARP_SIZE];
warp_addresses *site_addresses(const struct site *site, struct gang *gang);

/* At a branch or a switch, the active lanes whose target differs from the first active lane's. */
u32 site_diverging_lanes(const struct site *site, const struct gang *gang, u32 warp);

/* ---- journal.c. These expect the session's lock to be held, and the first the program's. ---- */

void session_adopt_files(struct session *session, struct plan *plan);

/* Where an instruction is, in the session's own files. This needs no lock. */
struct location session_place(const struct plan *plan, const struct ptx_instruction *instruction);

/* Appends {type: record}, and takes the reference. If it cannot, the process ends with status 1. */
void journal_write(struct session *session, const char *type, json_t *record);

/* Adds "file", "line" and "column" to an object, and the file's text to the journal. */
json_t *journal_place(struct session *session, json_t *object, struct location where);

/* ---- profile.c ---- */

void profile_plan(struct session *session, struct plan *plan, const struct code *code);
void profile_begin_worker(struct worker_watch *watch);
void profile_block(struct worker_watch *watch, const struct gang *gang, u32 block_index);
void profile_branch(struct worker_watch *watch, const struct site *site, const struct gang *gang);
void profile_access(struct worker_watch *watch, const struct site *site, struct gang *gang);
void profile_end_worker(struct worker_watch *watch);
void profile_end_launch(struct launch_watch *launch);
void profile_finish(struct session *session);

/* ---- trace.c ---- */

void trace_begin_launch(struct launch_watch *launch);
handler trace_observe;
void trace_store(const struct site *site, struct gang *gang);
void trace_end_launch(struct launch_watch *launch);

#endif

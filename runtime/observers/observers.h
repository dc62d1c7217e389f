/* The checkers, the profiler and the trace: what the driver and ptxrun see of them.
 *
 * ptxrun says in the environment what it wants. Each process that loads libcuda.so.1 then prints
 * its findings as it goes, and appends them and its counters to a journal, one JSON object a line.
 * When the program has ended, ptxrun makes its report and its exit status from the journal.
 */
#ifndef RUNTIME_OBSERVERS_OBSERVERS_H
#define RUNTIME_OBSERVERS_OBSERVERS_H

#include "support/array.h"

#include <stdbool.h>
#include <stdint.h>

#define JOURNAL_VARIABLE "PTXCC_JOURNAL"           /* in JOURNAL_FORMAT; required */
#define SUPPRESSIONS_VARIABLE "PTXCC_SUPPRESSIONS" /* the text of their files */
#define CHECK_VARIABLE "PTXCC_CHECK"               /* kinds, with commas between; empty for all */
#define PROFILE_VARIABLE "PTXCC_PROFILE"
#define TRACE_VARIABLE "PTXCC_TRACE" /* a choice of warp, as trace_choice_parse reads it */

/* ptxrun's process and its descriptor, which the program inherits; the file's device and inode. */
#define JOURNAL_FORMAT "%d %d %ju %ju"

enum kind {
#define KIND(id, name) KIND_##id,
#include "runtime/observers/kinds.def"
#undef KIND
    KIND_FAULT, /* any other end to a kernel; it cannot be turned off */
    KIND_COUNT
};

enum profile_counter {
#define COUNTER(id, name) id,
#include "runtime/observers/counters.def"
#undef COUNTER
    COUNTER_COUNT
};

extern const char *const kind_names[KIND_COUNT], *const counter_names[COUNTER_COUNT];

/* Returns KIND_FAULT for a word that is no kind's name. */
enum kind kind_named(const char *word, size_t length);

/* Makes a set with a bit for each kind. Returns NULL, or the first word that is not a kind. */
const char *kinds_parse(const char *text, unsigned *kinds);

struct suppression {
    enum kind kind;
    const char *pattern;
};

struct suppressions ARRAY_OF(struct suppression);

/* Reads lines of "KIND PATTERN". Returns 0, or the number of the first line that is wrong. */
uint32_t suppressions_parse(struct arena *arena, const char *text,
                            struct suppressions *suppressions);

/* The warp to trace, in each launch of each kernel whose name contains `kernel`. */
struct trace_choice {
    char kernel[256];
    uint32_t block[3], warp;
    uint32_t limit; /* of instructions, in the whole process */
};

/* Reads "kernel=NAME,block=X:Y:Z,warp=N,limit=N", any of which may be left out. */
bool trace_choice_parse(const char *text, struct trace_choice *choice);

/* A JSON string, in which bytes that are not UTF-8 are read as Latin-1. */
struct json_t *json_text(const char *text);

/* Returns NULL unless the environment asks for one. */
struct observer *observers_create(void);

#endif

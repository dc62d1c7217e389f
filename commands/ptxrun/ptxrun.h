/* ptxrun: runs a program, or one kernel from a PTX file, on the executor. */
#ifndef COMMANDS_PTXRUN_PTXRUN_H
#define COMMANDS_PTXRUN_PTXRUN_H

#include "runtime/executor/executor.h"
#include "support/array.h"

/* Failures of ptxrun's own are 1, but for these two, which are as in the shell. */
enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

struct run_request {
    struct arena arena;
    ARRAY(char *) words; /* PROGRAM and its arguments, or FILE.ptx, KERNEL and its arguments */
    bool is_ptx;
    bool checks, profiles, traces;
    const char *report;
    const char *suppressions; /* the text of their files, or NULL */

    uint32_t grid[3], block[3], shared_size;
    const char *kernel_option; /* one that was given, and that only a kernel takes */
};

/* ---- main.c ---- */

/* Prints the error, and exits with status 1. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* lib/ptxcc, beside the folder that ptxrun is in. */
const char *toolkit_folder(struct arena *arena);

/* ---- watch.c ---- */

/* Returns only in a child process, for which it waits, and on which it then reports. */
void watch(struct run_request *request);

/* ---- options.c ---- */

bool ends_with(const char *text, const char *ending);

/* The executor's and the observers' settings go straight into the environment. */
void read_options(struct run_request *request, int count, char **arguments);

/* ---- program.c, kernel.c ---- */

_Noreturn void run_program(struct run_request *request);
void run_kernel(struct run_request *request);

/* ---- arguments.c ---- */

struct kernel_argument {
    const struct element_type *type; /* of a buffer's elements; NULL if passed by value */
    char *bytes;
    size_t size;
};

struct kernel_argument read_argument(struct arena *arena, const char *text,
                                     const struct kernel_parameter *parameter);
void print_buffer(const struct kernel_argument *buffer, const char *name);

#endif

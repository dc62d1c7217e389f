/* The steps on the two sides of one source file. Those that start a process return at once, so that
 * the caller can work on the other side meanwhile. */
#ifndef COMMANDS_PTXCC_PHASES_SIDES_H
#define COMMANDS_PTXCC_PHASES_SIDES_H

#include "commands/ptxcc/driver.h"
#include "commands/ptxcc/object/registration.h"
#include "frontend/host/rewrite.h"

struct unit {
    struct driver *driver;
    const struct input *input;
    struct words rules; /* see dependencies_request */
    struct device_code code;
    struct lambda_results
        corrections; /* a first try stops if it finds any, for a second with them */

    struct host_side {
        struct process process;
        const char *output; /* of that process */
        struct host_rewrite rewrite;
        struct assembly assembly;
    } host;

    struct device_side {
        struct process process;
        const char *output;
        struct architecture architecture;
        struct text cached_header; /* what goes before that output; often nothing */
        struct text preprocessed;
        struct frontend *frontend;
        bool is_opened; /* or that has failed */
    } device;
};

/* host_side.c, in this order. */
void host_side_start_preprocessing(struct unit *unit);
bool host_side_finish_preprocessing(struct unit *unit);
bool host_side_start_compiling(struct unit *unit);
bool host_side_finish_compiling(struct unit *unit);
bool host_side_assemble(struct unit *unit, const char *object);

/* device_side.c, in this order, once for each architecture. Opening finishes the preprocessing,
 * and does nothing the second time. */
void device_side_start_preprocessing(struct unit *unit, struct architecture architecture);
bool device_side_finish_preprocessing(struct unit *unit);
bool device_side_open(struct unit *unit);
bool device_side_check(struct unit *unit);
bool device_side_generate(struct unit *unit);

/* After all architectures: reports the kernels that only one side has. */
bool device_side_compare_kernels(struct unit *unit);

#endif

/* The two sides of one source file. The host's runs in other processes, while we compile the
 * device's. */
#ifndef COMMANDS_PTXCC_PHASES_SIDES_H
#define COMMANDS_PTXCC_PHASES_SIDES_H

#include "commands/ptxcc/driver.h"
#include "commands/ptxcc/object/registration.h"
#include "compiler/phases.h"
#include "frontend/host/rewrite.h"

/* In order. A process is running in the second and the fourth. */
enum host_stage { HOST_IDLE, HOST_PREPROCESSING, HOST_PREPROCESSED, HOST_COMPILING, HOST_COMPILED };

struct unit {
    struct driver *driver;
    const struct input *input;
    struct words rules; /* see dependencies_request */
    struct device_code code;
    struct lambda_results corrections; /* if there are any, the source is compiled again */

    struct host_side {
        enum host_stage stage;
        bool has_failed;
        bool is_speculative; /* see host_side_name_kernels */
        struct process process;
        const char *output; /* of that process */
        struct host_rewrite rewrite;
        struct assembly assembly;
    } host;

    struct compilation device; /* for the current architecture */
    struct text shown;         /* the stage that --emit asks for */
    struct text held_messages; /* ours, while the host compiler may print its own */

    const char *absent_header; /* one that we lack, and that was found elsewhere; or NULL */
    bool has_toolkit_errors;   /* which were not shown: see absent.h */
};

/* source.c */

/* Whether to hide these messages, because they come from the unit's absent header. */
bool unit_hides_messages(struct unit *unit, const char *messages);

/* host_side.c */

/* Runs the remaining steps up to this stage. Returns false if one has ever failed. */
bool host_side_advance_to(struct unit *unit, enum host_stage stage);

/* Compiles it only to learn the instances of kernels. */
bool host_side_name_kernels(struct unit *unit);

bool host_side_assemble(struct unit *unit, const char *object);

/* device_side.c */

/* Preprocesses the source, to text. */
bool device_side_preprocess(struct unit *unit, struct architecture architecture, bool is_for_user,
                            struct text *text);

/* Compiles `module`, or the CUDA source if that is NULL, and adds the PTX to the unit's code. Under
 * --emit, it stops at that stage. */
bool device_side_compile(struct unit *unit, struct architecture architecture,
                         struct ir_module *module);

/* After all architectures: reports the kernels that only one side has. */
bool device_side_compare_kernels(struct unit *unit);

#endif

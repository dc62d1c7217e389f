/* Command lines for the host compiler. */
#ifndef COMMANDS_PTXCC_HOST_COMPILER_H
#define COMMANDS_PTXCC_HOST_COMPILER_H

#include "commands/ptxcc/driver.h"

/* The header that every CUDA source includes first. */
#define IMPLICIT_HEADER "cuda_runtime.h"

/* The compiler, and the options that the user gave for every run of it. */
struct words host_command(struct driver *driver, enum language language);

/* Adds the macros that both sides of a CUDA source see, and those of the device side alone. */
void host_add_cuda_flags(struct driver *driver, struct words *command);
void host_add_device_side_flags(struct driver *driver, struct words *command,
                                struct architecture architecture);

/* These return commands that lack only their input and output. */
struct words host_preprocess_host_side(struct driver *driver, const char *precompiled);
struct words host_preprocess_device_side(struct driver *driver, struct architecture architecture,
                                         const char *implicit_header, bool with_standard_headers);
struct words host_compile_rewritten(struct driver *driver);
struct words host_assemble(struct driver *driver);

/* For a source that is not CUDA. */
struct words host_compile_plain(struct driver *driver, enum language language);

/* Adds them. A path that begins with @ is not taken for a file of options. */
void host_add_files(struct driver *driver, struct words *command, const char *input,
                    const char *output);

/* Whether it is the include folder of a CUDA toolkit. */
bool host_is_toolkit_folder(struct driver *driver, const char *folder);

#endif

/* Command lines for the host compiler. */
#ifndef COMMANDS_PTXCC_HOST_COMPILER_H
#define COMMANDS_PTXCC_HOST_COMPILER_H

#include "commands/ptxcc/driver.h"

/* The compiler, and the options that the user gave for every run of it. */
struct words host_command(struct driver *driver, enum language language);

/* Adds the macros of a CUDA source. */
void host_add_cuda_flags(struct driver *driver, struct words *command);

/* The flags that its preprocessor would need for the device side, without our own macros. */
struct words host_device_side_flags(struct driver *driver);

/* The folders in a variable such as CPATH. As for GCC, an empty item is the current one. */
struct words search_variable_folders(struct arena *arena, const char *variable);

/* These return commands that lack only their input and output. */
struct words host_preprocess_host_side(struct driver *driver, const char *precompiled);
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

/* Device code, from IR onwards. */
#ifndef COMMANDS_PTXCC_PHASES_DEVICE_H
#define COMMANDS_PTXCC_PHASES_DEVICE_H

#include "commands/ptxcc/driver.h"
#include "commands/ptxcc/object/registration.h"
#include "middle/ir/ir.h"

/* Lists the kernels and variables for the host to register, and tags those private to the file. */
void device_note_symbols(struct ir_module *module, struct device_code *code);

/* For -Xptxas -v: keeps our own estimates, in case there is no ptxas. */
void device_estimate_resources(struct driver *driver, struct ir_module *module,
                               struct device_code *code);

/* Adds the PTX that we have made. */
bool device_add_compiled(struct driver *driver, const struct input *input, struct device_code *code,
                         struct text ptx, struct architecture architecture);

/* Adds a .ptx input. */
bool device_add_ptx(struct driver *driver, const struct input *input, struct device_code *code,
                    struct text ptx);

/* Runs ptxas where the options call for it, and if the goal is device code alone, writes that. */
bool device_finish(struct driver *driver, const struct input *input,
                   const struct device_code *code);

#endif

/* Device code, from IR onwards. */
#ifndef COMMANDS_PTXCC_PHASES_DEVICE_H
#define COMMANDS_PTXCC_PHASES_DEVICE_H

#include "commands/ptxcc/driver.h"
#include "commands/ptxcc/object/registration.h"
#include "middle/ir/ir.h"

/* Optimises the module, and adds it to `code` as PTX; under --emit=ir, as IR. */
bool device_add_module(struct driver *driver, const struct input *input, struct device_code *code,
                       struct ir_module *module, struct architecture architecture);

/* Adds a .ptx input. */
bool device_add_ptx(struct driver *driver, const struct input *input, struct device_code *code,
                    struct text ptx);

/* Runs ptxas where the options call for it, and if the goal is device code alone, writes that. */
bool device_finish(struct driver *driver, const struct input *input,
                   const struct device_code *code);

#endif

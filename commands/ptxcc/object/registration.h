/* Joins the device code of a file to its host code. */
#ifndef COMMANDS_PTXCC_OBJECT_REGISTRATION_H
#define COMMANDS_PTXCC_OBJECT_REGISTRATION_H

#include "commands/ptxcc/object/assembly.h"
#include "compiler/fatbin.h"

/* Under -rdc, NAME followed by this is a host symbol that stands for a device symbol. Objects from
 * all releases link with each other through it. */
#define DEVICE_MARKER_SUFFIX ".device_symbol"

/* The values are those of ptxcc/host_stubs.h. */
enum device_symbol_kind { DEVICE_KERNEL, DEVICE_GLOBAL, DEVICE_CONSTANT, DEVICE_MANAGED };

/* Something in the PTX that host code may refer to. */
struct device_symbol {
    enum device_symbol_kind kind;
    const char *host_name, *ptx_name;
    uint64_t size;
};

/* A name that relocatable code shares with other files. */
struct device_marker {
    const char *name;
    bool is_defined, is_weak;
};

struct device_code {
    struct ptx_images images;
    ARRAY(struct device_symbol) symbols;
    ARRAY(struct device_marker) markers;
    const char *tag; /* letters and digits that tell this file from the others of a program */
    bool is_relocatable;
    bool shares_template_stubs;
    struct text estimates;           /* under -Xptxas -v, for the first architecture */
    struct explanation *explanation; /* under --explain */
};

/* Writes the assembly, and after it the device code and the table that describes it. */
void registration_write(struct assembly *assembly, const struct device_code *code, FILE *stream);

#endif

/* What the parts of instruction selection share. Each select_ function emits PTX before the
 * instruction that it is given, and returns the value that takes its place. */
#ifndef BACKEND_SELECT_SELECT_H
#define BACKEND_SELECT_SELECT_H

#include "backend/machine.h"

struct selector {
    struct machine *machine;
    const struct backend_options *options;
    struct ir_builder builder;
    struct pointer_table slot_names;
    struct ir_value_list bit_casts; /* the movs between a float and an integer */
};

/* The text is a printf format, so a placeholder is written %%1. Operands end at the first NULL. */
struct operands {
    struct ir_value *a, *b, *c;
};

struct ir_value *select_emit(struct selector *selector, enum ir_type type, struct operands operands,
                             const char *format, ...) __attribute__((format(printf, 4, 5)));

/* Moves a constant to a register, for the places where PTX takes no immediate. */
struct ir_value *select_register(struct selector *selector, struct ir_value *value);

/* Gives a selected tuple exactly one extract for each of `outputs`, right after it. */
void select_members(struct selector *selector, struct ir_value *tuple, struct ir_value *selected,
                    uint32_t count, const enum ir_type *outputs);

/* The name of a variable, slot or aggregate parameter whose address this is, or NULL. */
const char *select_name(struct selector *selector, const struct ir_value *pointer);

struct ir_value *select_arithmetic(struct selector *selector,
                                   struct ir_value *value); /* and compare */
struct ir_value *select_conversion(struct selector *selector, struct ir_value *value);
struct ir_value *select_load(struct selector *selector, struct ir_value *load);
struct ir_value *select_store(struct selector *selector, struct ir_value *store);
struct ir_value *select_atomic(struct selector *selector, struct ir_value *atomic);
struct ir_value *select_call(struct selector *selector, struct ir_value *call);
struct ir_value *select_return(struct selector *selector, struct ir_value *value);
struct ir_value *select_parameter(struct selector *selector, const struct ir_value *parameter);

/* ".ftz" where it applies to this type, and otherwise nothing. */
static inline const char *select_ftz(const struct selector *selector, enum ir_type type)
{
    return selector->options->ftz && type == IR_F32 ? ".ftz" : "";
}

/* The type of the register that holds a value of this type. */
static inline enum ir_type select_held_as(enum ir_type type)
{
    return type == IR_I8 ? IR_I16 : type;
}

/* The same, for a member of a tuple, where an address is just a number. */
static inline enum ir_type select_member_type(enum ir_type type)
{
    return ir_type_is_pointer(type) ? ir_bits_type(type) : select_held_as(type);
}

#endif

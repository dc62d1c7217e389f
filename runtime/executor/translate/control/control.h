/* What calls and frames share. */
#ifndef RUNTIME_EXECUTOR_TRANSLATE_CONTROL_CONTROL_H
#define RUNTIME_EXECUTOR_TRANSLATE_CONTROL_CONTROL_H

#include "runtime/executor/translate/translate.h"

enum { WORD = sizeof(u32), FRAME_ALIGNMENT = 16 };

static inline u32 word_count(const struct ptx_variable *variable)
{
    return (u32)(round_up(variable->size, WORD) / WORD);
}

/* ---- frames.c ---- */

/* Takes bytes from the stack, and returns their address in local memory. */
struct decoded_value *frame_push(struct translator *translator, struct decoded_value *size,
                                 u32 alignment);

/* ---- calls.c ---- */

/* Adds the words of a register, a parameter or a constant to a list. */
void call_list_words(struct translator *translator, const struct ptx_operand *operand,
                     enum ptx_type constant_type, struct decoded_values *words);
void call_send_words(struct decoder *decoder, const struct decoded_values *words);

/* Fills a parameter or a result from the words that were sent, starting with number `next`. */
void call_receive(struct translator *translator, const struct ptx_symbol *symbol, u32 *next);

/* ---- device_runtime.c ---- */

/* Returns the result, in 64 bits. */
struct decoded_value *call_device_runtime(struct translator *translator, struct device_call name,
                                          const struct ptx_operands *arguments);

#endif

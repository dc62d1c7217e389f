/* A device's answers to the instruction tests, as text that outlasts the chance to run on it.
 *
 *     ptxcc answers 1
 *     device NVIDIA H100 80GB HBM3
 *     operands f32 1 80000001 7fffff 807fffff ...
 *     form 14 077ed9da sin.approx.f32 %d, %a : f32 f32
 *      bounded 18.0 3f576aa4 of 3f800000
 *
 * `operands` is a list of questions.h. `form` gives how many results are exact, their digest, and
 * the form's name. Each indented line spells out one result: its kind, its row and element, its
 * bits, and for the reader its sources. Those are a sample of each kind that is not exact, and of
 * the results that the model does not allow, which are `unexpected`. Bits are in hexadecimal.
 * A form's lines stand alone, so they may be deleted.
 */
#ifndef TESTSUITE_INSTRUCTIONS_ANSWERS_ANSWERS_H
#define TESTSUITE_INSTRUCTIONS_ANSWERS_ANSWERS_H

#include "testsuite/instructions/forms.h"

#define ANSWERS_HEADING "ptxcc answers 1"

/* Writes the device's answers to standard output. `all` decides which types need operands. Without
 * the head, the output continues that of another run. */
void answers_record(struct arena *arena, const struct forms *all, const struct forms *chosen,
                    bool with_head);

/* Compares the device with a file of answers. Prints each difference and a verdict, and returns
 * whether they agree. */
bool answers_check(struct arena *arena, const struct forms *all, const char *path);

#endif

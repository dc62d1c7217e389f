/* What the files of models share. */
#ifndef TESTSUITE_INSTRUCTIONS_MODELS_MODEL_H
#define TESTSUITE_INSTRUCTIONS_MODELS_MODEL_H

#include "testsuite/instructions/numbers.h"

/* Opens the definition of a model. In one that is PER_ELEMENT, `lane` is the element's number. */
#define MODEL(name)                                                                                \
    static struct expected name(const struct form *form __attribute__((unused)),                   \
                                const struct row *row __attribute__((unused)),                     \
                                int lane __attribute__((unused)))

/* The sources as integers of their types. */
#define A integer(form, row, 0)
#define B integer(form, row, 1)
#define C integer(form, row, 2)
#define E integer(form, row, 3)

/* Choices that many patterns offer. */
#define BIT_TYPES "<b16,b32,b64>"
#define INTEGER_TYPES "<u16,u32,u64,s16,s32,s64>"
#define ROUNDINGS "<.rn,.rz,.rm,.rp>"

#endif

/* Random kernels, whose threads diverge and rejoin in every way, and a model that runs them one
 * thread at a time. They test all that lies between the instructions: block order, slots, masks,
 * calls, address splitting and machine code.
 *
 * A thread has a few variables, and its own cell in each of some arrays. Each array spaces its
 * cells differently. Other threads' cells are read only in an exchange, between barriers.
 */
#ifndef TESTSUITE_EXECUTOR_RANDOM_KERNEL_H
#define TESTSUITE_EXECUTOR_RANDOM_KERNEL_H

#include "support/array.h"

#include <stdbool.h>
#include <stdio.h>

enum { VARIABLES = 20, FUNCTIONS = 3, DEEPEST_CALL = 3, CELL_WORDS = 4, LOCAL_WORDS = 4 };

/* In words, from one thread's cell to the next. A cell has as many words, up to CELL_WORDS. */
enum { ARRAYS = 3 };
static const uint32_t array_pitches[ARRAYS] = {1, 4, 7};

enum random_expression {
    ADD,
    SUBTRACT,
    MULTIPLY,
    XOR,
    SHIFT,
    LEAST,
    WIDE,
    FLOAT,
    EXPRESSION_COUNT
};

enum random_statement_kind {
    COMPUTE,  /* x = y OP z */
    GUARDED,  /* the same, if the condition holds */
    CONSTANT, /* x = number */
    INDEX,    /* x = the thread's index in the grid * number + its block's */
    SWAP,     /* x and y */
    LOAD,     /* x... = the thread's cell in array `number` */
    STORE,
    LOOK_UP, /* x = a read-only table [y % its size] */
    LOCAL,   /* local[y % LOCAL_WORDS] = z, and x = local[z % LOCAL_WORDS] */
    CALL,    /* x = function `number` (y, z), unless calls are too deep */
    LEAVE,   /* breaks, continues or returns, by `number`, if the condition holds */
    IF,
    LOOP,     /* y % 4 + number times */
    EXCHANGE, /* x = y of the thread `number` further on in the block */
    STATEMENT_KIND_COUNT
};

enum { BREAK, CONTINUE, RETURN };

struct statements ARRAY_OF(struct random_statement);

/* The condition is y < z, or if `tests_index`, that the thread's index is below `limit`. */
struct random_statement {
    enum random_statement_kind kind;
    enum random_expression expression;
    uint32_t x, y, z, number, limit;
    bool tests_index;
    struct statements body, otherwise;
};

struct random_kernel {
    struct statements main, functions[FUNCTIONS];
    uint32_t blocks, block[2];
};

enum { TABLE_WORDS = 64 };

/* All of global memory is one buffer: the table, the arrays, and each thread's last variables. */
uint32_t thread_count(const struct random_kernel *kernel);
uint32_t array_start(const struct random_kernel *kernel, uint32_t array);
uint32_t cell_words(uint32_t array);
uint32_t memory_words(const struct random_kernel *kernel);

struct random_kernel make_kernel(struct arena *arena, uint64_t seed);
void print_kernel(FILE *stream, const struct random_kernel *kernel);
void model_kernel(struct arena *arena, const struct random_kernel *kernel, uint32_t *memory);

#endif

/* Makes a random kernel. */
#include "testsuite/executor/random/kernel.h"

enum { DEEPEST_NESTING = 3 };

struct maker {
    struct arena *arena;
    uint64_t state;
    uint32_t threads;
};

/* Where statements stand. */
struct context {
    uint32_t depth;
    bool is_in_loop, is_in_function;
};

uint32_t thread_count(const struct random_kernel *kernel)
{
    return kernel->blocks * kernel->block[0] * kernel->block[1];
}

uint32_t array_start(const struct random_kernel *kernel, uint32_t array)
{
    uint32_t start = TABLE_WORDS;
    for (uint32_t i = 0; i < array; i++)
        start += array_pitches[i] * thread_count(kernel);
    return start;
}

uint32_t cell_words(uint32_t array)
{
    return array_pitches[array] < CELL_WORDS ? array_pitches[array] : CELL_WORDS;
}

uint32_t memory_words(const struct random_kernel *kernel)
{
    return array_start(kernel, ARRAYS) + VARIABLES * thread_count(kernel);
}

static uint32_t below(struct maker *maker, uint32_t bound)
{
    maker->state = maker->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(maker->state >> 32) % bound;
}

static bool is_allowed(const struct random_statement *statement, struct context context)
{
    switch (statement->kind) {
    case IF:
    case LOOP:
        return context.depth < DEEPEST_NESTING;
    case LEAVE:
        return statement->number == RETURN ? context.is_in_function : context.is_in_loop;
    case CALL:
        return !(context.is_in_function && context.is_in_loop);
    case EXCHANGE:
        return context.depth == 0;
    default:
        return true;
    }
}

static struct random_statement make_simple_statement(struct maker *maker)
{
    static const uint32_t bounds[STATEMENT_KIND_COUNT] = {
        [CONSTANT] = UINT32_MAX, [INDEX] = 5, [LOAD] = ARRAYS, [STORE] = ARRAYS,
        [CALL] = FUNCTIONS,      [LEAVE] = 3, [LOOP] = 2,      [EXCHANGE] = 70};
    struct random_statement statement = {
        .kind = below(maker, 3) ? below(maker, STATEMENT_KIND_COUNT) : COMPUTE};
    statement.expression = below(maker, EXPRESSION_COUNT);
    statement.x = below(maker, VARIABLES);
    statement.y = below(maker, VARIABLES);
    statement.z = below(maker, VARIABLES);
    statement.number = bounds[statement.kind] ? below(maker, bounds[statement.kind]) : 0;
    statement.limit = below(maker, maker->threads);
    statement.tests_index = below(maker, 3) == 0;
    return statement;
}

static struct statements make_statements(struct maker *maker, struct context context,
                                         uint32_t count)
{
    struct statements list = {0};
    while (list.count < count) {
        struct random_statement statement = make_simple_statement(maker);
        if (!is_allowed(&statement, context))
            continue;
        struct context inner = {context.depth + 1, context.is_in_loop || statement.kind == LOOP,
                                context.is_in_function};
        if (statement.kind == IF || statement.kind == LOOP)
            statement.body = make_statements(maker, inner, 1 + below(maker, 8));
        if (statement.kind == IF)
            statement.otherwise = make_statements(maker, inner, below(maker, 4));
        ARRAY_PUSH(maker->arena, &list, statement);
    }
    return list;
}

struct random_kernel make_kernel(struct arena *arena, uint64_t seed)
{
    static const uint32_t shapes[][2] = {{32, 1}, {256, 1}, {16, 16}, {7, 9}, {100, 3}, {1, 1}};
    struct maker maker = {arena, seed * 0x9e3779b97f4a7c15U, 0};
    const uint32_t *shape = shapes[below(&maker, COUNT_OF(shapes))];
    struct random_kernel kernel = {.blocks = 4, .block = {shape[0], shape[1]}};
    maker.threads = thread_count(&kernel);
    kernel.main = make_statements(&maker, (struct context){0}, 10 + below(&maker, 50));
    for (uint32_t i = 0; i < FUNCTIONS; i++)
        kernel.functions[i] =
            make_statements(&maker, (struct context){2, .is_in_function = true}, 8);
    return kernel;
}

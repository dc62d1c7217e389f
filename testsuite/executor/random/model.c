/* Runs a random kernel in plain C, one thread at a time between exchanges. */
#include "testsuite/executor/random/kernel.h"

#include <math.h>

enum { GO_ON = -1 };

/* One thread's call of the kernel or of a function. */
struct frame {
    const struct random_kernel *kernel;
    uint32_t *memory;
    uint32_t index, depth;
    uint32_t variables[VARIABLES], local[LOCAL_WORDS];
};

static uint32_t compute(enum random_expression expression, uint32_t y, uint32_t z)
{
    switch (expression) {
    case ADD:
        return y + z;
    case SUBTRACT:
        return y - z;
    case MULTIPLY:
        return y * z + 1;
    case XOR:
        return y ^ z;
    case SHIFT:
        return y >> z % 8;
    case LEAST:
        return y < z ? y : z;
    case WIDE:
        return (uint32_t)(((uint64_t)y * z + y) >> 20);
    default:
        return (uint32_t)fmaf((float)(y % 1024), (float)(z % 1024), 0.5F);
    }
}

static void start_frame(struct frame *frame, uint32_t first, uint32_t second)
{
    for (uint32_t i = 0; i < VARIABLES; i++)
        frame->variables[i] = (i % 2 ? second : first) * (i + 1);
    for (uint32_t i = 0; i < LOCAL_WORDS; i++)
        frame->local[i] = first;
}

static int run_statements(struct frame *frame, const struct statements *statements);

static uint32_t call(const struct frame *caller, uint32_t function, uint32_t y, uint32_t z)
{
    struct frame frame = *caller;
    frame.depth++;
    start_frame(&frame, y, z);
    run_statements(&frame, &frame.kernel->functions[function]);
    return frame.variables[0] + frame.variables[1] + frame.variables[2];
}

static void move_cell(struct frame *frame, const struct random_statement *statement)
{
    uint32_t array = statement->number;
    uint32_t *cell =
        frame->memory + array_start(frame->kernel, array) + array_pitches[array] * frame->index;
    for (uint32_t i = 0; i < cell_words(array); i++) {
        uint32_t *variable = &frame->variables[(statement->x + i) % VARIABLES];
        if (statement->kind == LOAD)
            *variable = cell[i];
        else
            cell[i] = *variable;
    }
}

/* Returns GO_ON, or the way in which control leaves. */
static int run_statement(struct frame *frame, const struct random_statement *statement)
{
    uint32_t *x = &frame->variables[statement->x];
    uint32_t y = frame->variables[statement->y], z = frame->variables[statement->z];
    uint32_t block = frame->index / (frame->kernel->block[0] * frame->kernel->block[1]);
    bool holds = statement->tests_index ? frame->index < statement->limit : y < z;
    switch (statement->kind) {
    case COMPUTE:
        *x = compute(statement->expression, y, z);
        break;
    case GUARDED:
        *x = holds ? compute(statement->expression, y, z) : *x;
        break;
    case CONSTANT:
        *x = statement->number;
        break;
    case INDEX:
        *x = frame->index * statement->number + block;
        break;
    case SWAP:
        frame->variables[statement->y] = *x;
        *x = y;
        break;
    case LOAD:
    case STORE:
        move_cell(frame, statement);
        break;
    case LOOK_UP:
        *x = frame->memory[y % TABLE_WORDS];
        break;
    case LOCAL:
        frame->local[y % LOCAL_WORDS] = z;
        *x = frame->local[z % LOCAL_WORDS];
        break;
    case CALL:
        *x = frame->depth < DEEPEST_CALL ? call(frame, statement->number, y, z) : *x;
        break;
    case LEAVE:
        return holds ? (int)statement->number : GO_ON;
    case IF:
        return run_statements(frame, holds ? &statement->body : &statement->otherwise);
    case LOOP:
        for (uint32_t iterations = y % 4 + statement->number; iterations > 0; iterations--) {
            int way = run_statements(frame, &statement->body);
            if (way == BREAK || way == RETURN)
                return way == RETURN ? way : GO_ON;
        }
        break;
    default:
        break;
    }
    return GO_ON;
}

static int run_statements(struct frame *frame, const struct statements *statements)
{
    int way = GO_ON;
    for (uint32_t i = 0; i < statements->count && way == GO_ON; i++)
        way = run_statement(frame, &statements->items[i]);
    return way;
}

void model_kernel(struct arena *arena, const struct random_kernel *kernel, uint32_t *memory)
{
    uint32_t count = thread_count(kernel), size = count / kernel->blocks;
    struct frame *frames = ARENA_NEW_ARRAY(arena, struct frame, count);
    uint32_t *offered = ARENA_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        frames[i] = (struct frame){kernel, memory, .index = i};
        start_frame(&frames[i], i, memory[array_start(kernel, 0) + i]);
    }
    ARRAY_FOR_EACH(statement, &kernel->main) {
        for (uint32_t i = 0; i < count; i++) {
            offered[i] = frames[i].variables[statement->y];
            run_statement(&frames[i], statement);
        }
        for (uint32_t i = 0; statement->kind == EXCHANGE && i < count; i++)
            frames[i].variables[statement->x] =
                offered[i / size * size + (i + statement->number) % size];
    }
    for (uint32_t i = 0; i < count * VARIABLES; i++)
        memory[array_start(kernel, ARRAYS) + i] = frames[i % count].variables[i / count];
}

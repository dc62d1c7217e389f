/* The trace: each instruction that one warp runs, with its lanes and its results.
 *
 *     collatz.cu:7 |         n = n % 2 ? 3 * n + 1 : n / 2;
 *       .#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#  mad.lo.s32 %r3, %r3, 3, 1       %r3 = 4, 10, ..., 94
 *
 * Steps are kept until the launch ends, since a shuffle's results come only when the lanes have
 * synchronised. One host thread runs the whole of a block, so they need no lock.
 */
#include "runtime/observers/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_WIDTH = 44, LANES_WIDTH = WARP_SIZE + 1 };

struct result {
    const char *name;
    enum ptx_type type;
    u32 lanes;
    u64 values[WARP_SIZE];
};

struct step {
    const struct ptx_instruction *instruction;
    u32 lanes, skipping_lanes; /* the second are those whose guard is false */
    ARRAY(struct result) results;
};

struct trace {
    struct arena arena;
    ARRAY(struct step) steps;
    u32 room;
    bool is_cut_short;
};

void trace_begin_launch(struct launch_watch *launch)
{
    const struct session *session = launch->session;
    const struct trace_choice *choice = &session->trace_choice;
    if (session->traced_steps >= choice->limit ||
        (!strstr(launch->plan->name, choice->kernel) &&
         !strstr(launch->plan->kernel->kernel.name, choice->kernel)))
        return;
    launch->trace = ARENA_NEW(&launch->arena, struct trace);
    launch->trace->room = choice->limit - session->traced_steps;
}

/* ---- Recording ---- */

/* Returns the trace if the chosen warp is among the active ones, with its number in the gang. */
static struct trace *find_warp(const struct gang *gang, u32 *warp)
{
    const struct launch_watch *launch = watch_of(gang->block)->launch;
    const struct trace_choice *choice = &launch->session->trace_choice;
    *warp = choice->warp - gang->first_warp;
    bool is_chosen = *warp < GANG_WARPS && gang->warps >> *warp & 1 &&
                     memcmp(gang->block->index, choice->block, sizeof choice->block) == 0;
    return is_chosen ? launch->trace : NULL;
}

/* A register of mere bits is shown as the instruction's first type, if that is of its size. */
static enum ptx_type shown_type(const struct ptx_instruction *instruction, enum ptx_type declared)
{
    ARRAY_FOR_EACH(modifier, &instruction->modifiers) {
        enum ptx_type named = ptx_find_type(*modifier);
        if (named)
            return ptx_types[declared].class == PTX_BITS &&
                           ptx_types[named].bits == ptx_types[declared].bits
                       ? named
                       : declared;
    }
    return declared;
}

static void add_result(struct trace *trace, const struct ptx_instruction *instruction,
                       struct result result, const void *row)
{
    if (trace->is_cut_short)
        return;
    u32 bits = ptx_types[result.type].bits, left = result.lanes;
    FOR_EACH_BIT(lane, result.lanes)
        result.values[lane] = bits == 1   ? *(const u32 *)row >> lane & 1
                              : bits > 32 ? ((const u64 *)row)[lane]
                                          : ((const u32 *)row)[lane];

    /* Lanes that came to the instruction at different times may leave it together. */
    for (u32 i = trace->steps.count; left && i-- > 0;) {
        struct step *step = &trace->steps.items[i];
        result.lanes =
            step->instruction == instruction ? left & step->lanes & ~step->skipping_lanes : 0;
        if (result.lanes)
            ARRAY_PUSH(&trace->arena, &step->results, result);
        left &= ~step->lanes;
    }
}

void trace_observe(const struct operation *operation, struct gang *gang)
{
    u32 warp;
    struct trace *trace = find_warp(gang, &warp);
    if (!trace)
        return;
    const struct ptx_instruction *instruction = operation->instruction;
    const struct ptx_symbol *written = operation->detail.written;
    const void *row = row_of(gang, operation->source[0], warp);
    u32 lanes = gang->active.of[warp];
    if (written) {
        enum ptx_type type = shown_type(instruction, written->variable.type);
        add_result(trace, instruction, (struct result){written->name, type, .lanes = lanes}, row);
    } else if (trace->steps.count < trace->room) {
        u32 skipping = instruction->guard ? lanes & ~*(const u32 *)row : 0;
        ARRAY_PUSH(&trace->arena, &trace->steps,
                   (struct step){instruction, lanes, .skipping_lanes = skipping});
    } else {
        trace->is_cut_short = true;
    }
}

void trace_store(const struct site *site, struct gang *gang)
{
    static const enum ptx_type types[] = {
        [1] = PTX_B8, [2] = PTX_B16, [4] = PTX_B32, [8] = PTX_B64};
    const struct operation *store = &site->operation;
    u32 warp;
    struct trace *trace = find_warp(gang, &warp);
    enum ptx_type type = shown_type(store->instruction, types[store->detail.access.size]);
    if (trace)
        add_result(trace, store->instruction,
                   (struct result){"stored", type, .lanes = gang->active.of[warp]},
                   row_of(gang, store->source[OPERAND], warp));
}

/* ---- Printing ---- */

static void print_operand(FILE *stream, const struct ptx_operand *operand);

static bool is_predicate(const struct ptx_operand *name)
{
    return name->symbol && name->symbol->kind == PTX_VARIABLE &&
           name->symbol->variable.type == PTX_PRED;
}

static void print_items(FILE *stream, const struct ptx_operands *items, const char *before,
                        const char *between, const char *after)
{
    fputs(before, stream);
    for (u32 i = 0; i < items->count; i++) {
        fputs(i ? between : "", stream);
        print_operand(stream, items->items[i]);
    }
    fputs(after, stream);
}

static void print_operand(FILE *stream, const struct ptx_operand *operand)
{
    switch (operand->kind) {
    case PTX_INTEGER:
        fprintf(stream, "%" PRId64, (s64)operand->bits);
        break;
    case PTX_SINGLE:
        fprintf(stream, "0f%08" PRIX64, operand->bits);
        break;
    case PTX_DOUBLE:
        fprintf(stream, "0d%016" PRIX64, operand->bits);
        break;
    case PTX_SINK:
        fputc('_', stream);
        break;
    case PTX_ADDRESS:
        print_items(stream, &operand->items, "[", ", ", "]");
        break;
    case PTX_VECTOR:
        print_items(stream, &operand->items, "{", ", ", "}");
        break;
    case PTX_LIST:
        print_items(stream, &operand->items, "(", ", ", ")");
        break;
    case PTX_PAIR:
        print_items(stream, &operand->items, "", "|", "");
        break;
    case PTX_NAME:
        if (operand->is_negated)
            fputc(is_predicate(operand) ? '!' : '-', stream);
        fputs(operand->name, stream);
        if (operand->items.count > 0)
            print_items(stream, &operand->items, "[", "", "]");
        if (operand->component)
            fprintf(stream, ".%s", operand->component);
        if (operand->bits)
            fprintf(stream, "+%" PRId64, (s64)operand->bits);
        break;
    }
}

static void print_instruction(FILE *stream, const struct step *step)
{
    if (step->instruction->guard) {
        fputc('@', stream);
        print_operand(stream, step->instruction->guard);
        fputc(' ', stream);
    }
    fputs(step->instruction->text, stream);
    print_items(stream, &step->instruction->operands, step->instruction->operands.count ? " " : "",
                ", ", "");
}

static void print_value(FILE *stream, enum ptx_type type, u64 bits)
{
    u32 unused = 64 - (ptx_types[type].bits < 64 ? ptx_types[type].bits : 64);
    s64 number = (s64)(bits << unused) >> unused;
    union {
        u64 bits;
        f32 single;
        f64 twice;
    } value = {bits};
    if (type == PTX_F32 || type == PTX_F64)
        fprintf(stream, "%.*g", type == PTX_F32 ? 8 : 16,
                type == PTX_F32 ? value.single : value.twice);
    else if (ptx_types[type].class == PTX_FLOAT || number > UINT32_MAX)
        fprintf(stream, "%#" PRIx64, bits << unused >> unused);
    else if (ptx_types[type].class == PTX_UNSIGNED || type == PTX_PRED)
        fprintf(stream, "%" PRIu64, bits << unused >> unused);
    else
        fprintf(stream, "%" PRId64, number);
}

/* Prints one value if the lanes agree, and only the ends of an arithmetic progression. */
static void print_result(FILE *stream, const struct result *result)
{
    u64 values[WARP_SIZE] = {0};
    u32 count = 0;
    bool is_even = true;
    FOR_EACH_BIT(lane, result->lanes)
        values[count++] = result->values[lane];
    for (u32 i = 2; i < count; i++)
        is_even &= values[i] - values[i - 1] == values[1] - values[0];
    if (is_even && (count == 1 || values[1] == values[0]))
        count = 1;
    is_even &= count > 4 && ptx_types[result->type].class != PTX_FLOAT;

    fprintf(stream, "%s = ", result->name);
    for (u32 i = 0; i < count; i = is_even && i == 1 ? count - 1 : i + 1) {
        fputs(i == 0 || result->type == PTX_PRED ? ""
              : is_even && i > 1                 ? ", ..., "
                                                 : ", ",
              stream);
        print_value(stream, result->type, values[i]);
    }
}

static void print_results(FILE *stream, const struct step *step)
{
    ARRAY_FOR_EACH(result, &step->results) {
        fputs(result == step->results.items ? "" : "; ", stream);
        print_result(stream, result);
    }
}

static const char *text_of(struct arena *arena, void (*print)(FILE *, const struct step *),
                           const struct step *step)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    print(stream, step);
    fclose(stream);
    const char *copy = arena_substring(arena, text, size);
    free(text);
    return copy;
}

/* ---- The end ---- */

static json_t *show_step(struct launch_watch *launch, const struct step *step,
                         struct location *last)
{
    struct arena *arena = &launch->trace->arena;
    struct location where = session_place(launch->plan, step->instruction);
    const char *source = source_line(where.file, where.line),
               *folder = strrchr(where.file->path, '/');
    bool is_ptx = ptx_source_location(step->instruction).file == step->instruction->where.file;
    if (!is_ptx && (where.file != last->file || where.line != last->line))
        fprintf(stderr, "%s:%u | %s\n", folder ? folder + 1 : where.file->path, where.line,
                source ? source + strspn(source, " \t") : "");
    *last = where;

    char lanes[LANES_WIDTH] = {0};
    for (u32 lane = 0; lane < WARP_SIZE; lane++)
        lanes[lane] = step->skipping_lanes >> lane & 1 ? '-' : step->lanes >> lane & 1 ? '#' : '.';
    const char *text = text_of(arena, print_instruction, step),
               *results = text_of(arena, print_results, step);
    fprintf(stderr, "  %s  %-*s%s%s\n", lanes, *results ? TEXT_WIDTH : 0, text,
            *results ? "  " : "", results);
    json_t *record =
        json_pack("{sosssIso}", "instruction", json_text(text), "lanes", lanes, "ptx_line",
                  (json_int_t)step->instruction->where.line, "results", json_text(results));
    return journal_place(launch->session, record, where);
}

void trace_end_launch(struct launch_watch *launch)
{
    static const char *const schedules[] = {[SCHEDULE_INDEPENDENT] = "independent",
                                            [SCHEDULE_LOCKSTEP] = "lockstep",
                                            [SCHEDULE_RANDOM] = "random"};
    struct trace *trace = launch->trace;
    const struct trace_choice *choice = &launch->session->trace_choice;
    const u32 *block = choice->block;
    struct location last = {0};
    json_t *steps = json_array();

    fprintf(stderr, "trace of kernel '%s', block (%u,%u,%u), warp %u%s\n", launch->plan->name,
            block[0], block[1], block[2], choice->warp,
            trace->steps.count ? "" : ": the launch has no such warp");
    ARRAY_FOR_EACH(step, &trace->steps)
        json_array_append_new(steps, show_step(launch, step, &last));
    launch->session->traced_steps += trace->steps.count;
    if (launch->session->traced_steps >= choice->limit)
        fprintf(stderr,
                "the trace ends at its limit of %u instructions; --trace=limit=N raises that\n",
                choice->limit);

    journal_write(launch->session, "trace",
                  json_pack("{sos[iii]sisssbso}", "kernel", json_text(launch->plan->name), "block",
                            block[0], block[1], block[2], "warp", choice->warp, "schedule",
                            schedules[launch->grid->device->options.schedule], "is_complete",
                            !trace->is_cut_short, "steps", steps));
    arena_release(&trace->arena);
}

/* A message names the source line, the block and the thread. */
#include "runtime/executor/state/fault.h"

#include "support/names.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const u64 TIME_BETWEEN_DISPLAYS = 250000000;

/* One message. It holds the program's lock, since quoting a source line uses the arena. */
struct report {
    struct grid *grid;
    struct diagnostics diagnostics;
    struct arena arena;
    const char *kernel;
};

typedef char *demangler(const char *, char *, size_t *, int *);

/* The C++ library is loaded late, since that takes as long as a small program's whole run. */
static demangler *find_demangler(void)
{
    static demangler *_Atomic found;
    void *library = found ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY);
    if (library)
        found = dlsym(library, "__cxa_demangle");
    return found;
}

void executor_open_libraries(void)
{
    find_demangler();
}

const char *readable_name(struct arena *arena, const char *name)
{
    demangler *demangle = strncmp(name, "_Z", 2) == 0 ? find_demangler() : NULL;
    char *demangled = demangle ? demangle(name, NULL, NULL, NULL) : NULL;
    if (demangled)
        name = names_shorten_function(arena, demangled);
    free(demangled);
    return name;
}

static void begin_report(struct report *report, struct grid *grid)
{
    progress_hide(grid);
    *report = (struct report){
        .grid = grid,
        .diagnostics = {.stream = grid->device->options.messages, .program = "ptxcc"}};
    if (grid->fault_stream && grid->status != EXECUTOR_SUCCESS)
        report->diagnostics.stream = grid->fault_stream;
    report->kernel = readable_name(&report->arena, grid->kernel->kernel.name);
    pthread_mutex_lock(&grid->kernel->program->lock);
}

static const char *describe_thread(struct report *report, const u32 block[3], const u32 thread[3])
{
    return arena_format(&report->arena, "block (%u,%u,%u), thread (%u,%u,%u)", block[0], block[1],
                        block[2], thread[0], thread[1], thread[2]);
}

static void end_report(struct report *report)
{
    const struct launch_origin *origin = report->grid->origin;
    if (origin)
        diagnose_note(&report->diagnostics, ptx_source_location(origin->instruction),
                      "it was launched here, by kernel '%s', %s",
                      readable_name(&report->arena, origin->kernel->kernel.name),
                      describe_thread(report, origin->block, origin->thread));
    fflush(report->diagnostics.stream);
    pthread_mutex_unlock(&report->grid->kernel->program->lock);
    arena_release(&report->arena);
}

static struct location location_of(const struct operation *operation)
{
    return operation->instruction ? ptx_source_location(operation->instruction)
                                  : (struct location){0};
}

void thread_index(struct thread thread, u32 index[3])
{
    const u32 *extent = thread.gang->block->grid->launch->block;
    u32 number = warp_in_block(thread.gang, thread.warp) * WARP_SIZE + thread.lane;
    index[0] = number % extent[0];
    index[1] = number / extent[0] % extent[1];
    index[2] = number / extent[0] / extent[1];
}

void block_index(struct thread thread, u32 index[3])
{
    for (u32 i = 0; i < 3; i++)
        index[i] = thread.gang->block->index[i];
    index[0] += fused_block_index(thread.gang, thread.warp);
}

static void note_thread(struct report *report, struct thread thread)
{
    u32 of_block[3], of_thread[3];
    block_index(thread, of_block);
    thread_index(thread, of_thread);
    diagnose_note(&report->diagnostics, (struct location){0}, "in kernel '%s', %s", report->kernel,
                  describe_thread(report, of_block, of_thread));
}

static bool is_first_message(struct grid *grid, const struct ptx_instruction *instruction)
{
    struct program *program = grid->kernel->program;
    pthread_mutex_lock(&program->lock);
    void **known = pointer_table_slot(&program->arena, &program->explained, instruction);
    bool is_first = !*known;
    *known = program;
    pthread_mutex_unlock(&program->lock);
    return is_first;
}

void fault_report_refusal(struct thread thread, const struct operation *operation,
                          const char *message)
{
    struct grid *grid = thread.gang->block->grid;
    const struct observer *observer = grid->device->observer;
    NOTIFY(observer, call_refused, &thread, message);
    if ((observer && observer->call_refused) || !is_first_message(grid, operation->instruction))
        return;
    struct report report;
    begin_report(&report, grid);
    diagnose_error(&report.diagnostics, location_of(operation), "%s", message);
    note_thread(&report, thread);
    end_report(&report);
}

/* Returns whether this is the launch's first fault. */
static bool fail(struct grid *grid, enum executor_status status)
{
    int success = EXECUTOR_SUCCESS;
    return atomic_compare_exchange_strong(&grid->status, &success, status);
}

void fault_silently(struct worker *worker, enum executor_status status)
{
    fail(worker->grid, status);
    longjmp(worker->escape, 1);
}

void fault_raise(struct thread thread, const struct operation *operation,
                 enum executor_status status, const char *format, ...)
{
    struct block *block = thread.gang->block;
    if (fail(block->grid, status)) {
        struct report report;
        begin_report(&report, block->grid);
        block->grid->fault_instruction = operation->instruction;
        va_list arguments;
        va_start(arguments, format);
        diagnose_list(&report.diagnostics, SEVERITY_ERROR, location_of(operation), format,
                      arguments);
        va_end(arguments);
        note_thread(&report, thread);
        end_report(&report);
    }
    fault_silently(block->worker, status);
}

static const char *explain_address(const struct block *block, u64 address)
{
    switch (address & ~(WINDOW_SIZE - 1)) {
    case SHARED_WINDOW:
        return "outside the block's shared memory";
    case LOCAL_WINDOW:
        return "outside the thread's local memory";
    case PARAMETER_WINDOW:
        return "outside the kernel's parameters, which are read-only";
    case PARENT_WINDOW:
        return IN_PARENT_WINDOW;
    default:
        return address < GRANULE_SIZE ? "a null pointer"
               : memory_is_device_address(block->memory, address)
                   ? "not allocated, or already freed"
                   : "not device memory (is it a host pointer?)";
    }
}

void fault_access(struct thread thread, const struct operation *operation, u64 address)
{
    const struct memory_access *access = &operation->detail.access;
    const char *what = operation->opcode == OP_LOAD    ? "load"
                       : operation->opcode == OP_STORE ? "store"
                                                       : "atomic";
    u64 window = address & ~(WINDOW_SIZE - 1);
    bool is_windowed = window == SHARED_WINDOW || window == LOCAL_WINDOW;
    u64 shown = (is_windowed ? (u32)address : address) - access->skew;

    if (shown % access->whole_size != 0)
        fault_raise(thread, operation, EXECUTOR_MISALIGNED_ADDRESS,
                    "misaligned address: %u-byte %s at 0x%" PRIx64, access->whole_size, what,
                    shown);
    if (is_windowed && access->space == PTX_GLOBAL)
        fault_raise(thread, operation, EXECUTOR_INVALID_ADDRESS_SPACE,
                    "invalid address space: this %s cannot reach %s memory", what,
                    window == LOCAL_WINDOW ? "local" : "shared");
    fault_raise(thread, operation, EXECUTOR_ILLEGAL_ADDRESS,
                "illegal address: %u-byte %s at 0x%" PRIx64 ", which is %s", access->whole_size,
                what, shown, explain_address(thread.gang->block, address));
}

/* ---- Deadlocks ---- */

static void add_warp(struct block_waits *waits, struct gang *gang, const struct group *group,
                     u32 warp)
{
    struct waiters *waiters = waits->places, *end = waiters + waits->place_count;
    while (waiters < end && waiters->group.cause != group->cause)
        waiters++;
    if (waiters == waits->places + SHOWN_PLACES)
        return;

    if (waiters == end) {
        struct thread first = {gang, warp, __builtin_ctz(group->lanes.of[warp])};
        *waiters = (struct waiters){.group = *group};
        block_index(first, waits->index);
        thread_index(first, waiters->first);
        waits->place_count++;
    }
    waiters->threads += __builtin_popcount(group->lanes.of[warp]);
}

static struct block_waits waits_in_fused_block(struct block *fused, u32 place)
{
    struct block_waits waits = {.number = fused->number * fused->grid->fused_count + place};
    for (struct gang *gang = fused->gangs; gang < fused->gangs + fused->gang_count; gang++) {
        for (u32 i = 0; i < gang->waiting_count; i++) {
            FOR_EACH_BIT(warp, lanes_warps(&gang->waiting[i].lanes)) {
                if (fused_block_index(gang, warp) == place)
                    add_warp(&waits, gang, &gang->waiting[i], warp);
            }
        }
    }
    return waits;
}

/* Blocks are added in the order of their numbers. The parts of a fused block count one by one. */
void waits_add_block(struct waits *waits, struct block *block)
{
    for (u32 place = 0; place < block->grid->fused_count; place++) {
        struct block_waits own = waits_in_fused_block(block, place);
        if (own.place_count > 0 && waits->block_count++ < SHOWN_BLOCKS)
            waits->blocks[waits->block_count - 1] = own;
    }
}

static u32 shown_blocks(const struct waits *waits)
{
    return waits->block_count < SHOWN_BLOCKS ? waits->block_count : SHOWN_BLOCKS;
}

void waits_merge(struct waits *into, const struct waits *from)
{
    struct waits both = {.block_count = into->block_count + from->block_count};
    for (u32 i = 0, j = 0; i + j < shown_blocks(&both);) {
        bool is_ours = j == shown_blocks(from) ||
                       (i < shown_blocks(into) && into->blocks[i].number < from->blocks[j].number);
        both.blocks[i + j] = is_ours ? into->blocks[i] : from->blocks[j];
        i += is_ours;
        j += !is_ours;
    }
    *into = both;
}

static const char *describe_wait(struct report *report, const struct group *group)
{
    switch (group->reason) {
    case WAITING_AT_BARRIER:
        return arena_format(&report->arena, "waiting at barrier %u", group->barrier);
    case WAITING_FOR_LANES:
        return "waiting for other lanes of the warp";
    case WAITING_IN_LOOP:
        return "spinning in this loop";
    case WAITING_FOR_TURN:
        break;
    }
    return "waiting here for the rest of the warp";
}

static void report_waits(struct grid *grid, const struct waits *waits, enum severity severity)
{
    struct report report;
    begin_report(&report, grid);
    const struct operation *first = waits->blocks[0].places[0].group.cause;
    grid->fault_instruction = first->instruction;
    if (severity == SEVERITY_ERROR)
        diagnose_error(&report.diagnostics, location_of(first),
                       "deadlock: no thread of kernel '%s' can go on", report.kernel);
    else
        diagnose_warning(&report.diagnostics, location_of(first),
                         "kernel '%s' is in deadlock, unless the host writes to its memory",
                         report.kernel);

    for (const struct block_waits *block = waits->blocks;
         block < waits->blocks + shown_blocks(waits); block++) {
        for (const struct waiters *waiters = block->places;
             waiters < block->places + block->place_count; waiters++)
            diagnose_note(&report.diagnostics, location_of(waiters->group.cause),
                          "%u %s %s, from %s", waiters->threads,
                          waiters->threads == 1 ? "thread is" : "threads are",
                          describe_wait(&report, &waiters->group),
                          describe_thread(&report, block->index, waiters->first));
    }
    if (waits->block_count > SHOWN_BLOCKS)
        diagnose_note(&report.diagnostics, (struct location){0}, "%u blocks wait in all",
                      waits->block_count);
    if (grid->origin || grid->code->launches)
        diagnose_note(&report.diagnostics, (struct location){0},
                      "a kernel that device code launches need not run at the same time as its "
                      "parent, or as any other");
    end_report(&report);
}

void fault_deadlock(struct block *block, const struct waits *waits)
{
    if (fail(block->grid, EXECUTOR_DEADLOCK)) {
        NOTIFY(block->grid->device->observer, deadlocked, block);
        report_waits(block->grid, waits, SEVERITY_ERROR);
    }
    fault_silently(block->worker, EXECUTOR_DEADLOCK);
}

void fault_warn_endless_wait(struct grid *grid, const struct waits *waits)
{
    if (!atomic_exchange(&grid->has_warned, true))
        report_waits(grid, waits, SEVERITY_WARNING);
}

void fault_warn_waiting_for_children(struct grid *grid, const struct waits *waits)
{
    const struct operation *loop = waits->blocks[0].places[0].group.cause;
    if (!loop->instruction || !is_first_message(grid, loop->instruction))
        return;
    struct report report;
    begin_report(&report, grid);
    diagnose_warning(&report.diagnostics, location_of(loop),
                     "kernel '%s' seems to wait for a kernel that it launched, which a GPU need "
                     "not start until this one ends; continue in a launch to cudaStreamTailLaunch",
                     report.kernel);
    end_report(&report);
}

/* ---- Progress ---- */

void progress_show(struct grid *grid, u64 now)
{
    FILE *stream = grid->device->options.messages;
    if (atomic_exchange(&grid->next_display, now + TIME_BETWEEN_DISPLAYS) > now ||
        !isatty(fileno(stream)))
        return;

    struct arena arena = {0};
    const u32 *extent = grid->launch->grid;
    u64 total = (u64)extent[0] * extent[1] * extent[2], claimed = grid->claimed_blocks;
    u64 started = claimed / grid->fused_per_row * extent[0] +
                  claimed % grid->fused_per_row * grid->fused_count;
    fprintf(stream, "\r%.30s: %" PRIu64 " of %" PRIu64 " blocks started, %" PRIu64 " s\033[K",
            readable_name(&arena, grid->kernel->kernel.name), started < total ? started : total,
            total, (now - grid->start_time) / 1000000000);
    fflush(stream);
    grid->shows_progress = true;
    arena_release(&arena);
}

void progress_hide(struct grid *grid)
{
    if (atomic_exchange(&grid->shows_progress, false)) {
        fputs("\r\033[K", grid->device->options.messages);
        fflush(grid->device->options.messages);
    }
}

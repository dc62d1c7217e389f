/* The profiler: counts what a GPU would spend its time on, for each line of source.
 *
 * A GPU serves a warp's request from global memory in sectors of 32 bytes, and from shared memory
 * in passes, each of which reads one word from each of 32 banks.
 */
#include "runtime/observers/session.h"

#include <string.h>

enum { SECTOR_SIZE = 32, BANKS = 32, BANK_WIDTH = 4 };

/* One request, kept so that the report can draw it. The most wasteful is kept. */
struct sample {
    u32 waste, lanes, size; /* no lanes if there is none */
    bool is_shared;
    enum opcode opcode;
    u64 addresses[WARP_SIZE];
};

struct line_profile {
    struct location where;
    u64 counters[COUNTER_COUNT];
    struct sample sample;
};

struct kernel_profile {
    const char *name, *source_name;
    u64 launches;
    struct table lines_by_place;
    ARRAY(struct line_profile *) lines;
};

struct worker_profile {
    struct block_count {
        u64 threads, warps;
    } * blocks;
    struct line_profile *sites;
};

/* ---- Planning ---- */

static struct line_profile *line_at(struct session *session, struct kernel_profile *kernel,
                                    struct location where)
{
    const u64 key[] = {(uintptr_t)where.file, where.line};
    struct line_profile *line = table_find(&kernel->lines_by_place, key, sizeof key);
    if (!line) {
        line = ARENA_NEW(&session->arena, struct line_profile);
        line->where = (struct location){where.file, where.line, 0};
        *table_slot(&session->arena, &kernel->lines_by_place,
                    arena_copy(&session->arena, key, sizeof key), sizeof key) = line;
        ARRAY_PUSH(&session->arena, &kernel->lines, line);
    }
    return line;
}

void profile_plan(struct session *session, struct plan *plan, const struct code *code)
{
    struct arena *arena = &plan->kernel->program->arena;
    struct kernel_profile *kernel =
        table_find_string(&session->profiles_by_name, plan->kernel->kernel.name);
    if (!kernel) {
        kernel = ARENA_NEW(&session->arena, struct kernel_profile);
        kernel->name = arena_string(&session->arena, plan->kernel->kernel.name);
        kernel->source_name = plan->name;
        *table_slot_string(&session->arena, &session->profiles_by_name, kernel->name) = kernel;
        ARRAY_PUSH(&session->arena, &session->kernel_profiles, kernel);
    }

    plan->profile = kernel;
    plan->block_lines = ARENA_NEW_ARRAY(arena, struct line_profile **, code->block_count);
    for (u32 i = 0; i < code->block_count; i++) {
        const struct basic_block *block = &code->blocks[i];
        plan->block_lines[i] =
            ARENA_NEW_ARRAY(arena, struct line_profile *, block->instruction_count);
        for (u32 j = 0; j < block->instruction_count; j++)
            plan->block_lines[i][j] =
                line_at(session, kernel, session_place(plan, &block->instructions[j]));
    }
    ARRAY_FOR_EACH(site, &plan->sites)
        (*site)->line = line_at(session, kernel, (*site)->where);
}

/* ---- Counting ---- */

void profile_begin_worker(struct worker_watch *watch)
{
    watch->profile = ARENA_NEW(&watch->arena, struct worker_profile);
    watch->profile->blocks =
        ARENA_NEW_ARRAY(&watch->arena, struct block_count, watch->launch->grid->code->block_count);
    watch->profile->sites =
        ARENA_NEW_ARRAY(&watch->arena, struct line_profile, watch->launch->plan->sites.count);
}

void profile_block(struct worker_watch *watch, const struct gang *gang, u32 block_index)
{
    struct block_count *count = &watch->profile->blocks[block_index];
    FOR_EACH_BIT(warp, gang->warps) {
        count->warps++;
        count->threads +=
            gang->full_warps >> warp & 1 ? WARP_SIZE : __builtin_popcount(gang->active.of[warp]);
    }
}

void profile_branch(struct worker_watch *watch, const struct site *site, const struct gang *gang)
{
    u64 *counters = watch->profile->sites[site->index].counters;
    FOR_EACH_BIT(warp, gang->warps) {
        counters[BRANCHES]++;
        counters[DIVERGENT_BRANCHES] += site_diverging_lanes(site, gang, warp) != 0;
    }
}

/* Sorts the lanes' addresses, and returns how many differ. They are mostly in order already. */
static u32 sort_distinct(const u64 *addresses, u32 lanes, u64 *sorted)
{
    u32 count = 0;
    FOR_EACH_BIT(lane, lanes) {
        u32 place = count;
        while (place > 0 && sorted[place - 1] > addresses[lane])
            place--;
        if (place > 0 && sorted[place - 1] == addresses[lane])
            continue;
        if (place < count)
            memmove(&sorted[place + 1], &sorted[place], (count - place) * sizeof *sorted);
        sorted[place] = addresses[lane];
        count++;
    }
    return count;
}

/* These two return the waste. An access is aligned, so it lies in one sector. */
static u32 count_sectors(u64 *counters, const u64 *sorted, u32 count, u32 size, bool stores)
{
    u32 sectors = 1;
    for (u32 i = 1; i < count; i++)
        sectors += sorted[i] / SECTOR_SIZE != sorted[i - 1] / SECTOR_SIZE;
    u32 fewest = (count * size + SECTOR_SIZE - 1) / SECTOR_SIZE,
        excess = sectors > fewest ? sectors - fewest : 0;
    counters[stores ? GLOBAL_STORE_REQUESTS : GLOBAL_LOAD_REQUESTS]++;
    counters[stores ? GLOBAL_STORE_SECTORS : GLOBAL_LOAD_SECTORS] += sectors;
    counters[GLOBAL_EXCESS_SECTORS] += excess;
    return excess;
}

static u32 count_passes(u64 *counters, const u64 *sorted, u32 count, u32 size)
{
    u8 words_in[BANKS] = {0};
    u32 passes = 0, words = 0;
    for (u32 i = 0; i < count; i++) {
        if (i > 0 && sorted[i] / BANK_WIDTH == sorted[i - 1] / BANK_WIDTH)
            continue;
        for (u32 done = 0; done < size; done += BANK_WIDTH, words++) {
            u32 depth = ++words_in[(sorted[i] + done) / BANK_WIDTH % BANKS];
            passes = depth > passes ? depth : passes;
        }
    }
    u32 excess = passes - (words + BANKS - 1) / BANKS;
    counters[SHARED_REQUESTS]++;
    counters[SHARED_BANK_CONFLICTS] += passes - 1;
    counters[SHARED_EXCESS_PASSES] += excess;
    return excess;
}

static void count_request(struct line_profile *counts, const struct operation *operation,
                          const u64 *addresses, u32 lanes, bool is_shared)
{
    u64 sorted[WARP_SIZE];
    u32 count = sort_distinct(addresses, lanes, sorted), size = operation->detail.access.whole_size,
        waste = 0;
    if (is_shared)
        waste = count_passes(counts->counters, sorted, count, size);
    else if (operation->opcode != OP_ATOMIC)
        waste = count_sectors(counts->counters, sorted, count, size, operation->opcode == OP_STORE);
    if (operation->opcode == OP_ATOMIC) {
        counts->counters[ATOMICS] += __builtin_popcount(lanes);
        counts->counters[ATOMIC_COLLISIONS] += __builtin_popcount(lanes) - count;
        waste += __builtin_popcount(lanes) - count;
    }
    if (waste > counts->sample.waste || !counts->sample.lanes) {
        counts->sample =
            (struct sample){waste, lanes, size, is_shared, .opcode = operation->opcode};
        memcpy(counts->sample.addresses, addresses, sizeof counts->sample.addresses);
    }
}

/* A vector is one request, though the executor moves an element at a time. */
void profile_access(struct worker_watch *watch, const struct site *site, struct gang *gang)
{
    const struct memory_access *access = &site->operation.detail.access;
    if (access->skew || access->space == PTX_LOCAL ||
        ptx_instruction_has(site->operation.instruction, "const"))
        return;
    FOR_EACH_BIT(warp, gang->warps) {
        const u64 *addresses = site_addresses(site, gang)[warp];
        u32 active = gang->active.of[warp];
        u32 shared = access->space == PTX_SHARED ? active : 0,
            global = access->space == PTX_GLOBAL ? active : 0;
        FOR_EACH_BIT(lane, shared | global ? 0 : active) {
            shared |= (u32)(addresses[lane] - SHARED_WINDOW < WINDOW_SIZE) << lane;
            global |= (u32)(addresses[lane] < SHARED_WINDOW) << lane;
        }
        if (shared)
            count_request(&watch->profile->sites[site->index], &site->operation, addresses, shared,
                          true);
        if (global)
            count_request(&watch->profile->sites[site->index], &site->operation, addresses, global,
                          false);
    }
}

/* ---- Totals ---- */

void profile_end_worker(struct worker_watch *watch)
{
    const struct plan *plan = watch->launch->plan;
    const struct code *code = watch->launch->grid->code;
    for (u32 i = 0; i < code->block_count; i++) {
        const struct block_count *count = &watch->profile->blocks[i];
        for (u32 j = 0; count->warps && j < code->blocks[i].instruction_count; j++) {
            plan->block_lines[i][j]->counters[THREAD_INSTRUCTIONS] += count->threads;
            plan->block_lines[i][j]->counters[WARP_INSTRUCTIONS] += count->warps;
        }
    }
    ARRAY_FOR_EACH(site, &plan->sites) {
        const struct line_profile *counts = &watch->profile->sites[(*site)->index];
        struct line_profile *line = (*site)->line;
        for (int i = 0; i < COUNTER_COUNT; i++)
            line->counters[i] += counts->counters[i];
        if (counts->sample.waste > line->sample.waste || !line->sample.lanes)
            line->sample = counts->sample;
    }
}

void profile_end_launch(struct launch_watch *launch)
{
    launch->plan->profile->launches++;
}

/* Offsets are from the start of the lowest row of banks, or of sectors, that the request reaches.
 */
static json_t *describe_sample(const struct sample *sample)
{
    u64 lowest = UINT64_MAX;
    FOR_EACH_BIT(lane, sample->lanes)
        lowest = sample->addresses[lane] < lowest ? sample->addresses[lane] : lowest;
    lowest -= lowest % (BANKS * BANK_WIDTH);

    json_t *offsets = json_array();
    for (u32 lane = 0; lane < WARP_SIZE; lane++)
        json_array_append_new(offsets,
                              sample->lanes >> lane & 1
                                  ? json_integer((json_int_t)(sample->addresses[lane] - lowest))
                                  : json_null());
    return json_pack("{sssssisiso}", "space", sample->is_shared ? "shared" : "global", "access",
                     sample->opcode == OP_LOAD    ? "load"
                     : sample->opcode == OP_STORE ? "store"
                                                  : "atomic",
                     "size", sample->size, "waste", sample->waste, "offsets", offsets);
}

static json_t *describe_line(struct session *session, const struct line_profile *line)
{
    json_t *record = journal_place(session, json_object(), line->where);
    for (int i = 0; i < COUNTER_COUNT; i++)
        json_object_set_new(record, counter_names[i], json_integer((json_int_t)line->counters[i]));
    if (line->sample.lanes)
        json_object_set_new(record, "sample", describe_sample(&line->sample));
    return record;
}

void profile_finish(struct session *session)
{
    ARRAY_FOR_EACH(each, &session->kernel_profiles) {
        const struct kernel_profile *kernel = *each;
        if (!kernel->launches)
            continue;
        json_t *lines = json_array();
        ARRAY_FOR_EACH(line, &kernel->lines) {
            if ((*line)->counters[WARP_INSTRUCTIONS])
                json_array_append_new(lines, describe_line(session, *line));
        }
        journal_write(session, "kernel",
                      json_pack("{sososIso}", "name", json_text(kernel->name), "source_name",
                                json_text(kernel->source_name), "launches",
                                (json_int_t)kernel->launches, "lines", lines));
    }
}

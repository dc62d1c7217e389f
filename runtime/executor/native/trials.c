/* Autotuning: chooses among a kernel's versions and the interpreter by timing them on its real
 * work.
 *
 * Blocks differ, so the candidates take many short turns in a random order. The clock is the
 * thread's CPU time, which does not count time that it is descheduled. A kernel's behaviour may
 * change, so the trial is repeated whenever its age has grown several times. */
#include "runtime/executor/native/versions.h"

#include <inttypes.h>
#include <time.h>

/* In nanoseconds. */
enum { SAMPLE_TIME = 50000, SHORTEST_TRIAL = 15000000, LONGEST_TRIAL = 200000000 };

enum { ENOUGH_SAMPLES = 16, ELIMINATION_FACTOR = 3, AGEING_BETWEEN_TRIALS = 6 };

/* The interpreter is tried only on a grid this large. In a smaller one, a single interpreted block
 * could take longer than all the rest. */
enum { BLOCKS_TO_SPARE_ONE = 64 };

static u64 thread_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (u64)now.tv_sec * 1000000000 + (u64)now.tv_nsec;
}

static f64 time_per_block(const struct trial_timing *record)
{
    return record->blocks ? (f64)record->time / (f64)record->blocks : __builtin_inf();
}

static struct trial_timing *record_of(struct variant *variant, struct code_version *version)
{
    return version ? &version->record : &variant->interpreted;
}

static struct code_version *leader_of(struct variant *variant)
{
    struct code_version *leader = variant->best;
    for (u32 i = 0; i <= variant->version_count; i++) {
        struct code_version *version = i < variant->version_count ? &variant->versions[i] : NULL;
        if (time_per_block(record_of(variant, version)) <
            time_per_block(record_of(variant, leader)))
            leader = version;
    }
    return leader;
}

/* A candidate that is far behind drops out. */
static u32 list_candidates(struct variant *variant, const struct grid *grid,
                           struct code_version **candidates)
{
    f64 limit = ELIMINATION_FACTOR * time_per_block(record_of(variant, leader_of(variant)));
    u32 count = 0;
    for (u32 i = 0; i <= variant->version_count; i++) {
        struct code_version *version = i < variant->version_count ? &variant->versions[i] : NULL;
        const struct trial_timing *record = record_of(variant, version);
        bool may_run = version
                           ? version->state == VERSION_READY
                           : grid->block_count >= BLOCKS_TO_SPARE_ONE || variant->best == NULL ||
                                 variant->best->side_exits > variant->best->blocks / 2;
        if (may_run && (record->time < SHORTEST_TRIAL / 2 || time_per_block(record) <= limit))
            candidates[count++] = version;
    }
    return count;
}

void trial_begin(struct variant *variant)
{
    variant->interpreted = (struct trial_timing){0};
    for (u32 i = 0; i < variant->version_count; i++)
        variant->versions[i].record = (struct trial_timing){0};
    variant->next_trial = 0;
    variant->is_on_trial = true;
}

static void decide(struct variant *variant)
{
    variant->best = leader_of(variant);
    variant->is_on_trial = false;
    variant->next_trial = variant->age * AGEING_BETWEEN_TRIALS + LONGEST_TRIAL;
    variant->next_age = 0;
    for (u32 i = 0; i <= variant->version_count; i++) {
        struct code_version *version = i < variant->version_count ? &variant->versions[i] : NULL;
        const struct trial_timing *record = record_of(variant, version);
        if (record->blocks)
            native_log(variant, version, "%s%.0f ns a block%s",
                       version ? "" : "interpreted: ", time_per_block(record),
                       version == variant->best ? ", the best" : "");
    }
}

static bool has_seen_enough(struct variant *variant, struct code_version *const *candidates,
                            u32 count)
{
    u64 time = 0;
    u32 fewest = UINT32_MAX;
    for (u32 i = 0; i < count; i++) {
        const struct trial_timing *record = record_of(variant, candidates[i]);
        time += record->time;
        fewest = record->samples < fewest ? record->samples : fewest;
    }
    return count < 2 || (fewest >= ENOUGH_SAMPLES && time >= SHORTEST_TRIAL) ||
           (fewest > 0 && time >= LONGEST_TRIAL);
}

struct code_version *trial_begin_sample(struct variant *variant, const struct grid *grid,
                                        struct sample *sample)
{
    struct code_version *candidates[MOST_VERSIONS + 1];
    pthread_mutex_lock(&variant->lock);
    u32 count = list_candidates(variant, grid, candidates);
    if (variant->is_on_trial && has_seen_enough(variant, candidates, count))
        decide(variant);
    struct code_version *version = variant->best;
    if (variant->is_on_trial) {
        version = candidates[scramble(++variant->turns) % count];
        f64 blocks = SAMPLE_TIME / time_per_block(record_of(variant, leader_of(variant)));
        *sample = (struct sample){record_of(variant, version), thread_time(),
                                  .wanted_blocks = blocks < SAMPLE_TIME ? 1 + (u64)blocks : 1};
    }
    pthread_mutex_unlock(&variant->lock);
    return version;
}

void trial_end_sample(struct variant *variant, struct sample *sample)
{
    u64 time = thread_time() - sample->start;
    pthread_mutex_lock(&variant->lock);
    if (sample->blocks) {
        sample->record->time += time;
        sample->record->blocks += sample->blocks;
        sample->record->samples++;
    }
    pthread_mutex_unlock(&variant->lock);
    sample->record = NULL;
}

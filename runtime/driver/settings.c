/* Reads the text of each setting. */
#include "runtime/driver/settings.h"

#include "support/array.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool parse_whole_number(const char *text, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

static bool parse_jobs(const char *text, struct device_options *options)
{
    uint64_t jobs;
    if (!parse_whole_number(text, &jobs) || jobs < 1 || jobs > 1024)
        return false;
    options->jobs = jobs;
    return true;
}

static bool parse_schedule(const char *text, struct device_options *options)
{
    static const char *const names[] = {
        [SCHEDULE_INDEPENDENT] = "independent",
        [SCHEDULE_LOCKSTEP] = "lockstep",
        [SCHEDULE_RANDOM] = "random",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            options->schedule = i;
            return true;
        }
    }
    return false;
}

static bool parse_seed(const char *text, struct device_options *options)
{
    return parse_whole_number(text, &options->seed);
}

const struct executor_setting settings[SETTING_COUNT] = {
    [SETTING_JOBS] = {"PTXCC_JOBS", "a number from 1 to 1024", parse_jobs},
    [SETTING_SCHEDULE] = {"PTXCC_SCHEDULE", "independent, lockstep or random", parse_schedule},
    [SETTING_SEED] = {"PTXCC_SEED", "a whole number", parse_seed},
};

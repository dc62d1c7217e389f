/* The executor's settings. They reach the driver in the environment, where ptxrun puts them. */
#ifndef RUNTIME_DRIVER_SETTINGS_H
#define RUNTIME_DRIVER_SETTINGS_H

#include "runtime/executor/executor.h"

struct executor_setting {
    const char *variable;
    const char *expected; /* completes "must be ..." */
    bool (*parse)(const char *text, struct device_options *options);
};

enum { SETTING_JOBS, SETTING_SCHEDULE, SETTING_SEED, SETTING_COUNT };
extern const struct executor_setting settings[SETTING_COUNT];

#endif

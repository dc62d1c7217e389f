/* The options of nvrtcCompileProgram. */
#ifndef LIBRARIES_NVRTC_OPTIONS_H
#define LIBRARIES_NVRTC_OPTIONS_H

#include "compiler/options.h"

enum rtc_option {
#define OPTION(id, long_name, short_name, form) RTC_##id,
#define CHOICE OPTION
#define REFUSED OPTION
#include "libraries/nvrtc/options.def"
    RTC_OPTION_COUNT
};

struct rtc_argument {
    enum rtc_option option;
    const char *value; /* "" if the option takes none */
};

struct rtc_options {
    ARRAY(struct rtc_argument) arguments;
    const char *values[RTC_OPTION_COUNT]; /* the last that each was given; NULL if it is absent */
    struct target target;
    bool is_real; /* sm_NN, and not compute_NN */
    const char *jit_flags;
};

/* Returns false after an error. */
bool rtc_options_parse(struct rtc_options *options, int count, const char *const *words,
                       struct arena *arena, struct diagnostics *diagnostics);

/* The value of an option that is true or false. */
bool rtc_options_flag(const struct rtc_options *options, enum rtc_option option, bool otherwise);

#endif

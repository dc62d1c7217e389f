/* Reads NVRTC's options. Each has a long name after `--` and a short one after `-`. A value follows
 * an `=`, or is the next word. After -D, -U and -I it may also follow at once, or after spaces. */
#include "libraries/nvrtc/options.h"

#include "compiler/fatbin.h"
#include "support/prefix.h"

#include <stdlib.h>

#define SPACES " \t\n"
#define DIGITS "0123456789"
#define NOWHERE ((struct location){0})

enum form { FORM_NONE, FORM_TEXT, FORM_BOOLEAN, FORM_NUMBER, FORM_NUMBERS, FORM_CHOICE };

static const struct option {
    const char *long_name, *short_name;
    enum form form;
    const char *choices, *unsupported;
} table[] = {
#define OPTION(id, long_name, short_name, form) {long_name, short_name, FORM_##form, NULL, NULL},
#define CHOICE(id, long_name, short_name, all) {long_name, short_name, FORM_CHOICE, all, NULL},
#define REFUSED(id, long_name, short_name, what) {long_name, short_name, FORM_NONE, NULL, what},
#include "libraries/nvrtc/options.def"
};

static char *trimmed(struct arena *arena, const char *text)
{
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]))
        length--;
    return arena_substring(arena, text, length);
}

/* Sets `rest` to what follows the option's name. */
static const struct option *find_option(const char *word, const char **rest)
{
    if (*word != '-')
        return NULL;
    bool is_long = word[1] == '-';
    word += 1 + is_long;
    for (const struct option *option = table; option < table + COUNT_OF(table); option++) {
        const char *name = is_long ? option->long_name : option->short_name;
        if (!starts_with(word, name))
            continue;
        *rest = word + strlen(name);
        if (!**rest || **rest == '=' || (!name[1] && option->form == FORM_TEXT))
            return option;
    }
    return NULL;
}

static bool is_among(const char *value, const char *choices)
{
    for (size_t length;; choices += length + 1) {
        length = strcspn(choices, "|");
        if (length == strlen(value) && starts_with(choices, value))
            return true;
        if (!choices[length])
            return false;
    }
}

static bool consists_of(const char *text, const char *characters)
{
    return *text && !text[strspn(text, characters)];
}

/* What the option takes, if the value is not that; or NULL. */
static const char *find_mismatch(const struct option *option, const char *value)
{
    enum { DENSEST_JUMP_TABLE = 101 };
    switch (option->form) {
    case FORM_NONE:
        return *value ? "no value" : NULL;
    case FORM_TEXT:
        return *value || option == &table[RTC_INCLUDE_PATH] ? NULL : "a value";
    case FORM_BOOLEAN:
        return is_among(value, "true|false") ? NULL : "true or false";
    case FORM_NUMBER:
        if (!consists_of(value + (*value == '-'), DIGITS))
            return "an integer";
        return option == &table[RTC_JUMP_TABLES] && strtoul(value, NULL, 10) > DENSEST_JUMP_TABLE
                   ? "an integer from 0 to 101"
                   : NULL;
    case FORM_NUMBERS:
        return consists_of(value, DIGITS ",") ? NULL : "numbers between commas";
    case FORM_CHOICE:
        break;
    }
    return is_among(value, option->choices) ? NULL : option->choices;
}

static bool is_repeatable(enum rtc_option option)
{
    return option == RTC_DEFINE || option == RTC_UNDEFINE || option == RTC_INCLUDE_PATH ||
           option == RTC_PRE_INCLUDE || option == RTC_PTXAS || table[option].form == FORM_NUMBERS;
}

static void add(struct rtc_options *options, const struct option *option, const char *value,
                struct arena *arena, struct diagnostics *diagnostics)
{
    enum rtc_option id = (enum rtc_option)(option - table);
    const char *wanted = find_mismatch(option, value), *earlier = options->values[id];
    if (option->unsupported)
        diagnose_error(diagnostics, NOWHERE, "--%s (-%s): %s is not supported", option->long_name,
                       option->short_name, option->unsupported);
    else if (wanted)
        diagnose_error(diagnostics, NOWHERE, "--%s (-%s) takes %s, not '%s'", option->long_name,
                       option->short_name, wanted, value);
    else if (earlier && !is_repeatable(id) && strcmp(earlier, value) != 0)
        diagnose_warning(diagnostics, NOWHERE, "--%s=%s overrides the earlier '%s'",
                         option->long_name, value, earlier);
    options->values[id] = value;
    ARRAY_PUSH(arena, &options->arguments, (struct rtc_argument){id, value});
}

static bool parse_architecture(struct rtc_options *options, const char *name)
{
    options->is_real = starts_with(name, "sm_");
    if (!options->is_real && !starts_with(name, "compute_"))
        return false;
    const char *digits = strchr(name, '_') + 1, *suffix = digits + strspn(digits, DIGITS);
    unsigned long number = suffix > digits ? strtoul(digits, NULL, 10) : 0;
    size_t index = 0;
    while (target_listed(index) && target_listed(index) != number)
        index++;
    options->target = (struct target){target_listed(index), *suffix};
    return is_among(suffix, "|a|f") && target_exists(options->target);
}

static void check_together(struct rtc_options *options, struct diagnostics *diagnostics)
{
    const char *const *values = options->values, *architecture = values[RTC_ARCHITECTURE];
    options->target = (struct target){target_listed(0), 0};
    if (architecture && !parse_architecture(options, architecture))
        diagnose_error(diagnostics, NOWHERE,
                       "--gpu-architecture (-arch) takes one such as sm_80 or compute_90a, from "
                       "%u on, not '%s'",
                       target_listed(0), architecture);
    if (values[RTC_DEVICE_C] && values[RTC_DEVICE_W])
        diagnose_error(diagnostics, NOWHERE, "--device-c and --device-w exclude each other");
    if (values[RTC_EXTENSIBLE] && rtc_options_flag(options, RTC_RELOCATABLE, values[RTC_DEVICE_C]))
        diagnose_error(diagnostics, NOWHERE,
                       "--extensible-whole-program and relocatable code exclude each other");
    if (values[RTC_CREATE_PCH])
        diagnose_warning(diagnostics, NOWHERE,
                         "--create-pch: precompiled headers are not supported, so '%s' is not made",
                         values[RTC_CREATE_PCH]);
    if (values[RTC_DIAG_ERROR])
        diagnose_warning(diagnostics, NOWHERE,
                         "--diag-error has no effect: our warnings have no numbers");
}

static const char *choose_jit_flags(const struct rtc_options *options, struct arena *arena,
                                    struct diagnostics *diagnostics)
{
    struct words flags = {0};
    ARRAY_FOR_EACH(argument, &options->arguments) {
        if (argument->option == RTC_REGISTERS && strtol(argument->value, NULL, 10) > 0)
            ARRAY_PUSH(arena, &flags, arena_format(arena, "-maxrregcount=%s", argument->value));
        char *rest = arena_string(arena, argument->option == RTC_PTXAS ? argument->value : "");
        for (const char *flag; (flag = strtok_r(NULL, ", ", &rest));)
            ARRAY_PUSH(arena, &flags, flag);
    }
    return fatbin_jit_flags(arena, flags.items, flags.count, diagnostics);
}

bool rtc_options_parse(struct rtc_options *options, int count, const char *const *words,
                       struct arena *arena, struct diagnostics *diagnostics)
{
    *options = (struct rtc_options){0};
    for (int i = 0; i < count; i++) {
        const char *word = trimmed(arena, words[i] ? words[i] : ""), *value;
        const struct option *option = find_option(word, &value);
        if (!option) {
            diagnose_error(diagnostics, NOWHERE, "unknown option '%s'", word);
            continue;
        }
        if (*value)
            value += *value == '=';
        else if (option->form != FORM_NONE && i + 1 < count && words[i + 1])
            value = words[++i];
        add(options, option, trimmed(arena, value), arena, diagnostics);
    }
    diagnostics->hide_warnings = options->values[RTC_NO_WARNINGS];
    if (diagnostics->error_count == 0)
        check_together(options, diagnostics);
    options->jit_flags = choose_jit_flags(options, arena, diagnostics);
    return diagnostics->error_count == 0;
}

bool rtc_options_flag(const struct rtc_options *options, enum rtc_option option, bool otherwise)
{
    return options->values[option] ? strcmp(options->values[option], "true") == 0 : otherwise;
}

/* nvcc takes pairs: a virtual architecture to make PTX for, and real ones to assemble it for. A
 * GPU's driver assembles any PTX that is no newer than the GPU, so we carry PTX for each virtual
 * architecture, and only check that the real ones exist.
 */
#include "commands/ptxcc/options/architecture.h"

#include "backend/targets/targets.h"
#include "support/prefix.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST = 75 };

/* These compile as the oldest, so that old build files work. */
static const unsigned retired_numbers[] = {10, 11, 12, 13, 20, 21, 30, 32, 35,
                                           37, 50, 52, 53, 60, 61, 62, 70, 72};

struct chooser {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct architectures chosen;
};

static bool is_retired(struct architecture architecture)
{
    for (size_t i = 0; i < COUNT_OF(retired_numbers); i++) {
        if (retired_numbers[i] == architecture.number)
            return !*architecture.suffix;
    }
    return false;
}

static bool check_existence(struct chooser *chooser, const char *name,
                            struct architecture *architecture)
{
    if (is_retired(*architecture))
        architecture->number = OLDEST;
    if (target_exists((struct target){architecture->number, *architecture->suffix}))
        return true;
    diagnose_error(chooser->diagnostics, (struct location){0},
                   "there is no architecture '%s'; --list-gpu-code lists them", name);
    return false;
}

static bool parse_name(struct chooser *chooser, const char *name, struct architecture *result)
{
    const char *digits = strchr(name, '_');
    if ((starts_with(name, "sm_") || starts_with(name, "compute_") || starts_with(name, "lto_")) &&
        isdigit((unsigned char)digits[1])) {
        char *suffix;
        unsigned long number = strtoul(digits + 1, &suffix, 10);
        if (number < 1000 && (!*suffix || strcmp(suffix, "a") == 0 || strcmp(suffix, "f") == 0)) {
            *result = (struct architecture){number, suffix};
            return check_existence(chooser, name, result);
        }
    }
    diagnose_error(chooser->diagnostics, (struct location){0},
                   "'%s' is not an architecture; they look like sm_80 or compute_90a", name);
    return false;
}

static int compare(const void *left_item, const void *right_item)
{
    const struct architecture *left = left_item, *right = right_item;
    if (left->number != right->number)
        return left->number < right->number ? -1 : 1;
    return strcmp(left->suffix, right->suffix);
}

static void choose(struct chooser *chooser, struct architecture architecture)
{
    ARRAY_FOR_EACH(chosen, &chooser->chosen) {
        if (compare(chosen, &architecture) == 0)
            return;
    }
    ARRAY_PUSH(chooser->arena, &chooser->chosen, architecture);
}

static void choose_by_name(struct chooser *chooser, const char *name)
{
    bool is_all = strcmp(name, "all") == 0;
    struct architecture architecture;
    if (is_all || strcmp(name, "all-major") == 0) {
        for (size_t i = 0; target_listed(i); i++) {
            if (is_all || i == 0 || target_listed(i) % 10 == 0)
                choose(chooser, (struct architecture){target_listed(i), ""});
        }
    } else if (strcmp(name, "native") == 0) {
        choose(chooser, (struct architecture){OLDEST, ""});
    } else if (parse_name(chooser, name, &architecture)) {
        choose(chooser, architecture);
    }
}

/* arch=compute_80,code=[compute_80,sm_86], where quotes may stand for the brackets. */
static void choose_by_specification(struct chooser *chooser, const char *specification)
{
    char *rest = arena_string(chooser->arena, specification);
    bool has_virtual = false;
    struct architecture real;
    for (const char *part; (part = strtok_r(NULL, ",[]\"'\\", &rest));) {
        if (starts_with(part, "arch=")) {
            choose_by_name(chooser, part + strlen("arch="));
            has_virtual = true;
            continue;
        }
        part += starts_with(part, "code=") ? strlen("code=") : 0;
        if (*part)
            parse_name(chooser, part, &real);
    }
    if (!has_virtual)
        diagnose_error(chooser->diagnostics, (struct location){0},
                       "-gencode takes arch=compute_NN,code=sm_NN, not '%s'", specification);
}

struct architectures architectures_choose(struct arena *arena, const struct arguments *arguments,
                                          struct diagnostics *diagnostics)
{
    struct chooser chooser = {.arena = arena, .diagnostics = diagnostics};
    const char *name = arguments_value(arguments, OPTION_ARCHITECTURE);
    if (name)
        choose_by_name(&chooser, name);
    ARRAY_FOR_EACH(argument, arguments) {
        struct architecture real;
        if (argument->option == OPTION_GENERATE_CODE)
            choose_by_specification(&chooser, argument->value);
        else if (argument->option == OPTION_CODE)
            parse_name(&chooser, argument->value, &real);
    }
    if (chooser.chosen.count == 0)
        choose(&chooser, (struct architecture){OLDEST, ""});
    qsort(chooser.chosen.items, chooser.chosen.count, sizeof(struct architecture), compare);
    return chooser.chosen;
}

void architectures_list(FILE *stream, const char *prefix)
{
    for (size_t i = 0; target_listed(i); i++)
        fprintf(stream, "%s%u\n", prefix, target_listed(i));
}

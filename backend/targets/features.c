/* Checks inline PTX against the target, and finds the .version to write. A driver refuses a whole
 * module for one instruction that its .target or .version lacks, and also any PTX that is newer
 * than itself. So we write the lowest version that the target and the code allow. */
#include "backend/machine.h"
#include "backend/targets/statement.h"

#include <stdlib.h>
#include <string.h>

/* PTX ISA, "shfl (deprecated)" and "vote (deprecated)". */
enum { FIRST_VERSION_WITH_ONLY_SYNC = 64 };

static const struct feature {
    const char *pattern;
    unsigned version;
    const char *targets;
} features[] = {
#define FEATURE(pattern, version, targets) {pattern, version, targets},
#include "backend/targets/features.def"
#undef FEATURE
};

void features_require_version(struct backend *backend, unsigned version)
{
    if (version > backend->version)
        backend->version = version;
}

/* Returns NULL if the target has the feature, and otherwise the names of those that do. */
static const char *find_needed_targets(struct backend *backend, const struct feature *feature)
{
    const char *names = NULL;
    for (char *rest = (char *)feature->targets; *rest;) {
        struct target base = {.number = strtoul(rest, &rest, 10)};
        if (*rest == 'a' || *rest == 'f')
            base.suffix = *rest++;
        if (target_includes(backend->options->target, base))
            return NULL;
        names = arena_format(backend->arena, "%s%ssm_%u%.1s%s", names ? names : "",
                             !names  ? ""
                             : *rest ? ", "
                                     : " or ",
                             base.number, &base.suffix, base.suffix ? "" : " or later");
    }
    return names;
}

static void check_statement(struct backend *backend, const struct asm_statement *statement,
                            struct location where)
{
    struct target target = backend->options->target;
    const char *needed = NULL;
    for (const struct feature *feature = features; feature < features + COUNT_OF(features);
         feature++) {
        if (!statement_matches(statement, feature->pattern))
            continue;
        features_require_version(backend, feature->version);
        const char *names = find_needed_targets(backend, feature);
        needed = names ? names : needed; /* later rows are more specific */
    }
    if (needed)
        diagnose_error(backend->diagnostics, where,
                       "this '%s' needs %s, and the target is sm_%u%.1s; choose one with -arch",
                       statement->name, needed, target.number, &target.suffix);

    /* PTX ISA, "cvt": sm_89 got the 8-bit formats later than sm_90 did. */
    if (target.number == 89 && statement_matches(statement, "cvt e4m3x2|e5m2x2"))
        features_require_version(backend, 81);
    if (statement_matches(statement, "shfl|vote !sync")) {
        backend->unsynchronised.name = statement->name;
        backend->unsynchronised.where = where;
    }
}

void features_check_asm(struct backend *backend, const struct ir_value *instruction)
{
    const char *text = instruction->assembly->text;
    void **seen = table_slot_string(backend->arena, &backend->checked_texts, text);
    if (*seen)
        return;
    *seen = (void *)text;
    struct asm_statements statements = statements_read(backend->arena, text);
    ARRAY_FOR_EACH(statement, &statements)
        check_statement(backend, statement, instruction->location);
}

void features_check_version(struct backend *backend)
{
    if (backend->unsynchronised.name && backend->version >= FIRST_VERSION_WITH_ONLY_SYNC)
        diagnose_error(backend->diagnostics, backend->unsynchronised.where,
                       "'%s' needs '.sync' in PTX %u.%u, which this file's target or code requires",
                       backend->unsynchronised.name, backend->version / 10, backend->version % 10);
}

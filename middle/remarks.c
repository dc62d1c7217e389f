/* -Rpass. Inlining and unrolling copy code, and a pass then has the same to say of each copy, so a
 * remark is made only once at each place:
 *
 *     sort.cu:7:11: remark: 'keys' stays in local memory: an index is not known until it runs
 * [sroa]
 */
#include "middle/remarks.h"

#include "middle/passes/passes.h"

#include <regex.h>

struct remarks {
    struct diagnostics *diagnostics;
    regex_t pattern;
    struct table made;
};

static void free_pattern(void *pattern, void *unused)
{
    (void)unused;
    regfree(pattern);
}

bool remarks_open(struct ir_module *module, const char *pattern, struct diagnostics *diagnostics)
{
    struct remarks *remarks = ARENA_NEW(module->arena, struct remarks);
    remarks->diagnostics = diagnostics;
    int error = regcomp(&remarks->pattern, pattern, REG_EXTENDED | REG_NOSUB);
    if (error == REG_ESPACE)
        arena_fail();
    if (error) {
        diagnose_error(diagnostics, (struct location){0},
                       "-Rpass takes a regular expression, and '%s' is not one", pattern);
        return false;
    }
    arena_add_cleanup(free_pattern, &remarks->pattern, NULL);
    module->remarks = remarks;
    return true;
}

void remarks_close(struct ir_module *module)
{
    if (module->remarks) {
        arena_remove_cleanup(&module->remarks->pattern);
        regfree(&module->remarks->pattern);
    }
    module->remarks = NULL;
}

__attribute__((format(printf, 3, 4))) static void
print(struct diagnostics *diagnostics, struct location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnose_list(diagnostics, SEVERITY_REMARK, where, format, arguments);
    va_end(arguments);
}

void pass_remark(const struct ir_function *function, const char *pass, struct location where,
                 const char *format, ...)
{
    struct remarks *remarks = function->module->remarks;
    if (!remarks || !where.file || where.file->is_system ||
        regexec(&remarks->pattern, pass, 0, NULL, 0) != 0)
        return;
    struct arena *arena = function->module->arena;
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);

    void **made = table_slot_string(
        arena, &remarks->made,
        arena_format(arena, "%s:%u:%u:%s", where.file->path, where.line, where.column, text));
    if (!*made)
        print(remarks->diagnostics, where, "%s [%s]", text, pass);
    *made = text;
}

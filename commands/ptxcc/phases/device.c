/* Lists the device symbols that the host must register, and writes or assembles the PTX. */
#include "commands/ptxcc/phases/device.h"

#include "backend/resources.h"
#include "commands/ptxcc/explain/explain.h"
#include "runtime/ptx/device_calls.h"
#include "runtime/ptx/syntax.h"

#include <string.h>

/* The runtime finds names among all of a program's relocatable code, so those that are private to
 * this file get its tag. Returns the name that the symbol had. */
static const char *rename_if_private(struct ir_module *module, const struct device_code *code,
                                     struct ir_symbol *symbol)
{
    const char *name = symbol->name;
    if (code->is_relocatable && code->tag && symbol->linkage == IR_INTERNAL) {
        symbol->name = arena_format(module->arena, "%s$%s", name, code->tag);
        *table_slot_string(module->arena, &module->symbols, symbol->name) = symbol;
    }
    return name;
}

static void note_symbol(struct ir_module *module, struct device_code *code,
                        struct ir_symbol *symbol, enum device_symbol_kind kind, uint64_t size)
{
    if (symbol->linkage == IR_EXTERNAL)
        return;
    const char *host_name = rename_if_private(module, code, symbol);
    ARRAY_FOR_EACH(known, &code->symbols) {
        if (code->images.count > 0 && strcmp(known->host_name, host_name) == 0)
            return; /* from an earlier architecture */
    }
    ARRAY_PUSH(module->arena, &code->symbols,
               (struct device_symbol){kind, host_name, symbol->name, size});
}

void device_note_symbols(struct ir_module *module, struct device_code *code)
{
    ARRAY_FOR_EACH(function, &module->functions) {
        if ((*function)->is_kernel)
            note_symbol(module, code, &(*function)->symbol, DEVICE_KERNEL, 0);
    }
    ARRAY_FOR_EACH(item, &module->globals) {
        struct ir_global *global = *item;
        enum device_symbol_kind kind = global->is_managed                 ? DEVICE_MANAGED
                                       : global->space == IR_PTR_CONSTANT ? DEVICE_CONSTANT
                                                                          : DEVICE_GLOBAL;
        if (global->symbol.is_kept && global->space != IR_PTR_SHARED)
            note_symbol(module, code, &global->symbol, kind, global->size);
    }
}

/* The runtime defines the system calls, and a launch sizes the `extern __shared__` arrays. */
static bool needs_no_definition(const struct ptx_symbol *symbol)
{
    if (symbol->kind == PTX_FUNCTION)
        return strcmp(symbol->name, "vprintf") == 0 || ir_is_system_call(symbol->name) ||
               device_call_named(symbol->name).function != DEVICE_CALL_NONE;
    return symbol->variable.space == PTX_SHARED && symbol->variable.size == 0;
}

/* The PTX is read back, since it is what gets linked: inline assembly may add names to it. */
static const struct ptx_module *note_markers(struct driver *driver, struct device_code *code,
                                             const char *name, struct text ptx)
{
    const struct ptx_module *module =
        ptx_read(&driver->sources, &driver->diagnostics, name, ptx.bytes, ptx.size);
    if (!module)
        return NULL;
    ARRAY_FOR_EACH(item, &module->symbols) {
        const struct ptx_symbol *symbol = *item;
        if (symbol->definition != symbol)
            continue; /* a declaration of what comes later */
        bool is_needed =
            symbol->linkage == PTX_EXTERN && symbol->is_used && !needs_no_definition(symbol);
        if (is_needed || symbol->linkage == PTX_VISIBLE || symbol->linkage == PTX_WEAK)
            ARRAY_PUSH(
                &driver->arena, &code->markers,
                (struct device_marker){symbol->name, !is_needed, symbol->linkage == PTX_WEAK});
    }
    return module;
}

bool device_add_compiled(struct driver *driver, const struct input *input, struct device_code *code,
                         struct text ptx, struct architecture architecture)
{
    const struct options *options = &driver->options;
    struct ptx_image image = {{architecture.number, *architecture.suffix}, ptx, options->jit_flags};
    ARRAY_PUSH(&driver->arena, &code->images, image);
    if (!code->is_relocatable || !goal_needs_object(options->goal) || code->images.count > 1)
        return true;
    return note_markers(driver, code, arena_format(&driver->arena, "PTX of %s", input->path),
                        image.text);
}

bool device_add_ptx(struct driver *driver, const struct input *input, struct device_code *code,
                    struct text ptx)
{
    struct architecture oldest = driver->options.architectures.items[0];
    struct ptx_image image = {{oldest.number, *oldest.suffix}, ptx, driver->options.jit_flags};
    const struct ptx_module *module =
        driver->options.is_dry_run ? NULL : note_markers(driver, code, input->path, ptx);
    if (module && (driver->options.goal != GOAL_CUBIN || module->target > image.target.number))
        image.target = (struct target){module->target, 0};
    ARRAY_PUSH(&driver->arena, &code->images, image);
    return module || driver->options.is_dry_run;
}

/* A toolkit that has been removed often leaves a wrapper on the PATH. */
static bool has_ptxas(struct driver *driver)
{
    struct process probe = {.output_path = "/dev/null", .error_path = "/dev/null"};
    if (!process_find(&driver->arena, "ptxas"))
        return false;
    WORDS_ADD(&driver->arena, &probe.command, "ptxas", "--version");
    process_start(&driver->workspace, &probe);
    return process_finish(&driver->workspace, &probe);
}

/* Returns the path of the cubin, or NULL. */
static const char *run_ptxas(struct driver *driver, const struct input *input,
                             const struct device_code *code, const struct ptx_image *image)
{
    struct arena *arena = &driver->arena;
    const char *ptx =
        workspace_path(&driver->workspace, arena_format(arena, "%s.ptx", input->stem));
    const char *cubin = workspace_path(&driver->workspace, "output");
    struct words command = {0};
    WORDS_ADD(arena, &command, "ptxas", ptx, "-o", cubin,
              arena_format(arena, "-arch=sm_%u%.1s", image->target.number, &image->target.suffix));
    if (code->is_relocatable && driver->options.is_relocatable)
        WORDS_ADD(arena, &command, "--compile-only");
    words_extend(arena, &command, &driver->options.ptxas_flags);
    bool is_made = workspace_write(&driver->workspace, ptx, image->text.bytes, image->text.size) &&
                   process_run(&driver->workspace, command);
    return is_made ? cubin : NULL;
}

static bool asks_for_resources(const struct driver *driver)
{
    const struct words *flags = &driver->options.ptxas_flags;
    return words_contain(flags, "-v") || words_contain(flags, "--verbose");
}

void device_estimate_resources(struct driver *driver, struct ir_module *module,
                               struct device_code *code)
{
    if (!asks_for_resources(driver) || code->images.count > 0)
        return;
    FILE *stream = text_open(&code->estimates);
    resources_print(module, stream);
    text_close(&driver->arena, &code->estimates, stream);
}

static bool report_resources(struct driver *driver, const struct input *input,
                             const struct device_code *code)
{
    if (!asks_for_resources(driver))
        return true;
    if (!has_ptxas(driver)) {
        fprintf(driver->diagnostics.stream,
                "ptxcc info    : NVIDIA's ptxas is not on the PATH, %s%s",
                code->estimates.bytes ? "so these are estimates\n"
                                      : "and a PTX file gets no estimates\n",
                code->estimates.bytes ? code->estimates.bytes : "");
        return true;
    }
    ARRAY_FOR_EACH(image, &code->images) {
        if (!run_ptxas(driver, input, code, image))
            return false;
    }
    return true;
}

static bool keep_ptx(struct driver *driver, const struct input *input,
                     const struct device_code *code)
{
    ARRAY_FOR_EACH(image, &code->images) {
        const char *suffix = code->images.count == 1
                                 ? ".ptx"
                                 : arena_format(&driver->arena, ".compute_%u%.1s.ptx",
                                                image->target.number, &image->target.suffix);
        if (!workspace_write(&driver->workspace, driver_intermediate(driver, input, suffix),
                             image->text.bytes, image->text.size))
            return false;
    }
    return true;
}

bool device_finish(struct driver *driver, const struct input *input, const struct device_code *code)
{
    enum goal goal = driver->options.goal;
    const struct ptx_image *first = &code->images.items[0];
    if (code->explanation)
        return explain_publish(code->explanation, first->text);
    if (goal == GOAL_PTX)
        return driver_publish_text(driver, first->text, driver_output(driver, input));
    if (driver->options.keep_folder && input->language != LANGUAGE_PTX &&
        !keep_ptx(driver, input, code))
        return false;

    if (goal == GOAL_CUBIN) {
        if (!has_ptxas(driver)) {
            driver_error(driver, "-cubin needs NVIDIA's ptxas, which is not on the PATH");
            return false;
        }
        const char *cubin = run_ptxas(driver, input, code, first);
        return cubin && driver_publish(driver, cubin, driver_output(driver, input));
    }
    return report_resources(driver, input, code) &&
           (goal != GOAL_FATBIN ||
            driver_publish_text(driver, fatbin_pack(&driver->arena, &code->images),
                                driver_output(driver, input)));
}

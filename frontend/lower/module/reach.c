/* Reachability: finding what the roots refer to, directly or not, and reporting the deferred errors
 * there.
 *
 * A __host__ __device__ function may do things that only the host can, if device code never calls
 * it, and so may a constexpr function that only runs at compile time. So lowering only records such
 * things, and they become errors here, with the calls that lead to them.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/code/code.h"
#include "frontend/lower/constants/constants.h"

#define AT(place) (&(struct token){.location = (place)})

static const char *describe_item(struct lowering *lowering, const struct item *item)
{
    if (item->function)
        return describe_function_name(lowering->arena, item->function);
    return item->variable && item->variable->name ? item->variable->name->text : NULL;
}

static void show_users(struct lowering *lowering, const struct item *item)
{
    struct report_frames frames = {0};
    for (; item->user; item = item->user) {
        const char *name = describe_item(lowering, item);
        if (name)
            ARRAY_PUSH(lowering->arena, &frames, (struct report_frame){item->use, name});
    }
    report_frames(lowering->checker, frames, "device code uses", " here");
}

static void report_host_function(struct lowering *lowering, const struct token *use,
                                 const struct function *function)
{
    if (location_is_in_library(use->location) && !location_is_in_library(function->token->location))
        use = function->token;
    report_error(lowering->checker, use, "'%s' is a host function, which device code cannot call",
                 describe_function_name(lowering->arena, function));
    if (!token_is_system(function->token))
        report_note(lowering->checker, function->token,
                    "declare it __device__, or __host__ __device__ if the host calls it too");
    else
        runtime_calls_advise(lowering, use, function);
}

/* nvcc lets a function that the host runs too call the host's: see code/spaces.c. */
static bool may_call_host(const struct function *caller)
{
    enum execution_space space =
        caller && !caller->is_defaulted ? function_space(caller) : SPACE_DEVICE;
    return space == SPACE_BOTH ||
           (space == SPACE_CONSTEXPR_HOST && !token_is_system(caller->token));
}

static void warn_of_host_call(struct lowering *lowering, const struct token *use,
                              const struct function *function)
{
    report_warning(
        lowering->checker, location_is_in_library(use->location) ? function->token : use,
        "'%s' is a host function, so the kernel will fail if device code gets to this call of it",
        describe_function_name(lowering->arena, function));
}

static void report_outside_variable(struct lowering *lowering, const struct token *use,
                                    const struct item *item)
{
    struct checker *checker = lowering->checker;
    const struct variable *variable = item->variable;
    const char *name = variable->name ? variable->name->text : "(temporary)";
    if (variable->storage == STORAGE_AUTOMATIC) {
        report_error(checker, use, "'%s' is a local variable of another function", name);
        return;
    }
    report_error(checker, use, "'%s' is a host variable, which device code cannot use", name);
    if (variable_may_be_constant(variable) && variable->is_defined && item->why_not_constant.reason)
        report_note(checker, variable->token, "its value is not known when compiling: %s",
                    item->why_not_constant.reason);
    else if (!token_is_system(variable->token))
        report_note(checker, variable->token,
                    "declare it __device__ or __constant__, or pass it to the kernel");
}

/* Returns whether device code may use the target, and if not says why. */
static bool admit(struct lowering *lowering, const struct item *user, struct reference reference)
{
    struct item *target = reference.target;
    const struct variable *variable = target->variable;
    if (target->function && !function_runs_on_device(target->function)) {
        if (may_call_host(user->function)) {
            warn_of_host_call(lowering, AT(reference.location), target->function);
            return true;
        }
        report_host_function(lowering, AT(reference.location), target->function);
    } else if (variable &&
               (variable->storage == STORAGE_HOST || variable->storage == STORAGE_AUTOMATIC) &&
               !variable_evaluate(lowering, target)) {
        if (!target->why_not_constant.reason)
            return false;
        report_outside_variable(lowering, AT(reference.location), target);
    } else {
        if (target->function)
            runtime_calls_check(lowering, AT(reference.location), target->function);
        return true;
    }
    show_users(lowering, user);
    return false;
}

static void add_reference(struct lowering *lowering, struct item *item,
                          const struct ir_symbol *symbol, struct location location)
{
    struct reference reference = {item_of(lowering, symbol), location};
    if (admit(lowering, item, reference))
        ARRAY_PUSH(lowering->arena, &item->references, reference);
}

static void report_problems(struct lowering *lowering, const struct item *item,
                            enum problem_kind kind)
{
    ARRAY_FOR_EACH(problem, &item->problems) {
        const struct ir_value *marker = problem->marker;
        if (problem->kind != kind || !problem->message || !marker->block ||
            !marker->block->function)
            continue;
        if (kind == PROBLEM_WARNING) {
            report_warning(lowering->checker, AT(marker->location), "%s", problem->message);
        } else {
            report_error(lowering->checker, AT(marker->location), "%s", problem->message);
            show_users(lowering, item);
        }
    }
}

static void visit_function(struct lowering *lowering, struct item *item)
{
    function_lower(lowering, item);
    report_problems(lowering, item, PROBLEM_ALWAYS);
    report_problems(lowering, item, PROBLEM_WARNING);
    IR_FOR_EACH_INSTRUCTION(value, (struct ir_function *)item->symbol) {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            if (ir_operand(value, i)->opcode == IR_ADDRESS)
                add_reference(lowering, item, ir_operand(value, i)->symbol, value->location);
        }
    }
}

static void visit_global(struct lowering *lowering, struct item *item)
{
    if (!variable_evaluate(lowering, item) && item->variable->is_defined)
        report_not_constant(lowering->checker, item->variable->token,
                            arena_format(lowering->arena, "the initial value of '%s'",
                                         describe_item(lowering, item)),
                            item->why_not_constant);
    ARRAY_FOR_EACH(relocation, &((struct ir_global *)item->symbol)->relocations)
        add_reference(lowering, item, relocation->target, item->symbol->location);
}

/* Breadth first, so that an error comes with the shortest chain of calls. */
static void reach(struct lowering *lowering, struct item *root)
{
    if (root->is_reached)
        return;
    struct item_list work = {0};
    root->is_reached = true;
    ARRAY_PUSH(lowering->arena, &work, root);
    for (uint32_t i = 0; i < work.count; i++) {
        struct item *item = work.items[i];
        (item->symbol->is_function ? visit_function : visit_global)(lowering, item);
        ARRAY_FOR_EACH(reference, &item->references) {
            struct item *target = reference->target;
            if (target->is_reached)
                continue;
            target->is_reached = true;
            target->user = item;
            target->use = reference->location;
            ARRAY_PUSH(lowering->arena, &work, target);
        }
    }
}

void lower_root_function(struct checker *checker, struct function *function)
{
    struct lowering *lowering = checker->lowering;
    reach(lowering, item_of(lowering, &symbols_function(lowering, function)->symbol));
}

void lower_root_variable(struct checker *checker, struct variable *variable)
{
    struct lowering *lowering = checker->lowering;
    reach(lowering, item_of(lowering, &symbols_variable(lowering, variable)->symbol));
}

static void report_if_undefined(struct lowering *lowering, struct reference reference)
{
    const struct function *function = reference.target->function;
    if (!function || function->ir->entry || function_is_system_call(function))
        return;
    report_error(lowering->checker, AT(reference.location), "'%s' is not defined in this file",
                 describe_function(lowering->arena, function));
    report_note(lowering->checker, function->token,
                "if another file defines it, compile both with -rdc=true");
}

/* Whether the item can be used from outside the module: by the host, or by another file. */
static bool is_entry_point(const struct lowering *lowering, const struct item *item)
{
    const struct function *function = item->function;
    if (!function)
        return item->symbol->is_kept;
    return function_is_kernel(function) || (lowering->checker->options.relocatable &&
                                            item->is_reached && !function_is_inline(function));
}

/* Some errors, such as a missing definition, matter only for code that will be in the program. */
static void check_needed(struct lowering *lowering)
{
    struct item_list work = {0};
    bool shares_long_double = false;
    for (size_t kind = 0; kind < COUNT_OF(lowering->items); kind++) {
        ARRAY_FOR_EACH(entry, &lowering->items[kind]) {
            struct item *item = *entry;
            if (!(item->is_needed = is_entry_point(lowering, item)))
                continue;
            ARRAY_PUSH(lowering->arena, &work, item);
            if (item->variable)
                shares_long_double |= type_reaches_long_double(lowering, item->variable->type);
            for (uint32_t i = 0; item->function && i < type_parameter_count(item->function->type);
                 i++)
                shares_long_double |=
                    function_is_kernel(item->function) &&
                    type_reaches_long_double(lowering, type_parameter(item->function->type, i));
        }
    }
    for (uint32_t i = 0; i < work.count; i++) {
        report_problems(lowering, work.items[i], PROBLEM_IF_NEEDED);
        if (shares_long_double)
            report_problems(lowering, work.items[i], PROBLEM_IF_SHARED);
        ARRAY_FOR_EACH(reference, &work.items[i]->references) {
            if (reference->target->is_needed)
                continue;
            reference->target->is_needed = true;
            if (!lowering->checker->options.relocatable &&
                !lowering->checker->options.allows_undefined)
                report_if_undefined(lowering, *reference);
            ARRAY_PUSH(lowering->arena, &work, reference->target);
        }
    }
}

/* Symbols that are visible from outside get their names first, so that those need no suffix. */
static void name_symbols(struct lowering *lowering, bool is_named_outside)
{
    for (size_t kind = 0; kind < COUNT_OF(lowering->items); kind++) {
        ARRAY_FOR_EACH(entry, &lowering->items[kind]) {
            struct item *item = *entry;
            bool is_known = item->symbol->is_kept || (item->function && item->function->symbol);
            if (!item->is_reached || is_known != is_named_outside)
                continue;
            linkage_assign(lowering, item);
            *table_slot_string(lowering->arena, &lowering->module->symbols, item->symbol->name) =
                item->symbol;
        }
    }
}

struct ir_module *lower_finish(struct checker *checker)
{
    struct lowering *lowering = checker->lowering;
    struct ir_module *module = lowering->module;
    check_needed(lowering);

    *module = (struct ir_module){.arena = module->arena};
    name_symbols(lowering, true);
    name_symbols(lowering, false);
    ARRAY_FOR_EACH(item, &lowering->items[false]) {
        if ((*item)->is_reached)
            ARRAY_PUSH(module->arena, &module->globals, (struct ir_global *)(*item)->symbol);
    }
    ARRAY_FOR_EACH(item, &lowering->items[true]) {
        if ((*item)->is_reached)
            ARRAY_PUSH(module->arena, &module->functions, (struct ir_function *)(*item)->symbol);
    }
    ir_module_renumber(module);
    return module;
}

/* Scopes, and the variables, functions and labels declared in them. */
#include "runtime/ptx/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t LARGEST_VARIABLE = UINT64_C(1) << 40;
enum { LARGEST_ALIGNMENT = 1 << 20, MOST_SPELT_OUT = 1 << 17 };

/* %r<10> declares %r0 to %r9. Each gets its symbol when it is first used. */
struct range {
    struct ptx_symbol model;
    uint64_t count;
};

void ptx_open_scope(struct ptx_reader *reader)
{
    struct ptx_scope *scope = ARENA_NEW(reader->arena, struct ptx_scope);
    scope->outer = reader->scope;
    reader->scope = scope;
}

void ptx_close_scope(struct ptx_reader *reader)
{
    reader->scope = reader->scope->outer;
}

static struct ptx_symbol describe(struct ptx_reader *reader, struct location where,
                                  enum ptx_symbol_kind kind, const char *name)
{
    struct ptx_function *owner = reader->function ? &reader->function->function : NULL;
    return (struct ptx_symbol){.kind = kind,
                               .name = name,
                               .where = where,
                               .module = reader->module,
                               .owner = owner,
                               .position = owner ? owner->instructions.count : 0};
}

bool ptx_is_defined(const struct ptx_symbol *symbol)
{
    symbol = symbol->definition;
    return symbol->kind == PTX_FUNCTION ? symbol->function.has_body : symbol->linkage != PTX_EXTERN;
}

/* At the module's level a name may be declared many times, and its definition wins. */
static void enter(struct ptx_reader *reader, struct ptx_scope *scope, struct ptx_symbol *symbol)
{
    symbol->definition = symbol;
    void **slot = table_slot_string(reader->arena, &scope->symbols, symbol->name);
    struct ptx_symbol *earlier = *slot;
    if (earlier && (symbol->owner || earlier->kind != symbol->kind ||
                    (ptx_is_defined(earlier) && ptx_is_defined(symbol)))) {
        diagnose_error(reader->diagnostics, symbol->where, "redefinition of '%s'", symbol->name);
        diagnose_note(reader->diagnostics, earlier->where, "it was declared here");
        return;
    }
    if (earlier && !ptx_is_defined(symbol))
        return;
    if (earlier)
        earlier->definition = symbol;
    *slot = symbol;

    struct ptx_symbols *list = symbol->owner ? &symbol->owner->locals : &reader->module->symbols;
    symbol->index = list->count;
    ARRAY_PUSH(reader->arena, list, symbol);
}

static struct ptx_symbol *enter_copy(struct ptx_reader *reader, struct ptx_scope *scope,
                                     const struct ptx_symbol *model, const char *name)
{
    struct ptx_symbol *symbol = arena_copy(reader->arena, model, sizeof *model);
    symbol->name = name;
    enter(reader, scope, symbol);
    return symbol;
}

struct ptx_symbol *ptx_declare(struct ptx_reader *reader, struct location where,
                               enum ptx_symbol_kind kind, const char *name)
{
    struct ptx_symbol model = describe(reader, where, kind, name);
    return enter_copy(reader, reader->scope, &model, name);
}

static struct ptx_symbol *look_in_ranges(struct ptx_reader *reader, struct ptx_scope *scope,
                                         const char *name)
{
    for (size_t length = strlen(name) - 1; length > 0 && isdigit((unsigned char)name[length]);
         length--) {
        const struct range *range = table_find(&scope->ranges, name, length);
        bool has_leading_zero = name[length] == '0' && name[length + 1];
        if (range && !has_leading_zero && strtoull(name + length, NULL, 10) < range->count)
            return enter_copy(reader, scope, &range->model, name);
    }
    return NULL;
}

struct ptx_symbol *ptx_look_up(struct ptx_reader *reader, struct ptx_scope *scope, const char *name,
                               uint32_t position)
{
    for (; scope; scope = scope->outer) {
        struct ptx_symbol *symbol = table_find_string(&scope->symbols, name);
        if (!symbol)
            symbol = look_in_ranges(reader, scope, name);
        if (symbol && (symbol->kind != PTX_VARIABLE || symbol->position <= position))
            return symbol;
    }
    return NULL;
}

/* ---- Variables ---- */

void ptx_specify(struct ptx_reader *reader, struct location where, const char *word)
{
    struct ptx_variable *variable = &reader->specifiers.variable;
    enum ptx_type type = ptx_find_type(word);
    if (type != PTX_NO_TYPE)
        variable->type = type;
    else if (strcmp(word, "v2") == 0 || strcmp(word, "v4") == 0 || strcmp(word, "v8") == 0)
        variable->vector_length = word[1] - '0';
    else if (strcmp(word, "managed") == 0)
        variable->is_managed = true;
    else if (strcmp(word, "ptr") == 0)
        reader->specifiers.describes_pointee = true;
    else
        diagnose_error(reader->diagnostics, where, "unknown type or attribute '.%s'", word);
}

void ptx_specify_alignment(struct ptx_reader *reader, struct location where, uint64_t alignment)
{
    if (alignment == 0 || (alignment & (alignment - 1)) || alignment > LARGEST_ALIGNMENT)
        diagnose_error(reader->diagnostics, where, "an alignment is a power of two, up to %d",
                       LARGEST_ALIGNMENT);
    else if (!reader->specifiers.describes_pointee)
        reader->specifiers.variable.alignment = (uint32_t)alignment;
}

static uint32_t scalar_size(const struct ptx_variable *variable)
{
    return variable->type == PTX_NO_TYPE ? 1 : (ptx_types[variable->type].bits + 7) / 8;
}

uint64_t ptx_element_size(const struct ptx_variable *variable)
{
    return (uint64_t)scalar_size(variable) * variable->vector_length;
}

/* A variable of the current specifiers that is not an array. */
static struct ptx_symbol describe_variable(struct ptx_reader *reader, struct location where,
                                           const char *name)
{
    struct ptx_symbol symbol = describe(reader, where, PTX_VARIABLE, name);
    struct ptx_variable *variable = &symbol.variable;
    symbol.linkage = reader->specifiers.linkage;
    *variable = reader->specifiers.variable;
    if (variable->vector_length == 0)
        variable->vector_length = 1;
    variable->size = ptx_element_size(variable);
    if (variable->alignment < variable->size)
        variable->alignment = (uint32_t)variable->size;

    bool belongs_to_thread =
        variable->space == PTX_REG || variable->space == PTX_PARAM || variable->space == PTX_LOCAL;
    if (variable->type == PTX_NO_TYPE)
        diagnose_error(reader->diagnostics, where, "'%s' has no type", name);
    else if (belongs_to_thread && !symbol.owner)
        diagnose_error(reader->diagnostics, where, "'%s' must be declared in a function", name);
    else if (reader->parameters && variable->space != PTX_PARAM && variable->space != PTX_REG)
        diagnose_error(reader->diagnostics, where, "a parameter is in .param or .reg");
    else if (reader->parameters && !reader->prototype && reader->function->function.is_kernel &&
             variable->space == PTX_REG)
        diagnose_error(reader->diagnostics, where, "a kernel's parameter is in .param");
    return symbol;
}

static void defer_name(struct ptx_reader *reader, struct ptx_operand *operand)
{
    struct ptx_function *user = reader->function ? &reader->function->function : NULL;
    ARRAY_PUSH(reader->arena, &reader->deferred,
               (struct ptx_deferred_name){operand, reader->scope, user});
}

/* Lists the scalars of an initialiser that starts at `element`, and returns where it ends.
 * `shape` has the dimensions that are left. */
static uint64_t flatten(struct ptx_reader *reader, struct ptx_variable *variable,
                        struct ptx_operand *value, uint64_t element, const uint64_t *shape,
                        uint32_t rank)
{
    value = ptx_without_parentheses(value);
    if (ptx_is_constant(value) && !ptx_constant_suits(value, variable->type))
        diagnose_error(reader->diagnostics, value->where, "this constant is not a .%s",
                       ptx_types[variable->type].text);
    if ((ptx_is_constant(value) || value->kind == PTX_NAME) && value->items.count == 0) {
        ARRAY_PUSH(reader->arena, &variable->initial_values,
                   (struct ptx_initial_value){element, value});
        if (value->kind == PTX_NAME)
            defer_name(reader, value);
        return element + 1;
    }
    if (value->kind != PTX_VECTOR || rank == 0) {
        diagnose_error(reader->diagnostics, value->where, "expected a constant or an address");
        return element;
    }

    uint64_t end = element, length = 1;
    for (uint32_t i = 0; i < rank; i++)
        length *= shape[i];
    ARRAY_FOR_EACH(item, &value->items)
        end = flatten(reader, variable, *item, end, shape + 1, rank - 1);
    if (length == 0)
        return end;
    if (end > element + length)
        diagnose_error(reader->diagnostics, value->where, "too many values in the initialiser");
    return element + length;
}

void ptx_declare_variable(struct ptx_reader *reader, struct location where, const char *name,
                          struct ptx_dimensions dimensions, struct ptx_operand *initializer)
{
    struct ptx_symbol model = describe_variable(reader, where, name);
    struct ptx_variable *variable = &model.variable;
    ARRAY_FOR_EACH(dimension, &dimensions) {
        if (__builtin_mul_overflow(variable->size, *dimension, &variable->size) ||
            variable->size > LARGEST_VARIABLE) {
            diagnose_error(reader->diagnostics, where, "'%s' is too large", name);
            return;
        }
    }
    if (dimensions.count > 0 && variable->space == PTX_REG)
        diagnose_error(reader->diagnostics, where, "a register cannot be an array");

    if (initializer && variable->space != PTX_GLOBAL && variable->space != PTX_CONST) {
        diagnose_error(reader->diagnostics, where, "only .global and .const take an initialiser");
    } else if (initializer && model.linkage == PTX_EXTERN) {
        diagnose_error(reader->diagnostics, where, "an .extern variable takes no initialiser");
    } else if (initializer && variable->type != PTX_NO_TYPE) {
        if (variable->vector_length > 1)
            ARRAY_PUSH(reader->arena, &dimensions, variable->vector_length);
        uint64_t end =
            flatten(reader, variable, initializer, 0, dimensions.items, dimensions.count);
        if (variable->size == 0)
            variable->size = end * scalar_size(variable);
    }

    struct ptx_symbol *symbol = reader->prototype ? arena_copy(reader->arena, &model, sizeof model)
                                                  : enter_copy(reader, reader->scope, &model, name);
    if (reader->parameters)
        ARRAY_PUSH(reader->arena, reader->parameters, symbol);
}

/* Ranges of parameters and of labels are spelt out at once, so a module may have only so many. */
static uint64_t count_to_spell_out(struct ptx_reader *reader, struct location where, uint64_t count)
{
    if (count == 0 || count > MOST_SPELT_OUT - reader->names_spelt_out) {
        diagnose_error(reader->diagnostics, where,
                       "ranges of parameters and labels have from 1 to %d names in all",
                       MOST_SPELT_OUT);
        return 0;
    }
    reader->names_spelt_out += (uint32_t)count;
    return count;
}

void ptx_declare_range(struct ptx_reader *reader, struct location where, const char *prefix,
                       uint64_t count)
{
    if (reader->parameters) {
        count = count_to_spell_out(reader, where, count);
        for (uint32_t i = 0; i < count; i++)
            ptx_declare_variable(reader, where, arena_format(reader->arena, "%s%u", prefix, i),
                                 (struct ptx_dimensions){0}, NULL);
        return;
    }
    struct range *range = ARENA_NEW(reader->arena, struct range);
    *range = (struct range){describe_variable(reader, where, prefix), count};
    *table_slot_string(reader->arena, &reader->scope->ranges, prefix) = range;
}

void ptx_declare_targets(struct ptx_reader *reader, struct location where, const char *name,
                         struct ptx_operands targets)
{
    ptx_declare(reader, where, PTX_TARGETS, name)->targets = targets;
    ARRAY_FOR_EACH(target, &targets) {
        if ((*target)->kind == PTX_NAME)
            defer_name(reader, *target);
        else
            diagnose_error(reader->diagnostics, (*target)->where, "expected a name");
    }
}

void ptx_list_labels(struct ptx_reader *reader, struct location where, struct ptx_operands *list,
                     const char *prefix, uint64_t count)
{
    count = count_to_spell_out(reader, where, count);
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(reader->arena, list,
                   ptx_new_name(reader, where, arena_format(reader->arena, "%s%u", prefix, i)));
}

/* ---- Functions ---- */

void ptx_begin_function(struct ptx_reader *reader, enum ptx_linkage linkage, bool is_kernel)
{
    struct ptx_symbol *symbol = ARENA_NEW(reader->arena, struct ptx_symbol);
    symbol->kind = PTX_FUNCTION;
    symbol->module = reader->module;
    symbol->linkage = linkage;
    symbol->function.is_kernel = is_kernel;
    reader->function = symbol;
    reader->parameters = is_kernel ? &symbol->function.parameters : &symbol->function.results;
    reader->line = NULL;
    ptx_open_scope(reader);
}

/* Its parameters have names, but those are in no scope. */
void ptx_begin_prototype(struct ptx_reader *reader, struct location where, const char *name)
{
    reader->prototype = &ptx_declare(reader, where, PTX_PROTOTYPE, name)->function;
    reader->parameters = &reader->prototype->results;
}

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words;
}

void ptx_tune_function(struct ptx_reader *reader, struct location where, const char *directive,
                       struct ptx_dimensions values)
{
    static const char *const cluster_shapes[] = {"explicitcluster", "reqnctapercluster",
                                                 "blocksareclusters", NULL};
    static const char *const hints[] = {
        "maxnreg",        "minnctapersm", "maxnctapersm",         "noreturn",
        "maxclusterrank", "abi_preserve", "abi_preserve_control", NULL};

    struct ptx_function *function = &reader->function->function;
    uint32_t *block = strcmp(directive, "maxntid") == 0   ? function->max_block
                      : strcmp(directive, "reqntid") == 0 ? function->required_block
                                                          : NULL;
    if (block) {
        for (uint32_t i = 0; i < 3; i++)
            block[i] = i < values.count ? (uint32_t)values.items[i] : 1;
    } else if (is_among(directive, cluster_shapes)) {
        function->needs_clusters = true;
    } else if (!is_among(directive, hints)) {
        diagnose_error(reader->diagnostics, where, "unknown directive '.%s'", directive);
    }
}

void ptx_end_function(struct ptx_reader *reader, struct location where, const char *name,
                      bool has_body)
{
    struct ptx_symbol *symbol = reader->function;
    symbol->name = name;
    symbol->where = where;
    symbol->function.has_body = has_body;
    reader->function = NULL;
    while (reader->scope->outer)
        ptx_close_scope(reader);
    enter(reader, reader->scope, symbol);
}

void ptx_declare_alias(struct ptx_reader *reader, struct location where, const char *alias,
                       const char *name)
{
    struct ptx_symbol *declared = ptx_look_up(reader, reader->scope, alias, 0);
    struct ptx_symbol *meant = ptx_look_up(reader, reader->scope, name, 0);
    if (declared && meant && declared->kind == PTX_FUNCTION && meant->kind == PTX_FUNCTION &&
        !ptx_is_defined(declared) && ptx_is_defined(meant))
        declared->definition = meant;
    else
        diagnose_error(reader->diagnostics, where,
                       ".alias takes a declared function and a defined one");
}

/* Makes a program of PTX texts: reads and links them, puts their variables in memory, and works
 * out what each kernel needs. */
#include "runtime/executor/program.h"

#include "runtime/executor/decode/decode.h"
#include "runtime/executor/state/grid.h"

#include <stdlib.h>
#include <string.h>

enum { OLD_PARAMETER_LIMIT = 4352, FIRST_VERSION_WITH_LARGE_PARAMETERS = 81 };
enum { ESTIMATED_REGISTERS = 32 };

struct loader {
    struct program *program;
    struct diagnostics diagnostics;
    struct ptx_symbols functions, variables; /* the definitions that the linker chose */
    u64 *constant_sizes;                     /* of each module */
};

static bool is_in_global_memory(const struct ptx_symbol *symbol)
{
    return symbol->kind == PTX_VARIABLE &&
           (symbol->variable.space == PTX_GLOBAL || symbol->variable.space == PTX_CONST);
}

static void collect_definitions(struct loader *loader, const struct ptx_symbols *symbols)
{
    ARRAY_FOR_EACH(each, symbols) {
        struct ptx_symbol *symbol = *each;
        if (symbol->definition != symbol || !ptx_is_defined(symbol))
            continue;
        if (is_in_global_memory(symbol)) {
            ARRAY_PUSH(&loader->program->arena, &loader->variables, symbol);
        } else if (symbol->kind == PTX_FUNCTION) {
            ARRAY_PUSH(&loader->program->arena, &loader->functions, symbol);
            collect_definitions(loader, &symbol->function.locals);
        }
    }
}

static void set_address(struct program *program, const struct ptx_symbol *symbol, u64 address)
{
    *pointer_table_slot(&program->arena, &program->addresses, symbol) = (void *)address;
}

/* ---- Variables ---- */

static bool is_borrowed(const struct program *program, bool is_managed)
{
    return is_managed && program->first;
}

static enum executor_status allocate_variable(struct program *program,
                                              const struct ptx_symbol *symbol)
{
    const struct ptx_variable *variable = &symbol->variable;
    if (is_borrowed(program, variable->is_managed)) {
        struct program_variable shared = program->first->variables.items[program->variables.count];
        set_address(program, symbol, shared.address);
        ARRAY_PUSH(&program->arena, &program->variables, shared);
        return EXECUTOR_SUCCESS;
    }
    struct allocation allocation = {.size = variable->size > 0 ? variable->size : 1,
                                    .kind = variable->is_managed ? MEMORY_MANAGED : MEMORY_DEVICE,
                                    .is_private = true};
    enum executor_status status =
        memory_allocate(&program->device->memory, &allocation, variable->alignment);
    if (status != EXECUTOR_SUCCESS)
        return status;

    /* A large allocation starts on fresh pages, which are better left untouched. */
    if (allocation.size < GRANULE_SIZE)
        memset(allocation.host, 0, allocation.size);
    set_address(program, symbol, allocation.address);
    ARRAY_PUSH(&program->arena, &program->variables,
               (struct program_variable){symbol->name, symbol->module->index, allocation.address,
                                         variable->size, variable->space == PTX_CONST,
                                         variable->is_managed});
    return EXECUTOR_SUCCESS;
}

static u64 initial_bits(struct loader *loader, const struct ptx_operand *value, enum ptx_type type)
{
    u64 bits = ptx_constant_bits(value, type);
    if (value->kind == PTX_NAME) {
        u64 address = program_address_of(loader->program, value->symbol);
        if (!address)
            diagnose_error(&loader->diagnostics, value->where, "'%s' has no constant address",
                           value->name);
        bits = address + value->bits;
    }
    return value->byte_mask ? (bits & value->byte_mask) >> __builtin_ctzll(value->byte_mask) : bits;
}

static void initialize_variable(struct loader *loader, const struct ptx_symbol *symbol)
{
    const struct ptx_variable *variable = &symbol->variable;
    char *bytes = device_host_view(loader->program->device,
                                   program_address_of(loader->program, symbol), variable->size);
    size_t size = (ptx_types[variable->type].bits + 7) / 8;
    ARRAY_FOR_EACH(initial, &variable->initial_values) {
        u128 bits = initial_bits(loader, initial->value, variable->type);
        if (initial->element < variable->size / size)
            memcpy(bytes + initial->element * size, &bits, size);
    }
}

/* ---- Kernels ---- */

/* Adds a function or a shared variable to what the kernel reaches. */
static void add_reachable(struct program_kernel *kernel, struct arena *scratch,
                          struct pointer_table *seen, struct ptx_symbol *symbol)
{
    symbol = symbol->definition;
    bool is_code = symbol->kind == PTX_FUNCTION && symbol->function.has_body &&
                   (!symbol->function.is_kernel || symbol == kernel->symbol);
    bool is_shared = symbol->kind == PTX_VARIABLE && symbol->variable.space == PTX_SHARED;
    if ((!is_code && !is_shared) || pointer_table_find(seen, symbol))
        return;
    *pointer_table_slot(scratch, seen, symbol) = symbol;
    struct ptx_symbols *list = is_code ? &kernel->functions : &kernel->shared;
    ARRAY_PUSH(&kernel->program->arena, list, symbol);
}

static void find_reachable(struct program_kernel *kernel)
{
    struct arena scratch = {0};
    struct pointer_table seen = {0};
    add_reachable(kernel, &scratch, &seen, kernel->symbol);
    for (u32 i = 0; i < kernel->functions.count; i++) {
        const struct ptx_function *function = &kernel->functions.items[i]->function;
        ARRAY_FOR_EACH(symbol, &function->locals)
            add_reachable(kernel, &scratch, &seen, *symbol);
        ARRAY_FOR_EACH(symbol, &function->references)
            add_reachable(kernel, &scratch, &seen, *symbol);
        for (u32 j = 0; function->calls_indirectly && j < kernel->program->callable.count; j++)
            add_reachable(kernel, &scratch, &seen, kernel->program->callable.items[j]);
    }
    arena_release(&scratch);
}

static u64 size_in_space(const struct ptx_symbols *symbols, enum ptx_space space)
{
    u64 end = 0;
    ARRAY_FOR_EACH(symbol, symbols) {
        if ((*symbol)->kind == PTX_VARIABLE && (*symbol)->variable.space == space &&
            ptx_is_defined(*symbol))
            place_variable(&end, &(*symbol)->variable);
    }
    return end;
}

static u32 limited(struct loader *loader, const struct ptx_symbol *kernel, const char *what,
                   u64 size, u32 limit)
{
    if (size > limit)
        diagnose_error(&loader->diagnostics, kernel->where,
                       "'%s' uses %llu bytes of %s, and the limit is %u", kernel->name,
                       (unsigned long long)size, what, limit);
    return (u32)size;
}

static void describe_parameters(struct loader *loader, struct program_kernel *kernel)
{
    const struct ptx_symbols *symbols = &kernel->symbol->function.parameters;
    struct kernel_parameter *parameters =
        ARENA_NEW_ARRAY(&loader->program->arena, struct kernel_parameter, symbols->count);
    u64 end = 0;
    for (u32 i = 0; i < symbols->count; i++) {
        const struct ptx_variable *variable = &symbols->items[i]->variable;
        parameters[i] =
            (struct kernel_parameter){symbols->items[i]->name, ptx_types[variable->type].text,
                                      (u32)place_variable(&end, variable), (u32)variable->size};
    }
    bool is_old = kernel->kernel.ptx_version < FIRST_VERSION_WITH_LARGE_PARAMETERS;
    kernel->kernel.parameters = parameters;
    kernel->kernel.parameter_count = symbols->count;
    kernel->kernel.parameter_size =
        limited(loader, kernel->symbol, "parameters", end,
                is_old ? OLD_PARAMETER_LIMIT : DEVICE_MAX_PARAMETER_SIZE);
}

static u32 thread_limit(const struct ptx_function *function)
{
    const u32 *block = function->required_block[0] ? function->required_block : function->max_block;
    u128 threads = (u128)block[0] * block[1] * block[2];
    return threads > 0 && threads < DEVICE_MAX_BLOCK_THREADS ? (u32)threads
                                                             : DEVICE_MAX_BLOCK_THREADS;
}

static void add_kernel(struct loader *loader, struct ptx_symbol *symbol)
{
    struct program *program = loader->program;
    struct program_kernel *kernel = ARENA_NEW(&program->arena, struct program_kernel);
    kernel->program = program;
    kernel->symbol = symbol;
    find_reachable(kernel);

    kernel->kernel = (struct kernel){
        .name = symbol->name,
        .module = symbol->module->index,
        .shared_size = limited(loader, symbol, "static shared memory",
                               size_in_space(&kernel->shared, PTX_SHARED), DEVICE_BLOCK_SHARED),
        .local_size =
            limited(loader, symbol, "local memory",
                    size_in_space(&symbol->function.locals, PTX_LOCAL), DEVICE_MAX_LOCAL_SIZE),
        .constant_size =
            limited(loader, symbol, "constant memory",
                    loader->constant_sizes[symbol->module->index], DEVICE_CONSTANT_SIZE),
        .registers = ESTIMATED_REGISTERS,
        .max_threads = thread_limit(&symbol->function),
        .ptx_version = symbol->module->version,
        .target = symbol->module->target,
    };
    memcpy(kernel->kernel.required_block, symbol->function.required_block, 3 * sizeof(u32));
    describe_parameters(loader, kernel);

    ARRAY_PUSH(&program->arena, &program->kernels, kernel);
    if (symbol->is_address_taken)
        *pointer_table_slot(&program->arena, &program->kernels_by_symbol, symbol) = kernel;
    void **named = table_slot_string(&program->arena, &program->kernels_by_name, symbol->name);
    if (!*named)
        *named = kernel;
}

/* ---- Programs ---- */

/* nvcc links its own device runtime into a program, and that needs NVIDIA's driver. The executor
 * provides the same functions, so the module is taken to be empty. */
static struct ptx_text unless_device_runtime(struct ptx_text text)
{
    static const char mark[] = ") cnpSetLastError",
                      empty[] = ".version 6.0 .target sm_50 .address_size 64";
    text.size = strnlen(text.text, text.size);
    return memmem(text.text, text.size, mark, strlen(mark))
               ? (struct ptx_text){.text = empty, .size = strlen(empty)}
               : text;
}

static enum executor_status read_modules(struct loader *loader, const struct ptx_text *texts,
                                         size_t count)
{
    struct program *program = loader->program;
    struct ptx_module **modules = ARENA_NEW_ARRAY(&program->arena, struct ptx_module *, count);
    loader->constant_sizes = ARENA_NEW_ARRAY(&program->arena, u64, count);
    for (size_t i = 0; i < count; i++) {
        const char *name = texts[i].name ? texts[i].name : "<ptx>";
        struct ptx_text text = unless_device_runtime(texts[i]);
        modules[i] = ptx_read(&program->sources, &loader->diagnostics, name, text.text, text.size);
        if (!modules[i])
            return EXECUTOR_INVALID_PTX;
        modules[i]->forbids_contraction |= texts[i].forbids_contraction;
        if (modules[i]->version > PTX_NEWEST_VERSION) {
            diagnose_error(&loader->diagnostics, (struct location){0},
                           "%s: PTX version %u.%u is newer than the executor", name,
                           modules[i]->version / 10, modules[i]->version % 10);
            return EXECUTOR_UNSUPPORTED_PTX_VERSION;
        }
    }
    if (!ptx_link(&program->arena, &loader->diagnostics, modules, count, decode_is_built_in))
        return EXECUTOR_INVALID_PTX;
    for (size_t i = 0; i < count; i++)
        collect_definitions(loader, &modules[i]->symbols);
    return EXECUTOR_SUCCESS;
}

static enum executor_status load(struct loader *loader)
{
    struct program *program = loader->program;
    ARRAY_FOR_EACH(function, &loader->functions) {
        if ((*function)->is_address_taken) {
            set_address(program, *function,
                        FUNCTION_WINDOW + FUNCTION_SPACING * (u64)program->callable.count);
            ARRAY_PUSH(&program->arena, &program->callable, *function);
        }
    }
    ARRAY_FOR_EACH(variable, &loader->variables) {
        enum executor_status status = allocate_variable(program, *variable);
        if (status != EXECUTOR_SUCCESS) {
            diagnose_error(&loader->diagnostics, (*variable)->where,
                           "out of memory: the device has no room for '%s'", (*variable)->name);
            return status;
        }
    }
    ARRAY_FOR_EACH(variable, &program->variables) {
        void **named =
            table_slot_string(&program->arena, &program->variables_by_name, variable->name);
        *named = *named ?: variable;
        loader->constant_sizes[variable->module] += variable->is_constant ? variable->size : 0;
    }
    ARRAY_FOR_EACH(variable, &loader->variables) {
        if (!is_borrowed(program, (*variable)->variable.is_managed))
            initialize_variable(loader, *variable);
    }
    ARRAY_FOR_EACH(function, &loader->functions) {
        if ((*function)->function.is_kernel)
            add_kernel(loader, *function);
    }
    return loader->diagnostics.error_count ? EXECUTOR_INVALID_PTX : EXECUTOR_SUCCESS;
}

static enum executor_status create(struct device *device, const struct program *first,
                                   const struct ptx_text *texts, size_t count, FILE *log,
                                   struct program **result)
{
    struct program *program = malloc(sizeof *program);
    if (!program)
        return EXECUTOR_OUT_OF_MEMORY;
    *program = (struct program){.device = device,
                                .first = first,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .sources = {.arena = &program->arena}};

    struct loader loader = {
        .program = program,
        .diagnostics = {.stream = log ? log : device->options.messages, .program = "ptxcc"}};
    enum executor_status status = read_modules(&loader, texts, count);
    if (status == EXECUTOR_SUCCESS)
        status = load(&loader);
    if (status == EXECUTOR_SUCCESS)
        *result = program;
    else
        program_destroy(program);
    return status;
}

enum executor_status program_link(struct device *device, const struct ptx_text *texts, size_t count,
                                  FILE *log, struct program **result)
{
    return create(device, NULL, texts, count, log, result);
}

enum executor_status program_link_again(const struct program *first, const struct ptx_text *texts,
                                        size_t count, FILE *log, struct program **result)
{
    return create(first->device, first, texts, count, log, result);
}

void program_destroy(struct program *program)
{
    ARRAY_FOR_EACH(variable, &program->variables) {
        if (!is_borrowed(program, variable->is_managed))
            memory_free(&program->device->memory, variable->address, true);
    }
    if (program->error_strings)
        memory_free(&program->device->memory, program->error_strings, true);

    for (u32 i = 0; program->device->tier && i < program->kernels.count; i++)
        program->device->tier->release_kernel(program->kernels.items[i]);
    arena_release(&program->arena);
    free(program);
}

const struct kernel *program_kernel(const struct program *program, size_t index)
{
    return index < program->kernels.count ? &program->kernels.items[index]->kernel : NULL;
}

const struct kernel *program_find_kernel(const struct program *program, const char *name)
{
    return table_find_string(&program->kernels_by_name, name);
}

const struct kernel *program_kernel_at(const struct program *program, u64 address)
{
    u64 offset = address - FUNCTION_WINDOW, index = offset / FUNCTION_SPACING;
    return offset % FUNCTION_SPACING == 0 && index < program->callable.count
               ? pointer_table_find(&program->kernels_by_symbol, program->callable.items[index])
               : NULL;
}

const struct program_variable *program_find_variable(const struct program *program,
                                                     const char *name)
{
    return table_find_string(&program->variables_by_name, name);
}

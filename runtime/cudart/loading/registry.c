/* The program's device code, and the host addresses that stand for its kernels and variables.
 *
 * Constructors register all of it before main, which only records it. A module is loaded into a
 * context when one of its symbols is first used there, so a program pays for what it runs. */
#include "runtime/cudart/compiler_calls.h"
#include "runtime/cudart/loading/loading.h"
#include "support/table.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

struct symbol {
    struct unit *unit; /* NULL for a library's kernel */
    const void *host;  /* a stub or shadow; for a managed variable, its memory once it has some */
    const char *name;
    bool is_kernel;
    void **managed_slot;
    struct symbol *hidden; /* an earlier one with the same host address, of another library */

    /* The last answer for a kernel. */
    uint64_t context_id;
    CUfunction function;
};

struct instance {
    CUcontext context;
    uint64_t context_id;
    CUmodule module;
};

/* What becomes one module: an object's code, or all the relocatable code of one binary. */
struct unit {
    struct arena arena;
    struct module_image code;
    const void *wrapper;
    const void *binary; /* where the executable or library with relocatable code is loaded */
    unsigned registrations;
    struct exit_watch watch;
    ARRAY(struct symbol *) symbols;
    ARRAY(struct instance) instances;
    LIST_ENTRY(unit) registered;
};

#define FOR_EACH_UNIT(item)                                                                        \
    for (struct unit *item = LIST_FIRST(&registry.units); item; item = LIST_NEXT(item, registered))

static struct {
    pthread_mutex_t lock;
    struct arena arena;
    LIST_HEAD(, unit) units;
    struct pointer_table symbols_by_host, stubs_by_function;
} registry = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Neither a signal handler's exit() nor a forked child may wait for a lock whose holder will never
 * run again. A mutex records its owner only after it is taken, so it cannot detect the first case
 * reliably by itself. */
static _Thread_local volatile unsigned depth;

static void lock(void)
{
    if (depth++ == 0)
        pthread_mutex_lock(&registry.lock);
}

static void unlock(void)
{
    if (depth == 1)
        pthread_mutex_unlock(&registry.lock);
    depth--;
}

static void renew_lock(void)
{
    registry.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

__attribute__((constructor)) static void watch_for_fork(void)
{
    pthread_atfork(NULL, NULL, renew_lock);
}

/* ---- Registration ---- */

/* These take the mutex directly. They also run in a library that a static program opens, where
 * thread-local variables do not work, before the message that says so. */

static struct unit *add_unit(const void *wrapper)
{
    struct unit *unit = calloc(1, sizeof *unit);
    if (!unit)
        arena_fail();
    unit->wrapper = wrapper;
    runtime_note_code(wrapper);
    LIST_INSERT_HEAD(&registry.units, unit, registered);
    return unit;
}

void **__cudaRegisterFatBinary(void *wrapper)
{
    const struct fat_wrapper *fat = wrapper;
    pthread_mutex_lock(&registry.lock);
    struct unit *unit = add_unit(wrapper);
    unit->registrations = 1;
    /* nvcc's device link keeps only machine code, but lists what it was made from. */
    if (fat->version == FAT_WRAPPER_LINKED)
        for (const void *const *part = fat->parts; *part; part++)
            ARRAY_PUSH(&unit->arena, &unit->code.parts, *part);
    else
        unit->code.whole = fat->fat_binary;
    pthread_mutex_unlock(&registry.lock);
    return (void **)unit;
}

void **__ptxccRegisterRelocatable(void *wrapper)
{
    device_runtime_look_for(((const struct fat_wrapper *)wrapper)->fat_binary);
    Dl_info place;
    const void *binary = dladdr(wrapper, &place) ? place.dli_fbase : &registry;
    pthread_mutex_lock(&registry.lock);
    struct unit *unit = NULL;
    FOR_EACH_UNIT(other)
        if (other->binary == binary)
            unit = other;
    unit = unit ?: add_unit(wrapper);
    unit->registrations++;
    unit->binary = binary;
    unit->instances.count = 0;
    unit->code.library = NULL;
    ARRAY_PUSH(&unit->arena, &unit->code.parts, ((const struct fat_wrapper *)wrapper)->fat_binary);
    pthread_mutex_unlock(&registry.lock);
    return (void **)unit;
}

static void index_symbol(struct symbol *symbol)
{
    void **slot = pointer_table_slot(&registry.arena, &registry.symbols_by_host, symbol->host);
    symbol->hidden = *slot;
    *slot = symbol;
}

static void unindex_symbol(struct symbol *symbol)
{
    if (!symbol->host)
        return;
    void **slot = pointer_table_slot(&registry.arena, &registry.symbols_by_host, symbol->host);
    if (*slot == symbol)
        *slot = symbol->hidden;
    for (struct symbol *other = *slot; other; other = other->hidden) {
        if (other->hidden == symbol)
            other->hidden = symbol->hidden;
    }
    if (!*slot)
        pointer_table_remove(&registry.symbols_by_host, symbol->host);
}

static void add_symbol(void **module, struct symbol description)
{
    pthread_mutex_lock(&registry.lock);
    struct unit *unit = description.unit = (struct unit *)module;
    struct symbol *symbol = arena_copy(&unit->arena, &description, sizeof description);
    unit->code.has_managed |= symbol->managed_slot != NULL;
    ARRAY_PUSH(&unit->arena, &unit->symbols, symbol);
    if (symbol->host)
        index_symbol(symbol);
    pthread_mutex_unlock(&registry.lock);
}

/* The module itself says all that the other arguments could. */

void __cudaRegisterFunction(void **module, const char *stub, char *name, const char *entry,
                            int thread_limit, uint3 *thread, uint3 *block, dim3 *block_size,
                            dim3 *grid_size, int *warp_size)
{
    (void)name, (void)thread_limit, (void)thread, (void)block;
    (void)block_size, (void)grid_size, (void)warp_size;
    add_symbol(module, (struct symbol){.host = stub, .name = entry, .is_kernel = true});
}

void __cudaRegisterVar(void **module, char *shadow, char *name, const char *variable, int is_extern,
                       size_t size, int is_constant, int is_global)
{
    (void)name, (void)is_extern, (void)size, (void)is_constant, (void)is_global;
    add_symbol(module, (struct symbol){.host = shadow, .name = variable});
}

void __cudaRegisterManagedVar(void **module, void **slot, char *name, const char *variable,
                              int is_extern, size_t size, int is_constant, int is_global)
{
    (void)name, (void)is_extern, (void)size, (void)is_constant, (void)is_global;
    add_symbol(module, (struct symbol){.name = variable, .managed_slot = slot});
}

void __cudaRegisterFatBinaryEnd(void **module)
{
    (void)module;
}

/* Unloading a module waits for the work that may need it. A context that has been reset since has
 * done that already. */
static void unload(const struct unit *unit)
{
    if (unit->code.library) {
        DRIVER(cuLibraryUnload, unit->code.library);
        return;
    }
    ARRAY_FOR_EACH(instance, &unit->instances) {
        if (!instance->module || DRIVER(cuCtxPushCurrent, instance->context))
            continue;
        if (runtime_context_id() == instance->context_id)
            DRIVER(cuModuleUnload, instance->module);
        DRIVER(cuCtxPopCurrent, &(CUcontext){0});
    }
}

/* At exit everything stays, for the threads and kernels that still run. */
void __cudaUnregisterFatBinary(void **module)
{
    struct unit *unit = (struct unit *)module;
    if (--unit->registrations > 0 || !exit_watch_end(&unit->watch, unit->wrapper))
        return;
    lock();
    LIST_REMOVE(unit, registered);
    ARRAY_FOR_EACH(symbol, &unit->symbols) {
        unindex_symbol(*symbol);
        pointer_table_remove(&registry.stubs_by_function, (*symbol)->function);
    }
    unlock();
    unload(unit);
    arena_release(&unit->arena);
    free(unit);
}

void registry_release(void)
{
    lock();
    arena_release(&registry.arena);
    registry.symbols_by_host = registry.stubs_by_function = (struct pointer_table){0};
    unlock();
}

/* ---- Loading ---- */

static cudaError_t bind_managed(const struct unit *unit)
{
    ARRAY_FOR_EACH(entry, &unit->symbols) {
        struct symbol *symbol = *entry;
        if (!symbol->managed_slot)
            continue;
        CUdeviceptr address = 0;
        cudaError_t error =
            DRIVER(cuLibraryGetManaged, &address, NULL, unit->code.library, symbol->name);
        if (error)
            return error;
        unindex_symbol(symbol);
        symbol->host = *symbol->managed_slot = (void *)address;
        index_symbol(symbol);
    }
    return cudaSuccess;
}

/* A context that has been reset keeps its handle, and so its place in the list. */
static struct instance *instance_for_current_context(struct unit *unit)
{
    CUcontext context = runtime_context();
    ARRAY_FOR_EACH(instance, &unit->instances)
        if (instance->context == context)
            return instance;
    ARRAY_PUSH(&unit->arena, &unit->instances, (struct instance){.context = context});
    return &ARRAY_LAST(&unit->instances);
}

static cudaError_t load(struct unit *unit, uint64_t context_id, CUmodule *module)
{
    struct instance *instance = instance_for_current_context(unit);
    *module = instance->module;
    if (*module && instance->context_id == context_id)
        return cudaSuccess;
    exit_watch_set(&unit->watch, unit->wrapper);
    cudaError_t error = module_image_load(&unit->code, module);
    if (error)
        return error;
    instance->context_id = context_id;
    instance->module = *module;
    return bind_managed(unit);
}

char __cudaInitModule(void **module)
{
    CUmodule loaded;
    lock();
    cudaError_t error =
        runtime_enter() ?: load((struct unit *)module, runtime_context_id(), &loaded);
    unlock();
    return runtime_report(error) == cudaSuccess;
}

/* Managed variables start afresh, unless another context has them in use. */
void registry_restore_managed(CUcontext reset)
{
    CUmodule loaded;
    lock();
    FOR_EACH_UNIT(unit) {
        if (!unit->code.library || unit->instances.count != 1 ||
            unit->instances.items[0].context != reset)
            continue;
        DRIVER(cuLibraryUnload, unit->code.library);
        unit->code.library = NULL;
        if (!runtime_enter())
            load(unit, runtime_context_id(), &loaded);
    }
    unlock();
}

/* ---- Lookup ---- */

static cudaError_t find_kernel(struct symbol *symbol, CUfunction *function)
{
    if (!symbol || !symbol->is_kernel)
        return cudaErrorInvalidDeviceFunction;
    uint64_t context_id = runtime_context_id();
    if (symbol->unit && (!symbol->function || symbol->context_id != context_id)) {
        CUmodule module;
        cudaError_t error = load(symbol->unit, context_id, &module)
                                ?: DRIVER(cuModuleGetFunction, function, module, symbol->name);
        if (error)
            return error == cudaErrorSymbolNotFound ? cudaErrorInvalidDeviceFunction : error;
        exit_watch_set(&symbol->unit->watch, symbol->unit->wrapper);
        runtime_watch_for_exit();
        symbol->context_id = context_id;
        symbol->function = *function;
        *pointer_table_slot(&registry.arena, &registry.stubs_by_function, *function) =
            (void *)symbol->host;
    }
    *function = symbol->function;
    return cudaSuccess;
}

cudaError_t registry_find_kernel(const void *stub, CUfunction *function)
{
    cudaError_t error = runtime_enter();
    lock();
    error = error ?: find_kernel(pointer_table_find(&registry.symbols_by_host, stub), function);
    unlock();
    return error;
}

const char *registry_kernel_name(const void *stub)
{
    lock();
    const struct symbol *symbol = pointer_table_find(&registry.symbols_by_host, stub);
    const char *name = symbol && symbol->is_kernel ? symbol->name : NULL;
    unlock();
    return name;
}

void registry_adopt(CUfunction function)
{
    lock();
    if (!pointer_table_find(&registry.symbols_by_host, function)) {
        struct symbol symbol = {.host = function, .is_kernel = true, .function = function};
        index_symbol(arena_copy(&registry.arena, &symbol, sizeof symbol));
    }
    *pointer_table_slot(&registry.arena, &registry.stubs_by_function, function) = function;
    unlock();
}

const void *registry_stub_of(CUfunction function)
{
    lock();
    const void *stub = pointer_table_find(&registry.stubs_by_function, function);
    unlock();
    return stub;
}

cudaError_t registry_find_variable(const void *shadow, CUdeviceptr *address, size_t *size)
{
    CUmodule module;
    cudaError_t error = runtime_enter();
    lock();
    const struct symbol *symbol = pointer_table_find(&registry.symbols_by_host, shadow);
    error = error ?: expect_else(symbol && !symbol->is_kernel, cudaErrorInvalidSymbol);
    error = error ?: load(symbol->unit, runtime_context_id(), &module);
    error = error ?: DRIVER(cuModuleGetGlobal, address, size, module, symbol->name);
    unlock();
    return error == cudaErrorSymbolNotFound ? cudaErrorInvalidSymbol : error;
}

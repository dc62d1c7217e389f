/* A device's life, its limits, and its table of textures. */
#include "runtime/executor/device.h"

#include "runtime/executor/lanes/targets/handlers.h"
#include "runtime/executor/native/native.h"
#include "runtime/executor/state/grid.h"
#include "support/container.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* The widest vectors that the processor has, unless PTXCC_SIMD asks for narrower ones. */
static const struct vector_set *choose_vectors(void)
{
#ifdef __x86_64__
    const char *wanted = getenv("PTXCC_SIMD");
    __builtin_cpu_init();
    if (wanted && strcmp(wanted, "baseline") == 0)
        return &baseline_vectors;
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && !(wanted && strcmp(wanted, "avx2") == 0))
        return &avx512_vectors;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
        return &avx2_vectors;
#endif
    return &baseline_vectors;
}

static uint32_t processor_count(void)
{
    cpu_set_t allowed;
    uint64_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    uint64_t granted = container_processors("");
    return granted > 0 && granted < count ? granted : count;
}

static void print_at_once(const char *text, size_t size)
{
    fwrite(text, 1, size, stdout);
}

struct device *device_create(const struct device_options *options)
{
    struct device *device = malloc(sizeof *device);
    if (!device)
        return NULL;
    *device = (struct device){.options = *options,
                              .vectors = choose_vectors(),
                              .stack_size = DEVICE_DEFAULT_STACK_SIZE,
                              .workers_lock = PTHREAD_MUTEX_INITIALIZER,
                              .epoch = 1,
                              .texture_lock = PTHREAD_MUTEX_INITIALIZER};
    if (!memory_open(&device->memory)) {
        free(device);
        return NULL;
    }

    if (options->schedule == SCHEDULE_RANDOM)
        device->options.jobs = 1; /* or the seed would not decide the order */
    else if (options->jobs == 0)
        device->options.jobs = processor_count();
    device->observer = device->memory.observer = options->observer;
    device->tier = native_open(device);
    if (!options->print)
        device->options.print = print_at_once;
    if (!options->messages)
        device->options.messages = stderr;
    pool_open(&device->pool, device->options.jobs - 1);
    return device;
}

void device_destroy(struct device *device)
{
    pool_close(&device->pool);
    if (device->tier)
        device->tier->close(device->tier);
    memory_close(&device->memory);
    arena_release(&device->texture_arena);
    free(device);
}

void device_reset(struct device *device)
{
    memory_reset(&device->memory);
    device->stack_size = DEVICE_DEFAULT_STACK_SIZE;
    pthread_mutex_lock(&device->texture_lock);
    device->textures.count = device->free_textures.count = 0;
    pthread_mutex_unlock(&device->texture_lock);
}

size_t device_get_limit(struct device *device, enum device_limit limit)
{
    return limit == DEVICE_LIMIT_STACK_SIZE ? device->stack_size : device->memory.heap_size;
}

enum executor_status device_set_limit(struct device *device, enum device_limit limit, size_t value)
{
    if (limit == DEVICE_LIMIT_STACK_SIZE) {
        if (value > DEVICE_MAX_LOCAL_SIZE)
            return EXECUTOR_INVALID_VALUE;
        device->stack_size = round_up(value, 16);
        return EXECUTOR_SUCCESS;
    }

    /* As on a GPU, the heap cannot be resized once a kernel has used it. */
    struct global_memory *memory = &device->memory;
    pthread_mutex_lock(&memory->lock);
    enum executor_status status = memory->heap_start      ? EXECUTOR_INVALID_VALUE
                                  : value > memory->total ? EXECUTOR_OUT_OF_MEMORY
                                                          : EXECUTOR_SUCCESS;
    if (status == EXECUTOR_SUCCESS)
        memory->heap_size = value;
    pthread_mutex_unlock(&memory->lock);
    return status;
}

/* ---- Textures ---- */

enum executor_status device_create_texture(struct device *device, const struct texture *texture,
                                           uint64_t *handle)
{
    if (!texture->address || texture->extent[0] == 0 || texture->channels - 1 >= 4 ||
        texture->channel_size - 1 >= 4)
        return EXECUTOR_INVALID_VALUE;

    pthread_mutex_lock(&device->texture_lock);
    if (device->free_textures.count > 0) {
        *handle = ARRAY_POP(&device->free_textures);
        device->textures.items[*handle - 1] = *texture;
    } else {
        ARRAY_PUSH(&device->texture_arena, &device->textures, *texture);
        *handle = device->textures.count;
    }
    pthread_mutex_unlock(&device->texture_lock);
    return EXECUTOR_SUCCESS;
}

static struct texture *texture_of(struct device *device, u64 handle)
{
    bool exists = handle - 1 < device->textures.count && device->textures.items[handle - 1].address;
    return exists ? &device->textures.items[handle - 1] : NULL;
}

enum executor_status device_destroy_texture(struct device *device, uint64_t handle)
{
    pthread_mutex_lock(&device->texture_lock);
    struct texture *texture = texture_of(device, handle);
    if (texture) {
        texture->address = 0;
        ARRAY_PUSH(&device->texture_arena, &device->free_textures, handle);
    }
    pthread_mutex_unlock(&device->texture_lock);
    return texture ? EXECUTOR_SUCCESS : EXECUTOR_INVALID_VALUE;
}

bool device_find_texture(struct device *device, u64 handle, struct texture *found)
{
    pthread_mutex_lock(&device->texture_lock);
    const struct texture *texture = texture_of(device, handle);
    if (texture)
        *found = *texture;
    pthread_mutex_unlock(&device->texture_lock);
    return texture;
}

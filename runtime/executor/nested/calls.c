/* Takes a kernel's call of the device runtime to the function that serves it. */
#include "runtime/executor/nested/nested.h"

#include <stdlib.h>
#include <string.h>

cudaError_t request_refuse(struct device_request *request, cudaError_t error, const char *format,
                           ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(&request->call->arena, format, arguments);
    va_end(arguments);
    fault_report_refusal(request->call->thread, request->call->operation, message);
    return error;
}

cudaError_t request_answer(struct device_request *request, u64 address, const void *value,
                           size_t size)
{
    if (!address)
        return cudaErrorInvalidValue;
    call_write(request->call, address, value, size);
    return cudaSuccess;
}

/* ---- What is kept for each thread and block ---- */

struct thread_key {
    u32 block[3], thread[3];
};

static struct thread_key key_of(const struct device_request *request)
{
    struct thread_key key;
    block_index(request->call->thread, key.block);
    thread_index(request->call->thread, key.thread);
    return key;
}

static void *add_entry(struct child_work *children, struct table *table, const void *key,
                       size_t key_size, size_t size)
{
    void *entry = arena_allocate(&children->arena, size);
    *table_slot(&children->arena, table, arena_copy(&children->arena, key, key_size), key_size) =
        entry;
    return entry;
}

struct thread_state *request_thread(struct device_request *request)
{
    struct child_work *children = request->children;
    struct thread_key key = key_of(request);
    return table_find(&children->threads, &key, sizeof key)
               ?: add_entry(children, &children->threads, &key, sizeof key,
                            sizeof(struct thread_state));
}

struct block_queue *request_block_queue(struct device_request *request)
{
    struct child_work *children = request->children;
    struct thread_key key = key_of(request);
    struct block_queue *block_queue =
        table_find(&children->queues_by_block, key.block, sizeof key.block);
    if (!block_queue) {
        block_queue = add_entry(children, &children->queues_by_block, key.block, sizeof key.block,
                                sizeof *block_queue);
        ARRAY_PUSH(&children->arena, &children->block_queues, block_queue);
    }
    return block_queue;
}

/* ---- The last error ---- */

void request_note_error(struct device_request *request, cudaError_t error)
{
    pthread_mutex_lock(&request->children->lock);
    request_thread(request)->last_error = error;
    request->children->has_errors = true;
    pthread_mutex_unlock(&request->children->lock);
}

static u64 serve_PeekAtLastError(struct device_request *request)
{
    struct child_work *children = request->children;
    if (!children->has_errors)
        return cudaSuccess;
    struct thread_key key = key_of(request);
    pthread_mutex_lock(&children->lock);
    const struct thread_state *state = table_find(&children->threads, &key, sizeof key);
    pthread_mutex_unlock(&children->lock);
    return state ? state->last_error : cudaSuccess;
}

static u64 serve_GetLastError(struct device_request *request)
{
    u64 error = serve_PeekAtLastError(request);
    if (error)
        request_note_error(request, cudaSuccess);
    return error;
}

/* ---- Calls ---- */

static const struct {
    service *serve;
    bool returns_error;
} functions[DEVICE_CALL_COUNT] = {
    [DEVICE_CALL_DeviceSynchronize] = {serve_DeviceSynchronize, true},
#define PTXCC_DEVICE_CALL(kind, result, name, ...)                                                 \
    [DEVICE_CALL_##name] = {serve_##name, __builtin_types_compatible_p(result, cudaError_t)},
#include "runtime/include/ptxcc/device_runtime.def"
};

static u64 serve(struct call *call)
{
    struct thread thread = call->thread;
    struct worker *worker = thread.gang->block->worker;
    const struct call_part *part = &call->operation->detail.call_part;
    struct device_request request = {call, worker->grid, worker->grid->children,
                                     .name = part->name};
    for (u32 i = 0; i < part->first + part->count; i++)
        request.arguments[i] = worker->arguments[i][thread.warp][thread.lane];

    service *function = functions[part->name.function].serve;
    u64 result = function(&request);
    if (result && functions[part->name.function].returns_error && function != serve_GetLastError &&
        function != serve_PeekAtLastError)
        request_note_error(&request, (cudaError_t)result);
    return result;
}

void run_device_call(const struct operation *operation, struct gang *gang)
{
    struct worker *worker = gang->block->worker;
    const struct call_part *part = &operation->detail.call_part;
    if (!worker->arguments)
        worker->arguments = malloc(DEVICE_CALL_LONGS * sizeof *worker->arguments);
    if (!worker->arguments)
        fault_silently(worker, EXECUTOR_OUT_OF_MEMORY);
    for (u32 i = 0; i < part->count; i++) {
        FOR_EACH_BIT(warp, gang->warps)
            memcpy(worker->arguments[part->first + i][warp],
                   longs_of(gang, operation->source[i], warp), WIDTH_64);
    }
    if (part->is_last)
        call_serve(operation, gang, serve);
}

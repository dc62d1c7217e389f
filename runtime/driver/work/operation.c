/* What each operation does when its turn comes.
 *
 * A graph may be launched long after it was built, when a module or a buffer that it names is
 * gone. So addresses and kernels are looked up here, and a missing one is a fault of the context.
 */
#include "runtime/driver/code/code.h"
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

#include <locale.h>
#include <string.h>

static _Thread_local bool is_calling_back;

bool operation_is_calling_back(void)
{
    return is_calling_back;
}

size_t region_span(const struct pitched_region *region, const struct box *box)
{
    size_t rows, slices, span;
    if (__builtin_mul_overflow(box->height - 1, region->pitch, &rows) ||
        __builtin_mul_overflow(box->depth - 1, region->slice_pitch, &slices) ||
        __builtin_add_overflow(rows, slices, &span) ||
        __builtin_add_overflow(span, box->width, &span))
        return SIZE_MAX;
    return span;
}

static char *host_view(const struct pitched_region *region, const struct box *box)
{
    if (region->is_pageable)
        return (char *)region->address;
    return device_host_view(driver.device, region->address, region_span(region, box));
}

static CUresult copy(const struct stream_operation *operation, struct submission *submission)
{
    const struct pitched_region *to = &operation->copy.to, *from = &operation->copy.from;
    const struct box *size = &operation->copy.size;
    char *target = host_view(to, size);
    const char *source = operation->payload ? operation->payload : host_view(from, size);
    if (!target || !source)
        return CUDA_ERROR_ILLEGAL_ADDRESS;

    for (size_t z = 0; z < size->depth; z++) {
        for (size_t y = 0; y < size->height; y++) {
            size_t to_row = z * to->slice_pitch + y * to->pitch;
            size_t from_row = z * from->slice_pitch + y * from->pitch;
            memmove(target + to_row, source + from_row, size->width);
            TELL_OBSERVER(written, submission, to->address + to_row, from->address + from_row,
                          size->width);
        }
    }
    return CUDA_SUCCESS;
}

static void fill_row(char *row, size_t width, uint32_t value, size_t value_size)
{
    if (value_size == 1)
        memset(row, (int)value, width);
    else if (value_size == 2)
        for (size_t i = 0; i < width / 2; i++)
            ((uint16_t *)row)[i] = value;
    else
        for (size_t i = 0; i < width / 4; i++)
            ((uint32_t *)row)[i] = value;
}

static CUresult fill(const struct stream_operation *operation, struct submission *submission)
{
    char *target = host_view(&operation->fill.to, &operation->fill.size);
    if (!target)
        return CUDA_ERROR_ILLEGAL_ADDRESS;
    for (size_t y = 0; y < operation->fill.size.height; y++) {
        size_t row = y * operation->fill.to.pitch, width = operation->fill.size.width;
        fill_row(target + row, width, operation->fill.value, operation->fill.value_size);
        TELL_OBSERVER(written, submission, operation->fill.to.address + row, 0, width);
    }
    return CUDA_SUCCESS;
}

static CUresult without_lock(CUresult (*work)(const struct stream_operation *, struct submission *),
                             const struct stream_operation *operation,
                             struct submission *submission)
{
    pthread_mutex_unlock(&driver.lock);
    CUresult fault = work(operation, submission);
    pthread_mutex_lock(&driver.lock);
    return fault;
}

static CUresult run_kernel(const struct stream_operation *operation, struct submission *submission)
{
    if (!object_survives(operation->kernel.function, operation->kernel.function_serial))
        return CUDA_ERROR_LAUNCH_FAILED;
    struct launch launch = operation->kernel.launch;
    launch.parameters = operation->payload;
    return client_launch(operation->kernel.function, &launch, submission);
}

/* After a fault a callback is still told, but a host function is skipped. */
static void call_host(const struct stream_operation *operation, CUresult fault)
{
    output_flush(NULL);
    lock_suspend();
    is_calling_back = true;
    locale_t ours = uselocale(LC_GLOBAL_LOCALE);
    if (operation->call.callback)
        operation->call.callback(operation->call.stream, fault, operation->call.data);
    else if (!fault)
        operation->call.function(operation->call.data);
    uselocale(ours);
    is_calling_back = false;
    lock_resume();
}

void operation_perform(const struct stream_operation *operation, struct stream_position position)
{
    CUcontext context = position.stream->object.owner;
    CUresult fault = context->fault;
    struct submission *submission = queue_submission(position.stream);
    switch (operation->kind) {
    case OPERATION_KERNEL:
        fault = fault ?: run_kernel(operation, submission);
        break;
    case OPERATION_COPY:
        fault = fault ?: without_lock(copy, operation, submission);
        break;
    case OPERATION_FILL:
        fault = fault ?: without_lock(fill, operation, submission);
        break;
    case OPERATION_CALL:
        call_host(operation, fault);
        break;
    case OPERATION_RECORD:
        if (operation->record->position.ticket == position.ticket) /* not recorded again since */
            clock_gettime(CLOCK_MONOTONIC, &operation->record->time);
        break;
    case OPERATION_RELEASE:
        buffer_release(operation->buffer);
        break;
    case OPERATION_BRANCH:
        conditional_perform(operation->branch, position);
        break;
    case OPERATION_NOTHING:
    case OPERATION_WAIT:
        break;
    }
    context->fault = context->fault ?: fault;
}

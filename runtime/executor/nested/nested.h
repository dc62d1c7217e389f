/* The device runtime: launches from device code, which NVIDIA calls dynamic parallelism.
 *
 *     calls.c     passes each call to its function, and keeps each thread's last error
 *     launches.c  parameter buffers, and launches
 *     streams.c   streams and events, and which work may run next
 *     memory.c    allocation, copies and fills
 *     queries.c   attributes, limits and error strings
 *     children.c  runs a grid's children, and theirs
 *
 * A GPU may start a child at once, or only when its parent's threads have all ended. We do the
 * second, so a parent never sees its child's writes by luck. A kernel's calls only queue work, in
 * its grid's `child_work`. A launch by the host, with all its descendants, is a launch tree. */
#ifndef RUNTIME_EXECUTOR_NESTED_NESTED_H
#define RUNTIME_EXECUTOR_NESTED_NESTED_H

#include "runtime/executor/run/run.h"
#include "runtime/executor/services/call.h"
#include "runtime/include/driver_types.h"

/* The limit on nesting before CUDA 12. We still apply it to grids that wait for their children. */
enum { DEEPEST_NESTING = 24 };

/* A point in a stream, which is reached when `count` pieces of its work are done. A zeroed one has
 * always been reached. */
struct queue_position {
    struct stream_queue *stream;
    u64 count;
};

struct stream_queue {
    struct child_work *children;
    struct stream_queue *next; /* of the same grid */
    struct work *first, *last; /* that has not begun */
    u64 submitted, done;
    bool is_running;
    void *observer_state;
};

/* Rows of bytes, in slices. */
struct pitched_pointer {
    u64 address, pitch, slice_pitch;
};

struct transfer {
    struct pitched_pointer to, from; /* a fill has no source */
    u64 width, height, depth;
    u8 value;
};

enum work_kind { WORK_KERNEL, WORK_COPY, WORK_FILL, WORK_RECORD, WORK_WAIT };

struct work {
    enum work_kind kind;
    struct work *next;
    struct queue_position end; /* which is reached when it is done */
    struct launch_origin origin;
    atomic_size_t *slots; /* the counter of pending work that it is counted in, or NULL */
    union {
        struct {
            struct launch launch;
            u64 buffer; /* of parameters, or 0 */
        } kernel;
        struct transfer transfer;
        struct queue_position awaited;
    };
};

/* The work that one block has queued. */
struct block_queue {
    struct stream_queue *implicit; /* its stream 0 */
    ARRAY(struct queue_position) ends;
};

struct thread_state {
    cudaError_t last_error;
    struct stream_queue *own; /* its cudaStreamPerThread */
};

/* What a grid's threads have made and queued. It lasts until all that work is done. */
struct child_work {
    struct launch_tree *tree;
    u32 number; /* its grid's */
    void *observer_state;
    atomic_bool has_errors;

    pthread_mutex_t lock; /* for the rest, and the streams */
    struct arena arena;
    struct table queues_by_block, threads;
    ARRAY(struct block_queue *) block_queues;
    ARRAY(struct handle) handles;
    struct stream_queue *streams, *tail;
    struct pointer_table buffers_by_address;
    ARRAY(struct parameter_buffer *) buffers;
    u32 finished_queues; /* counted once the grid has ended */
    u64 random;

    /* While the work runs: */
    struct child_work *outer;
    struct work *work; /* the launch of its grid */
};

/* ---- calls.c ---- */

/* Each argument takes a whole number of 64-bit words. */
struct device_request {
    struct call *call;
    struct grid *grid;
    struct child_work *children;
    struct device_call name;
    u64 arguments[DEVICE_CALL_LONGS];
};

/* Says why a call fails, since many kernels never look, and returns the error. */
cudaError_t request_refuse(struct device_request *request, cudaError_t error, const char *format,
                           ...) __attribute__((format(printf, 3, 4)));

/* Writes a result through a pointer, which must not be null. */
cudaError_t request_answer(struct device_request *request, u64 address, const void *value,
                           size_t size);

/* For a function whose result is not its error. */
void request_note_error(struct device_request *request, cudaError_t error);

/* With the lock of `children` held. Each is created on first use. */
struct thread_state *request_thread(struct device_request *request);
struct block_queue *request_block_queue(struct device_request *request);

/* What a function of the device runtime does. Most return an error. */
typedef u64 service(struct device_request *request);

/* ---- launches.c ---- */

service serve_GetParameterBuffer, serve_GetParameterBufferV2, serve_LaunchDevice,
    serve_LaunchDeviceV2;

/* Returns NULL, after saying so, unless the address is a kernel's. */
const struct kernel *request_kernel(struct device_request *request, u64 address);

/* Frees those that were never launched. */
void buffers_release(struct child_work *children);

/* ---- streams.c ---- */

service serve_StreamCreateWithFlags, serve_StreamDestroy, serve_StreamWaitEvent,
    serve_EventCreateWithFlags, serve_EventRecord, serve_EventRecordWithFlags, serve_EventDestroy;

/* Queues a copy of a kernel, a copy or a fill, in the stream with this handle. */
cudaError_t streams_submit(struct device_request *request, u64 handle, const struct work *work);

/* Each returns work that may run now, or NULL if none is left: of a block, or of the tail stream.
 * The children's lock is held. */
struct work *streams_take(struct child_work *children, struct block_queue *block_queue);
struct work *streams_take_tail(struct child_work *children);

/* Marks the work as done, so that later work may run, and frees it. */
void streams_finish(struct work *work);

/* ---- memory.c ---- */

service serve_Malloc, serve_Free, serve_MemcpyAsync, serve_Memcpy2DAsync, serve_Memcpy3DAsync,
    serve_MemsetAsync, serve_Memset2DAsync, serve_Memset3DAsync;

enum executor_status transfer_perform(struct device *device, const struct work *work);

/* ---- queries.c ---- */

service serve_GetErrorName, serve_GetErrorString, serve_RuntimeGetVersion, serve_GetDeviceCount,
    serve_GetDevice, serve_DeviceGetAttribute, serve_DeviceGetLimit, serve_DeviceGetCacheConfig,
    serve_DeviceGetSharedMemConfig, serve_FuncGetAttributes,
    serve_OccupancyMaxActiveBlocksPerMultiprocessor,
    serve_OccupancyMaxActiveBlocksPerMultiprocessorWithFlags;

/* The client's answers, or 0 if it has none. */
u64 launch_tree_limit(struct launch_tree *tree, enum cudaLimit limit);
u32 launch_tree_most_dynamic_shared(struct launch_tree *tree, const struct kernel *kernel);

/* ---- children.c ---- */

service serve_DeviceSynchronize;

#endif

/* Memory: who owns each allocation, and how copies and fills are described. */
#ifndef RUNTIME_DRIVER_MEMORY_MEMORY_H
#define RUNTIME_DRIVER_MEMORY_MEMORY_H

#include "runtime/driver/work/work.h"

/* ---- buffer.c ---- */

/* Our record of one of the executor's allocations, whose flags hold the record's number. */
struct buffer {
    struct object object;
    enum memory_kind kind;
    uint64_t address;
    size_t size;
    unsigned host_flags;
    CUmemoryPool pool;   /* that it came from, if any */
    bool is_being_freed; /* by a stream that has not got there yet */
};

CUresult buffer_create(enum memory_kind kind, size_t size, struct buffer **buffer);
void buffer_destroy(struct buffer *buffer);

/* Work that is still queued may use the memory, so this waits for it, as a GPU does. A null buffer
 * is an invalid value. */
CUresult buffer_free_when_idle(struct buffer *buffer);

/* Returns the device or managed buffer that starts there and may be freed, or NULL. */
struct buffer *buffer_to_free(uint64_t address);

CUresult check_location(CUmemLocation location);

/* ---- pool.c ---- */

void pool_take_back(CUmemoryPool pool, size_t size);

/* ---- texture.c ---- */

struct CUarray_st {
    struct object object;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    struct buffer *buffer;
    struct box size;
    struct region texels;
};

/* ---- copy.c ---- */

/* A copy or fill of nothing is described as OPERATION_NOTHING. */
CUresult copy_describe(const CUDA_MEMCPY3D *copy, struct operation *operation);
CUresult fill_describe(const CUDA_MEMSET_NODE_PARAMS *fill, struct operation *operation);

#endif

/* Memory: who owns each allocation, and how copies and fills are described. */
#ifndef RUNTIME_DRIVER_MEMORY_MEMORY_H
#define RUNTIME_DRIVER_MEMORY_MEMORY_H

#include "runtime/driver/work/work.h"

/* ---- buffer.c ---- */

enum buffer_use {
    BUFFER_ORDINARY,
    BUFFER_OF_GRAPH,  /* allocated again, at the same address, by each launch of a graph */
    BUFFER_CONDITION, /* of a conditional node */
    BUFFER_PHYSICAL,  /* from cuMemCreate */
    BUFFER_RESERVED,  /* from cuMemAddressReserve */
};

/* Our record of one of the executor's allocations, whose flags hold the record's number. Only an
 * ordinary buffer that is not from a pool has an owner, and ends with its context. */
struct buffer {
    struct driver_object object;
    enum memory_kind kind;
    enum buffer_use use;
    uint64_t address;
    size_t size;
    unsigned host_flags;
    CUmemoryPool pool; /* that it came from, if any */
    unsigned holders;  /* the program until it frees it, and graphs and streams that need it */
    bool is_freed;     /* by the program, though a stream may not have got there yet */

    /* For BUFFER_OF_GRAPH, the serials of the graphs with its allocation and its free node. */
    uint64_t allocating_graph, freeing_graph;
};

/* These return a buffer with one holder. The first has no memory yet. */
struct buffer *buffer_record(enum memory_kind kind, size_t size);
CUresult buffer_create(enum memory_kind kind, size_t size, struct buffer **buffer);

/* Drops one holder, and destroys it after the last. */
void buffer_release(struct buffer *buffer);
void buffer_destroy(struct buffer *buffer);

/* Work that is still queued may use the memory, so this waits for it, as a GPU does. A null buffer
 * is an invalid value. */
CUresult buffer_free_when_idle(struct buffer *buffer);
CUresult buffer_free_in_order(struct buffer *buffer, CUstream stream);

/* These return NULL if there is none. The second wants device or managed memory that starts there
 * and may be freed. */
struct buffer *buffer_holding(uint64_t address);
struct buffer *buffer_to_free(uint64_t address);

/* ---- pointer.c ---- */

CUresult check_location(CUmemLocation location);

/* Accepts the device, and says of any other place that we have no memory there. */
CUresult check_device_location(CUmemLocation location);

/* ---- pool.c ---- */

CUresult check_pool_properties(const CUmemPoolProps *properties);

/* Allocates the pool's kind of memory, which has no owner, and adds it to the pool's statistics. */
CUresult pool_lend(CUmemoryPool pool, size_t size, struct buffer **buffer);
void pool_take_back(CUmemoryPool pool, size_t size);

/* The pool that keeps the statistics of all graphs' memory. */
CUmemoryPool pool_of_graphs(void);

/* ---- virtual.c ---- */

/* If a mapping holds the address, narrows `found` from the reservation to it. */
bool virtual_find_mapping(uint64_t address, struct allocation *found);
void virtual_forget_mappings(void);

/* ---- array.c ---- */

struct CUarray_st {
    struct driver_object object;
    CUDA_ARRAY3D_DESCRIPTOR shape;
    struct buffer *buffer;
    struct box size;
    struct pitched_region texels;
};

/* Fills in the texture's kind and channels. */
CUresult texel_describe(CUarray_format format, unsigned channels, struct texture *texture);
size_t texel_size(const struct texture *texture);

/* ---- copy.c and fill.c ---- */

enum timing { SYNCHRONOUS, ASYNCHRONOUS };

static inline bool box_is_empty(const struct box *size)
{
    return !size->width || !size->height || !size->depth;
}

bool region_is_mapped(const struct pitched_region *region, const struct box *size);

/* Whether a synchronous call may return before it has touched the region, because the host could
 * not observe the difference. */
bool region_may_lag(const struct pitched_region *region);

/* A copy or fill of nothing is described as OPERATION_NOTHING. */
CUresult copy_describe(const CUDA_MEMCPY3D *copy, struct stream_operation *operation);
CUresult fill_describe(const CUDA_MEMSET_NODE_PARAMS *fill, struct stream_operation *operation);

#endif

/* The objects behind handles.
 *
 * Programs pass stale and wild handles, and must get an error for them. So a handle is looked up
 * before it is followed, and an object's memory is never given back: it waits in a queue for the
 * next object of its kind. This quarantine keeps a stale handle invalid for a long time.
 *
 * The objects of a kind lie in a few arrays, each twice as long as the last, so the lookup is only
 * arithmetic on the address. */
#include "runtime/driver/driver.h"

#include <string.h>

enum { SPARES_KEPT_WAITING = 64, FIRST_SLAB_LENGTH = 8, MOST_SLABS = 32 };

struct spare_queue {
    struct driver_object *first, *last;
    size_t count;
};

struct slabs {
    size_t object_size;
    unsigned count;
    struct slab {
        char *start;
        size_t used; /* in bytes */
    } items[MOST_SLABS];
};

static struct {
    struct arena arena;
    ARRAY(struct driver_object *) all;
    struct slabs slabs[OBJECT_KIND_COUNT];
    struct spare_queue spares[OBJECT_KIND_COUNT];
    uint64_t last_serial;
} objects;

static struct driver_object *reuse(struct spare_queue *spares, size_t size)
{
    struct driver_object *object = spares->first;
    spares->first = object->next_spare;
    spares->count--;
    memset(object + 1, 0, size - sizeof *object);
    return object;
}

static struct driver_object *allocate(struct slabs *slabs, size_t size)
{
    slabs->object_size = size;
    if (!slabs->count || slabs->items[slabs->count - 1].used == size * FIRST_SLAB_LENGTH
                                                                    << (slabs->count - 1)) {
        if (!(slabs->items[slabs->count].start =
                  calloc((size_t)FIRST_SLAB_LENGTH << slabs->count, size)))
            arena_fail();
        slabs->count++;
    }
    struct slab *slab = &slabs->items[slabs->count - 1];
    struct driver_object *object = (struct driver_object *)(slab->start + slab->used);
    slab->used += size;
    object->number = objects.all.count;
    ARRAY_PUSH(&objects.arena, &objects.all, object);
    return object;
}

void *object_create(enum object_kind kind, size_t size, CUcontext owner)
{
    struct spare_queue *spares = &objects.spares[kind];
    struct driver_object *object = spares->count > SPARES_KEPT_WAITING
                                       ? reuse(spares, size)
                                       : allocate(&objects.slabs[kind], size);
    object->kind = kind;
    object->is_live = true;
    object->serial = ++objects.last_serial;
    object->owner = owner;
    object->newer = owner ? &owner->object : object;
    object->older = owner ? owner->object.older : object;
    object->older->newer = object->newer->older = object;
    return object;
}

static void leave_ring(struct driver_object *object)
{
    object->older->newer = object->newer;
    object->newer->older = object->older;
    object->older = object->newer = object;
}

/* An object may have been given up by its owner since it was made. */
struct driver_object *object_take_owned(CUcontext context)
{
    for (struct driver_object *object; (object = context->object.newer) != &context->object;) {
        leave_ring(object);
        if (object->is_live && object->owner == context)
            return object;
    }
    return NULL;
}

void object_retire(struct driver_object *object)
{
    struct spare_queue *spares = &objects.spares[object->kind];
    object->is_live = false;
    leave_ring(object);
    if (spares->count++)
        spares->last->next_spare = object;
    else
        spares->first = object;
    spares->last = object;
}

bool object_is(const void *handle, enum object_kind kind)
{
    const struct slabs *slabs = &objects.slabs[kind];
    for (unsigned i = slabs->count; i-- > 0;) {
        uintptr_t offset = (uintptr_t)handle - (uintptr_t)slabs->items[i].start;
        if (offset < slabs->items[i].used)
            return offset % slabs->object_size == 0 &&
                   ((const struct driver_object *)handle)->is_live;
    }
    return false;
}

bool object_survives(const void *handle, uint64_t serial)
{
    const struct driver_object *object = handle;
    return object && object->is_live && object->serial == serial;
}

void *object_numbered(uint32_t number)
{
    return number < objects.all.count ? objects.all.items[number] : NULL;
}

void objects_release(void)
{
    for (const struct slabs *slabs = objects.slabs; slabs < objects.slabs + OBJECT_KIND_COUNT;
         slabs++) {
        for (unsigned i = 0; i < slabs->count; i++)
            free(slabs->items[i].start);
    }
    arena_release(&objects.arena);
    objects = (__typeof__(objects)){0};
}

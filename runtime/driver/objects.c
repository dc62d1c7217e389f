/* The objects behind handles.
 *
 * Programs pass stale and wild handles, and must get an error for them. So a handle is looked up
 * before it is followed, and an object's memory is never given back: it waits in a queue for the
 * next object of its kind. Waiting behind others keeps a stale handle invalid for a good while.
 */
#include "runtime/driver/driver.h"

#include <string.h>

enum { SPARES_KEPT_WAITING = 64 };

struct spare_queue {
    struct object *first, *last;
    size_t count;
};

static struct {
    struct arena arena;
    ARRAY(struct object *) all;
    struct pointer_table by_address;
    struct spare_queue spares[OBJECT_KIND_COUNT];
    uint64_t last_serial;
} objects;

static struct object *reuse(struct spare_queue *spares, size_t size)
{
    struct object *object = spares->first;
    spares->first = object->next_spare;
    spares->count--;
    memset(object + 1, 0, size - sizeof *object);
    return object;
}

static struct object *allocate(size_t size)
{
    struct object *object = arena_allocate(&objects.arena, size);
    object->number = objects.all.count;
    ARRAY_PUSH(&objects.arena, &objects.all, object);
    *pointer_table_slot(&objects.arena, &objects.by_address, object) = object;
    return object;
}

void *object_create(enum object_kind kind, size_t size, CUcontext owner)
{
    struct spare_queue *spares = &objects.spares[kind];
    struct object *object =
        spares->count > SPARES_KEPT_WAITING ? reuse(spares, size) : allocate(size);
    object->kind = kind;
    object->is_live = true;
    object->serial = ++objects.last_serial;
    object->owner = owner;
    object->newer = owner ? &owner->object : object;
    object->older = owner ? owner->object.older : object;
    object->older->newer = object->newer->older = object;
    return object;
}

static void leave_ring(struct object *object)
{
    object->older->newer = object->newer;
    object->newer->older = object->older;
    object->older = object->newer = object;
}

/* An object may have been given up by its owner since it was made. */
struct object *object_take_owned(CUcontext context)
{
    for (struct object *object; (object = context->object.newer) != &context->object;) {
        leave_ring(object);
        if (object->is_live && object->owner == context)
            return object;
    }
    return NULL;
}

void object_retire(struct object *object)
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

static const struct object *find_live(const void *handle)
{
    const struct object *object = pointer_table_find(&objects.by_address, handle);
    return object && object->is_live ? object : NULL;
}

bool object_is(const void *handle, enum object_kind kind)
{
    const struct object *object = find_live(handle);
    return object && object->kind == kind;
}

bool object_survives(const void *handle, uint64_t serial)
{
    const struct object *object = find_live(handle);
    return object && object->serial == serial;
}

void *object_numbered(uint32_t number)
{
    return number < objects.all.count ? objects.all.items[number] : NULL;
}

void objects_release(void)
{
    arena_release(&objects.arena);
    objects = (__typeof__(objects)){0};
}

/* Every access is checked against its object's bounds, so no program can harm the compiler. */
#include "frontend/lower/constants/memory.h"
#include "frontend/check/declarations/declarations.h"

#include <string.h>

static const uint64_t MOST_BYTES = UINT64_C(1) << 30;

bool memory_fail(struct memory *memory, const char *reason)
{
    memory->evaluation->why_not_constant.reason = reason;
    return false;
}

struct object *memory_symbol(struct memory *memory, struct ir_symbol *symbol)
{
    void **slot = pointer_table_slot(&memory->arena, &memory->globals, symbol);
    if (!*slot)
        *slot =
            arena_copy(&memory->arena, &(struct object){.symbol = symbol}, sizeof(struct object));
    return *slot;
}

static bool make_room(struct memory *memory, struct object *object, uint64_t size)
{
    if (size <= object->capacity && object->bytes) {
        memset(object->bytes, 0, size);
    } else if (memory->arena.reserved + size > MOST_BYTES) {
        return memory_fail(memory, "it needs too much memory");
    } else {
        object->bytes = arena_allocate(&memory->arena, size + 1);
        object->capacity = size;
    }
    object->size = size;
    object->pointers.count = 0;
    object->is_readable = object->is_writable = true;
    return true;
}

struct object *memory_push(struct memory *memory, uint64_t size)
{
    if (memory->depth == memory->stack.count)
        ARRAY_PUSH(&memory->arena, &memory->stack, ARENA_NEW(&memory->arena, struct object));
    struct object *object = memory->stack.items[memory->depth++];
    return make_room(memory, object, size) ? object : NULL;
}

/* The index of the first pointer that ends after `offset`. */
static uint32_t pointers_from(const struct object *object, uint64_t offset)
{
    uint32_t low = 0, high = object->pointers.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (object->pointers.items[middle].offset + POINTER_SIZE <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_pointer(struct memory *memory, struct object *object, struct stored_pointer pointer)
{
    uint32_t index = pointers_from(object, pointer.offset), later = object->pointers.count - index;
    ARRAY_PUSH(&memory->arena, &object->pointers, pointer);
    memmove(object->pointers.items + index + 1, object->pointers.items + index,
            later * sizeof pointer);
    object->pointers.items[index] = pointer;
}

/* A global is evaluated when it is first read: its address alone needs no value. */
static bool open_global(struct memory *memory, struct object *object)
{
    struct item *item = item_of(memory->lowering, object->symbol);
    const struct variable *variable = item->variable;
    if (object->symbol->is_function)
        return memory_fail(memory, "it reads a function as data");
    if (variable &&
        !(variable_may_be_constant(variable) && variable_evaluate(memory->lowering, item))) {
        if (variable_may_be_constant(variable) && !item->why_not_constant.reason)
            return memory_fail(memory, NULL);
        return memory_fail(memory,
                           arena_format(memory->lowering->arena, "the value of '%s' is not known",
                                        variable->name ? variable->name->text : "(temporary)"));
    }

    const struct ir_global *global = (const struct ir_global *)object->symbol;
    object->is_readable = true;
    object->size = global->size;
    object->bytes = (uint8_t *)global->bytes;
    if (global->relocations.count > 0)
        object->bytes = arena_grow(&memory->arena, global->bytes, global->bytes ? global->size : 0,
                                   global->size);
    ARRAY_FOR_EACH(relocation, &global->relocations) {
        memcpy(object->bytes + relocation->offset, &relocation->addend, POINTER_SIZE);
        add_pointer(
            memory, object,
            (struct stored_pointer){relocation->offset, memory_symbol(memory, relocation->target)});
    }
    return true;
}

static bool check_access(struct memory *memory, struct value address, uint64_t size, bool writes)
{
    struct object *object = address.object;
    if (!object)
        return memory_fail(memory, "it follows a pointer to nothing");
    if (writes && !object->is_writable)
        return memory_fail(memory, "it changes a variable");
    if (!object->is_readable && !open_global(memory, object))
        return false;
    if (address.bits > object->size || size > object->size - address.bits)
        return memory_fail(memory, "it goes past the end of an object");
    return true;
}

static bool starts_before(const struct object *object, uint32_t index, uint64_t end)
{
    return index < object->pointers.count && object->pointers.items[index].offset < end;
}

static void forget_pointers(struct object *object, uint64_t offset, uint64_t size)
{
    uint32_t first = pointers_from(object, offset), end = first;
    while (starts_before(object, end, offset + size))
        end++;
    if (end > first)
        memmove(object->pointers.items + first, object->pointers.items + end,
                (object->pointers.count - end) * sizeof *object->pointers.items);
    object->pointers.count -= end - first;
}

bool memory_load(struct memory *memory, struct value address, uint32_t size, struct value *value)
{
    if (!check_access(memory, address, size, false))
        return false;
    *value = (struct value){0};
    if (address.object->bytes)
        memcpy(&value->bits, address.object->bytes + address.bits, size);
    uint32_t index = pointers_from(address.object, address.bits);
    if (!starts_before(address.object, index, address.bits + size))
        return true;
    const struct stored_pointer *pointer = &address.object->pointers.items[index];
    if (pointer->offset != address.bits || size != POINTER_SIZE)
        return memory_fail(memory, "it depends on an address");
    value->object = pointer->object;
    return true;
}

bool memory_store(struct memory *memory, struct value address, uint32_t size, struct value value)
{
    if (!check_access(memory, address, size, true))
        return false;
    forget_pointers(address.object, address.bits, size);
    memcpy(address.object->bytes + address.bits, &value.bits, size);
    if (value.object)
        add_pointer(memory, address.object, (struct stored_pointer){address.bits, value.object});
    return true;
}

bool memory_fill(struct memory *memory, struct value to, uint32_t size, uint8_t byte)
{
    if (!check_access(memory, to, size, true))
        return false;
    forget_pointers(to.object, to.bits, size);
    memset(to.object->bytes + to.bits, byte, size);
    return true;
}

bool memory_copy(struct memory *memory, struct value to, struct value from, uint32_t size)
{
    if (!check_access(memory, from, size, false) || !check_access(memory, to, size, true))
        return false;
    if (to.object == from.object && to.bits == from.bits)
        return true;
    if (!from.object->bytes)
        return memory_fill(memory, to, size, 0);
    forget_pointers(to.object, to.bits, size);
    memmove(to.object->bytes + to.bits, from.object->bytes + from.bits, size);
    for (uint64_t next = from.bits;;) {
        uint32_t index = pointers_from(from.object, next);
        if (!starts_before(from.object, index, from.bits + size))
            return true;
        struct stored_pointer pointer = from.object->pointers.items[index];
        next = pointer.offset + POINTER_SIZE;
        if (pointer.offset < from.bits || pointer.offset + POINTER_SIZE > from.bits + size)
            return memory_fail(memory, "it depends on an address");
        pointer.offset += to.bits - from.bits;
        add_pointer(memory, to.object, pointer);
    }
}

bool memory_open_target(struct memory *memory)
{
    struct ir_global *global = memory->evaluation->target;
    return make_room(memory, memory_symbol(memory, &global->symbol), global->size);
}

bool memory_close_target(struct memory *memory)
{
    struct arena *arena = memory->lowering->arena;
    struct ir_global *global = memory->evaluation->target;
    struct object *object = memory_symbol(memory, &global->symbol);
    ARRAY_FOR_EACH(pointer, &object->pointers) {
        if (!pointer->object->symbol)
            return memory_fail(memory, "it holds the address of a temporary");
        struct ir_relocation relocation = {pointer->offset, pointer->object->symbol, 0};
        memcpy(&relocation.addend, object->bytes + pointer->offset, POINTER_SIZE);
        memset(object->bytes + pointer->offset, 0, POINTER_SIZE);
        ARRAY_PUSH(arena, &global->relocations, relocation);
    }
    for (uint64_t i = 0; i < object->size && !global->bytes; i++) {
        if (object->bytes[i])
            global->bytes = arena_copy(arena, object->bytes, object->size);
    }
    return true;
}

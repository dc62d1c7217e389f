/* Virtual tables (vtables). All those of one class lie in one global, its vtable group. The word
 * before each is the offset to top: the distance from that base subobject back to the start of the
 * object. For `C : A, B`:
 *
 *     0, C::f, A::g,        the object's first pointer leads to C::f
 *     -16, thunk to C::h    and the one in its B, 16 bytes in, to the thunk
 *
 * A thunk moves `this` from the B back to the C, and calls the function.
 *
 * If `delete` must call a class's own `operator delete`, two more words come first: the destructor,
 * and the deallocator. The destructor's usual entry then holds a trampoline, of which the program
 * has only one. By comparing with that, `delete` can tell that the two words are there, even in a
 * vtable from another object file.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/module/module.h"
#include "frontend/mangle/mangle.h"

#include <inttypes.h>
#include <string.h>

static uint64_t word_offset(uint64_t first, int64_t word)
{
    return first + (uint64_t)(POINTER_SIZE * word);
}

struct ir_value *vtables_read(struct ir_builder *builder, struct ir_value *table, enum ir_type type,
                              int64_t word)
{
    return ir_build_load(
        builder, type, ir_build_constant_offset(builder, table, POINTER_SIZE * word), POINTER_SIZE);
}

static struct ir_function *make_thunk(struct lowering *lowering, struct vtable_entry entry)
{
    struct ir_function *target = symbols_function(lowering, entry.function);
    const struct ir_signature *signature = target->signature;
    const char *name =
        arena_format(lowering->arena, "_ZThn%" PRId64 "_%s", -entry.this_adjustment,
                     mangle_function(lowering->checker, entry.function).text + strlen("_Z"));
    struct ir_function *thunk = symbols_add_function(lowering, name, signature);
    thunk->symbol.location = target->symbol.location;

    struct ir_builder builder = ir_builder_begin(thunk);
    struct ir_value **arguments =
        ARENA_NEW_ARRAY(lowering->arena, struct ir_value *, signature->parameter_count);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        arguments[i] = ir_build_parameter(&builder, i, NULL);
    struct ir_value **this = &arguments[type_is_passed_indirectly(entry.function->type->target)];
    *this = ir_build_constant_offset(&builder, *this, entry.this_adjustment);

    const struct ir_passing *result = &signature->result;
    struct ir_value *slot = result->type == IR_TUPLE
                                ? ir_build_slot(&builder, result->size, result->alignment, "result")
                                : NULL;
    struct ir_value *call =
        ir_build_call(&builder, ir_address(thunk, &target->symbol), signature, arguments, slot);
    ir_build_return(&builder, call->type == IR_VOID ? slot : call);
    ir_builder_finish(&builder);
    return thunk;
}

struct ir_function *vtables_destructor_trampoline(struct lowering *lowering,
                                                  struct function *destructor)
{
    if (lowering->trampoline)
        return lowering->trampoline;
    struct ir_signature *signature = ARENA_NEW(lowering->arena, struct ir_signature);
    *signature = lower_function_signature(lowering, destructor);
    struct ir_function *trampoline = symbols_add_function(lowering, "__ptxcc_destroy", signature);
    trampoline->symbol.location = destructor->token->location;
    if (lowering->checker->options.relocatable)
        trampoline->symbol.linkage = IR_WEAK;

    struct ir_builder builder = ir_builder_begin(trampoline);
    struct ir_value *this = ir_build_parameter(&builder, 0, NULL);
    struct ir_value *table = ir_build_load(&builder, IR_PTR, this, 1); /* a class may be packed */
    ir_build_call(&builder, vtables_read(&builder, table, IR_PTR, WORD_DESTRUCTOR), signature,
                  &this, NULL);
    ir_build_return(&builder, NULL);
    ir_builder_finish(&builder);
    return lowering->trampoline = trampoline;
}

/* A function that device code cannot call leaves its entry null. */
static void add_entry(struct lowering *lowering, struct ir_global *global, uint64_t offset,
                      struct vtable_entry entry)
{
    if (entry.function->is_pure || entry.function->is_deleted ||
        !function_runs_on_device(entry.function))
        return;
    struct ir_function *code = entry.this_adjustment ? make_thunk(lowering, entry)
                                                     : symbols_function(lowering, entry.function);
    ARRAY_PUSH(lowering->arena, &global->relocations,
               (struct ir_relocation){offset, &code->symbol, 0});
}

const struct vtable_group *vtables_of(struct lowering *lowering, struct record *record)
{
    struct vtable_group *made = pointer_table_find(&lowering->vtables, record);
    if (made)
        return made;

    struct vtable_list tables = record_vtables(lowering->checker, record);
    struct function *releaser = record_deallocation_thunk(lowering->checker, record);
    uint64_t size = 0, head_count = releaser ? -WORD_DESTRUCTOR : -WORD_OFFSET_TO_TOP;
    ARRAY_FOR_EACH(table, &tables)
        size += POINTER_SIZE * (head_count + table->entries.count);
    uint8_t *bytes = arena_allocate(lowering->arena, size);
    made = ARENA_NEW(lowering->arena, struct vtable_group);
    made->global = symbols_add_table(lowering, mangle_vtable(lowering->checker, record), bytes,
                                     size, POINTER_SIZE);
    made->global->symbol.location = record->token->location;

    uint64_t offset = 0;
    ARRAY_FOR_EACH(table, &tables) {
        offset += POINTER_SIZE * head_count;
        uint64_t first = offset, to_start = -table->offset;
        memcpy(bytes + word_offset(first, WORD_OFFSET_TO_TOP), &to_start, POINTER_SIZE);
        ARRAY_PUSH(lowering->arena, &made->pointers, (struct vtable_pointer){table->offset, first});
        ARRAY_FOR_EACH(entry, &table->entries) {
            if (releaser && entry->function == record->special[SPECIAL_DESTRUCTOR]) {
                add_entry(lowering, made->global, word_offset(first, WORD_DESTRUCTOR), *entry);
                add_entry(lowering, made->global, word_offset(first, WORD_DEALLOCATOR),
                          (struct vtable_entry){releaser, 0});
                ARRAY_PUSH(lowering->arena, &made->global->relocations,
                           (struct ir_relocation){
                               offset,
                               &vtables_destructor_trampoline(lowering, entry->function)->symbol,
                               0});
            } else {
                add_entry(lowering, made->global, offset, *entry);
            }
            offset += POINTER_SIZE;
        }
    }
    *pointer_table_slot(lowering->arena, &lowering->vtables, record) = made;
    return made;
}

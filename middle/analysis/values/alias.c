/* Alias analysis. Two accesses cannot overlap if they are in different address spaces, at different
 * constant offsets from one pointer, or in different objects. Each slot and each global is an
 * object, and so is whatever a __restrict__ parameter points to.
 *
 * There is no type-based alias analysis (TBAA): CUDA programs read floats as float4 and as int all
 * the time.
 */
#include "middle/analysis/values/alias.h"

enum { LONGEST_SEARCH = 48, MOST_CHOICES = 8 };

struct search {
    const struct ir_value *object;
    const struct ir_value *choices[MOST_CHOICES]; /* the phis and selects that were entered */
    uint32_t choice_count, steps;
};

static bool find_object(struct search *search, const struct ir_value *pointer)
{
    for (; pointer->opcode == IR_OFFSET || pointer->opcode == IR_SPACECAST; search->steps++) {
        if (search->steps >= LONGEST_SEARCH)
            return false;
        pointer = ir_operand(pointer, 0);
    }
    if (pointer->opcode != IR_PHI && pointer->opcode != IR_SELECT) {
        bool is_object = pointer->opcode == IR_SLOT || pointer->opcode == IR_ADDRESS ||
                         pointer->opcode == IR_PARAMETER;
        bool agrees = !search->object || search->object == pointer;
        search->object = pointer;
        return is_object && agrees;
    }

    for (uint32_t i = 0; i < search->choice_count; i++) {
        if (search->choices[i] == pointer)
            return true;
    }
    if (search->choice_count == MOST_CHOICES)
        return false;
    search->choices[search->choice_count++] = pointer;
    for (uint32_t i = pointer->opcode == IR_SELECT; i < pointer->operand_count; i++) {
        if (!find_object(search, ir_operand(pointer, i)))
            return false;
    }
    return true;
}

const struct ir_value *alias_object(const struct ir_value *pointer)
{
    struct search search = {0};
    return find_object(&search, pointer) ? search.object : NULL;
}

static struct extent extent_at(const struct ir_value *access, uint32_t operand)
{
    struct extent extent = {.size = access->size};
    extent.base = ir_strip_offsets(ir_operand(access, operand), &extent.offset);
    extent.object = alias_object(extent.base);
    const struct ir_global *global = extent.object ? ir_as_global(extent.object) : NULL;
    extent.is_constant = access->flags & IR_READ_ONLY || extent.base->type == IR_PTR_CONSTANT ||
                         extent.base->type == IR_PTR_PARAM || (global && global->is_read_only);
    return extent;
}

struct extent alias_extent(const struct ir_value *access)
{
    return extent_at(access, 0);
}

bool alias_is_plain(const struct ir_value *instruction)
{
    if (instruction->flags & IR_VOLATILE)
        return false;
    return instruction->opcode == IR_STORE
               ? ir_operand(instruction, 1)->type != IR_TUPLE
               : instruction->opcode == IR_LOAD && instruction->type != IR_TUPLE;
}

static bool is_restricted(const struct ir_function *function, const struct ir_value *object)
{
    return object->opcode == IR_PARAMETER &&
           function->signature->parameters[object->index].is_restrict;
}

/* All `extern __shared__` arrays start at the same address. */
static bool is_dynamic_shared(const struct ir_value *object)
{
    return object->type == IR_PTR_SHARED && object->opcode == IR_ADDRESS &&
           object->symbol->linkage == IR_EXTERNAL;
}

static bool objects_differ(const struct ir_function *function, const struct ir_value *a,
                           const struct ir_value *b)
{
    if (!a || !b || a == b)
        return false;
    if (a->opcode == IR_ADDRESS && b->opcode == IR_ADDRESS)
        return !is_dynamic_shared(a) || !is_dynamic_shared(b);
    return a->opcode == IR_SLOT || b->opcode == IR_SLOT || is_restricted(function, a) ||
           is_restricted(function, b);
}

static bool may_overlap(const struct ir_value *access, uint32_t operand, const struct extent *b)
{
    enum ir_type space = ir_operand(access, operand)->type;
    if (space != b->base->type && space != IR_PTR && b->base->type != IR_PTR)
        return false;
    struct extent a = extent_at(access, operand);
    if (a.base != b->base)
        return !objects_differ(access->block->function, a.object, b->object);
    uint64_t distance = (uint64_t)b->offset - a.offset, mask = ir_type_mask(space);
    return (distance & mask) < a.size || (-distance & mask) < b->size;
}

static bool orders(const struct ir_value *instruction, const struct extent *extent)
{
    if (instruction->opcode == IR_BARRIER)
        return extent->base->type != IR_PTR_LOCAL;
    if (instruction->opcode == IR_ATOMIC || instruction->opcode == IR_LOAD ||
        instruction->opcode == IR_STORE) {
        enum ir_type space = ir_operand(instruction, 0)->type;
        return extent->base->type != IR_PTR_LOCAL || space == IR_PTR || space == IR_PTR_LOCAL;
    }
    return true;
}

static bool is_ordinary_access(const struct ir_value *instruction)
{
    enum ir_opcode opcode = instruction->opcode;
    return (opcode == IR_LOAD || opcode == IR_STORE || opcode == IR_COPY || opcode == IR_FILL) &&
           !(instruction->flags & IR_VOLATILE);
}

bool alias_may_write(const struct ir_value *instruction, const struct extent *extent)
{
    if (extent->is_constant || !alias_is_clobber(instruction))
        return false;
    return is_ordinary_access(instruction) ? may_overlap(instruction, 0, extent)
                                           : orders(instruction, extent);
}

bool alias_may_read(const struct ir_value *instruction, const struct extent *extent)
{
    if (!is_ordinary_access(instruction))
        return alias_is_clobber(instruction) && orders(instruction, extent);
    return ir_has_trait(instruction, IR_READS) &&
           may_overlap(instruction, instruction->opcode == IR_COPY, extent);
}

/* Speculation is safe only for constant memory: elsewhere the added load could race with another
 * thread. */
bool alias_is_safe_to_load(const struct ir_value *load)
{
    struct extent extent = alias_extent(load);
    const struct ir_global *global = ir_as_global(extent.base);
    uint64_t size = global ? global->size : 0;
    if (extent.base->opcode == IR_PARAMETER && extent.base->type == IR_PTR_PARAM)
        size = load->block->function->signature->parameters[extent.base->index].size;
    return alias_is_plain(load) && extent.is_constant && extent.offset >= 0 &&
           (uint64_t)extent.offset + extent.size <= size;
}

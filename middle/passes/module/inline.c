/* Inlining. A call is expensive on a GPU: its arguments pass through memory, its pointers lose
 * their address spaces, and the variables that they point to must stay on the stack. So nearly
 * everything is inlined, within limits: on the size of the callee, and on the growth of the caller
 * and the file.
 *
 * The order is bottom-up: callees are finished before their callers, so a function is judged at its
 * final size, and its body is cleaned up once and not once for each call. A recursive function is
 * not inlined.
 */
#include "middle/analysis/values/alias.h"
#include "middle/ir/dominators.h"
#include "middle/passes/passes.h"
#include "middle/transform/clone.h"

/* In instructions. */
enum {
    TINY = 12,              /* no more than the call itself */
    MODERATE = 1500,        /* the largest function that is worth several copies */
    LARGE = 8000,           /* the same, if a call would keep a variable in local memory */
    GROWTH = 30000,         /* what any caller may gain... */
    GROWTH_FACTOR = 20,     /* ...and more, in proportion to its own size */
    FORCED_GROWTH = 4,      /* how many times further __forceinline__ may go */
    SMALL = 64,             /* what __forceinline__ always gets, as its asm may need constants */
    MODULE_GROWTH = 150000, /* what all callers together may gain, and again in proportion */
    MODULE_GROWTH_FACTOR = 100,
    MOST_MODULE_GROWTH = 600000,
};

enum { MOST_PASSES = 4 };

enum progress { UNVISITED, OPEN, FINISHED };

struct function_facts {
    enum progress progress;
    bool is_recursive, calls_alloca;
    uint32_t size, reference_count;
};

struct inliner {
    struct arena *arena;
    bool only_forced;
    int64_t room;                 /* in the module */
    struct function_facts *facts; /* by function id */
};

/* Code from a system header gets the location of the user's call, which is the line that they
 * know. */
static void adopt_instruction(struct ir_value *value, const struct ir_value *call)
{
    if (!value->location.file || value->location.file->is_system)
        value->location = call->location;
    struct ir_block *entry = value->block->function->entry;
    if (value->opcode == IR_SLOT)
        ir_place(value, entry, entry->first);
    else if (value->opcode == IR_OFFSET) /* one that was into a parameter is now into a slot */
        value->type = ir_operand(value, 0)->type;
}

static void pass_arguments(struct cloner *cloner, struct ir_value *call,
                           const struct ir_function *callee)
{
    struct ir_builder builder = ir_builder_before(call);
    for (uint32_t i = 0; i < callee->signature->parameter_count; i++) {
        const struct ir_passing *passing = &callee->signature->parameters[i];
        struct ir_value *argument = ir_operand(call, i + 1);
        if (passing->type == IR_TUPLE) {
            struct ir_value *copy =
                ir_build_slot(&builder, passing->size, passing->alignment, NULL);
            ir_build_copy(&builder, copy, argument, passing->size, passing->alignment);
            argument = copy;
        }
        clone_map(cloner, callee->parameters[i], argument);
    }
}

static void replace_return(struct ir_value *exit, const struct ir_value *call,
                           struct ir_block *after, struct ir_value *result)
{
    const struct ir_passing *passing = &call->signature->result;
    struct ir_value *value = exit->operand_count > 0 ? ir_operand(exit, 0) : NULL;
    struct ir_builder builder = ir_builder_at_end(exit->block, exit->location);
    ir_remove(exit);
    if (passing->type == IR_TUPLE)
        ir_build_copy(&builder, ir_operand(call, call->operand_count - 1), value, passing->size,
                      passing->alignment);
    ir_build_jump(&builder, after);
    if (result)
        ir_set_operand(result, result->operand_count - 1, value);
}

static void inline_call(struct ir_value *call, struct ir_function *callee)
{
    struct arena scratch = {0};
    struct ir_block *before = call->block;
    struct cloner cloner = {.arena = &scratch, .function = before->function, .last = before};
    pass_arguments(&cloner, call, callee);
    struct ir_block *after = ir_block_split(call);
    struct ir_value *result = call->type == IR_VOID ? NULL : ir_phi_create(after, call->type);

    const struct ir_block_list *body = &dominators_compute(callee, &scratch)->order;
    struct ir_builder builder = ir_builder_at_end(before, call->location);
    ir_build_jump(&builder, clone_region(&cloner, body, NULL));
    ARRAY_FOR_EACH(original, body) {
        struct ir_block *block = clone_of(&cloner, *original);
        block->name = (*original)->previous ? block->name : NULL;
        IR_FOR_EACH_IN_BLOCK(value, block)
            adopt_instruction(value, call);
        if (block->last->opcode == IR_RETURN)
            replace_return(block->last, call, after, result);
    }
    if (result)
        ir_replace_uses(call, result->operand_count == 1 ? ir_operand(result, 0) : result);
    ir_remove(call);
    if (result && !result->uses)
        ir_remove(result);
    arena_release(&scratch);
}

/* Once split-calls has rewritten the aggregates of a call or of its callee, the call cannot be
 * inlined. */
static bool is_split(const struct ir_value *call, const struct ir_function *callee)
{
    bool is_split = call->type == IR_TUPLE;
    for (uint32_t i = 0; i < call->operand_count; i++)
        is_split |= ir_operand(call, i)->type == IR_TUPLE;
    for (const struct ir_block *block = callee->entry;
         block && callee->signature->result.type == IR_TUPLE; block = block->next)
        is_split |=
            block->last->opcode == IR_RETURN && ir_operand(block->last, 0)->type == IR_TUPLE;
    return is_split;
}

static bool passes_slot(const struct ir_value *call)
{
    for (uint32_t i = 1; i < call->operand_count; i++) {
        const struct ir_value *object = alias_object(ir_operand(call, i));
        if (object && object->opcode == IR_SLOT)
            return true;
    }
    return false;
}

/* Returns why the call must stay, or NULL. */
static const char *reason_not_to_inline(const struct inliner *inliner, const struct ir_value *call,
                                        const struct ir_function *callee, uint64_t grown,
                                        uint64_t allowance)
{
    static const char no_room[] = "the caller has grown too large";
    const struct function_facts *facts = &inliner->facts[callee->symbol.id];
    if (!callee->entry)
        return "the function is not defined in this file";
    if (callee->inlining == IR_INLINE_NEVER)
        return "the function is __noinline__";
    if (facts->is_recursive)
        return "the function is recursive";
    if (facts->calls_alloca)
        return "what the function takes with alloca must be freed when it returns";
    if (callee->is_kernel || !ir_signatures_match(call->signature, callee->signature) ||
        is_split(call, callee))
        return "it does not match the function's type";
    if (facts->size > inliner->room &&
        facts->size > (callee->inlining == IR_INLINE_ALWAYS ? SMALL : TINY))
        return "the file has grown too large";
    if (callee->inlining == IR_INLINE_ALWAYS)
        return grown + facts->size <= allowance * FORCED_GROWTH ? NULL : no_room;

    /* Even with -G, a fault in atomicAdd belongs to the line that called it. */
    const struct source_file *file = callee->symbol.location.file;
    if (inliner->only_forced && !(file && file->is_system && facts->size <= SMALL))
        return "the function is not __forceinline__";
    bool is_only_call = facts->reference_count == 1 && callee->symbol.linkage == IR_INTERNAL;
    if (!is_only_call && facts->size > (passes_slot(call) ? LARGE : MODERATE))
        return "the function is large, and is called more than once";
    return facts->size <= TINY || grown + facts->size <= allowance ? NULL : no_room;
}

/* There are no remarks for the library's own functions. */
static void remark(const struct ir_value *call, const struct ir_function *callee,
                   const char *reason)
{
    const struct source_file *file = callee->symbol.location.file;
    if (callee->entry && file && !file->is_system)
        pass_remark(call->block->function, "inline", call->location, "%s this call%s%s",
                    reason ? "did not inline" : "inlined", reason ? ": " : "",
                    reason ? reason : "");
}

static struct ir_function *callee_of(const struct ir_value *value)
{
    return value->opcode == IR_CALL ? ir_as_function(ir_operand(value, 0)) : NULL;
}

static bool inline_calls(struct inliner *inliner, struct ir_function *function)
{
    uint64_t grown = 0, allowance = GROWTH + (uint64_t)GROWTH_FACTOR * ir_function_size(function);
    struct ir_value_list calls = {0};
    IR_FOR_EACH_INSTRUCTION(call, function) {
        const struct ir_function *callee = callee_of(call);
        if (!callee)
            continue;
        const char *reason = reason_not_to_inline(inliner, call, callee, grown, allowance);
        remark(call, callee, reason);
        if (!reason) {
            grown += inliner->facts[callee->symbol.id].size;
            inliner->room -= inliner->facts[callee->symbol.id].size;
            ARRAY_PUSH(inliner->arena, &calls, call);
        }
    }
    /* From the last, so that splitting a block moves each instruction only once. */
    for (uint32_t i = calls.count; i-- > 0;)
        inline_call(calls.items[i], callee_of(calls.items[i]));
    if (calls.count > 0)
        ir_remove_unreachable_blocks(function);
    return calls.count > 0;
}

static uint32_t count_indirect_calls(const struct ir_function *function)
{
    uint32_t count = 0;
    IR_FOR_EACH_INSTRUCTION(value, function)
        count += value->opcode == IR_CALL && !callee_of(value);
    return count;
}

/* Devirtualisation: inlining may show where a function pointer or a vtable points. Returns whether
 * it has. */
static bool clean_up(struct ir_function *function)
{
    uint32_t indirect = count_indirect_calls(function);
    pass_clean_up(function);
    if (indirect == 0)
        return false;
    pass_apply(pass_number_values, function);
    pass_apply(pass_simplify, function);
    return count_indirect_calls(function) < indirect;
}

static bool visit(struct inliner *inliner, struct ir_function *function)
{
    struct function_facts *facts = &inliner->facts[function->symbol.id];
    facts->is_recursive |= facts->progress == OPEN;
    if (facts->progress != UNVISITED || !function->entry)
        return false;

    facts->progress = OPEN;
    bool changed = false;
    for (int iteration = 0; iteration < MOST_PASSES && ir_contains(function, IR_CALL);
         iteration++) {
        IR_FOR_EACH_INSTRUCTION(value, function)
            changed |= callee_of(value) && visit(inliner, callee_of(value));
        if (!inline_calls(inliner, function))
            break;
        changed = true;
        if (inliner->only_forced || !clean_up(function))
            break;
    }
    facts->calls_alloca |= ir_contains(function, IR_ALLOCA);
    ir_renumber(function);
    facts->size = ir_function_size(function);
    facts->progress = FINISHED;
    return changed;
}

static bool inline_module(struct ir_module *module, struct arena *scratch, bool only_forced)
{
    ir_module_renumber(module);
    struct inliner inliner = {
        scratch, only_forced, MODULE_GROWTH,
        ARENA_NEW_ARRAY(scratch, struct function_facts, module->functions.count)};
    ARRAY_FOR_EACH(function, &module->functions) {
        IR_FOR_EACH_INSTRUCTION(value, *function) {
            inliner.room += inliner.room < MOST_MODULE_GROWTH ? MODULE_GROWTH_FACTOR : 0;
            if (callee_of(value))
                inliner.facts[callee_of(value)->symbol.id].reference_count++;
        }
    }
    bool changed = false;
    ARRAY_FOR_EACH(function, &module->functions)
        changed |= visit(&inliner, *function);
    return changed;
}

bool pass_inline(struct ir_module *module, struct arena *scratch)
{
    return inline_module(module, scratch, false);
}

bool pass_inline_forced(struct ir_module *module, struct arena *scratch)
{
    return inline_module(module, scratch, true);
}

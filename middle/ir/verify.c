/* The verifier. Its rules:
 *
 *  - A function has blocks unless it is external. No edge enters the first, and it leads to all.
 *  - A block is some phis, then other instructions, then one terminator. Slots are in the first.
 *  - Lists of successors and predecessors agree, and a phi has an operand for each predecessor.
 *  - Each instruction has the number and the types of operands that its opcode asks for.
 *  - A definition dominates its uses.
 *  - A tuple is used only in its own block: by `extract`, or if `pack` made it, as what is stored,
 *    passed or returned.
 *  - A global lies in global, shared or constant memory, and holds its relocations.
 *
 * Each check returns what is wrong, or NULL.
 */
#include "middle/ir/verify.h"

#include "middle/ir/dominators.h"
#include "middle/ir/edit.h"

#include <string.h>

static const char *unless(bool holds, const char *complaint)
{
    return holds ? NULL : complaint;
}

static enum ir_type operand_type(const struct ir_value *value, uint32_t index)
{
    return ir_operand(value, index)->type;
}

static bool operands_have_its_type(const struct ir_value *value, uint32_t first)
{
    for (uint32_t i = first; i < value->operand_count; i++) {
        if (operand_type(value, i) != value->type)
            return false;
    }
    return ir_type_bits(value->type) > 0;
}

static bool is_alignment(uint32_t alignment)
{
    return __builtin_popcount(alignment) == 1;
}

static bool can_convert(enum ir_opcode opcode, enum ir_type from, enum ir_type to)
{
    switch (opcode) {
    case IR_TRUNC:
        return ir_type_is_integer(from) && ir_type_is_integer(to) && ir_type_is_narrower(to, from);
    case IR_SEXT:
    case IR_ZEXT:
        return ir_type_is_integer(from) && ir_type_is_integer(to) && ir_type_is_narrower(from, to);
    case IR_FCONVERT:
        return ir_type_is_float(from) && ir_type_is_float(to) && to != from;
    case IR_STOF:
    case IR_UTOF:
        return ir_type_is_integer(from) && ir_type_is_float(to);
    case IR_FTOS:
    case IR_FTOU:
        return ir_type_is_float(from) && ir_type_is_integer(to);
    case IR_BITCAST:
        return ir_type_bits(from) == ir_type_bits(to) && to != from && ir_type_bits(to) > 0;
    default:
        return ir_type_is_pointer(from) && ir_type_is_pointer(to) &&
               (from == IR_PTR) != (to == IR_PTR) && to != IR_PTR_PARAM;
    }
}

static uint32_t packed_size(const struct ir_value *pack)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < pack->operand_count; i++)
        size += ir_type_size(operand_type(pack, i));
    return size;
}

static const char *check_memory(const struct ir_value *value)
{
    if (value->opcode != IR_LOAD && value->type != IR_VOID)
        return "it has a type, but no result";
    if (!ir_type_is_pointer(operand_type(value, 0)))
        return "its address is not a pointer";
    if (!is_alignment(value->alignment))
        return "its alignment is not a power of two";
    if (value->opcode == IR_COPY)
        return unless(ir_type_is_pointer(operand_type(value, 1)), "its source is not a pointer");
    if (value->opcode == IR_FILL)
        return unless(operand_type(value, 1) == IR_I8, "it does not fill with an i8");

    const struct ir_value *data = value->opcode == IR_LOAD ? value : ir_operand(value, 1);
    if (data->type != IR_TUPLE)
        return unless(data->type != IR_VOID && data->type != IR_I1 &&
                          value->size == ir_type_size(data->type),
                      "memory cannot hold its type");
    bool is_whole = data == value || (data->opcode == IR_PACK && packed_size(data) == value->size);
    return unless(is_whole && value->size <= 16 && value->size <= value->alignment,
                  "it is not an aligned vector");
}

/* An aggregate is passed by its address, or after split-calls as a pack. */
static bool can_pass(const struct ir_value *value, const struct ir_passing *passing)
{
    if (passing->type != IR_TUPLE)
        return value->type == passing->type;
    return ir_type_is_pointer(value->type) ||
           (value->opcode == IR_PACK && packed_size(value) == passing->size);
}

static const char *check_call(const struct ir_value *call)
{
    if (call->operand_count == 0 || operand_type(call, 0) != IR_PTR)
        return "its callee is not a generic pointer";
    const struct ir_signature *signature = call->signature;
    bool has_destination = signature->result.type == IR_TUPLE && call->type == IR_VOID;
    if (call->operand_count != 1 + signature->parameter_count + has_destination)
        return "it has the wrong number of arguments";
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        if (!can_pass(ir_operand(call, i + 1), &signature->parameters[i]))
            return "an argument has the wrong type";
    }
    return unless(has_destination ? ir_type_is_pointer(operand_type(call, call->operand_count - 1))
                                  : call->type == signature->result.type,
                  "its result has the wrong type");
}

static const char *check_return(const struct ir_value *value)
{
    const struct ir_passing *result = &value->block->function->signature->result;
    if (value->type != IR_VOID)
        return "it has a type, but no result";
    return unless(result->type == IR_VOID
                      ? value->operand_count == 0
                      : value->operand_count == 1 && can_pass(ir_operand(value, 0), result),
                  "it does not match the function's result");
}

static const char *check_asm(const struct ir_value *value)
{
    const struct ir_asm *assembly = value->assembly;
    if (value->type != ir_asm_type(assembly))
        return "its type does not match its output constraints";
    if (assembly->input_count != value->operand_count)
        return "it does not have a constraint for each input";
    for (uint32_t i = 0; i < value->operand_count; i++) {
        enum ir_type wanted = assembly->inputs[i].type, type = operand_type(value, i);
        if (ir_type_is_pointer(type))
            type = ir_bits_type(type);
        if (wanted == IR_VOID ? !ir_type_is_integer(type) : type != wanted)
            return "an input does not match its constraint";
    }
    return NULL;
}

static const char *check_extract(const struct ir_value *extract)
{
    const struct ir_value *tuple = ir_operand(extract, 0);
    uint64_t end = (extract->index + UINT64_C(1)) * ir_type_size(extract->type);
    if (tuple->type != IR_TUPLE || ir_type_bits(extract->type) < 8)
        return "it does not take a scalar from a tuple";
    if (tuple->opcode == IR_ASM) {
        return unless(extract->index < tuple->assembly->output_count &&
                          extract->type == tuple->assembly->outputs[extract->index],
                      "there is no such output");
    }
    IR_FOR_EACH_USE(use, tuple) {
        if (tuple->opcode == IR_LOAD &&
            ir_type_size(use->user->type) != ir_type_size(extract->type))
            return "the members of a vector differ in size";
    }
    if (tuple->opcode == IR_LOAD)
        return unless(end <= tuple->size, "there is no such member");
    return unless(tuple->opcode == IR_CALL && tuple->signature &&
                      end <= tuple->signature->result.size,
                  "there is no such member");
}

static const char *check_atomic(const struct ir_value *value)
{
    if (value->operand_count != (value->atomic == IR_ATOMIC_CAS ? 3 : 2))
        return "it has the wrong number of operands";
    return unless(ir_type_is_pointer(operand_type(value, 0)) && operands_have_its_type(value, 1),
                  "its operands have the wrong types");
}

static bool types_fit(const struct ir_value *value)
{
    enum ir_type first = value->operand_count > 0 ? operand_type(value, 0) : IR_VOID;
    if (ir_has_trait(value, IR_ON_INTEGERS))
        return ir_type_is_integer(value->type) && operands_have_its_type(value, 0);
    if (ir_has_trait(value, IR_ON_FLOATS))
        return ir_type_is_float(value->type) && operands_have_its_type(value, 0);
    if (ir_has_trait(value, IR_CONVERTS))
        return can_convert(value->opcode, first, value->type);

    switch (value->opcode) {
    case IR_COMPARE:
        return value->type == IR_I1 && first == operand_type(value, 1) && ir_type_bits(first) > 0 &&
               ir_type_is_float(first) == ((value->predicate & IR_AS_FLOAT) != 0);
    case IR_SELECT:
        return first == IR_I1 && operands_have_its_type(value, 1);
    case IR_OFFSET:
        return ir_type_is_pointer(first) && value->type == first &&
               operand_type(value, 1) == ir_bits_type(first);
    case IR_SPECIAL:
        return value->type == IR_I32;
    case IR_PACK:
        return value->type == IR_TUPLE;
    case IR_PHI:
        return operands_have_its_type(value, 0);
    case IR_SLOT:
        return value->type == IR_PTR_LOCAL && is_alignment(value->alignment);
    case IR_ALLOCA:
        return value->type == IR_PTR_LOCAL && first == IR_I64;
    case IR_BRANCH:
        return first == IR_I1 && value->type == IR_VOID;
    default:
        return value->type == IR_VOID;
    }
}

static const char *check_operands(const struct ir_value *value)
{
    int arity = value->opcode == IR_PHI ? (int)value->block->predecessors.count
                                        : ir_opcodes[value->opcode].arity;
    if (arity >= 0 && value->operand_count != (uint32_t)arity)
        return "it has the wrong number of operands";

    switch (value->opcode) {
    case IR_LOAD:
    case IR_STORE:
    case IR_COPY:
    case IR_FILL:
        return check_memory(value);
    case IR_ATOMIC:
        return check_atomic(value);
    case IR_CALL:
        return check_call(value);
    case IR_RETURN:
        return check_return(value);
    case IR_ASM:
        return check_asm(value);
    case IR_EXTRACT:
        return check_extract(value);
    default:
        return unless(types_fit(value), "its types do not fit its opcode");
    }
}

static const char *check_use(const struct dominators *dominators, const struct ir_use *use)
{
    const struct ir_value *value = use->value, *user = use->user;
    if (!ir_opcode_is_instruction(value->opcode))
        return NULL;
    if (!value->block || value->block->function != user->block->function)
        return "an operand is not in this function";
    if (value->type == IR_VOID)
        return "an operand has no result";
    if (value->type == IR_TUPLE && value->block != user->block)
        return "it uses a tuple from another block";
    bool is_in_order =
        value->block != user->block || user->opcode == IR_PHI || value->id < user->id;
    return unless(is_in_order && dominates(dominators, value->block, ir_use_block(use)),
                  "an operand does not dominate it");
}

static const char *check_instruction(const struct dominators *dominators,
                                     const struct ir_value *value)
{
    if (ir_has_trait(value, IR_TERMINATES) != !value->next)
        return "a block must end with its only terminator";
    if (value->opcode == IR_PHI && value->previous && value->previous->opcode != IR_PHI)
        return "phis must come first in a block";
    if (value->opcode == IR_SLOT && value->block->previous)
        return "slots must be in the first block";

    const char *complaint = check_operands(value);
    for (uint32_t i = 0; !complaint && i < value->operand_count; i++)
        complaint = check_use(dominators, &value->operands[i]);
    return complaint;
}

static const char *check_block(const struct dominators *dominators, const struct ir_block *block)
{
    if (!block->last)
        return "a block is empty";
    if (!block->previous && block->predecessors.count > 0)
        return "an edge enters the first block";
    if (block->previous && !dominator_of(dominators, block))
        return "a block cannot be reached";
    ARRAY_FOR_EACH(predecessor, &block->predecessors) {
        const struct ir_block *from = *predecessor;
        if (from->successor_count == 0 ||
            (from->successors[0] != block && from->successors[from->successor_count - 1] != block))
            return "a block is not the successor of its predecessor";
    }
    uint32_t expected = block->last->opcode == IR_BRANCH ? 2 : block->last->opcode == IR_JUMP;
    return unless(block->successor_count == expected || !ir_has_trait(block->last, IR_TERMINATES),
                  "a block has the wrong number of successors");
}

static bool report(struct diagnostics *diagnostics, const struct ir_symbol *symbol,
                   struct ir_fault fault)
{
    if (fault.complaint && fault.value)
        diagnose_error(diagnostics, fault.value->location, "invalid IR in @%s, at '%s': %s",
                       symbol->name, ir_opcodes[fault.value->opcode].text, fault.complaint);
    else if (fault.complaint)
        diagnose_error(diagnostics, symbol->location, "invalid IR in @%s: %s", symbol->name,
                       fault.complaint);
    return !fault.complaint;
}

static struct ir_fault check_body(struct ir_function *function, struct arena *scratch)
{
    ir_renumber(function);
    const struct dominators *dominators = dominators_compute(function, scratch);
    IR_FOR_EACH_BLOCK(block, function) {
        const char *complaint = check_block(dominators, block);
        if (complaint)
            return (struct ir_fault){complaint, block->first};
    }
    IR_FOR_EACH_INSTRUCTION(value, function) {
        const char *complaint = check_instruction(dominators, value);
        if (complaint)
            return (struct ir_fault){complaint, value};
    }
    return (struct ir_fault){0};
}

static const char *check_function(const struct ir_function *function)
{
    const struct ir_signature *signature = function->signature;
    for (uint32_t i = 0; i <= signature->parameter_count; i++) {
        const struct ir_passing *passing =
            i > 0 ? &signature->parameters[i - 1] : &signature->result;
        if ((i > 0 && passing->type == IR_VOID) ||
            (passing->type == IR_TUPLE && !is_alignment(passing->alignment)))
            return "a parameter or the result cannot be passed";
    }
    if (function->is_kernel && signature->result.type != IR_VOID)
        return "a kernel has no result";
    return unless(!function->entry == (function->symbol.linkage == IR_EXTERNAL),
                  "a function has a body unless it is external");
}

static const char *check_global(const struct ir_global *global)
{
    if (global->space != IR_PTR_GLOBAL && global->space != IR_PTR_SHARED &&
        global->space != IR_PTR_CONSTANT)
        return "a global lies in global, shared or constant memory";
    ARRAY_FOR_EACH(relocation, &global->relocations) {
        if (global->size < 8 || relocation->offset > global->size - 8)
            return "a relocation lies outside it";
    }
    return unless(is_alignment(global->alignment), "its alignment is not a power of two");
}

struct ir_fault ir_find_fault(struct ir_function *function)
{
    struct ir_fault fault = {.complaint = check_function(function)};
    struct arena scratch = {0};
    if (!fault.complaint && function->entry)
        fault = check_body(function, &scratch);
    arena_release(&scratch);
    return fault;
}

bool ir_verify(struct ir_module *module, struct diagnostics *diagnostics)
{
    bool is_valid = true;
    ARRAY_FOR_EACH(global, &module->globals)
        is_valid &= report(diagnostics, &(*global)->symbol,
                           (struct ir_fault){.complaint = check_global(*global)});
    ARRAY_FOR_EACH(function, &module->functions)
        is_valid &= report(diagnostics, &(*function)->symbol, ir_find_fault(*function));
    return is_valid;
}

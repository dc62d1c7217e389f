/* An interpreter for the IR as lowering makes it. The optimiser's constant folder does the
 * arithmetic, and what is left is memory, calls and control. Code that may never end is stopped by
 * two limits, which are about those of g++. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/constants/memory.h"
#include "middle/ir/fold.h"

#ifndef MOST_STEPS /* the fuzzers, which write many endless loops, give up sooner */
#define MOST_STEPS (1 << 27)
#endif

enum { DEEPEST_CALL = 1024, BYTES_PER_STEP = 64 };

struct interpreter {
    struct memory memory;
    uint64_t steps;
    uint32_t depth;
};

struct frame {
    const struct ir_function *function;
    struct value *values; /* by id */
    struct value result;  /* for a class, where it is to go */
};

static struct value operand(struct interpreter *interpreter, const struct frame *frame,
                            const struct ir_value *instruction, uint32_t index)
{
    const struct ir_value *value = ir_operand(instruction, index);
    if (value->opcode == IR_ADDRESS)
        return (struct value){0, memory_symbol(&interpreter->memory, value->symbol)};
    return ir_is_constant(value) ? (struct value){value->bits, NULL} : frame->values[value->id];
}

/* Pointer arithmetic: an address can be offset, compared, and subtracted from another in the same
 * object. */
static bool compute_with_address(const struct ir_value *instruction, const struct value *operands,
                                 struct value *result)
{
    enum ir_opcode opcode = instruction->opcode;
    struct value a = operands[0], b = operands[1];
    if (opcode == IR_SPACECAST || (opcode == IR_BITCAST && !ir_type_is_float(instruction->type)))
        *result = a;
    else if ((opcode == IR_OFFSET || opcode == IR_ADD) && !(a.object && b.object))
        *result = (struct value){a.bits + b.bits, a.object ? a.object : b.object};
    else if (opcode == IR_SUB && (!b.object || a.object == b.object))
        *result = (struct value){a.bits - b.bits, b.object ? NULL : a.object};
    else if (opcode == IR_COMPARE && a.object == b.object)
        return ir_evaluate(instruction, (uint64_t[]){a.bits, b.bits}, &result->bits);
    else if (opcode == IR_COMPARE &&
             (instruction->predicate == IR_EQ || instruction->predicate == IR_NE))
        result->bits = instruction->predicate == IR_NE;
    else
        return false;
    return true;
}

static bool compute(struct interpreter *interpreter, struct frame *frame,
                    const struct ir_value *instruction)
{
    struct value operands[3] = {0}, *result = &frame->values[instruction->id];
    uint64_t bits[COUNT_OF(operands)] = {0};
    bool has_address = false;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        operands[i] = operand(interpreter, frame, instruction, i);
        bits[i] = operands[i].bits;
        has_address |= operands[i].object != NULL;
    }
    *result = (struct value){instruction->name == IS_CONSTANT_EVALUATED, NULL};
    if (result->bits)
        return true;
    if (has_address)
        return compute_with_address(instruction, operands, result) ||
               memory_fail(&interpreter->memory, "it depends on an address");
    if (ir_evaluate(instruction, bits, &result->bits))
        return true;
    return memory_fail(&interpreter->memory,
                       instruction->opcode == IR_SPECIAL ? "it depends on the launch"
                       : ir_has_trait(instruction, IR_CONVERTS)
                           ? "it converts a number to a type that cannot hold it"
                           : "it divides by zero");
}

static const char *reason_to_refuse(struct interpreter *interpreter, struct item *item)
{
    const struct function *function = item->function;
    if (function && !function_runs_on_device(function))
        return "which is not constexpr";
    if (function && !(function->attributes.keywords & KEYWORD_BIT(CONSTEXPR)) &&
        !function->is_defaulted && !token_is_system(function->token) &&
        !(function->record && function->record->is_closure) &&
        !interpreter->memory.evaluation->may_call_any)
        return "which is not constexpr";
    function_lower(interpreter->memory.lowering, item);
    if (item->progress != PROGRESS_DONE || !((struct ir_function *)item->symbol)->entry)
        return function && !function_is_system_call(function) ? "which is not defined by then"
                                                              : "which is not constexpr";
    return NULL;
}

static const struct ir_function *find_callee(struct interpreter *interpreter,
                                             const struct ir_value *call, struct value pointer)
{
    struct memory *memory = &interpreter->memory;
    struct ir_symbol *symbol = pointer.object ? pointer.object->symbol : NULL;
    if (!symbol || !symbol->is_function ||
        !ir_signatures_match(((struct ir_function *)symbol)->signature, call->signature)) {
        memory_fail(memory, "it calls something that is not a function of that type");
        return NULL;
    }
    struct arena *arena = memory->lowering->arena;
    struct item *item = item_of(memory->lowering, symbol);
    const char *reason = reason_to_refuse(interpreter, item);
    if (!reason)
        return (struct ir_function *)symbol;
    memory_fail(memory, arena_format(arena, "it calls '%s', %s",
                                     item->function ? describe_function_name(arena, item->function)
                                                    : "printf",
                                     reason));
    return NULL;
}

static bool run(struct interpreter *interpreter, struct frame *frame);

static bool open_frame(struct interpreter *interpreter, struct frame *frame)
{
    struct object *registers =
        memory_push(&interpreter->memory, frame->function->value_count * sizeof(struct value));
    if (!registers)
        return false;
    registers->size = 0; /* so that a dangling pointer cannot reach into them */
    frame->values = (struct value *)registers->bytes;
    return true;
}

static bool call(struct interpreter *interpreter, struct frame *caller,
                 const struct ir_value *instruction)
{
    struct frame frame = {.function = find_callee(interpreter, instruction,
                                                  operand(interpreter, caller, instruction, 0))};
    uint32_t stack_depth = interpreter->memory.depth;
    if (!frame.function || !open_frame(interpreter, &frame))
        return false;
    if (interpreter->depth == DEEPEST_CALL)
        return memory_fail(&interpreter->memory, "its calls nest too deeply");

    const struct ir_signature *signature = frame.function->signature;
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        frame.values[frame.function->parameters[i]->id] =
            operand(interpreter, caller, instruction, i + 1);
    if (signature->result.type == IR_TUPLE)
        frame.result = operand(interpreter, caller, instruction, signature->parameter_count + 1);
    interpreter->depth++;
    bool has_returned = run(interpreter, &frame);
    interpreter->depth--;
    interpreter->memory.depth = stack_depth;
    caller->values[instruction->id] = frame.result;
    return has_returned;
}

static bool leave(struct interpreter *interpreter, struct frame *frame,
                  const struct ir_value *instruction)
{
    const struct ir_passing *passing = &frame->function->signature->result;
    if (instruction->operand_count == 0)
        return true;
    struct value value = operand(interpreter, frame, instruction, 0);
    if (passing->type == IR_TUPLE)
        return memory_copy(&interpreter->memory, frame->result, value, passing->size);
    frame->result = value;
    return ir_operand(instruction, 0)->opcode != IR_UNDEFINED ||
           memory_fail(&interpreter->memory, "a function ends without returning a value");
}

static bool refuse(struct interpreter *interpreter, const struct frame *frame,
                   const struct ir_value *instruction)
{
    struct memory *memory = &interpreter->memory;
    ARRAY_FOR_EACH(problem, &item_of(memory->lowering, &frame->function->symbol)->problems) {
        if (problem->marker == instruction)
            return memory_fail(memory, problem->message);
    }
    return memory_fail(memory, "it does something that only the GPU can");
}

static bool access(struct interpreter *interpreter, struct frame *frame,
                   const struct ir_value *instruction)
{
    struct memory *memory = &interpreter->memory;
    struct value address = operand(interpreter, frame, instruction, 0);
    uint32_t size = instruction->size;
    if (instruction->opcode == IR_LOAD)
        return memory_load(memory, address, size, &frame->values[instruction->id]);
    struct value source = operand(interpreter, frame, instruction, 1);
    if (instruction->opcode == IR_STORE)
        return memory_store(memory, address, size, source);
    interpreter->steps += size / BYTES_PER_STEP;
    return instruction->opcode == IR_COPY
               ? memory_copy(memory, address, source, size)
               : memory_fill(memory, address, size, (uint8_t)source.bits);
}

/* The phis that lowering makes never depend on each other, so they can be evaluated one at a
 * time. */
static bool step(struct interpreter *interpreter, struct frame *frame,
                 const struct ir_value *instruction, const struct ir_block *previous)
{
    struct value *result = &frame->values[instruction->id];
    if (++interpreter->steps > MOST_STEPS)
        return memory_fail(&interpreter->memory, "it takes too many steps");
    switch (instruction->opcode) {
    case IR_PHI:
        *result = operand(interpreter, frame, instruction,
                          ir_predecessor_index(instruction->block, previous));
        return true;
    case IR_SLOT:
        interpreter->steps += instruction->size / BYTES_PER_STEP;
        return (result->object = memory_push(&interpreter->memory, instruction->size));
    case IR_LOAD:
    case IR_STORE:
    case IR_COPY:
    case IR_FILL:
        return access(interpreter, frame, instruction);
    case IR_CALL:
        return call(interpreter, frame, instruction);
    case IR_RETURN:
        return leave(interpreter, frame, instruction);
    case IR_JUMP:
    case IR_BRANCH:
        return true;
    default:
        return ir_has_trait(instruction, IR_PURE) && instruction->opcode != IR_ASM
                   ? compute(interpreter, frame, instruction)
                   : refuse(interpreter, frame, instruction);
    }
}

static bool run(struct interpreter *interpreter, struct frame *frame)
{
    const struct ir_block *block = frame->function->entry, *previous = NULL;
    for (;;) {
        IR_FOR_EACH_IN_BLOCK(instruction, block) {
            if (step(interpreter, frame, instruction, previous))
                continue;
            struct location *where = &interpreter->memory.evaluation->why_not_constant.location;
            if (!where->file || where->file->is_system)
                *where = instruction->location;
            return false;
        }
        if (block->last->opcode == IR_RETURN)
            return true;
        bool is_false =
            block->last->opcode == IR_BRANCH && !operand(interpreter, frame, block->last, 0).bits;
        previous = block;
        block = block->successors[is_false];
    }
}

bool interpret(struct lowering *lowering, const struct ir_function *function,
               struct evaluation *evaluation)
{
    struct interpreter interpreter = {.memory = {.lowering = lowering, .evaluation = evaluation}};
    struct memory *memory = &interpreter.memory;
    struct frame frame = {.function = function};
    bool is_done = (!evaluation->target || memory_open_target(memory)) &&
                   open_frame(&interpreter, &frame) && run(&interpreter, &frame) &&
                   (!evaluation->target || memory_close_target(memory));
    if (is_done && frame.result.object && !frame.result.object->symbol)
        is_done = memory_fail(memory, "it is the address of a temporary");
    evaluation->bits = frame.result.bits;
    evaluation->symbol = frame.result.object ? frame.result.object->symbol : NULL;
    arena_release(&memory->arena);
    return is_done;
}

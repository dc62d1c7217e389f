/* Takes a function through the back end's steps, and prints it. */
#include "backend/machine.h"
#include "backend/resources.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { OPCODE_COLUMNS = 23, OLD_PARAMETER_LIMIT = 4096, PARAMETER_LIMIT = 32764 };

struct writer {
    struct machine *machine;
    FILE *stream;
    struct location location; /* of the last .loc */
    uint32_t *labels;         /* by block id; 0 where nothing jumps */
};

static void write_heading(struct backend *backend, const struct ir_function *function)
{
    const struct ir_signature *signature = function->signature;
    FILE *stream = backend->stream;
    fprintf(stream, "\n%s%s ", spell_linkage(&function->symbol),
            function->is_kernel ? ".entry" : ".func");
    if (signature->result.type != IR_VOID)
        fprintf(stream, "(%s) ",
                spell_parameter(backend->arena, &signature->result, false, "func_retval0"));
    fprintf(stream, "%s(", spell_symbol(backend, &function->symbol));
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const char *name = spell_parameter_name(backend, function, i);
        if (function->entry && function->is_kernel &&
            function->parameters[i]->type == IR_PTR_GLOBAL)
            name = arena_format(backend->arena, ".ptr .global .align 1 %s", name);
        fprintf(
            stream, "%s\n\t%s", i > 0 ? "," : "",
            spell_parameter(backend->arena, &signature->parameters[i], function->is_kernel, name));
    }
    fputs(signature->parameter_count > 0 ? "\n)" : ")", stream);
}

void function_declare(struct backend *backend, const struct ir_function *function)
{
    write_heading(backend, function);
    fputs(";\n", backend->stream);
}

/* PTX ISA, "Kernel and Function Directives: .entry". */
static void check_parameter_size(struct backend *backend, const struct ir_function *kernel)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < kernel->signature->parameter_count; i++) {
        const struct ir_passing *passing = &kernel->signature->parameters[i];
        uint64_t size = passing->type == IR_TUPLE ? passing->size : ir_type_size(passing->type);
        uint64_t alignment = passing->type == IR_TUPLE ? passing->alignment : size;
        total = resources_append(total, size, alignment);
    }
    if (total > OLD_PARAMETER_LIMIT)
        features_require_version(backend, 81);
    if (total > PARAMETER_LIMIT)
        diagnose_error(backend->diagnostics, kernel->symbol.location,
                       "the kernel's parameters take %" PRIu64 " bytes, and the limit is %d", total,
                       PARAMETER_LIMIT);
}

static void write_location(struct writer *writer, struct location location)
{
    struct backend *backend = writer->machine->backend;
    if (!backend->options->line_info || !location.file ||
        memcmp(&location, &writer->location, sizeof location) == 0)
        return;
    uint32_t index = 0;
    while (index < backend->files.count && backend->files.items[index] != location.file)
        index++;
    if (index == backend->files.count)
        ARRAY_PUSH(backend->arena, &backend->files, location.file);
    fprintf(writer->stream, "\t.loc %u %u %u\n", index + 1, location.line, location.column);
    writer->location = location;
}

static void write_operand(FILE *stream, const struct ir_value *value)
{
    if (value->opcode != IR_CONSTANT && value->opcode != IR_UNDEFINED)
        fputs(value->name, stream);
    else if (value->type == IR_F32)
        fprintf(stream, "0f%08" PRIX64, value->bits);
    else if (value->type == IR_F64)
        fprintf(stream, "0d%016" PRIX64, value->bits);
    else if (value->bits == UINT64_C(1) << 63)
        fputs("0x8000000000000000", stream);
    else
        fprintf(stream, "%" PRId64, ir_signed_value(value));
}

/* The value behind %number. The members of a tuple follow it, in order. */
static const struct ir_value *numbered_operand(const struct ir_value *instruction,
                                               unsigned long number)
{
    uint32_t output_count = instruction->type == IR_TUPLE ? instruction->assembly->output_count
                                                          : instruction->type != IR_VOID;
    if (number >= output_count)
        return number - output_count < instruction->operand_count
                   ? ir_operand(instruction, number - output_count)
                   : NULL;
    if (instruction->type != IR_TUPLE)
        return instruction;
    const struct ir_value *member = instruction->next;
    while (member->index != number)
        member = member->next;
    return member;
}

/* Writes `length` characters of an instruction's text, with its operands put in for %0, %1 and so
 * on. */
static void write_filled(const struct writer *writer, const struct ir_value *instruction,
                         const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        if (text[0] != '%' || !isdigit((unsigned char)text[1])) {
            fputc(*text, writer->stream);
            text += text[0] == '%' && text[1] == '%' ? 2 : 1;
            continue;
        }
        char *after;
        unsigned long number = strtoul(text + 1, &after, 10);
        const struct ir_value *operand = numbered_operand(instruction, number);
        if (operand)
            write_operand(writer->stream, operand);
        else
            diagnose_error(writer->machine->backend->diagnostics, instruction->location,
                           "this asm statement has no operand %%%lu", number);
        text = after;
    }
}

/* Each line is an instruction, a declaration or a brace. */
static void write_selected(const struct writer *writer, const struct ir_value *instruction)
{
    for (const char *line = instruction->assembly->text; *line;) {
        size_t length = strcspn(line, "\n"),
               opcode = islower((unsigned char)*line) ? strcspn(line, " \n") : 0;
        fputc('\t', writer->stream);
        if (opcode > 0 && opcode < length)
            fprintf(writer->stream, "%-*.*s", OPCODE_COLUMNS, (int)opcode, line);
        else
            opcode = 0;
        write_filled(writer, instruction, line + opcode, length - opcode);
        fputs(strchr("{}", *line) ? "\n" : ";\n", writer->stream);
        line += length + (line[length] == '\n');
    }
}

static void write_inline_asm(const struct writer *writer, const struct ir_value *instruction)
{
    const char *text = instruction->assembly->text;
    features_check_asm(writer->machine->backend, instruction);
    fputc('\t', writer->stream);
    write_filled(writer, instruction, text, strlen(text));
    fputc('\n', writer->stream);
}

/* A block that only jumps is left out, and jumps to it go straight on. */
static bool is_skipped(const struct ir_block *block)
{
    return block->previous && ir_first_after_phis(block)->opcode == IR_JUMP &&
           ir_first_after_phis(block->successors[0])->opcode != IR_JUMP;
}

static const struct ir_block *final_target(const struct ir_block *block)
{
    return is_skipped(block) ? block->successors[0] : block;
}

/* How a block ends: perhaps a conditional branch, and then perhaps an unconditional one. */
struct ending {
    const struct ir_block *conditional, *unconditional;
    bool is_negated;
};

static struct ending plan_ending(const struct ir_block *block)
{
    if (block->successor_count == 0)
        return (struct ending){0};
    const struct ir_block *next = block->next;
    while (next && is_skipped(next))
        next = next->next;
    const struct ir_block *first = final_target(block->successors[0]);
    const struct ir_block *last = final_target(block->successors[block->successor_count - 1]);
    if (first == last)
        return (struct ending){.unconditional = first == next ? NULL : first};
    if (first == next)
        return (struct ending){.conditional = last, .is_negated = true};
    if (last != next && last->id <= block->id) /* a back edge is usually taken */
        return (struct ending){.conditional = last, .is_negated = true, .unconditional = first};
    return (struct ending){.conditional = first, .unconditional = last == next ? NULL : last};
}

static bool only_returns(const struct ir_block *block)
{
    return block->first->opcode == IR_ASM && strcmp(block->first->assembly->text, "ret") == 0;
}

static void write_branch(const struct writer *writer, const char *opcode,
                         const struct ir_block *target)
{
    fprintf(writer->stream, "\t%-*s $L__BB%u_%u;\n", OPCODE_COLUMNS, opcode,
            writer->machine->function->symbol.id, writer->labels[target->id]);
}

static void write_ending(struct writer *writer, const struct ir_block *block)
{
    struct ending ending = plan_ending(block);
    if (ending.conditional || ending.unconditional)
        write_location(writer, block->last->location);
    if (ending.conditional) {
        write_branch(writer,
                     arena_format(writer->machine->arena, "@%s%s bra%s",
                                  ending.is_negated ? "!" : "", ir_operand(block->last, 0)->name,
                                  block->last->flags & MACHINE_UNIFORM ? ".uni" : ""),
                     ending.conditional);
    }
    if (ending.unconditional && only_returns(ending.unconditional))
        fputs("\tret;\n", writer->stream);
    else if (ending.unconditional)
        write_branch(writer, "bra.uni", ending.unconditional);
}

static void number_labels(struct writer *writer)
{
    const struct ir_function *function = writer->machine->function;
    writer->labels = ARENA_NEW_ARRAY(writer->machine->arena, uint32_t, function->block_count);
    IR_FOR_EACH_BLOCK(block, function) {
        struct ending ending = is_skipped(block) ? (struct ending){0} : plan_ending(block);
        if (ending.conditional)
            writer->labels[ending.conditional->id] = 1;
        if (ending.unconditional && !only_returns(ending.unconditional))
            writer->labels[ending.unconditional->id] = 1;
    }
    uint32_t count = 0;
    IR_FOR_EACH_BLOCK(block, function)
        writer->labels[block->id] = writer->labels[block->id] ? ++count : 0;
}

static void write_block(struct writer *writer, const struct ir_block *block)
{
    fputc('\n', writer->stream);
    if (writer->labels[block->id]) {
        fprintf(writer->stream, "$L__BB%u_%u:\n", block->function->symbol.id,
                writer->labels[block->id]);
        if (block->unroll == 1)
            fputs("\t.pragma \"nounroll\";\n", writer->stream);
    }
    IR_FOR_EACH_IN_BLOCK(instruction, block) {
        if (instruction->opcode != IR_ASM)
            continue;
        write_location(writer, instruction->location);
        if (machine_is_inline_asm(instruction))
            write_inline_asm(writer, instruction);
        else
            write_selected(writer, instruction);
    }
    write_ending(writer, block);
}

static void write_function(struct machine *machine)
{
    struct ir_function *function = machine->function;
    struct writer writer = {.machine = machine, .stream = machine->backend->stream};
    write_heading(machine->backend, function);
    if (function->is_kernel && function->max_threads)
        fprintf(writer.stream, "\n.maxntid %u, 1, 1", function->max_threads);
    if (function->is_kernel && function->min_blocks)
        fprintf(writer.stream, "\n.minnctapersm %u", function->min_blocks);
    if (function->is_kernel && function->max_registers)
        fprintf(writer.stream, "\n.maxnreg %u", function->max_registers);
    fputs("\n{\n", writer.stream);
    ARRAY_FOR_EACH(declaration, &machine->frame)
        fprintf(writer.stream, "\t%s;\n", *declaration);
    for (int i = 0; i < CLASS_COUNT; i++) {
        if (machine->register_counts[i] > 0)
            fprintf(writer.stream, "\t.reg .%-5s %s<%u>;\n", register_classes[i].type,
                    register_classes[i].prefix, machine->register_counts[i] + 1);
    }

    ir_renumber(function);
    number_labels(&writer);
    IR_FOR_EACH_BLOCK(block, function) {
        if (!is_skipped(block))
            write_block(&writer, block);
    }
    fputs("}\n", writer.stream);
}

void function_write(struct backend *backend, struct ir_function *function)
{
    struct arena arena = {0};
    struct machine machine = {.backend = backend, .function = function, .arena = &arena};
    if (function->is_kernel)
        check_parameter_size(backend, function);
    legalise_function(function);
    layout_function(&machine);
    select_function(&machine);
    registers_assign(&machine);
    write_function(&machine);
    arena_release(&arena);
}

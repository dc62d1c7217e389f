/* The IR printer. Names in the IR are only hints, so each function's values and blocks first get
 * names of their own: the hint, the hint and a number, or a number alone. */
#include "middle/ir/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct namer {
    struct table taken; /* from a name to the last number that was tried after it */
    uint32_t unnamed_count;
    const char **names; /* by id */
};

struct printer {
    FILE *stream;
    struct arena arena;
    bool with_locations;
    struct pointer_table file_numbers;
    uint32_t file_count;
    struct namer values, blocks;
    uint32_t *block_positions; /* by id */
};

bool ir_is_name_character(char character)
{
    return isalnum((unsigned char)character) || (character && strchr("_.$", character));
}

static void give_name(struct arena *arena, struct namer *namer, uint32_t id, const char *hint)
{
    if (!hint || !*hint || isdigit((unsigned char)*hint)) {
        namer->names[id] = arena_format(arena, "%" PRIu32, namer->unnamed_count++);
        return;
    }
    char *stem = arena_string(arena, hint);
    for (char *character = stem; *character; character++) {
        if (!ir_is_name_character(*character))
            *character = '_';
    }
    const char *name = stem;
    uint32_t *last = table_find_string(&namer->taken, stem);
    while (table_find_string(&namer->taken, name))
        name = arena_format(arena, "%s.%" PRIu32, stem, ++*last);
    *table_slot_string(arena, &namer->taken, name) = ARENA_NEW(arena, uint32_t);
    namer->names[id] = name;
}

static void give_names(struct printer *printer, const struct ir_function *function)
{
    struct arena *arena = &printer->arena;
    printer->values =
        (struct namer){.names = ARENA_NEW_ARRAY(arena, const char *, function->value_count)};
    printer->blocks =
        (struct namer){.names = ARENA_NEW_ARRAY(arena, const char *, function->block_count)};
    printer->block_positions = ARENA_NEW_ARRAY(arena, uint32_t, function->block_count);

    for (uint32_t i = 0; i < function->signature->parameter_count; i++)
        give_name(arena, &printer->values, function->parameters[i]->id,
                  function->parameters[i]->name);
    uint32_t position = 0;
    IR_FOR_EACH_BLOCK(block, function) {
        printer->block_positions[block->id] = position++;
        give_name(arena, &printer->blocks, block->id, block->name ? block->name : "block");
        IR_FOR_EACH_IN_BLOCK(value, block) {
            if (value->type != IR_VOID)
                give_name(arena, &printer->values, value->id, value->name);
        }
    }
}

static void print_bytes(FILE *stream, const void *bytes, size_t size)
{
    fputc('"', stream);
    for (const uint8_t *byte = bytes; size > 0; byte++, size--) {
        if (isprint(*byte) && *byte != '"' && *byte != '\\')
            fputc(*byte, stream);
        else
            fprintf(stream, "\\%02x", *byte);
    }
    fputc('"', stream);
}

static void print_string(FILE *stream, const char *text)
{
    fputc(' ', stream);
    print_bytes(stream, text, strlen(text));
}

static void print_symbol(FILE *stream, const struct ir_symbol *symbol)
{
    const char *end = symbol->name;
    while (ir_is_name_character(*end))
        end++;
    fputc('@', stream);
    if (*end)
        print_bytes(stream, symbol->name, strlen(symbol->name));
    else
        fputs(symbol->name, stream);
}

static void declare_file(struct printer *printer, struct location location)
{
    if (!location.file || pointer_table_find(&printer->file_numbers, location.file))
        return;
    uint32_t number = ++printer->file_count;
    *pointer_table_slot(&printer->arena, &printer->file_numbers, location.file) =
        arena_copy(&printer->arena, &number, sizeof number);
    fprintf(printer->stream, "file %" PRIu32, number);
    print_string(printer->stream, location.file->path);
    fputs(location.file->is_system ? " system\n" : "\n", printer->stream);
}

static void declare_files(struct printer *printer, const struct ir_module *module)
{
    ARRAY_FOR_EACH(global, &module->globals)
        declare_file(printer, (*global)->symbol.location);
    ARRAY_FOR_EACH(function, &module->functions) {
        declare_file(printer, (*function)->symbol.location);
        IR_FOR_EACH_INSTRUCTION(instruction, *function)
            declare_file(printer, instruction->location);
    }
}

static void print_location(const struct printer *printer, struct location location)
{
    if (printer->with_locations && location.file) {
        const uint32_t *number = pointer_table_find(&printer->file_numbers, location.file);
        fprintf(printer->stream, " !%" PRIu32 ":%" PRIu32 ":%" PRIu32, *number, location.line,
                location.column);
    }
}

/* With the fewest digits that read back as the same number. */
static void print_float(FILE *stream, const struct ir_value *constant)
{
    double number = ir_float_value(constant);
    if (!isfinite(number)) {
        fprintf(stream, "0x%" PRIx64, constant->bits);
        return;
    }
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        double read = strtod(text, NULL);
        if ((constant->type == IR_F32 ? (float)read : read) == number)
            break;
    }
    fprintf(stream, strpbrk(text, ".e") ? "%s" : "%s.0", text);
}

/* A constant says its type unless that is the instruction's. */
static void print_operand(const struct printer *printer, const struct ir_value *value,
                          enum ir_type implied)
{
    FILE *stream = printer->stream;
    if (value->opcode == IR_ADDRESS) {
        print_symbol(stream, value->symbol);
        return;
    }
    if (value->opcode != IR_CONSTANT && value->opcode != IR_UNDEFINED) {
        fprintf(stream, "%%%s",
                value->block || value->opcode == IR_PARAMETER ? printer->values.names[value->id]
                                                              : "<removed>");
        return;
    }
    if (value->type != implied)
        fprintf(stream, "%s ", ir_type_names[value->type]);
    if (value->opcode == IR_UNDEFINED)
        fputs("undefined", stream);
    else if (ir_type_is_float(value->type))
        print_float(stream, value);
    else
        fprintf(stream, "%" PRId64,
                value->type == IR_I1 ? (int64_t)value->bits : ir_signed_value(value));
}

static void print_passing(FILE *stream, const struct ir_passing *passing)
{
    fputs(ir_type_names[passing->type], stream);
    if (passing->type == IR_TUPLE)
        fprintf(stream, " size %" PRIu32 " align %" PRIu32, passing->size, passing->alignment);
    fputs(passing->is_signed ? " signed" : "", stream);
    fputs(passing->is_restrict ? " restrict" : "", stream);
}

/* `parameters` is NULL in a call, where they have no names. */
static void print_signature(const struct printer *printer, const struct ir_signature *signature,
                            struct ir_value *const *parameters)
{
    FILE *stream = printer->stream;
    fputc('(', stream);
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        print_passing(stream, &signature->parameters[i]);
        if (parameters)
            fprintf(stream, " %%%s", printer->values.names[parameters[i]->id]);
    }
    fputc(')', stream);
    if (signature->result.type != IR_VOID) {
        fputs(" -> ", stream);
        print_passing(stream, &signature->result);
    }
}

static void print_asm(FILE *stream, const struct ir_asm *assembly)
{
    print_string(stream, assembly->text);
    fputs(" \"", stream);
    for (uint32_t i = 0; i < assembly->output_count; i++)
        fputc(ir_constraint_letter(assembly->outputs[i]), stream);
    fputs("\" \"", stream);
    for (uint32_t i = 0; i < assembly->input_count; i++) {
        if (assembly->inputs[i].tied_output == IR_NOT_TIED)
            fputc(ir_constraint_letter(assembly->inputs[i].type), stream);
        else
            fprintf(stream, "%%%" PRId32, assembly->inputs[i].tied_output);
        if (assembly->inputs[i].allows_immediate)
            fputc('#', stream);
    }
    fputc('"', stream);
}

static void print_attributes(const struct printer *printer, const struct ir_value *value)
{
    FILE *stream = printer->stream;
    for (unsigned i = 0; i < IR_FLAG_COUNT; i++) {
        if (value->flags & 1U << i)
            fprintf(stream, " %s", ir_flag_names[i]);
    }
    switch (value->opcode) {
    case IR_COMPARE:
        fprintf(stream, " %s", ir_predicate_names[value->predicate]);
        break;
    case IR_SPECIAL:
        fprintf(stream, " %s", ir_special_names[value->special]);
        break;
    case IR_EXTRACT:
        fprintf(stream, " %" PRIu32, value->index);
        break;
    case IR_ATOMIC:
        fprintf(stream, " %s %s", ir_atomic_names[value->atomic], ir_scope_names[value->scope]);
        break;
    case IR_ASM:
        print_asm(stream, value->assembly);
        break;
    case IR_CALL: {
        const struct ir_function *callee = ir_as_function(ir_operand(value, 0));
        if (!callee || !ir_signatures_match(callee->signature, value->signature)) {
            fputc(' ', stream);
            print_signature(printer, value->signature, NULL);
        }
        break;
    }
    default:
        break;
    }
}

/* Only what differs from a scalar at its natural alignment. */
static void print_extent(FILE *stream, const struct ir_value *value)
{
    bool is_access = value->opcode == IR_LOAD || value->opcode == IR_STORE;
    if (!is_access && value->opcode != IR_SLOT && value->opcode != IR_COPY &&
        value->opcode != IR_FILL)
        return;
    if (!is_access || (value->opcode == IR_LOAD ? value : ir_operand(value, 1))->type == IR_TUPLE)
        fprintf(stream, " size %" PRIu32, value->size);
    if (!is_access || value->alignment != value->size)
        fprintf(stream, " align %" PRIu32, value->alignment);
}

static int compare_numbers(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* In the order of the blocks in the text, since the order of the predecessors is arbitrary. */
static void print_phi_inputs(struct printer *printer, const struct ir_value *phi)
{
    struct ir_block **predecessors = phi->block->predecessors.items;
    uint64_t *order = ARENA_NEW_ARRAY(&printer->arena, uint64_t, phi->operand_count);
    for (uint32_t i = 0; i < phi->operand_count; i++)
        order[i] = (uint64_t)printer->block_positions[predecessors[i]->id] << 32 | i;
    qsort(order, phi->operand_count, sizeof *order, compare_numbers);
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        uint32_t index = (uint32_t)order[i];
        fprintf(printer->stream, "%s [%s: ", i > 0 ? "," : "",
                printer->blocks.names[predecessors[index]->id]);
        print_operand(printer, ir_operand(phi, index), phi->type);
        fputc(']', printer->stream);
    }
}

static void print_instruction(struct printer *printer, const struct ir_value *value)
{
    FILE *stream = printer->stream;
    fputs("    ", stream);
    if (value->type != IR_VOID)
        fprintf(stream, "%%%s = ", printer->values.names[value->id]);
    fputs(ir_opcodes[value->opcode].text, stream);
    print_attributes(printer, value);
    if (value->type != IR_VOID && value->opcode != IR_COMPARE)
        fprintf(stream, " %s", ir_type_names[value->type]);

    const char *separator = " ";
    if (value->opcode == IR_PHI)
        print_phi_inputs(printer, value);
    for (uint32_t i = 0; value->opcode != IR_PHI && i < value->operand_count;
         i++, separator = ", ") {
        fputs(separator, stream);
        print_operand(printer, ir_operand(value, i), value->type);
    }
    for (uint32_t i = 0; !value->next && i < value->block->successor_count; i++, separator = ", ")
        fprintf(stream, "%s%s", separator, printer->blocks.names[value->block->successors[i]->id]);
    print_extent(stream, value);
    print_location(printer, value->location);
    fputc('\n', stream);
}

static void print_linkage(FILE *stream, const struct ir_symbol *symbol)
{
    if (symbol->linkage != IR_INTERNAL)
        fprintf(stream, " %s", ir_linkage_names[symbol->linkage]);
    fputs(symbol->is_kept ? " kept" : "", stream);
}

static void print_function(struct printer *printer, const struct ir_function *function)
{
    static const char *const inlinings[] = {"", " inline", " noinline"};
    FILE *stream = printer->stream;
    give_names(printer, function);
    fputs(function->is_kernel ? "\nkernel " : "\nfunc ", stream);
    print_symbol(stream, &function->symbol);
    print_signature(printer, function->signature, function->parameters);
    print_linkage(stream, &function->symbol);
    fputs(inlinings[function->inlining], stream);
    if (function->max_threads)
        fprintf(stream, " max_threads %" PRIu32, function->max_threads);
    if (function->min_blocks)
        fprintf(stream, " min_blocks %" PRIu32, function->min_blocks);
    if (function->max_registers)
        fprintf(stream, " max_registers %" PRIu32, function->max_registers);
    print_location(printer, function->symbol.location);
    fputs(function->entry ? " {\n" : "\n", stream);

    IR_FOR_EACH_BLOCK(block, function) {
        fprintf(stream, "%s:", printer->blocks.names[block->id]);
        if (block->unroll == IR_UNROLL_FULLY)
            fputs(" unroll fully", stream);
        else if (block->unroll)
            fprintf(stream, " unroll %" PRIu32, block->unroll);
        fputc('\n', stream);
        IR_FOR_EACH_IN_BLOCK(instruction, block)
            print_instruction(printer, instruction);
    }
    fputs(function->entry ? "}\n" : "", stream);
}

static void print_global(const struct printer *printer, const struct ir_global *global)
{
    FILE *stream = printer->stream;
    fputs("global ", stream);
    print_symbol(stream, &global->symbol);
    fprintf(stream, " %s size %" PRIu64 " align %" PRIu32, ir_type_names[global->space],
            global->size, global->alignment);
    print_linkage(stream, &global->symbol);
    fputs(global->is_managed ? " managed" : "", stream);
    fputs(global->is_read_only ? " readonly" : "", stream);
    print_location(printer, global->symbol.location);
    if (global->bytes) {
        uint64_t size = global->size;
        while (size > 0 && global->bytes[size - 1] == 0)
            size--;
        fputs(" = ", stream);
        print_bytes(stream, global->bytes, size);
    }
    ARRAY_FOR_EACH(relocation, &global->relocations) {
        fprintf(stream, " [%" PRIu64 ": ", relocation->offset);
        print_symbol(stream, relocation->target);
        fprintf(stream, " %" PRId64 "]", relocation->addend);
    }
    fputc('\n', stream);
}

void ir_print(const struct ir_module *module, bool with_locations, FILE *stream)
{
    struct printer printer = {.stream = stream, .with_locations = with_locations};
    fprintf(stream, "version %d%s\n", IR_TEXT_VERSION, module->is_optimised ? " optimised" : "");
    if (with_locations)
        declare_files(&printer, module);
    fputs(module->globals.count > 0 ? "\n" : "", stream);
    ARRAY_FOR_EACH(global, &module->globals)
        print_global(&printer, *global);
    ARRAY_FOR_EACH(function, &module->functions)
        print_function(&printer, *function);
    arena_release(&printer.arena);
}

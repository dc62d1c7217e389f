/* Reads a module: runs the parser, takes its instructions and line information, and resolves its
 * names. */
#include "runtime/ptx/reader.h"

#include "support/spelling.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_ERRORS = 20, OLDEST_TARGET = 20 };

const struct ptx_type_info ptx_types[PTX_TYPE_COUNT] = {
#define TYPE(id, text, bits, class, element) [PTX_##id] = {text, bits, PTX_##class, PTX_##element},
#include "runtime/ptx/types.def"
#undef TYPE
};

const char *const ptx_opcode_names[PTX_OPCODE_COUNT] = {
#define OPCODE(id, text) [PTX_##id] = text,
#include "runtime/ptx/opcodes.def"
#undef OPCODE
};

enum ptx_type ptx_find_type(const char *text)
{
    for (enum ptx_type type = PTX_NO_TYPE + 1; type < PTX_TYPE_COUNT; type++) {
        if (ptx_types[type].text[0] == text[0] && strcmp(ptx_types[type].text, text) == 0)
            return type;
    }
    return PTX_NO_TYPE;
}

void ptx_set_version(struct ptx_reader *reader, struct location where, const char *text)
{
    char *dot;
    unsigned long major = strtoul(text, &dot, 10), minor = strtoul(dot + 1, NULL, 10);
    if (minor > 9 || major > 99)
        diagnose_error(reader->diagnostics, where, "there is no PTX version %lu.%lu", major, minor);
    reader->module->version = (uint32_t)(10 * major + minor);
}

/* Of several targets the highest counts. Those before sm_20 flush subnormals, and have no stack. */
void ptx_add_target(struct ptx_reader *reader, struct location where, const char *name)
{
    if (strncmp(name, "sm_", 3) == 0 || strncmp(name, "compute_", 8) == 0) {
        uint32_t number = (uint32_t)strtoul(strchr(name, '_') + 1, NULL, 10);
        if (number > reader->module->target)
            reader->module->target = number;
        if (number >= OLDEST_TARGET)
            return;
    } else if (strcmp(name, "debug") == 0) {
        reader->module->forbids_contraction = true;
        return;
    } else if (strcmp(name, "texmode_unified") == 0 || strcmp(name, "texmode_independent") == 0) {
        return;
    }
    diagnose_error(reader->diagnostics, where, "the target '%s' is not supported", name);
}

/* ---- Line information ---- */

/* Undoes the escapes that compilers write in a path: \\, \" and octal bytes. */
static char *unescape(struct arena *arena, const char *text)
{
    char *plain = arena_string(arena, text), *end = plain;
    while (*text) {
        if (text[0] == '\\' && strspn(text + 1, "01234567") >= 3) {
            *end++ = (char)((text[1] - '0') << 6 | (text[2] - '0') << 3 | (text[3] - '0'));
            text += 4;
        } else {
            text += text[0] == '\\' && (text[1] == '\\' || text[1] == '"');
            *end++ = *text++;
        }
    }
    *end = '\0';
    return plain;
}

/* Whether a file is one of a toolkit's or the system's headers. A user's own include/ is not. */
static bool is_library_header(struct arena *arena, const char *path)
{
    const char *folder = strstr(path, "/include/");
    return folder &&
           (strncmp(path, "/usr/", strlen("/usr/")) == 0 || access(path, F_OK) != 0 ||
            access(arena_format(arena, "%.*s/include/cuda_runtime.h", (int)(folder - path), path),
                   F_OK) == 0);
}

void ptx_add_file(struct ptx_reader *reader, uint64_t number, const char *path)
{
    void *key = arena_copy(reader->arena, &number, sizeof number);
    struct source_file *file = source_file(reader->sources, unescape(reader->arena, path));
    file->is_system = is_library_header(reader->arena, file->path);
    *table_slot(reader->arena, &reader->files, key, sizeof number) = file;
}

struct ptx_line *ptx_new_line(struct ptx_reader *reader, uint64_t file, uint64_t line,
                              uint64_t column)
{
    struct ptx_line *position = ARENA_NEW(reader->arena, struct ptx_line);
    position->file_number = file;
    position->where = (struct location){.line = (uint32_t)line, .column = (uint32_t)column};
    ARRAY_PUSH(reader->arena, &reader->lines, position);
    return position;
}

static bool is_same_position(const struct ptx_line *a, const struct ptx_line *b)
{
    return a->file_number == b->file_number && a->where.line == b->where.line &&
           a->where.column == b->where.column;
}

/* A call site that was itself inlined has said so, in a .loc that is still in force. */
void ptx_set_line(struct ptx_reader *reader, struct ptx_line *line, struct ptx_line *inlined_at)
{
    struct ptx_line *known = inlined_at ? reader->line : NULL;
    while (known && !is_same_position(known, inlined_at))
        known = known->inlined_at;
    line->inlined_at = known ? known : inlined_at;
    if (line->where.line > 0)
        reader->line = line;
}

struct location ptx_source_location(const struct ptx_instruction *instruction)
{
    const struct ptx_line *line = instruction->line;
    while (line && line->inlined_at && line->where.file && line->where.file->is_system)
        line = line->inlined_at;
    return line && line->where.file ? line->where : instruction->where;
}

/* ---- Instructions ---- */

static void report_unknown_opcode(struct ptx_reader *reader, struct location where,
                                  const char *name)
{
    struct spelling spelling = {.written = name};
    for (size_t i = 0; i < PTX_OPCODE_COUNT; i++)
        spelling_consider(&spelling, ptx_opcode_names[i]);
    if (spelling.nearest)
        diagnose_error(reader->diagnostics, where, "unknown instruction '%s'; did you mean '%s'?",
                       name, spelling.nearest);
    else
        diagnose_error(reader->diagnostics, where, "unknown instruction '%s'", name);
}

/* An element of an array is an address, except to the instructions that take addresses as values.
 */
static struct ptx_operand *normalize(struct ptx_reader *reader, enum ptx_opcode opcode,
                                     struct ptx_operand *operand)
{
    operand = ptx_without_parentheses(operand);
    if (operand->kind != PTX_NAME || !operand->items.count || opcode == PTX_MOV ||
        opcode == PTX_CVTA)
        return operand;
    struct ptx_operands inside = {0};
    ARRAY_PUSH(reader->arena, &inside, operand);
    return ptx_new_group(reader, operand->where, PTX_ADDRESS, inside);
}

void ptx_add_instruction(struct ptx_reader *reader, struct location where,
                         struct ptx_operand *guard, const char *text, struct ptx_operands operands)
{
    char *rest = arena_string(reader->arena, text);
    const char *name = strsep(&rest, ".");
    const char *const *known = table_find_string(&reader->opcodes, name);
    if (!known) {
        report_unknown_opcode(reader, where, name);
        return;
    }

    struct ptx_instruction instruction = {.opcode = (enum ptx_opcode)(known - ptx_opcode_names),
                                          .text = text,
                                          .guard = guard,
                                          .operands = operands,
                                          .where = where,
                                          .line = reader->line,
                                          .scope = reader->scope};
    while (rest)
        ARRAY_PUSH(reader->arena, &instruction.modifiers, strsep(&rest, "."));
    if (instruction.opcode != PTX_CALL) {
        ARRAY_FOR_EACH(operand, &operands)
            *operand = normalize(reader, instruction.opcode, *operand);
    }
    ARRAY_PUSH(reader->arena, &reader->function->function.instructions, instruction);
}

struct ptx_module *ptx_read(struct source_set *sources, struct diagnostics *diagnostics,
                            const char *name, const char *text, size_t size)
{
    struct arena *arena = sources->arena;
    struct source_file *file = ARENA_NEW(arena, struct source_file);
    *file = (struct source_file){.path = arena_string(arena, name), .arena = arena};
    if (size > INT_MAX / 2) {
        diagnose_error(diagnostics, (struct location){0}, "%s is too large", name);
        return NULL;
    }
    source_set_text(file, text, size);

    struct ptx_reader reader = {.arena = arena,
                                .sources = sources,
                                .diagnostics = diagnostics,
                                .next = {file, 1, 1},
                                .module = ARENA_NEW(arena, struct ptx_module)};
    for (size_t i = 0; i < PTX_OPCODE_COUNT; i++)
        *table_slot_string(arena, &reader.opcodes, ptx_opcode_names[i]) =
            (void *)&ptx_opcode_names[i];

    uint32_t earlier_errors = diagnostics->error_count;
    diagnostics->error_limit = SHOWN_ERRORS;
    ptx_open_scope(&reader);
    ptx_parse(&reader, text, size);
    if (diagnostics->error_count == earlier_errors)
        ptx_resolve_names(&reader);

    ARRAY_FOR_EACH(line, &reader.lines)
        (*line)->where.file = table_find(&reader.files, &(*line)->file_number, sizeof(uint64_t));
    return diagnostics->error_count == earlier_errors ? reader.module : NULL;
}

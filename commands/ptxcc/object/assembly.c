/* Which template kernels does a program use, and with what arguments? Only a whole C++ compiler
 * knows, and we have just run one. Each stub that it made has a static variable, the slot, whose
 * mangled name holds the stub's own (Itanium C++ ABI, 5.1.6 "Scope Encoding"):
 *
 *     _ZZ 5scaleIfEvPT_ E 14__ptxcc_slot_7      an instance of kernel definition 7,
 *     _Z  5scaleIfEvPT_                         which is scale<float>(float *)
 *
 * Reading assembly needs no ELF library, and what we append to it can refer to local symbols.
 */
#include "commands/ptxcc/object/assembly.h"

#include "frontend/host/rewrite.h"
#include "support/prefix.h"
#include "support/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static size_t symbol_length(const char *text)
{
    size_t length = 0;
    for (unsigned char byte; (byte = text[length]); length++) {
        if (!isalnum(byte) && byte != '_' && byte != '.' && byte != '$' && byte < 0x80)
            break;
    }
    return length;
}

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

/* If the line is this directive, returns its operand. */
static const char *operand_of(const char *line, const char *directive)
{
    line += strspn(line, " \t");
    if (!starts_with(line, directive))
        return NULL;
    line += strlen(directive);
    return isblank((unsigned char)*line) ? line + strspn(line, " \t") : NULL;
}

static struct host_symbol *intern(struct assembly *assembly, const char *text)
{
    size_t length = symbol_length(text);
    void **place = table_slot(assembly->arena, &assembly->symbols, text, length);
    if (!*place) {
        struct host_symbol *symbol = *place = ARENA_NEW(assembly->arena, struct host_symbol);
        symbol->name = symbol->new_name = arena_substring(assembly->arena, text, length);
    }
    return *place;
}

struct host_symbol *assembly_find(const struct assembly *assembly, const char *name)
{
    struct host_symbol *symbol = table_find_string(&assembly->symbols, name);
    return symbol && symbol->definition ? symbol : NULL;
}

const struct kernel_stub *assembly_find_stub(const struct assembly *assembly,
                                             const struct host_symbol *function)
{
    ARRAY_FOR_EACH(stub, &assembly->stubs) {
        if (stub->function == function)
            return stub;
    }
    return NULL;
}

/* A slot with no parameters is all zeros, and has no words written out. */
static struct parameter_layouts read_layouts(struct arena *arena, const struct host_symbol *slot)
{
    struct parameter_layouts layouts = {0};
    for (const char *line = next_line(slot->definition), *operand;
         (operand = operand_of(line, ".quad")) || (operand = operand_of(line, ".xword"));
         line = next_line(line)) {
        uint64_t word = strtoull(operand, NULL, 0);
        if (word != 0)
            ARRAY_PUSH(arena, &layouts, (struct parameter_layout){word >> 32, (uint32_t)word});
    }
    return layouts;
}

static void add_stub(struct assembly *assembly, struct host_symbol *slot)
{
    const char *encoding = slot->name + strlen("_ZZ");
    const char *prefix = strstr(encoding, HOST_SLOT_PREFIX), *end = prefix;
    while (end > encoding && *end != 'E')
        end--;
    const char *name = arena_format(assembly->arena, "_Z%.*s", (int)(end - encoding), encoding);
    struct host_symbol *function = assembly_find(assembly, name);

    /* An extern "C" kernel is spelt there with its length in front. */
    name += strlen("_Z") + (name[2] == 'L');
    function = function ? function : assembly_find(assembly, name + strspn(name, "0123456789"));
    uint32_t definition = strtoul(prefix + strlen(HOST_SLOT_PREFIX), NULL, 10);
    if (function)
        ARRAY_PUSH(assembly->arena, &assembly->stubs,
                   (struct kernel_stub){function, slot, definition,
                                        read_layouts(assembly->arena, slot), false});
}

struct assembly assembly_read(struct arena *arena, const char *text)
{
    struct assembly assembly = {.arena = arena, .text = text};
    ARRAY(struct host_symbol *) slots = {0};
    for (const char *line = text; *line; line = next_line(line)) {
        const char *weak = operand_of(line, ".weak"), *defined = operand_of(line, ".comm");
        if (*line != '.' && line[symbol_length(line)] == ':')
            defined = line;
        if (weak)
            intern(&assembly, weak)->is_weak = true;
        if (!defined)
            continue;
        struct host_symbol *symbol = intern(&assembly, defined);
        symbol->definition = line;
        if (starts_with(symbol->name, "_ZZ") && strstr(symbol->name, HOST_SLOT_PREFIX))
            ARRAY_PUSH(arena, &slots, symbol);
        else if (starts_with(symbol->name, "_Z") && symbol->name[strlen(symbol->name) - 1] == 'E')
            ARRAY_PUSH(arena, &assembly.instances, symbol->name);
    }
    ARRAY_FOR_EACH(slot, &slots)
        add_stub(&assembly, *slot);
    return assembly;
}

/* A weak symbol lies in a group of sections that the linker merges by name, so it must be renamed.
 * That is safe only for a mangled name, which is no instruction's or register's. */
void assembly_make_private(struct assembly *assembly, struct host_symbol *symbol, const char *tag)
{
    if (!symbol->is_weak)
        symbol->is_made_local = true;
    else if (starts_with(symbol->name, "_Z"))
        symbol->new_name = arena_format(assembly->arena, "%s.%s", symbol->name, tag);
    assembly->is_changed = true;

    /* AddressSanitizer gives each global variable an ODR indicator, to catch two definitions. */
    struct host_symbol *indicator =
        assembly_find(assembly, arena_format(assembly->arena, "__odr_asan.%s", symbol->name));
    if (indicator)
        indicator->is_made_local = true;
}

static void write_line(const struct assembly *assembly, const char *line, FILE *stream)
{
    const char *exported = operand_of(line, ".globl"), *end = next_line(line);
    const struct host_symbol *symbol =
        exported ? table_find(&assembly->symbols, exported, symbol_length(exported)) : NULL;
    if (symbol && symbol->is_made_local)
        return;

    bool is_string =
        operand_of(line, ".string") || operand_of(line, ".ascii") || operand_of(line, ".asciz");
    for (const char *name; !is_string && (name = memmem(line, end - line, "_Z", 2));) {
        size_t length = symbol_length(name);
        bool is_whole = name == line || name[-1] == '$' || symbol_length(name - 1) == 0;
        symbol = is_whole ? table_find(&assembly->symbols, name, length) : NULL;
        fwrite(line, 1, name - line + (symbol ? 0 : length), stream);
        fputs(symbol ? symbol->new_name : "", stream);
        line = name + length;
    }
    fwrite(line, 1, end - line, stream);
}

void assembly_write(const struct assembly *assembly, FILE *stream)
{
    if (!assembly->is_changed) {
        fputs(assembly->text, stream);
        return;
    }
    for (const char *line = assembly->text; *line; line = next_line(line))
        write_line(assembly, line, stream);
}

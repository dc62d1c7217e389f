/* Whether the program looks at what a call returns. That is so if the register that holds the
 * result is live after the call, which objdump's listing of the next few instructions shows:
 *
 *     call cudaMalloc                   call cudaMalloc
 *     test %eax,%eax     used           mov  $0x0,%eax     dropped
 *
 * A function that returns with the register untouched leaves the question to its own caller. Only
 * x86-64 is understood.
 */
#include "runtime/observers/check/check.h"
#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_BYTES = 512, MOST_INSTRUCTIONS = 400 };

struct instruction {
    const char *text;
    uintptr_t next; /* 0 for the last of a listing, which may be cut short */
    bool is_visited;
};

struct search {
    struct arena arena;
    const char *path;
    struct pointer_table instructions; /* by address */
    ARRAY(uintptr_t) work;
    bool returns;
};

/* A line is "  1a2b:\tmov    %eax,%ebx", and perhaps a symbol or a comment. */
static void list_from(struct search *search, uintptr_t start)
{
    struct arena *arena = &search->arena;
    struct tool tool =
        tool_start((char *[]){"objdump", "--disassemble", "--no-show-raw-insn",
                              arena_format(arena, "--start-address=%#zx", start),
                              arena_format(arena, "--stop-address=%#zx", start + LISTED_BYTES),
                              (char *)search->path, NULL});
    struct instruction *last = NULL;
    char *line = NULL, *text;
    for (size_t size = 0; tool.output && getline(&line, &size, tool.output) > 0;) {
        uintptr_t address = strtoul(line, &text, 16);
        if (!starts_with(text, ":\t"))
            continue;
        if (last)
            last->next = address;
        size_t length = strcspn(text += 2, "<#\n");
        while (length > 0 && text[length - 1] == ' ')
            length--;
        last = ARENA_NEW(arena, struct instruction);
        last->text = arena_substring(arena, text, length);
        *pointer_table_slot(arena, &search->instructions, (void *)address) = last;
    }
    free(line);
    tool_finish(tool);
}

static struct instruction *instruction_at(struct search *search, uintptr_t address)
{
    struct instruction *found = pointer_table_find(&search->instructions, (void *)address);
    if (!found || !found->next)
        list_from(search, address);
    return pointer_table_find(&search->instructions, (void *)address);
}

/* Returns where the register is first named, or NULL. */
static const char *find_result(const char *text)
{
    static const char *const names[] = {"%eax", "%rax", "%ax", "%al", "%ah"};
    for (; (text = strchr(text, '%')); text++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (starts_with(text, names[i]))
                return text;
        }
    }
    return NULL;
}

static bool overwrites(const char *text, const char *first_use)
{
    bool is_whole_target = strcmp(first_use, "%eax") == 0 || strcmp(first_use, "%rax") == 0;
    return starts_with(text, "xor")
               ? strcmp(first_use, "%eax,%eax") == 0
               : is_whole_target && (starts_with(text, "mov") || starts_with(text, "lea") ||
                                     starts_with(text, "pop"));
}

/* Queues the instructions that the value reaches next. Returns false if this one may use it. */
static bool pass(struct search *search, const struct instruction *instruction)
{
    const char *text = instruction->text, *operands = text + strcspn(text, " ");
    const char *use = strstr(text, "nop") || strstr(text, "%ax,%ax") ? NULL : find_result(text);
    if (use || starts_with(text, "clt"))
        return use && overwrites(text, use);
    if (strstr(text, "call") || starts_with(text, "ud2") || starts_with(text, "hlt"))
        return true;
    if (strstr(text, "ret")) {
        search->returns = true;
        return true;
    }
    if (strstr(text, "jmp") && strchr(text, '*'))
        return strstr(text, "(%rip)"); /* a tail call, and not a table of cases */
    if (*text == 'j')
        ARRAY_PUSH(&search->arena, &search->work, strtoul(operands, NULL, 16));
    if (!starts_with(text, "jmp"))
        ARRAY_PUSH(&search->arena, &search->work, instruction->next);
    return true;
}

static enum result_use follow(struct search *search, const void *return_address)
{
    struct code_address start = caller_code(&search->arena, return_address);
    search->path = start.path;
    ARRAY_PUSH(&search->arena, &search->work, start.offset);
    for (int steps = 0; search->work.count > 0; steps++) {
        struct instruction *instruction = search->path && steps < MOST_INSTRUCTIONS
                                              ? instruction_at(search, ARRAY_POP(&search->work))
                                              : NULL;
        if (!instruction)
            return RESULT_UNKNOWN;
        if (!instruction->is_visited && !pass(search, instruction))
            return RESULT_USED;
        instruction->is_visited = true;
    }
    return RESULT_DROPPED;
}

enum result_use result_find_use(const struct caller *caller, int frame)
{
#ifndef __x86_64__
    frame = caller->count;
#endif
    while (++frame < caller->count) {
        struct search search = {0};
        enum result_use use = follow(&search, caller->frames[frame]);
        arena_release(&search.arena);
        if (use != RESULT_DROPPED || !search.returns)
            return use;
    }
    return RESULT_UNKNOWN;
}

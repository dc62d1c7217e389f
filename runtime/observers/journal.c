/* The journal, and the source text that goes with it. */
#include "runtime/observers/session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* PTX may come from memory, so its text is copied. Two modules may have one name. */
static struct source_file *copy_ptx(struct session *session, struct source_file *original)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    const char *line;
    for (u32 number = 1; (line = source_line(original, number)); number++)
        fprintf(stream, "%s\n", line);
    fclose(stream);

    const char *key = arena_substring(&session->arena, text, size);
    void **known = table_slot_string(&session->arena, &session->ptx_by_text, key);
    const char *path = original->path;
    for (int copy = 2; !*known && table_find_string(&session->sources.by_path, path); copy++)
        path = arena_format(&session->arena, "%s (%d)", original->path, copy);
    if (!*known) {
        *known = source_file(&session->sources, path);
        source_set_text(*known, text, size);
    }
    free(text);
    return *known;
}

void session_adopt_files(struct session *session, struct plan *plan)
{
    struct arena *arena = &plan->kernel->program->arena;
    ARRAY_FOR_EACH(function, &plan->kernel->functions) {
        ARRAY_FOR_EACH(instruction, &(*function)->function.instructions) {
            struct source_file *file = ptx_source_location(instruction).file;
            void **copy = pointer_table_slot(arena, &plan->files, file);
            if (!*copy)
                *copy = file == instruction->where.file
                            ? copy_ptx(session, file)
                            : source_file(&session->sources, file->path);
        }
    }
}

struct location session_place(const struct plan *plan, const struct ptx_instruction *instruction)
{
    struct location where = ptx_source_location(instruction);
    where.file = pointer_table_find(&plan->files, where.file);
    return where;
}

static bool is_journal(const struct journal *journal, const struct stat *file)
{
    return file->st_dev == journal->device && file->st_ino == journal->inode;
}

/* The program may have closed the descriptor that it inherited. Or it may have lost the right to
 * open ptxrun's, by changing its user or its namespace. */
static int open_journal(const struct journal *journal)
{
    char path[64];
    struct stat file;
    if (fstat(journal->descriptor, &file) == 0 && is_journal(journal, &file))
        return fcntl(journal->descriptor, F_DUPFD_CLOEXEC, 0);
    snprintf(path, sizeof path, "/proc/%d/fd/%d", journal->process, journal->descriptor);
    errno = ENOENT;
    return stat(path, &file) == 0 && is_journal(journal, &file)
               ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
               : -1;
}

/* A record is one write, so those of several processes do not mix. */
void journal_write(struct session *session, const char *type, json_t *record)
{
    json_t *entry = json_pack("{so}", type, record);
    char *text = json_dumps(entry, JSON_COMPACT);
    size_t size = text ? strlen(text) + 1 : 0;
    int file = text ? open_journal(&session->journal) : -1;
    if (text)
        text[size - 1] = '\n';
    errno = file < 0 ? errno : ENOSPC;
    if (file < 0 || write(file, text, size) != (ssize_t)size) {
        fprintf(stderr, "ptxrun: error: the program's report cannot be delivered: %s\n",
                strerror(errno));
        _exit(EXIT_FAILURE);
    }
    close(file);
    free(text);
    json_decref(entry);
}

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;

    struct arena arena = {0};
    char *converted = arena_allocate(&arena, 2 * strlen(text) + 1), *end = converted;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (*byte >= 0x80)
            *end++ = (char)(0xc0 | *byte >> 6);
        *end++ = (char)(*byte >= 0x80 ? *byte & 0xbf : *byte);
    }
    string = json_string(converted);
    arena_release(&arena);
    return string;
}

static void journal_source(struct session *session, struct source_file *file)
{
    void **is_written = table_slot_string(&session->arena, &session->journaled_sources, file->path);
    if (*is_written)
        return;
    *is_written = file;

    json_t *lines = json_array();
    const char *line;
    for (u32 number = 1; (line = source_line(file, number)); number++)
        json_array_append_new(lines, json_text(line));
    journal_write(session, "source",
                  json_pack("{soso}", "file", json_text(file->path), "lines", lines));
}

json_t *journal_place(struct session *session, json_t *object, struct location where)
{
    if (!where.file)
        return object;
    journal_source(session, where.file);
    json_object_set_new(object, "file", json_text(where.file->path));
    json_object_set_new(object, "line", json_integer(where.line));
    if (where.column)
        json_object_set_new(object, "column", json_integer(where.column));
    return object;
}

/* Finds headers as GCC does, and keeps the stack of open files (C++20 [cpp.include]).
 *
 * A program includes most headers many times, and most folders lack most headers. So each file is
 * read once, each failed look is remembered, and a folder without `bits/` is not asked for any name
 * that begins so. A file whose include guard is defined is not entered again.
 */
#include "frontend/preprocess/preprocessor.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST_INCLUSION = 200, STEPS_TO_ENTER = 256 };

struct search_folder {
    struct include_folder given;
    dev_t device;
    ino_t inode;
    struct table subfolders; /* by name: the path with a slash after it, or "" if there is none */
};

struct found_header {
    struct header *header; /* NULL if there is none */
    int32_t folder;
    bool is_system;
};

struct include_search {
    ARRAY(struct search_folder) folders;
    uint32_t first_angled;         /* where a search for <name> begins */
    struct table by_path, by_name; /* of headers, and of what was found from that folder on */
    struct table in_memory;
    struct table once; /* lists of headers with #pragma once, by stamp */
    struct header absent;
};

/* The search path */

static bool is_system_folder(enum folder_kind kind)
{
    return kind != FOLDER_QUOTED && kind != FOLDER_USER;
}

/* A folder that is given twice keeps its first place. If the system has it too, it keeps that. */
static bool yields_to(const struct search_folder *folder, const struct search_folder *other)
{
    enum folder_kind kind = folder->given.kind, other_kind = other->given.kind;
    if (folder->device != other->device || folder->inode != other->inode)
        return false;
    if (is_system_folder(kind) != is_system_folder(other_kind))
        return is_system_folder(other_kind);
    return other < folder && (kind == FOLDER_QUOTED) == (other_kind == FOLDER_QUOTED);
}

void includes_begin(struct preprocessor *preprocessor)
{
    struct arena *arena = preprocessor->arena;
    struct include_search *search = preprocessor->search = ARENA_NEW(arena, struct include_search);
    ARRAY_FOR_EACH(header, &preprocessor->input->headers)
        *table_slot_string(arena, &search->in_memory, header->name) = header;

    ARRAY(struct search_folder) all = {0};
    for (enum folder_kind kind = FOLDER_QUOTED; kind <= FOLDER_AFTER; kind++) {
        ARRAY_FOR_EACH(folder, &preprocessor->input->folders) {
            struct stat status;
            if (folder->kind == kind && stat(folder->path, &status) == 0 && S_ISDIR(status.st_mode))
                ARRAY_PUSH(arena, &all,
                           (struct search_folder){*folder, status.st_dev, status.st_ino, {0}});
        }
    }
    ARRAY_FOR_EACH(folder, &all) {
        bool is_kept = true;
        ARRAY_FOR_EACH(other, &all)
            is_kept &= !yields_to(folder, other);
        if (is_kept)
            ARRAY_PUSH(arena, &search->folders, *folder);
        search->first_angled += is_kept && folder->given.kind == FOLDER_QUOTED;
    }
}

/* Reading */

static struct header *make_header(struct preprocessor *preprocessor, const char *path, char *text,
                                  size_t size)
{
    struct header *header = ARENA_NEW(preprocessor->arena, struct header);
    header->file = source_file(preprocessor->sources, path);
    const char *complaint = source_check_encoding(preprocessor->arena, path, text, size);
    if (complaint)
        pp_stop(preprocessor, &(struct lexeme){0}, "%s", complaint);
    header->start = lexer_open_source(preprocessor->arena, header->file, text, size,
                                      preprocessor->setup->has_trigraphs);
    return header;
}

static struct header *copy_text(struct preprocessor *preprocessor, struct named_text text)
{
    char *copy = arena_grow(preprocessor->arena, text.text, text.size, text.size + SOURCE_PADDING);
    struct header *header = make_header(preprocessor, text.name, copy, text.size);
    source_set_text(header->file, text.text, text.size);
    return header;
}

/* Returns NULL, with errno set, on failure. */
static struct header *read_file(struct preprocessor *preprocessor, const char *path)
{
    struct stat status;
    size_t size;
    char *text = source_read_with_status(preprocessor->arena, path, &size, &status);
    if (!text)
        return NULL;
    struct header *header = make_header(preprocessor, path, text, size);
    header->is_on_disk = true;
    header->stamp = (struct header_stamp){status.st_size, status.st_mtime};
    return header;
}

/* Like GCC, we call a system header by its real path if that is shorter. */
static void shorten(char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real) && strlen(real) < strlen(path))
        stpcpy(path, real);
}

enum header_place { ONLY_IN_MEMORY, USERS_FOLDER, SYSTEMS_FOLDER };

/* Returns the header at `start` followed by `name`, or NULL. */
static struct header *try_path(struct preprocessor *preprocessor, const char *start,
                               size_t start_length, const char *name, enum header_place place)
{
    struct include_search *search = preprocessor->search;
    char path[PATH_MAX];
    if (start_length + strlen(name) >= sizeof path)
        return NULL;
    stpcpy(mempcpy(path, start, start_length), name);
    const struct named_text *text = table_find_string(&search->in_memory, path);
    if (!text && (place == ONLY_IN_MEMORY || preprocessor->setup->reads_no_files))
        return NULL;
    if (!text && place == SYSTEMS_FOLDER && strstr(name, "./"))
        shorten(path);

    struct header *header = table_find_string(&search->by_path, path);
    if (!header) {
        header = text ? copy_text(preprocessor, *text) : read_file(preprocessor, path);
        if (!header && errno != ENOENT && errno != ENOTDIR && errno != EISDIR)
            pp_stop(preprocessor, &(struct lexeme){0}, "cannot read '%s': %s", path,
                    strerror(errno));
        header = header ? header : &search->absent;
        *table_slot_string(preprocessor->arena, &search->by_path,
                           arena_string(preprocessor->arena, path)) = header;
    }
    return header == &search->absent ? NULL : header;
}

/* Searching */

/* `length` bytes of the name are a subfolder's, with its slash, or none. */
static const char *find_subfolder(struct preprocessor *preprocessor, struct search_folder *folder,
                                  const char *name, size_t length)
{
    struct arena *arena = preprocessor->arena;
    const char *known = table_find(&folder->subfolders, name, length);
    if (known)
        return known;
    const char *given = folder->given.path;
    char *path = arena_format(arena, "%s%s%.*s", given, given[strlen(given) - 1] == '/' ? "" : "/",
                              (int)length, name);
    if (access(path, F_OK) != 0) {
        *path = '\0';
    } else if (is_system_folder(folder->given.kind)) {
        shorten(path);
        if (path[strlen(path) - 1] != '/')
            stpcpy(path + strlen(path), "/");
    }
    *table_slot(arena, &folder->subfolders, name, length) = path;
    return path;
}

static struct found_header search_from(struct preprocessor *preprocessor, uint32_t first,
                                       uint32_t end, const char *name)
{
    const char *slash = strchr(name, '/');
    size_t length = slash ? (size_t)(slash + 1 - name) : 0;
    for (uint32_t i = first; i < end; i++) {
        struct search_folder *folder = &preprocessor->search->folders.items[i];
        const char *start = find_subfolder(preprocessor, folder, name, length);
        bool is_system = is_system_folder(folder->given.kind);
        struct header *header = *start ? try_path(preprocessor, start, strlen(start), name + length,
                                                  is_system ? SYSTEMS_FOLDER : USERS_FOLDER)
                                       : NULL;
        if (header)
            return (struct found_header){header, (int32_t)i, is_system};
    }
    return (struct found_header){0};
}

static struct found_header find(struct preprocessor *preprocessor, const char *written,
                                enum include_form form)
{
    struct include_search *search = preprocessor->search;
    const struct open_file *includer = pp_file(preprocessor);
    const char *name = arena_substring(preprocessor->arena, written + 1, strlen(written) - 2);
    if (form == INCLUDE_NEXT && preprocessor->files.count > 1 && *name != '/')
        return search_from(preprocessor, includer->folder + 1, search->folders.count, name);

    /* A header in memory does not replace the implicit header, or a library's own parts. */
    const char *path = includer->header->file->path;
    bool is_option = strcmp(path, "<command line>") == 0; /* -include looks in the current folder */
    bool is_internal =
        *written == '"' ? includer->is_system && includer->header->is_on_disk : is_option;
    struct found_header found = {.folder = -1};
    if (!is_internal || *name == '/')
        found.header =
            try_path(preprocessor, "", 0, name, *name == '/' ? USERS_FOLDER : ONLY_IN_MEMORY);
    if (found.header || *name == '/')
        return found;
    if (*written == '"' && (is_internal || !preprocessor->input->ignores_includers_folder)) {
        found.header = is_option ? try_path(preprocessor, "./", 2, name, USERS_FOLDER)
                                 : try_path(preprocessor, path, basename(path) - path, name,
                                            includer->is_system ? SYSTEMS_FOLDER : USERS_FOLDER);
        if (found.header ||
            (found = search_from(preprocessor, 0, search->first_angled, name)).header)
            return found;
    }
    void **slot = table_slot_string(preprocessor->arena, &search->by_name, name);
    if (!*slot) {
        found = search_from(preprocessor, search->first_angled, search->folders.count, name);
        *slot = arena_copy(preprocessor->arena, &found, sizeof found);
    }
    return *(const struct found_header *)*slot;
}

bool includes_find(struct preprocessor *preprocessor, const char *name, enum include_form form)
{
    return find(preprocessor, name, form).header;
}

/* Entering and leaving */

void includes_mark_once(struct preprocessor *preprocessor, struct header *header)
{
    if (!header->is_once && header->is_on_disk) {
        void **list = table_slot(preprocessor->arena, &preprocessor->search->once, &header->stamp,
                                 sizeof header->stamp);
        header->next_once = *list;
        *list = header;
    }
    header->is_once = true;
}

/* As in GCC, a file with the same size, time and text counts as the same, be it a link or a copy.
 */
static bool is_read_only_once(const struct preprocessor *preprocessor, const struct header *header)
{
    const struct header *other =
        table_find(&preprocessor->search->once, &header->stamp, sizeof header->stamp);
    while (other && other != header && strcmp(other->start.cursor, header->start.cursor) != 0)
        other = other->next_once;
    return header->is_once || other;
}

static void enter(struct preprocessor *preprocessor, struct found_header found)
{
    struct header *header = found.header;
    header->file->is_system |= found.is_system;
    if (!header->was_entered && header->is_on_disk)
        ARRAY_PUSH(preprocessor->arena, &preprocessor->result.files,
                   (struct file_read){header->file->path, found.is_system});
    header->was_entered = true;
    ARRAY_PUSH(preprocessor->arena, &preprocessor->files,
               (struct open_file){header, header->start, found.is_system, found.folder,
                                  .outer_conditionals = preprocessor->conditionals.count});
    if (preprocessor->printer)
        printer_mark_file(preprocessor->printer, preprocessor->files.count > 1 ? " 1" : "");
}

void includes_enter(struct preprocessor *preprocessor, const struct lexeme *where, const char *name,
                    enum include_form form)
{
    struct found_header found = find(preprocessor, name, form);
    struct header *header = found.header;
    const char *bare = arena_substring(preprocessor->arena, name + 1, strlen(name) - 2);
    if (!header) {
        preprocessor->result.missing_header = preprocessor->has_stopped ? NULL : bare;
        pp_stop(preprocessor, where, "cannot find the header '%s'", bare);
        return;
    }
    bool is_skipped = is_read_only_once(preprocessor, header) ||
                      (form == INCLUDE_ONCE && header->was_entered) ||
                      (header->guard && name_is_defined(header->guard));
    if (form == INCLUDE_ONCE)
        includes_mark_once(preprocessor, header);
    if (is_skipped)
        return;
    if (preprocessor->files.count > DEEPEST_INCLUSION)
        pp_stop(preprocessor, where, "headers are included too deeply");
    size_t size = header->start.end - header->start.cursor;
    found.is_system |= pp_file(preprocessor)->is_system;
    if (pp_spend(preprocessor, where, STEPS_TO_ENTER + (header->was_entered ? 4 * size : 0)))
        enter(preprocessor, found);
}

void includes_enter_text(struct preprocessor *preprocessor, struct named_text text, bool is_system)
{
    struct header *header = text.text ? NULL : read_file(preprocessor, text.name);
    if (!header && !text.text)
        pp_stop(preprocessor, &(struct lexeme){0}, "cannot read '%s': %s", text.name,
                strerror(errno));
    if (!header)
        header = copy_text(preprocessor, text.text ? text : (struct named_text){text.name, "", 0});
    enter(preprocessor, (struct found_header){header, -1, is_system});
}

void includes_leave(struct preprocessor *preprocessor)
{
    const struct open_file *file = pp_file(preprocessor);
    if (preprocessor->conditionals.count > file->outer_conditionals)
        pp_stop(preprocessor,
                &(struct lexeme){.location = ARRAY_LAST(&preprocessor->conditionals).location},
                "this conditional has no #endif");
    if (file->guard_state == GUARD_CLOSED)
        file->header->guard = file->guard;
    preprocessor->files.count--;
    if (preprocessor->printer && preprocessor->files.count > 0)
        printer_mark_file(preprocessor->printer, " 2");
}

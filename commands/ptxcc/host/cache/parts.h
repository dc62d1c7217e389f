/* What header_cache.c is made of. environment.c uses the first part too.
 *
 *     queries.c   queries the host compiler, and caches the output
 *     command.c   takes a preprocessor's command apart, and runs it on the implicit header alone
 *     manifest.c  lists what the header depends on, and checks whether any of that has changed
 *     names.c     finds the macros and headers that a text could ask about
 */
#ifndef COMMANDS_PTXCC_HOST_CACHE_PARTS_H
#define COMMANDS_PTXCC_HOST_CACHE_PARTS_H

#include "commands/ptxcc/driver.h"
#include "support/cache.h"

/* ---- queries.c ---- */

/* Runs it in the C locale, without the variables that name folders, and keeps its messages. */
bool compiler_run_isolated(struct driver *driver, struct words words, const char **messages);

struct search_path {
    struct words present, absent;
};

/* From the messages of a run with -v. */
struct search_path search_path_read(struct arena *arena, const char *messages);

/* A stamp is a hash of a file's metadata. It changes when the file changes or is replaced. Sets
 * `changed` to when that last happened, unless it is NULL. */
uint64_t file_stamp(uint64_t seed, const char *path, struct timespec *changed);

struct cache_key key_of_words(struct arena *arena, const char *kind, const char *heading,
                              const struct words *words);

/* The cache key for the output of this command of the host compiler. */
struct cache_key compiler_key(struct driver *driver, const char *kind, const struct words *command);

/* Whether those messages, of a run with -v or -###, came from the compiler itself, with no wrapper
 * and no -march=native. Only then may they be cached. */
bool compiler_output_is_cacheable(struct driver *driver, const struct words *command,
                                  const char *messages);

void cache_store(struct driver *driver, const struct cache *cache, struct cache_key key,
                 struct text value);

/* ---- command.c ---- */

/* Whether the flag can have no effect on a header, as -Wall and -L have none. */
bool flag_is_irrelevant(const char *flag);

/* A flag that matters only if the header uses its macro, or would find a file in its folder. */
struct optional_flag {
    const char *option; /* -D, -U, -I, -isystem or -idirafter */
    const char *value;
    bool is_own;      /* ptxcc's, and not the user's */
    bool is_relevant; /* so it is in the key, and in the command */
};

struct header_command {
    struct driver *driver;
    const struct cache *cache;
    const char *compiler; /* text that tells this compiler from any other */
    struct words fixed;   /* the compiler, and the flags that always matter */
    ARRAY(struct optional_flag) optional;
    struct words headers; /* the standard ones that follow the implicit header */
};

static inline bool flag_is_macro(const struct optional_flag *flag)
{
    return flag->option[1] == 'D' || flag->option[1] == 'U';
}

/* Classifies the flags of `given`, and the folders of variables such as CPATH. Those that are also
 * in `own` start as relevant. Returns false if we do not know what one of them would do. */
bool header_command_read(struct header_command *command, const struct words *given,
                         const struct words *own);

/* The key of something that is made by the command, of headers that have this stamp. */
struct cache_key header_command_key(const struct header_command *command, const char *kind,
                                    uint64_t stamp);

/* Writes CACHED_HEADER, which only includes the others. Returns its path, or NULL. */
const char *header_command_source(const struct header_command *command);

/* Runs the command on that, with more flags. Returns the path of its output, or NULL. */
const char *header_command_run(const struct header_command *command, const struct words *more,
                               const char **messages);

/* ---- names.c ---- */

struct name_set {
    struct table table;
    struct words list;
};

struct names {
    struct name_set identifiers;
    struct name_set prefixes; /* of identifiers that ## makes */
    struct name_set headers;  /* that __has_include asks about */
};

/* Copies the name, if it is new. */
void name_set_add(struct arena *arena, struct name_set *set, const char *name, size_t length);

void names_scan(struct arena *arena, const char *text, struct names *names);

/* ---- manifest.c ---- */

/* Each list is a newline, and then one line for each item. */
struct manifest {
    uint64_t stamp;
    bool is_usable;      /* whether anything that is made of this header may be kept */
    const char *files;   /* that were read, or would have been if they were there */
    const char *folders; /* where headers are sought */
    const char *headers; /* the names that are sought there, sorted */
    const char *identifiers, *prefixes;
};

/* Marks the flags that affect the header, and gives the current manifest for those. Returns false
 * if the cache cannot be used, or has none and none may be made. */
bool manifest_find(struct header_command *command, bool may_make, struct manifest *manifest);

/* Whether the compiler would still read the same files. */
bool manifest_is_current(struct arena *arena, const struct manifest *manifest);

#endif

/* Only expensive headers are listed, and in a fixed order, so that many programs have the same
 * list.
 */
#include "commands/ptxcc/host/standard_headers.h"

#include "frontend/tokens/lexer.h"

#include <string.h>
#include <sys/stat.h>

static const char expensive[] =
    "algorithm chrono complex deque filesystem fstream functional future iomanip iostream istream "
    "iterator list map memory mutex numeric ostream queue random regex set sstream stdexcept "
    "string "
    "thread unordered_map unordered_set valarray vector";

static const char harmless[] =
    "array assert.h atomic cassert cctype cerrno cfloat cinttypes climits cmath cstdarg cstddef "
    "cstdint cstdio cstdlib cstring ctime ctype.h cuda.h cuda_runtime.h cuda_runtime_api.h "
    "device_launch_parameters.h errno.h fcntl.h float.h getopt.h inttypes.h limits limits.h "
    "malloc.h "
    "math.h memory.h new omp.h pthread.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h "
    "string.h sys/stat.h sys/time.h sys/types.h time.h tuple type_traits unistd.h utility";

static struct words keep_expensive(struct arena *arena, const struct words *included)
{
    struct words known = words_split(arena, expensive, " "), sorted = {0};
    ARRAY_FOR_EACH(name, &known) {
        if (words_contain(included, *name))
            WORDS_ADD(arena, &sorted, *name);
    }
    return sorted;
}

/* Returns the name in the next line, if that is an #include <name>. */
static const char *read_inclusion(struct scanner *scanner, struct lexer *lexer)
{
    struct lexemes start = {0};
    if (lexer_find_line(scanner, lexer) != LINE_OF_DIRECTIVE ||
        lexer_read(scanner, lexer, &start, 2) || strcmp(start.items[1].name->text, "include") != 0)
        return NULL;
    const char *name = lexer_read_header_name(scanner, lexer);
    lexer_skip_line(scanner, lexer);
    return name && *name == '<' ? arena_substring(scanner->list->arena, name + 1, strlen(name) - 2)
                                : NULL;
}

struct words standard_headers_leading(struct arena *arena, const char *path)
{
    struct words known = words_split(arena, expensive, " "),
                 others = words_split(arena, harmless, " ");
    struct words included = {0};
    struct stat status;
    size_t size;
    char *text = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                     ? source_read(arena, path, &size)
                     : NULL;
    if (!text)
        return included;

    struct token_list names;
    token_list_begin(&names, arena);
    struct scanner *scanner = scanner_create(&names, NULL);
    struct lexer lexer = lexer_open_source(arena, NULL, text, size, false);
    for (const char *name; (name = read_inclusion(scanner, &lexer)) &&
                           (words_contain(&known, name) || words_contain(&others, name));)
        WORDS_ADD(arena, &included, name);
    return keep_expensive(arena, &included);
}

struct words standard_headers_read(struct arena *arena,
                                   const struct preprocess_result *preprocessed)
{
    struct words included = {0};
    ARRAY_FOR_EACH(file, &preprocessed->files) {
        /* The folder is named for the library's version, as in c++/12/vector. */
        const char *name = basename(file->path), *folder = strstr(file->path, "/c++/");
        if (file->is_system && folder && strchr(folder + strlen("/c++/"), '/') == name - 1)
            WORDS_ADD(arena, &included, name);
    }
    return keep_expensive(arena, &included);
}

/* The preprocessor of the device side: C++20 [cpp], with GCC's extensions.
 *
 *     preprocess.c   the main loop, from files to the token list
 *     includes.c     finds headers, and keeps the stack of open files
 *     directives.c   #if, #line, #error and the others
 *     condition.y    the expression of an #if, with condition_values.c
 *     pragmas.c      #pragma and _Pragma
 *     macros.c       #define
 *     expand.c       macro expansion and rescanning
 *     substitute.c   a macro's arguments, with # and ##
 *     builtins.c     __LINE__, __has_include and the like
 *     print.c        the output of -E
 */
#ifndef FRONTEND_PREPROCESS_PREPROCESS_H
#define FRONTEND_PREPROCESS_PREPROCESS_H

#include "frontend/tokens/token.h"
#include "support/words.h"

/* In the order in which they are searched. */
enum folder_kind {
    FOLDER_QUOTED, /* -iquote: only for #include "name" */
    FOLDER_USER,   /* -I */
    FOLDER_SYSTEM, /* -isystem */
    FOLDER_HOST,   /* the host compiler's own */
    FOLDER_AFTER,  /* -idirafter */
};

struct include_folder {
    const char *path;
    enum folder_kind kind;
};

/* A file that need not be on disk. */
struct named_text {
    const char *name;
    const char *text; /* NULL to read the file of that name */
    size_t size;
};

/* -DNAME, -DNAME=BODY, -D'NAME(a)=BODY' or -UNAME, without the first two characters. */
struct macro_option {
    const char *text;
    bool is_undefined;
};

struct include_folders ARRAY_OF(struct include_folder);
struct named_texts ARRAY_OF(struct named_text);
struct macro_options ARRAY_OF(struct macro_option);

/* What the user gives. */
struct preprocess_input {
    struct named_text source;
    struct named_texts headers; /* an #include that spells one's name finds it before any file */
    struct include_folders folders;
    bool ignores_includers_folder; /* for the user's #include "name" */
    struct macro_options macros;
    struct words includes;    /* -include */
    struct words prefix_maps; /* OLD=NEW, for the start of __FILE__ */
    struct words expressions; /* each is read after the source, into token_list.expressions */
};

enum text_form { PRINT_WITH_LINE_MARKERS, PRINT_TOKENS_ONLY /* -P */, PRINT_MACROS_ONLY /* -dM */ };

/* What the compiler adds. All may be zero. */
struct preprocess_setup {
    const char *predefined; /* directives, which are read first as a system header is */
    struct words includes;  /* headers of the system's, which come before the user's -include */
    bool has_trigraphs;

    /* Operators such as __has_attribute, and their value for a name. */
    struct words feature_tests;
    uint32_t (*test_feature)(const void *context, const char *test, const char *name);
    const void *context;

    FILE *text_stream; /* if it is set, it gets the output, and the token list stays empty */
    enum text_form text_form;

    /* For a fuzzer. */
    bool reads_no_files;
    uint32_t step_limit;
};

struct file_read {
    const char *path;
    bool is_system;
};

struct preprocess_result {
    bool is_valid;
    ARRAY(struct file_read) files; /* each once */
    const char *missing_header;    /* the name that stopped it, if one did */
};

/* The list must be empty: see token_list_begin. Everything is allocated in its arena. */
struct preprocess_result preprocess(const struct preprocess_input *input,
                                    const struct preprocess_setup *setup, struct token_list *tokens,
                                    struct source_set *sources, struct diagnostics *diagnostics);

#endif

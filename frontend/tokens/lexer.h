/* The lexer cuts text into preprocessing tokens, a line at a time (C++20 [lex.phases] 1 to 3).
 *
 * It serves our own preprocessor, and also reads the host compiler's preprocessed text. scanner.l
 * has the rules, and lexer.c the rest.
 */
#ifndef FRONTEND_TOKENS_LEXER_H
#define FRONTEND_TOKENS_LEXER_H

#include "frontend/tokens/token.h"

enum lexeme_flag {
    LEXEME_AFTER_SPACE = 1,
    LEXEME_NO_EXPAND = 2, /* a macro's name that was met in its own expansion: "painted blue" */

    /* In a macro's body. */
    LEXEME_PARAMETER = 4,
    LEXEME_OPTIONAL = 8,    /* __VA_OPT__ */
    LEXEME_STRINGISED = 16, /* # stood before it */
    LEXEME_PASTED = 32,     /* ## stood after it */
};

/* A preprocessing token. */
struct lexeme {
    struct location location;
    struct name *name;
    union {
        uint32_t offset, origin; /* as in a token */
        uint32_t parameter;      /* which one it is */
        uint32_t optional_count; /* of the lexemes that follow a __VA_OPT__ and belong to it */
    };
    uint32_t flags;
};

struct lexemes ARRAY_OF(struct lexeme);

/* A place in a text. A copy reads on from there by itself. */
struct lexer {
    char *cursor;
    const char *end, *line_start;
    const char *const *splice; /* the next place where a backslash and a newline were taken out */
    struct source_file *file;  /* if it is NULL, no error is reported */
    uint32_t line;
    uint32_t flags; /* for the next lexeme */
};

/* What all the lexers of one token list share. */
struct scanner {
    struct token_list *list;
    struct diagnostics *diagnostics;
    const char *offset_base; /* if it is set, lexemes get their offsets from it */

    /* Private. */
    void *flex;
    struct lexer *lexer;
    struct lexemes *output;
    bool is_skipping;    /* lexemes need no names */
    uint32_t last_count; /* of the output: reading stops there */
};

struct scanner *scanner_create(struct token_list *list, struct diagnostics *diagnostics);

/* Both change the text, which must have SOURCE_PADDING bytes of room after it. The first takes out
 * a byte-order mark, carriage returns and line splices. The second moves no byte. */
struct lexer lexer_open_source(struct arena *arena, struct source_file *file, char *text,
                               size_t size, bool has_trigraphs);
struct lexer lexer_open_plain(struct source_file *file, char *text, size_t size);

/* At the start of a line: passes over white space, comments and empty lines, and says what is next.
 */
enum line_kind { LINE_OF_TEXT, LINE_OF_DIRECTIVE, NO_MORE_LINES };
enum line_kind lexer_find_line(struct scanner *scanner, struct lexer *lexer);

/* Appends the line's next lexemes, at most `count`. Returns true if it has passed the line's end.
 */
bool lexer_read(struct scanner *scanner, struct lexer *lexer, struct lexemes *output,
                uint32_t count);
enum { WHOLE_LINE = 0 };

/* Passes the rest of the line, which is quicker than reading it. */
void lexer_skip_line(struct scanner *scanner, struct lexer *lexer);

/* If `<name>` or `"name"` is next, passes it and returns it. Nothing in it is a comment or an
 * escape (C++20 [lex.header]). */
const char *lexer_read_header_name(struct scanner *scanner, struct lexer *lexer);

struct location lexer_location(struct lexer *lexer);

/* For scanner.l. The functions that take the start of something return its end. */
void lexer_pass_splices(struct lexer *lexer, const char *position);
void lexer_pass_newline(struct lexer *lexer, const char *newline);
char *lexer_pass_comment(struct scanner *scanner, struct lexer *lexer, char *start);
char *lexer_read_raw_string(struct scanner *scanner, char *start, struct name **name);
struct name *lexer_decode_name(struct scanner *scanner, const char *text, size_t length);

#endif

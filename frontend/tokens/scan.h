/* What the flex rules in scanner.l do with each match. */
#ifndef FRONTEND_TOKENS_SCAN_H
#define FRONTEND_TOKENS_SCAN_H

#include "frontend/tokens/token.h"

struct scan {
    struct token_list *list;
    struct source_set *sources;
    struct diagnostics *diagnostics;
    ARRAY(struct token) tokens;
    ARRAY(uint32_t) open_brackets; /* indices into `tokens` */
    bool is_unbalanced;
    struct name *recent_names[4096]; /* a direct-mapped cache in front of the table of names */

    const char *text, *line_start, *last_token_end;
    struct source_file *file;
    uint32_t line;
    bool in_pragma;
    const char *raw_string; /* where the one being scanned began */
    uint8_t packing;
    ARRAY(uint8_t) saved_packings;
};

/* Runs the rules over the whole text. */
void scan_run(struct scan *scan, char *text, size_t size);

/* A token whose spelling is its own. An identifier may turn out to be a keyword. */
void scan_spelled(struct scan *scan, enum token_kind kind, const char *text, size_t length);
void scan_punctuator(struct scan *scan, enum token_kind kind, const char *text, size_t length);
void scan_newline(struct scan *scan, const char *newline);

/* These take the directive, NUL-terminated. */
void scan_line_marker(struct scan *scan, const char *directive);
void scan_pragma_pack(struct scan *scan, const char *directive);

/* `text` is a `)`, a delimiter and a quote. If that ends the raw string, adds its token. */
bool scan_raw_string_end(struct scan *scan, const char *text, size_t length);

/* Gives each token in a user's file the column that it has there. */
void scan_recover_columns(struct token *first, struct token *end);

#endif

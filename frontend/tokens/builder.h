/* Turns preprocessing tokens into a token list (C++20 [lex.phases] 7).
 *
 * Brackets are paired, and `__extension__` is dropped. `__attribute__((device))` is followed by an
 * implied `__device__`, and so for CUDA's other qualifiers.
 */
#ifndef FRONTEND_TOKENS_BUILDER_H
#define FRONTEND_TOKENS_BUILDER_H

#include "frontend/tokens/lexer.h"

struct token_builder {
    struct token_list *list;
    struct diagnostics *diagnostics;
    bool has_offsets; /* and no origins */
    ARRAY(struct token) tokens;
    ARRAY(uint32_t) open_brackets, ends; /* indices into `tokens` */
    bool is_unbalanced;                  /* or may be, after an error */
    uint8_t packing;
    ARRAY(uint8_t) saved_packings;
};

struct token_builder token_builder_begin(struct token_list *list, struct diagnostics *diagnostics);

/* Adds the lexemes in turn, up to the first that names a macro. Returns where it stopped. */
const struct lexeme *token_builder_add_plain(struct token_builder *builder,
                                             const struct lexeme *first, const struct lexeme *end);
void token_builder_add(struct token_builder *builder, const struct lexeme *lexeme);

/* Acts on `#pragma pack` and `#pragma unroll`, and ignores others. `words` follow the `pragma`. */
void token_builder_add_pragma(struct token_builder *builder, const struct lexeme *hash,
                              struct lexemes words, uint32_t end_offset);

/* Ends the source, or after that, one of the list's expressions. */
void token_builder_end_part(struct token_builder *builder, const struct lexeme *end);

/* Gives the list its tokens. Returns false, after an error, if the brackets do not match. */
bool token_builder_finish(struct token_builder *builder);

/* Makes a list from the output of the host compiler's preprocessor (preprocessed.c). Lines are
 * those of the original files, and columns those of the text. Returns as the above does. */
bool token_list_scan(struct token_list *list, const char *text, size_t size,
                     struct source_set *sources, struct diagnostics *diagnostics);

#endif

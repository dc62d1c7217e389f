/* Preprocessing tokens (C++20 [lex.pptoken]).
 *
 * One flex scanner serves every file, as the preprocessor moves between hundreds of them. So we set
 * its position ourselves, and use none of its buffers. That is safe because each text ends in two
 * newlines and no rule reads past one: comments and raw strings are left to lexer.c.
 *
 * A literal's suffix, as in "text"_s, is a token of its own here.
 */

%top{
#include "frontend/tokens/lexer.h"

#include <string.h>
}

%{
/* flex keeps a NUL after the match, and the byte that was there in yy_hold_char. */
#define UNTERMINATE() (*yyg->yy_c_buf_p = yyg->yy_hold_char)
#define MOVE_TO(position) (yyg->yy_c_buf_p = (position), yyg->yy_hold_char = *yyg->yy_c_buf_p)

#define YY_DECL static bool read_lexemes(struct scanner *scanner, struct lexer *lexer, yyscan_t yyscanner)
#define INTERN(kind)                                                                               \
    (scanner->is_skipping ? NULL : token_list_intern(scanner->list, TOKEN_##kind, yytext, (size_t)yyleng))

/* The name is found last, as that may pass lines. */
#define ADD(found_name)                                                                            \
    do {                                                                                           \
        UNTERMINATE();                                                                             \
        struct lexeme *lexeme = add_lexeme(scanner, lexer, yytext);                                \
        lexeme->name = (found_name);                                                               \
        if (scanner->output->count == scanner->last_count)                                         \
            return false;                                                                          \
        if (scanner->last_count == 0)                                                              \
            MOVE_TO(add_simple_lexemes(scanner, lexer, yyg->yy_c_buf_p));                          \
    } while (0)

static inline struct lexeme *add_lexeme(struct scanner *scanner, struct lexer *lexer, const char *start)
{
    if (start >= *lexer->splice)
        lexer_pass_splices(lexer, start);
    struct lexeme *lexeme = ARRAY_APPEND(scanner->list->arena, scanner->output);
    lexeme->location.file = lexer->file;
    lexeme->location.line = lexer->line;
    lexeme->location.column = (uint32_t)(start - lexer->line_start) + 1;
    lexeme->offset = scanner->offset_base ? (uint32_t)(start - scanner->offset_base) : 0;
    lexeme->flags = lexer->flags;
    lexer->flags = 0;
    return lexeme;
}

enum byte_class { BYTE_OTHER, BYTE_ALONE, BYTE_JOINS_WORD, BYTE_DIGIT, BYTE_LETTER };

/* A fast path, since flex takes 7 cycles for each byte and 40 to start a match. It reads on while
 * there are only spaces, plain words, and bytes that are always a token by themselves. */
static char *add_simple_lexemes(struct scanner *scanner, struct lexer *lexer, char *next)
{
    static const uint8_t classes[UINT8_MAX + 1] = {
        ['('] = BYTE_ALONE, [')'] = BYTE_ALONE, ['['] = BYTE_ALONE, [']'] = BYTE_ALONE,
        ['{'] = BYTE_ALONE, ['}'] = BYTE_ALONE, [';'] = BYTE_ALONE, [','] = BYTE_ALONE,
        ['"'] = BYTE_JOINS_WORD, ['\''] = BYTE_JOINS_WORD, ['\\'] = BYTE_JOINS_WORD,
        ['0' ... '9'] = BYTE_DIGIT, ['a' ... 'z'] = BYTE_LETTER, ['A' ... 'Z'] = BYTE_LETTER,
        ['_'] = BYTE_LETTER, ['$'] = BYTE_LETTER, [0x80 ... 0xff] = BYTE_LETTER,
    };
    for (char *end;; next = end) {
        for (; *next == ' '; next++)
            lexer->flags = LEXEME_AFTER_SPACE;
        end = next + 1;
        if (classes[(uint8_t)*next] == BYTE_ALONE) {
            add_lexeme(scanner, lexer, next)->name = scanner->list->name_of_byte[(uint8_t)*next];
            continue;
        }
        if (classes[(uint8_t)*next] != BYTE_LETTER)
            return next;
        while (classes[(uint8_t)*end] == BYTE_DIGIT || classes[(uint8_t)*end] == BYTE_LETTER)
            end++;
        if (classes[(uint8_t)*end] == BYTE_JOINS_WORD)
            return next;
        struct name *name = token_list_intern(scanner->list, TOKEN_IDENTIFIER, next, (size_t)(end - next));
        add_lexeme(scanner, lexer, next)->name = name;
    }
}
%}

%option reentrant nodefault noyywrap noinput nounput never-interactive 8bit full
%option noyyalloc noyyrealloc noyyfree
%option prefix="cuda_yy" outfile="lex.yy.c" extra-type="struct arena *"

letter      [A-Za-z_$\x80-\xff]
hex         [0-9A-Fa-f]
universal   \\u{hex}{4}|\\U{hex}{8}
number      \.?[0-9]({letter}|[0-9.]|[eEpP][-+]|'[0-9A-Za-z_])*
encoding    (u8|u|U|L)?
delimiter   [^ ()\\\t\n]{0,16}
operator    [-+*/%&|^<>=!]=|"<<"=?|">>"=?|"<=>"|"&&"|"||"|"++"|"--"|"->"\*?|"::"|"..."|".*"|"##"
digraph     "<:"|":>"|"<%"|"%>"|"%:"|"%:%:"

%%

[ \t\f\v\r]+                        lexer->flags = LEXEME_AFTER_SPACE;
"//"|"/*"                           { UNTERMINATE(); MOVE_TO(lexer_pass_comment(scanner, lexer, yytext)); }
\n                                  { UNTERMINATE(); lexer_pass_newline(lexer, yytext); return true; }

{letter}({letter}|[0-9])*           ADD(INTERN(IDENTIFIER));
({letter}|{universal})({letter}|{universal}|[0-9])*  ADD(lexer_decode_name(scanner, yytext, (size_t)yyleng));
{number}                            ADD(INTERN(NUMBER));
{encoding}'([^'\\\n]|\\.)+'         ADD(INTERN(CHARACTER));
{encoding}\"([^"\\\n]|\\.)*\"       ADD(INTERN(STRING));
{encoding}R\"{delimiter}\(          {
                                        struct name *name;
                                        ADD((MOVE_TO(lexer_read_raw_string(scanner, yytext, &name)), name));
                                    }

    /* The table of names knows the kind of each punctuator. `<::x>` does not begin with a digraph. */
[-+*/%&|^<>=!(){}[\];,.:?~#]        ADD(scanner->list->name_of_byte[(uint8_t)*yytext]);
"<::"[^:>]                          { yyless(1); ADD(scanner->list->name_of_byte['<']); }
{operator}|{digraph}                ADD(INTERN(INVALID));

    /* As in GCC, a quote that is never closed takes the rest of its line. */
'([^'\\\n]|\\.)*\\?|\"([^"\\\n]|\\.)*\\?|''|.   ADD(INTERN(INVALID));

%%

void *yyalloc(yy_size_t size, yyscan_t yyscanner)
{
    return arena_allocate(yyget_extra(yyscanner), size);
}

void *yyrealloc(void *old, yy_size_t size, yyscan_t yyscanner)
{
    (void)old, (void)size, (void)yyscanner;
    abort(); /* only flex's own buffers would grow */
}

void yyfree(void *block, yyscan_t yyscanner)
{
    (void)block, (void)yyscanner;
}

struct scanner *scanner_create(struct token_list *list, struct diagnostics *diagnostics)
{
    struct scanner *scanner = ARENA_NEW(list->arena, struct scanner);
    *scanner = (struct scanner){list, diagnostics, .flex = NULL};
    yylex_init_extra(list->arena, &scanner->flex);

    /* flex sets itself up in its first call, from a buffer. */
    char *text = arena_allocate(list->arena, SOURCE_PADDING);
    struct lexer empty = lexer_open_plain(NULL, text, 0);
    yy_scan_buffer(text, SOURCE_PADDING, scanner->flex);
    read_lexemes(scanner, &empty, scanner->flex);
    return scanner;
}

bool lexer_read(struct scanner *scanner, struct lexer *lexer, struct lexemes *output, uint32_t count)
{
    struct yyguts_t *yyg = scanner->flex;
    scanner->lexer = lexer;
    scanner->output = output;
    scanner->last_count = count == WHOLE_LINE ? 0 : output->count + count;
    MOVE_TO(count == WHOLE_LINE ? add_simple_lexemes(scanner, lexer, lexer->cursor) : lexer->cursor);
    bool has_ended = read_lexemes(scanner, lexer, scanner->flex);
    lexer->cursor = yyg->yy_c_buf_p;
    return has_ended;
}

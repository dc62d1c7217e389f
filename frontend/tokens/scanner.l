/* The tokens of preprocessed C++ (C++17 [lex]). Comments and macros are already gone; what is left
 * of the preprocessor is line markers and pragmas. scan.c does the work of each rule. */

%top{
#include "frontend/tokens/scan.h"
}

%{
#define SPELLED(kind) scan_spelled(yyextra, TOKEN_##kind, yytext, (size_t)yyleng)
#define PUNCTUATOR(kind) scan_punctuator(yyextra, TOKEN_##kind, yytext, (size_t)yyleng)
%}

%option reentrant nodefault noyywrap noinput nounput never-interactive 8bit full
%option prefix="cuda_yy" outfile="lex.yy.c" extra-type="struct scan *"
%x RAW_STRING

blank       [ \t\f\v\r]
letter      [A-Za-z_$\x80-\xff]|\\[uU]
name        ({letter})({letter}|[0-9])*
number      \.?[0-9]([0-9A-Za-z_.]|[eEpP][-+]|'[0-9A-Za-z_])*
encoding    (u8|u|U|L)?
delimiter   [^ ()\\\t\n"]*
pragma      #{blank}*pragma{blank}+

%%

{blank}+
\n                                  scan_newline(yyextra, yytext);

#{blank}*(line{blank}+)?[0-9].*     scan_line_marker(yyextra, yytext);
{pragma}pack{blank}*\(.*            scan_pragma_pack(yyextra, yytext);
{pragma}(GCC{blank}+)?unroll([ \t\r(].*)?  {
                                        /* The count, if there is one, is scanned as usual. */
                                        yyless((int)(strstr(yytext, "unroll") - yytext) + 6);
                                        PUNCTUATOR(PRAGMA_UNROLL);
                                    }
#.*

__extension__
{name}                              SPELLED(IDENTIFIER);
{number}                            SPELLED(NUMBER);
{encoding}'([^'\\\n]|\\.)+'         SPELLED(CHARACTER);
{encoding}\"([^"\\\n]|\\.)*\"       SPELLED(STRING);

{encoding}R\"{delimiter}\(          { yyextra->raw_string = yytext; BEGIN(RAW_STRING); }
<RAW_STRING>\){delimiter}\"         {
                                        if (scan_raw_string_end(yyextra, yytext, (size_t)yyleng))
                                            BEGIN(INITIAL);
                                    }
<RAW_STRING>[^)]+|\)

"("     PUNCTUATOR(LEFT_PAREN);
")"     PUNCTUATOR(RIGHT_PAREN);
"["     PUNCTUATOR(LEFT_BRACKET);
"]"     PUNCTUATOR(RIGHT_BRACKET);
"{"     PUNCTUATOR(LEFT_BRACE);
"}"     PUNCTUATOR(RIGHT_BRACE);
";"     PUNCTUATOR(SEMICOLON);
","     PUNCTUATOR(COMMA);

    /* The table of names knows the kind of each other punctuator. */
[-+*/%&|^<>=!]=?|"<<"=?|">>="|"&&"|"||"|"++"|"--"|"->"\*?|"::"|"..."|".*"|[.:?~]    SPELLED(INVALID);
.       SPELLED(INVALID);

%%

void scan_run(struct scan *scan, char *text, size_t size)
{
    yyscan_t scanner;
    yylex_init_extra(scan, &scanner);
    yy_scan_buffer(text, size + 2, scanner);
    yylex(scanner);
    yylex_destroy(scanner);
}

/* The tokens of PTX ("Syntax" in the manual).
 *
 * A name and the dotted words that touch it are one WORD: ld.global.f32, or %tid.x. So .global is
 * a keyword only where it stands alone. Sections hold DWARF, which is passed over here.
 */
%option reentrant bison-bridge bison-locations nodefault noyywrap nounput noinput
%option never-interactive 8bit prefix="ptx_yy" outfile="lex.yy.c"
%option extra-type="struct ptx_reader *"

%top{
#include "runtime/ptx/reader.h"
}

%{
#include "runtime/ptx/parser.h"

#define YYSTYPE PTX_YYSTYPE
#define YYLTYPE PTX_YYLTYPE
#define YY_USER_ACTION *yylloc = advance(yyextra, yytext, yyleng);
#define TEXT(skipped, dropped) \
    arena_substring(yyextra->arena, yytext + (skipped), yyleng - (skipped) - (dropped))

static struct location advance(struct ptx_reader *reader, const char *text, int length)
{
    struct location start = reader->next;
    for (int i = 0; i < length; i++) {
        bool ends_line = text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
        reader->next.line += ends_line;
        reader->next.column = ends_line ? 1 : reader->next.column + 1;
    }
    return start;
}
%}

%x SECTION

FOLLOWER  [A-Za-z0-9_$]
NAME      [A-Za-z_$]{FOLLOWER}*|%{FOLLOWER}+
DOTTED    \.{FOLLOWER}+(::{FOLLOWER}+)*
REST      [^\r\n]*
EXPONENT  [eE][-+]?[0-9]+

%%

    /* What follows this is a comment to a GPU, and code to us: see cuda_pipeline_primitives.h. */
"//executor:"/{REST}                 ;

<*>[ \t\r\n\f\v]+                    |
<*>"//"{REST}                        |
<*>"/*"([^*]|\*+[^*/])*\*+"/"        |
"\xef\xbb\xbf"                       |
"@@DWARF"{REST}                      |
"#"[ \t]*("line"|[0-9]){REST}        ;
"/*"                                 {
    diagnose_error(yyextra->diagnostics, *yylloc, "unterminated comment");
    return TOKEN_PTX_YYerror;
}

".section"                           { BEGIN SECTION; }
<SECTION>"{"                         { yyextra->section_depth++; }
<SECTION>"}"                         {
    if (yyextra->section_depth == 0 || --yyextra->section_depth == 0)
        BEGIN INITIAL;
}
<SECTION>[^{}/\r\n]+|"/"             ;
<SECTION><<EOF>>                     {
    diagnose_error(yyextra->diagnostics, yyextra->next, "unterminated .section");
    BEGIN INITIAL;
    return TOKEN_PTX_YYerror;
}

".version"[ \t]+[0-9]+"."[0-9]+      { yylval->text = TEXT(sizeof ".version", 0); return TOKEN_VERSION; }
".target"                            { return TOKEN_TARGET; }
".address_size"                      { return TOKEN_ADDRESS_SIZE; }
".file"                              { return TOKEN_FILE; }
".loc"                               { return TOKEN_LOC; }
".pragma"                            { return TOKEN_PRAGMA; }
".alias"                             { return TOKEN_ALIAS; }
".entry"                             { return TOKEN_ENTRY; }
".func"                              { return TOKEN_FUNC; }
".align"                             { return TOKEN_ALIGN; }
".attribute"                         { return TOKEN_ATTRIBUTE; }
".callprototype"                     { return TOKEN_PROTOTYPE; }
".branchtargets"|".calltargets"      { return TOKEN_TARGETS; }

".extern"                            { yylval->linkage = PTX_EXTERN; return TOKEN_LINKAGE; }
".weak"|".common"                    { yylval->linkage = PTX_WEAK; return TOKEN_LINKAGE; }
".visible"                           { yylval->linkage = PTX_VISIBLE; return TOKEN_LINKAGE; }

".reg"                               { yylval->space = PTX_REG; return TOKEN_SPACE; }
".const"                             { yylval->space = PTX_CONST; return TOKEN_SPACE; }
".global"|".tex"                     { yylval->space = PTX_GLOBAL; return TOKEN_SPACE; }
".local"                             { yylval->space = PTX_LOCAL; return TOKEN_SPACE; }
".param"                             { yylval->space = PTX_PARAM; return TOKEN_SPACE; }
".shared"                            { yylval->space = PTX_SHARED; return TOKEN_SPACE; }

(0[xX][0-9A-Fa-f]+|0[bB][01]+|[0-9]+)U?  |
0[fF][0-9A-Fa-f]{8}                      |
0[dD][0-9A-Fa-f]{16}                     |
([0-9]+"."[0-9]*|"."[0-9]+){EXPONENT}?   |
[0-9]+{EXPONENT}                     {
    yylval->operand = ptx_new_number(yyextra, *yylloc, yytext);
    return TOKEN_NUMBER;
}

{DOTTED}                             { yylval->text = TEXT(1, 0); return TOKEN_DOTTED; }
({NAME}){DOTTED}*                    { yylval->text = TEXT(0, 0); return TOKEN_WORD; }
\"([^"\\\n]|\\.)*\"                  { yylval->text = TEXT(1, 1); return TOKEN_STRING; }

"<<"                                 { return TOKEN_LEFT; }
">>"                                 { return TOKEN_RIGHT; }
"<="                                 { return TOKEN_AT_MOST; }
">="                                 { return TOKEN_AT_LEAST; }
"=="                                 { return TOKEN_SAME; }
"!="                                 { return TOKEN_OTHER; }
"&&"                                 { return TOKEN_BOTH; }
"||"                                 { return TOKEN_EITHER; }
[-+*/%&|^~!?:;,=<>@(){}\[\]]         { return yytext[0]; }

.                                    {
    diagnose_error(yyextra->diagnostics, *yylloc, "stray byte 0x%02x", (unsigned char)yytext[0]);
    return TOKEN_PTX_YYerror;
}

<INITIAL><<EOF>>                     { *yylloc = yyextra->next; return TOKEN_YYEOF; }

%%

void ptx_parse(struct ptx_reader *reader, const char *text, size_t size)
{
    yyscan_t scanner;
    if (yylex_init_extra(reader, &scanner) != 0) {
        diagnose_error(reader->diagnostics, reader->next, "out of memory");
        return;
    }
    yy_scan_bytes(text, (int)size, scanner);
    ptx_yyparse(scanner, reader);
    yylex_destroy(scanner);
}

/* The grammar of PTX ("Syntax" and "Directives" in the manual).
 *
 * Every instruction has one shape here: a guard, a word, and operands. An operand is an
 * expression, and constant expressions are folded as they are read. After an error within a
 * function we go on from the next semicolon.
 */
%require "3.6"
%define api.pure full
%define api.prefix {ptx_yy}
%define api.token.prefix {TOKEN_}
%define api.location.type {struct location}
%define parse.error detailed
%locations
%expect 0
%param {void *scanner}
%parse-param {struct ptx_reader *reader}

%code requires {
#include "runtime/ptx/reader.h"
}

%code provides {
int ptx_yylex(PTX_YYSTYPE *value, PTX_YYLTYPE *where, void *scanner);
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) ((whole) = YYRHSLOC(parts, (count) ? 1 : 0))

static void ptx_yyerror(const struct location *where, void *scanner, struct ptx_reader *reader,
                        const char *message)
{
    (void)scanner;
    diagnose_error(reader->diagnostics, *where, "%s", message);
}
}

%union {
    const char *text;
    uint64_t integer;
    bool flag;
    enum ptx_linkage linkage;
    enum ptx_space space;
    struct ptx_operand *operand;
    struct ptx_operands operands;
    struct ptx_dimensions dimensions;
    struct ptx_line *line;
}

%token <text> VERSION ".version" WORD "name" DOTTED "directive" STRING "string"
%token <operand> NUMBER "number"
%token <linkage> LINKAGE "linkage"
%token <space> SPACE "state space"
%token TARGET ".target" ADDRESS_SIZE ".address_size" FILE ".file" LOC ".loc" PRAGMA ".pragma"
%token ALIAS ".alias" ENTRY ".entry" FUNC ".func" ALIGN ".align" ATTRIBUTE ".attribute"
%token PROTOTYPE ".callprototype" TARGETS ".branchtargets"
%token LEFT "<<" RIGHT ">>" AT_MOST "<=" AT_LEAST ">=" SAME "==" OTHER "!=" BOTH "&&" EITHER "||"

%type <text> opcode
%type <integer> integer
%type <flag> body
%type <linkage> linkage
%type <operand> guard initializer operand
%type <operands> operands optional_operands labels
%type <dimensions> dimensions integers optional_integers
%type <line> position inlined_at

%precedence NO_BODY
%precedence ".pragma"

%right '?' ':'
%left "||"
%left "&&"
%left '|'
%left '^'
%left '&'
%left "==" "!="
%left '<' '>' "<=" ">="
%left "<<" ">>"
%left '+' '-'
%left '*' '/' '%'
%precedence UNARY

%%

module: version ".target" targets directives

version: ".version"                 { ptx_set_version(reader, @1, $1); }

targets:
    WORD                            { ptx_add_target(reader, @1, $1); }
  | targets ',' WORD                { ptx_add_target(reader, @3, $3); }

directives: %empty | directives directive

directive:
    ".address_size" integer {
        if ($2 != 64)
            diagnose_error(reader->diagnostics, @2, "only 64-bit addresses are supported");
    }
  | ".target" targets
  | ".alias" WORD ',' WORD ';'      { ptx_declare_alias(reader, @2, $2, $4); }
  | file
  | pragma
  | variables
  | function

file: ".file" integer STRING file_details { ptx_add_file(reader, $2, $3); }
file_details: %empty | ',' integer ',' integer

pragma: ".pragma" strings ';'
strings: STRING | strings ',' STRING

/* ---- Variables ---- */

linkage:
    %empty                          { $$ = PTX_PRIVATE; }
  | LINKAGE

variables: linkage specifiers       { reader->specifiers.linkage = $1; } declarators ';'

specifiers: leading_alignment SPACE { reader->specifiers.variable.space = $2; } qualifiers

leading_alignment:
    %empty                          { reader->specifiers = (struct ptx_specifiers){0}; }
  | ".align" integer {
        reader->specifiers = (struct ptx_specifiers){0};
        ptx_specify_alignment(reader, @2, $2);
    }

qualifiers: %empty | qualifiers qualifier

qualifier:
    DOTTED                          { ptx_specify(reader, @1, $1); }
  | ".align" integer                { ptx_specify_alignment(reader, @2, $2); }
  | attribute
  | SPACE {
        if (!reader->specifiers.describes_pointee)
            diagnose_error(reader->diagnostics, @1, "a variable has only one state space");
    }

attribute: ".attribute" '(' DOTTED { ptx_specify(reader, @3, $3); } attribute_values ')'
attribute_values: %empty | '(' integers ')'

declarators: declarator | declarators ',' declarator

declarator:
    WORD dimensions initializer     { ptx_declare_variable(reader, @1, $1, $2, $3); }
  | WORD '<' integer '>'            { ptx_declare_range(reader, @1, $1, $3); }

dimensions:
    %empty                          { $$ = (struct ptx_dimensions){0}; }
  | dimensions '[' ']'              { $$ = $1; ARRAY_PUSH(reader->arena, &$$, 0); }
  | dimensions '[' operand ']'      { $$ = $1; ARRAY_PUSH(reader->arena, &$$, ptx_integer(reader, $3)); }

initializer:
    %empty                          { $$ = NULL; }
  | '=' operand                     { $$ = $2; }
  | '=' '{' fields '}' {
        $$ = NULL;
        if (ptx_types[reader->specifiers.variable.type].class != PTX_OPAQUE)
            diagnose_error(reader->diagnostics, @3, "only textures, samplers and surfaces have fields");
    }

/* Those of a texture, sampler or surface variable, whose every use is refused. */
fields: WORD '=' operand | fields ',' WORD '=' operand

/* ---- Functions ---- */

function: function_head WORD parameters tunings body { ptx_end_function(reader, @2, $2, $5); }

function_head:
    linkage ".entry"                { ptx_begin_function(reader, $1, true); }
  | linkage ".func" func_attribute  { ptx_begin_function(reader, $1, false); }
    parameters                      { reader->parameters = &reader->function->function.parameters; }

func_attribute: %empty | attribute

parameters: %empty | '(' ')' | '(' parameter_list ')'
parameter_list: specifiers declarator | parameter_list ',' specifiers declarator

tunings:
    %empty                          { reader->parameters = NULL; }
  | tunings DOTTED optional_integers { ptx_tune_function(reader, @2, $2, $3); }
  | tunings pragma

optional_integers:
    %empty                          { $$ = (struct ptx_dimensions){0}; }
  | integers

integers:
    integer                         { $$ = (struct ptx_dimensions){0}; ARRAY_PUSH(reader->arena, &$$, $1); }
  | integers ',' integer            { $$ = $1; ARRAY_PUSH(reader->arena, &$$, $3); }

integer: NUMBER                     { $$ = ptx_integer(reader, $1); }

body:
    %empty %prec NO_BODY            { $$ = false; }
  | ';'                             { $$ = false; }
  | scope                           { $$ = true; }

scope: '{' { ptx_open_scope(reader); } statements '}' { ptx_close_scope(reader); }

statements: %empty | statements statement

statement:
    opcode optional_operands ';'        { ptx_add_instruction(reader, @1, NULL, $1, $2); }
  | guard opcode optional_operands ';'  { ptx_add_instruction(reader, @2, $1, $2, $3); }
  | WORD ':'                            { ptx_declare(reader, @1, PTX_LABEL, $1); }
  | WORD ':' TARGETS labels ';'         { ptx_declare_targets(reader, @1, $1, $4); }
  | prototype tunings ';'               { reader->prototype = NULL; }
  | ".loc" position inlined_at          { ptx_set_line(reader, $2, $3); }
  | variables
  | scope
  | pragma
  | file
  | ';'
  | error ';'                           { yyerrok; reader->prototype = NULL; reader->parameters = NULL; }

labels:
    WORD                                { $$ = (struct ptx_operands){0}; ARRAY_PUSH(reader->arena, &$$, ptx_new_name(reader, @1, $1)); }
  | WORD '<' integer '>'                { $$ = (struct ptx_operands){0}; ptx_list_labels(reader, @1, &$$, $1, $3); }
  | labels ',' WORD                     { $$ = $1; ARRAY_PUSH(reader->arena, &$$, ptx_new_name(reader, @3, $3)); }
  | labels ',' WORD '<' integer '>'     { $$ = $1; ptx_list_labels(reader, @3, &$$, $3, $5); }

prototype:
    WORD ':' PROTOTYPE                  { ptx_begin_prototype(reader, @1, $1); }
    parameters WORD                     { reader->parameters = &reader->prototype->parameters; }
    parameters

position: integer integer integer   { $$ = ptx_new_line(reader, $1, $2, $3); }

/* , function_name $L__info_string0 + 4, inlined_at 1 10 5 */
inlined_at:
    %empty                              { $$ = NULL; }
  | ',' WORD operand ',' WORD position  { $$ = $6; }

/* ---- Instructions ---- */

guard:
    '@' WORD                        { $$ = ptx_new_name(reader, @2, $2); }
  | '@' '!' WORD                    { $$ = ptx_apply_unary(reader, '!', ptx_new_name(reader, @3, $3)); }

opcode:
    WORD
  | opcode DOTTED                   { $$ = arena_format(reader->arena, "%s.%s", $1, $2); }

optional_operands:
    %empty                          { $$ = (struct ptx_operands){0}; }
  | operands

operands:
    operand                         { $$ = (struct ptx_operands){0}; ARRAY_PUSH(reader->arena, &$$, $1); }
  | operands ',' operand            { $$ = $1; ARRAY_PUSH(reader->arena, &$$, $3); }

operand:
    NUMBER
  | WORD                            { $$ = ptx_new_name(reader, @1, $1); }
  | WORD '(' operand ')'            { $$ = ptx_apply_generic(reader, $1, $3); }
  | NUMBER '(' operand ')'          { $$ = ptx_apply_mask(reader, ptx_integer(reader, $1), $3); }
  | WORD '[' operand ']'            { $$ = ptx_apply_index(reader, ptx_new_name(reader, @1, $1), $3); }
  | '[' operands ']'                { $$ = ptx_new_group(reader, @1, PTX_ADDRESS, $2); }
  | '{' optional_operands '}'       { $$ = ptx_new_group(reader, @1, PTX_VECTOR, $2); }
  | '(' optional_operands ')'       { $$ = ptx_new_group(reader, @1, PTX_LIST, $2); }
  | '(' DOTTED ')' operand %prec UNARY { $$ = ptx_apply_cast(reader, @2, $2, $4); }
  | '+' operand %prec UNARY         { $$ = $2; }
  | '-' operand %prec UNARY         { $$ = ptx_apply_unary(reader, '-', $2); }
  | '!' operand %prec UNARY         { $$ = ptx_apply_unary(reader, '!', $2); }
  | '~' operand %prec UNARY         { $$ = ptx_apply_unary(reader, '~', $2); }
  | operand '*' operand             { $$ = ptx_apply_binary(reader, '*', $1, $3); }
  | operand '/' operand             { $$ = ptx_apply_binary(reader, '/', $1, $3); }
  | operand '%' operand             { $$ = ptx_apply_binary(reader, '%', $1, $3); }
  | operand '+' operand             { $$ = ptx_apply_binary(reader, '+', $1, $3); }
  | operand '-' operand             { $$ = ptx_apply_binary(reader, '-', $1, $3); }
  | operand "<<" operand            { $$ = ptx_apply_binary(reader, PTX_LEFT, $1, $3); }
  | operand ">>" operand            { $$ = ptx_apply_binary(reader, PTX_RIGHT, $1, $3); }
  | operand '<' operand             { $$ = ptx_apply_binary(reader, '<', $1, $3); }
  | operand '>' operand             { $$ = ptx_apply_binary(reader, '>', $1, $3); }
  | operand "<=" operand            { $$ = ptx_apply_binary(reader, PTX_AT_MOST, $1, $3); }
  | operand ">=" operand            { $$ = ptx_apply_binary(reader, PTX_AT_LEAST, $1, $3); }
  | operand "==" operand            { $$ = ptx_apply_binary(reader, PTX_SAME, $1, $3); }
  | operand "!=" operand            { $$ = ptx_apply_binary(reader, PTX_OTHER, $1, $3); }
  | operand '&' operand             { $$ = ptx_apply_binary(reader, '&', $1, $3); }
  | operand '^' operand             { $$ = ptx_apply_binary(reader, '^', $1, $3); }
  | operand '|' operand             { $$ = ptx_apply_binary(reader, '|', $1, $3); }
  | operand "&&" operand            { $$ = ptx_apply_binary(reader, PTX_BOTH, $1, $3); }
  | operand "||" operand            { $$ = ptx_apply_binary(reader, PTX_EITHER, $1, $3); }
  | operand '?' operand ':' operand { $$ = ptx_integer(reader, $1) ? $3 : $5; }

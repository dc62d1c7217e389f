/* What the scanner, the grammar and their helpers share while they read one module. */
#ifndef RUNTIME_PTX_READER_H
#define RUNTIME_PTX_READER_H

#include "runtime/ptx/syntax.h"

/* The names of a module, a function, or a pair of braces within one. */
struct ptx_scope {
    struct ptx_scope *outer;
    struct table symbols;
    struct table ranges; /* %r<10>, under "%r" */
};

/* What stands before the names in a declaration. */
struct ptx_specifiers {
    enum ptx_linkage linkage;
    struct ptx_variable variable;
    bool describes_pointee; /* after .ptr, a space and an alignment are not the variable's own */
};

struct ptx_dimensions ARRAY_OF(uint64_t);

struct ptx_reader {
    struct arena *arena;
    struct source_set *sources;
    struct diagnostics *diagnostics;
    struct location next; /* of the next character */
    uint32_t section_depth, names_spelt_out;

    struct ptx_module *module;
    struct ptx_scope *scope;
    struct ptx_symbol *function; /* the one being read, or NULL */
    struct ptx_symbols *parameters;
    struct ptx_function *prototype; /* the one being read, or NULL */
    struct ptx_specifiers specifiers;

    struct table opcodes, files;
    ARRAY(struct ptx_line *) lines;
    struct ptx_line *line;
    ARRAY(struct ptx_deferred_name {
        struct ptx_operand *operand;
        struct ptx_scope *scope;
        struct ptx_function *user;
    })
    deferred; /* names in initialisers and lists of targets */
};

/* lexer.l: runs the parser over the text. */
void ptx_parse(struct ptx_reader *reader, const char *text, size_t size);

/* reader.c */
void ptx_set_version(struct ptx_reader *reader, struct location where, const char *text);
void ptx_add_target(struct ptx_reader *reader, struct location where, const char *name);
void ptx_add_file(struct ptx_reader *reader, uint64_t number, const char *path);
struct ptx_line *ptx_new_line(struct ptx_reader *reader, uint64_t file, uint64_t line,
                              uint64_t column);
void ptx_set_line(struct ptx_reader *reader, struct ptx_line *line, struct ptx_line *inlined_at);
void ptx_add_instruction(struct ptx_reader *reader, struct location where,
                         struct ptx_operand *guard, const char *text, struct ptx_operands operands);

/* declarations.c */
void ptx_open_scope(struct ptx_reader *reader);
void ptx_close_scope(struct ptx_reader *reader);
struct ptx_symbol *ptx_declare(struct ptx_reader *reader, struct location where,
                               enum ptx_symbol_kind kind, const char *name);
void ptx_specify(struct ptx_reader *reader, struct location where, const char *word);
void ptx_specify_alignment(struct ptx_reader *reader, struct location where, uint64_t alignment);
void ptx_declare_variable(struct ptx_reader *reader, struct location where, const char *name,
                          struct ptx_dimensions dimensions, struct ptx_operand *initializer);
void ptx_declare_range(struct ptx_reader *reader, struct location where, const char *prefix,
                       uint64_t count);
void ptx_declare_targets(struct ptx_reader *reader, struct location where, const char *name,
                         struct ptx_operands targets);
void ptx_list_labels(struct ptx_reader *reader, struct location where, struct ptx_operands *list,
                     const char *prefix, uint64_t count);
void ptx_begin_prototype(struct ptx_reader *reader, struct location where, const char *name);
void ptx_declare_alias(struct ptx_reader *reader, struct location where, const char *alias,
                       const char *name);
void ptx_begin_function(struct ptx_reader *reader, enum ptx_linkage linkage, bool is_kernel);
void ptx_tune_function(struct ptx_reader *reader, struct location where, const char *directive,
                       struct ptx_dimensions values);
void ptx_end_function(struct ptx_reader *reader, struct location where, const char *name,
                      bool has_body);

/* Finds a name as the instruction at `position` sees it. Returns NULL if there is none. */
struct ptx_symbol *ptx_look_up(struct ptx_reader *reader, struct ptx_scope *scope, const char *name,
                               uint32_t position);

/* resolve.c */
void ptx_resolve_names(struct ptx_reader *reader);

/* operands.c. An operator is its character, or one of these. */
enum {
    PTX_LEFT = 256,
    PTX_RIGHT,
    PTX_AT_MOST,
    PTX_AT_LEAST,
    PTX_SAME,
    PTX_OTHER,
    PTX_BOTH,
    PTX_EITHER
};

struct ptx_operand *ptx_new_constant(struct ptx_reader *reader, struct location where,
                                     enum ptx_operand_kind kind, uint64_t bits);
struct ptx_operand *ptx_new_number(struct ptx_reader *reader, struct location where,
                                   const char *text);
struct ptx_operand *ptx_new_name(struct ptx_reader *reader, struct location where,
                                 const char *word);
struct ptx_operand *ptx_new_group(struct ptx_reader *reader, struct location where,
                                  enum ptx_operand_kind kind, struct ptx_operands items);
struct ptx_operand *ptx_without_parentheses(struct ptx_operand *operand);
uint64_t ptx_integer(struct ptx_reader *reader, struct ptx_operand *operand);
struct ptx_operand *ptx_apply_unary(struct ptx_reader *reader, int symbol,
                                    struct ptx_operand *operand);
struct ptx_operand *ptx_apply_binary(struct ptx_reader *reader, int symbol,
                                     struct ptx_operand *left, struct ptx_operand *right);
struct ptx_operand *ptx_apply_cast(struct ptx_reader *reader, struct location where,
                                   const char *type, struct ptx_operand *operand);
struct ptx_operand *ptx_apply_index(struct ptx_reader *reader, struct ptx_operand *array,
                                    struct ptx_operand *index);
struct ptx_operand *ptx_apply_generic(struct ptx_reader *reader, const char *word,
                                      struct ptx_operand *operand);
struct ptx_operand *ptx_apply_mask(struct ptx_reader *reader, uint64_t mask,
                                   struct ptx_operand *operand);

#endif

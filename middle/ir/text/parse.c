/* The IR parser, by recursive descent. A name may be used before it is defined, so the text is
 * read twice: first for its symbols, and then for their contents. Within a function, the labels are
 * found first, and uses of values are filled in last. */
#include "middle/ir/builder.h"
#include "middle/ir/text.h"
#include "middle/ir/text/assembly.h"
#include "middle/ir/text/scan.h"
#include "middle/ir/verify.h"

#include <string.h>

/* An operand, as it was written. */
struct reference {
    struct ir_value *user;
    uint32_t index;
    struct ir_block *predecessor; /* in a phi, it stands for the index */
    struct ir_value *constant;
    const char *name; /* if it is no constant */
    struct location where;
};

struct definition {
    struct ir_symbol *symbol;
    struct ir_cursor contents;
};

struct parser {
    struct ir_scanner *scanner;
    struct arena *arena;
    struct source_set *sources;
    struct ir_module *module;
    ARRAY(struct source_file *) files;
    ARRAY(struct definition) definitions;

    struct ir_function *function;
    struct table values, blocks;
    ARRAY(struct reference) references;
};

#define CHOICE(parser, words) ir_scan_choice((parser)->scanner, words, COUNT_OF(words))

static bool accept(struct parser *parser, const char *text)
{
    return ir_scan_accept(parser->scanner, text);
}

static int required(struct parser *parser, int choice, const char *what)
{
    if (choice < 0)
        ir_scan_expected(parser->scanner, what);
    return choice;
}

static void expect_line_end(struct parser *parser)
{
    if (ir_scan_peek(parser->scanner) != '\n')
        ir_scan_expected(parser->scanner, "the end of the line");
}

static uint32_t parse_named_count(struct parser *parser, const char *word)
{
    ir_scan_expect(parser->scanner, word);
    return ir_scan_count(parser->scanner);
}

/* An instruction with no location gets its position in the IR's text. */
static struct location parse_location(struct parser *parser, struct location otherwise)
{
    struct location where = ir_scan_location(parser->scanner);
    if (!accept(parser, "!"))
        return parser->files.count > 0 ? (struct location){0} : otherwise;
    uint32_t number = ir_scan_count(parser->scanner);
    if (number == 0 || number > parser->files.count)
        ir_scan_fail(parser->scanner, where, "there is no file %u", number);
    uint32_t line = parse_named_count(parser, ":");
    return (struct location){parser->files.items[number - 1], line, parse_named_count(parser, ":")};
}

static const char *parse_symbol_name(struct parser *parser)
{
    ir_scan_expect(parser->scanner, "@");
    return ir_scan_peek(parser->scanner) == '"' ? ir_scan_string(parser->scanner, NULL)
                                                : ir_scan_name(parser->scanner);
}

static struct ir_symbol *parse_symbol(struct parser *parser)
{
    struct location where = ir_scan_location(parser->scanner);
    const char *name = parse_symbol_name(parser);
    struct ir_symbol *symbol = ir_module_find(parser->module, name);
    if (!symbol)
        ir_scan_fail(parser->scanner, where, "@%s is not defined", name);
    return symbol;
}

static struct ir_passing parse_passing(struct parser *parser)
{
    struct ir_passing passing = {.type = required(parser, CHOICE(parser, ir_type_names), "a type")};
    if (passing.type == IR_TUPLE) {
        passing.size = parse_named_count(parser, "size");
        passing.alignment = parse_named_count(parser, "align");
    }
    passing.is_signed = accept(parser, "signed");
    passing.is_restrict = accept(parser, "restrict");
    return passing;
}

struct name_list ARRAY_OF(const char *);

static const struct ir_signature *parse_signature(struct parser *parser, struct name_list *names)
{
    ARRAY(struct ir_passing) parameters = {0};
    ir_scan_expect(parser->scanner, "(");
    while (!accept(parser, ")")) {
        if (parameters.count > 0)
            ir_scan_expect(parser->scanner, ",");
        ARRAY_PUSH(parser->arena, &parameters, parse_passing(parser));
        ARRAY_PUSH(parser->arena, names,
                   accept(parser, "%") ? ir_scan_name(parser->scanner) : NULL);
    }
    struct ir_signature signature = {.parameter_count = parameters.count,
                                     .parameters = parameters.items};
    if (accept(parser, "->"))
        signature.result = parse_passing(parser);
    return ir_signature_copy(parser->arena, &signature);
}

/* The second reading: instructions */

static void define(struct parser *parser, struct table *table, const char *name, void *thing,
                   struct location where)
{
    void **slot = table_slot_string(parser->arena, table, name);
    if (*slot)
        ir_scan_fail(parser->scanner, where, "'%s' is defined twice", name);
    *slot = thing;
}

static struct ir_block *parse_label(struct parser *parser)
{
    struct location where = ir_scan_location(parser->scanner);
    const char *name = ir_scan_name(parser->scanner);
    struct ir_block *block = table_find_string(&parser->blocks, name);
    if (!block)
        ir_scan_fail(parser->scanner, where, "there is no block '%s'", name);
    return block;
}

static struct ir_value *parse_constant(struct parser *parser, enum ir_type implied)
{
    if (ir_scan_peek(parser->scanner) == '@')
        return ir_address(parser->function, parse_symbol(parser));

    int written = CHOICE(parser, ir_type_names);
    enum ir_type type = written < 0 ? implied : (enum ir_type)written;
    if (ir_type_bits(type) == 0)
        ir_scan_expected(parser->scanner, "a value, or a scalar type and a constant");
    if (accept(parser, "undefined"))
        return ir_undefined(parser->function, type);
    if (ir_type_is_float(type) && strncmp(parser->scanner->cursor.at, "0x", 2) != 0)
        return ir_float_constant(parser->function, type, ir_scan_float(parser->scanner));
    return ir_constant(parser->function, type, ir_scan_integer(parser->scanner));
}

static void parse_operand(struct parser *parser, struct ir_value *user)
{
    struct reference reference = {.user = user, .index = user->operand_count};
    if (user->opcode == IR_PHI) {
        ir_scan_expect(parser->scanner, "[");
        reference.predecessor = parse_label(parser);
        ir_scan_expect(parser->scanner, ":");
    }
    reference.where = ir_scan_location(parser->scanner);
    if (accept(parser, "%"))
        reference.name = ir_scan_name(parser->scanner);
    else
        reference.constant = parse_constant(parser, user->type);
    if (user->opcode == IR_PHI)
        ir_scan_expect(parser->scanner, "]");
    else
        ir_add_operand(parser->function, user, NULL);
    ARRAY_PUSH(parser->arena, &parser->references, reference);
}

static void parse_attributes(struct parser *parser, struct ir_value *value)
{
    for (int flag; (flag = CHOICE(parser, ir_flag_names)) >= 0;)
        value->flags |= 1U << flag;

    if (value->opcode == IR_COMPARE) {
        value->predicate = required(parser, CHOICE(parser, ir_predicate_names), "a predicate");
    } else if (value->opcode == IR_SPECIAL) {
        value->special = required(parser, CHOICE(parser, ir_special_names), "a special register");
    } else if (value->opcode == IR_EXTRACT) {
        value->index = ir_scan_count(parser->scanner);
    } else if (value->opcode == IR_ATOMIC) {
        value->atomic = required(parser, CHOICE(parser, ir_atomic_names), "an atomic operation");
        value->scope = required(parser, CHOICE(parser, ir_scope_names), "a scope");
    } else if (value->opcode == IR_CALL && ir_scan_peek(parser->scanner) == '(') {
        value->signature = parse_signature(parser, &(struct name_list){0});
    } else if (value->opcode == IR_ASM) {
        value->assembly = ir_parse_asm(parser->scanner);
    }
}

static void parse_successors(struct parser *parser, const struct ir_value *value)
{
    if (value->block->successor_count > 0)
        ir_scan_fail(parser->scanner, value->location, "this block has ended already");
    if (value->opcode == IR_BRANCH) {
        ir_scan_expect(parser->scanner, ",");
        ir_edge_add(value->block, parse_label(parser), NULL);
        ir_scan_expect(parser->scanner, ",");
    }
    struct location where = ir_scan_location(parser->scanner);
    struct ir_block *target = parse_label(parser);
    if (target == value->block->successors[0])
        ir_scan_fail(parser->scanner, where, "the targets of a branch must differ");
    ir_edge_add(value->block, target, NULL);
}

static void parse_operands(struct parser *parser, struct ir_value *value)
{
    char next = ir_scan_peek(parser->scanner);
    if (ir_opcodes[value->opcode].arity != 0 && next != '\n' && next != '!') {
        do
            parse_operand(parser, value);
        while (value->opcode != IR_BRANCH && accept(parser, ","));
    }
    if (value->opcode == IR_JUMP || value->opcode == IR_BRANCH)
        parse_successors(parser, value);

    bool is_access = value->opcode == IR_LOAD || value->opcode == IR_STORE;
    if (is_access || value->opcode == IR_SLOT || value->opcode == IR_COPY ||
        value->opcode == IR_FILL) {
        value->size = accept(parser, "size") ? ir_scan_count(parser->scanner) : 0;
        value->alignment = accept(parser, "align") ? ir_scan_count(parser->scanner) : 0;
    }
}

static void parse_instruction(struct parser *parser, struct ir_block *block)
{
    struct location where = ir_scan_location(parser->scanner);
    const char *name = accept(parser, "%") ? ir_scan_name(parser->scanner) : NULL;
    if (name)
        ir_scan_expect(parser->scanner, "=");

    enum ir_opcode opcode = 0;
    while (!ir_opcode_is_instruction(opcode) || !accept(parser, ir_opcodes[opcode].text)) {
        if (++opcode == IR_OPCODE_COUNT)
            ir_scan_expected(parser->scanner, "an instruction");
    }
    struct ir_value *value = ir_value_create(parser->function, opcode, IR_VOID, 2);
    value->location = where;
    ir_place(value, block, NULL);
    parse_attributes(parser, value);
    if (name) {
        value->name = name;
        value->type = opcode == IR_COMPARE
                          ? IR_I1
                          : required(parser, CHOICE(parser, ir_type_names), "a type");
        define(parser, &parser->values, name, value, where);
    }
    parse_operands(parser, value);
    value->location = parse_location(parser, where);
}

static void resolve(struct parser *parser, const struct reference *reference)
{
    struct ir_value *user = reference->user;
    struct ir_value *value =
        reference->name ? table_find_string(&parser->values, reference->name) : reference->constant;
    if (!value)
        ir_scan_fail(parser->scanner, reference->where, "%%%s is not defined", reference->name);

    uint32_t index = reference->index;
    if (reference->predecessor) {
        const struct ir_block_list *predecessors = &user->block->predecessors;
        while (index < predecessors->count && predecessors->items[index] != reference->predecessor)
            index++;
        if (index == predecessors->count)
            ir_scan_fail(parser->scanner, reference->where, "'%s' is not a predecessor",
                         reference->predecessor->name);
    }
    ir_set_operand(user, index, value);
}

/* Fills in what the text may leave out. */
static void complete(struct parser *parser, struct ir_value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (!ir_operand(value, i))
            ir_scan_fail(parser->scanner, value->location, "this phi has no value for '%s'",
                         value->block->predecessors.items[i]->name);
    }
    if (value->operand_count == 0)
        return;
    if (value->opcode == IR_CALL && !value->signature) {
        const struct ir_function *callee = ir_as_function(ir_operand(value, 0));
        if (!callee)
            ir_scan_fail(parser->scanner, value->location, "an indirect call needs a signature");
        value->signature = callee->signature;
    } else if (value->opcode == IR_LOAD || value->opcode == IR_STORE) {
        const struct ir_value *data =
            value->opcode == IR_LOAD ? value : ir_operand(value, value->operand_count - 1);
        value->size = value->size ? value->size : ir_type_size(data->type);
        value->alignment = value->alignment ? value->alignment : value->size;
    }
}

/* Moves to the next line of a body, and returns false if that closes it. */
static bool next_body_line(struct parser *parser)
{
    if (!ir_scan_next_line(parser->scanner))
        ir_scan_expected(parser->scanner, "'}'");
    return !accept(parser, "}");
}

static const char *accept_label(struct parser *parser)
{
    struct ir_cursor start = parser->scanner->cursor;
    const char *name =
        ir_is_name_character(ir_scan_peek(parser->scanner)) ? ir_scan_name(parser->scanner) : NULL;
    if (name && accept(parser, ":"))
        return name;
    parser->scanner->cursor = start;
    return NULL;
}

static void create_blocks(struct parser *parser)
{
    struct ir_cursor start = parser->scanner->cursor;
    while (next_body_line(parser)) {
        struct location where = ir_scan_location(parser->scanner);
        const char *name = accept_label(parser);
        if (name)
            define(parser, &parser->blocks, name, ir_block_create(parser->function, name), where);
    }
    parser->scanner->cursor = start;
}

static void parse_body(struct parser *parser, struct ir_function *function)
{
    parser->function = function;
    parser->values = parser->blocks = (struct table){0};
    parser->references.count = 0;
    for (uint32_t i = 0; i < function->signature->parameter_count; i++) {
        struct ir_value *parameter = function->parameters[i];
        if (parameter->name)
            define(parser, &parser->values, parameter->name, parameter, function->symbol.location);
    }

    create_blocks(parser);
    for (struct ir_block *block = NULL; next_body_line(parser); expect_line_end(parser)) {
        if (accept_label(parser)) {
            block = block ? block->next : function->entry;
            if (accept(parser, "unroll"))
                block->unroll =
                    accept(parser, "fully") ? IR_UNROLL_FULLY : ir_scan_count(parser->scanner);
        } else if (block) {
            parse_instruction(parser, block);
        } else {
            ir_scan_expected(parser->scanner, "a label");
        }
    }

    IR_FOR_EACH_INSTRUCTION(phi, function) {
        while (phi->opcode == IR_PHI && phi->operand_count < phi->block->predecessors.count)
            ir_add_operand(function, phi, NULL);
        for (uint32_t i = 0; phi->opcode == IR_PHI && i < phi->operand_count; i++)
            ir_set_operand(phi, i, NULL);
    }
    ARRAY_FOR_EACH(reference, &parser->references)
        resolve(parser, reference);
    IR_FOR_EACH_INSTRUCTION(instruction, function)
        complete(parser, instruction);
}

static void parse_initialiser(struct parser *parser, struct ir_global *global)
{
    if (accept(parser, "=")) {
        struct location where = ir_scan_location(parser->scanner);
        size_t size;
        const char *bytes = ir_scan_string(parser->scanner, &size);
        if (size > global->size)
            ir_scan_fail(parser->scanner, where, "this is longer than the global");
        global->bytes = arena_grow(parser->arena, bytes, size, global->size);
    }
    while (accept(parser, "[")) {
        struct ir_relocation relocation = {.offset = ir_scan_integer(parser->scanner)};
        ir_scan_expect(parser->scanner, ":");
        relocation.target = parse_symbol(parser);
        relocation.addend = (int64_t)ir_scan_integer(parser->scanner);
        ir_scan_expect(parser->scanner, "]");
        ARRAY_PUSH(parser->arena, &global->relocations, relocation);
    }
    expect_line_end(parser);
}

/* The first reading: symbols */

static const char *parse_new_symbol(struct parser *parser)
{
    struct location where = ir_scan_location(parser->scanner);
    const char *name = parse_symbol_name(parser);
    if (ir_module_find(parser->module, name))
        ir_scan_fail(parser->scanner, where, "@%s is defined twice", name);
    return name;
}

static void parse_linkage(struct parser *parser, struct ir_symbol *symbol)
{
    int linkage = CHOICE(parser, ir_linkage_names);
    symbol->linkage = linkage < 0 ? IR_INTERNAL : (enum ir_linkage)linkage;
    symbol->is_kept = accept(parser, "kept");
}

static void parse_global(struct parser *parser, struct location where)
{
    const char *name = parse_new_symbol(parser);
    enum ir_type space = required(parser, CHOICE(parser, ir_type_names), "a pointer type");
    ir_scan_expect(parser->scanner, "size");
    uint64_t size = ir_scan_integer(parser->scanner);
    struct ir_global *global =
        ir_global_create(parser->module, name, space, size, parse_named_count(parser, "align"));
    parse_linkage(parser, &global->symbol);
    global->is_managed = accept(parser, "managed");
    global->is_read_only = accept(parser, "readonly");
    global->symbol.location = parse_location(parser, where);
    ARRAY_PUSH(parser->arena, &parser->definitions,
               (struct definition){&global->symbol, parser->scanner->cursor});
}

static void parse_function(struct parser *parser, struct location where, bool is_kernel)
{
    const char *name = parse_new_symbol(parser);
    struct name_list names = {0};
    struct ir_function *function =
        ir_function_create(parser->module, name, parse_signature(parser, &names));
    for (uint32_t i = 0; i < names.count; i++)
        function->parameters[i]->name = names.items[i];
    function->is_kernel = is_kernel;
    parse_linkage(parser, &function->symbol);
    if (accept(parser, "inline"))
        function->inlining = IR_INLINE_ALWAYS;
    else if (accept(parser, "noinline"))
        function->inlining = IR_INLINE_NEVER;
    function->max_threads = accept(parser, "max_threads") ? ir_scan_count(parser->scanner) : 0;
    function->min_blocks = accept(parser, "min_blocks") ? ir_scan_count(parser->scanner) : 0;
    function->max_registers = accept(parser, "max_registers") ? ir_scan_count(parser->scanner) : 0;
    function->symbol.location = parse_location(parser, where);

    bool has_body = accept(parser, "{");
    expect_line_end(parser);
    if (has_body)
        ARRAY_PUSH(parser->arena, &parser->definitions,
                   (struct definition){&function->symbol, parser->scanner->cursor});
    while (has_body)
        has_body = next_body_line(parser);
    expect_line_end(parser);
}

static void parse_file(struct parser *parser, struct location where)
{
    if (ir_scan_count(parser->scanner) != parser->files.count + 1)
        ir_scan_fail(parser->scanner, where, "files must be numbered in order, from 1");
    struct source_file *file = source_file(parser->sources, ir_scan_string(parser->scanner, NULL));
    file->is_system = accept(parser, "system");
    ARRAY_PUSH(parser->arena, &parser->files, file);
    expect_line_end(parser);
}

static void parse_version(struct parser *parser)
{
    if (ir_scan_peek(parser->scanner) == '\n')
        ir_scan_next_line(parser->scanner);
    struct location where = ir_scan_location(parser->scanner);
    uint32_t version = parse_named_count(parser, "version");
    if (version != IR_TEXT_VERSION)
        ir_scan_fail(parser->scanner, where,
                     "this is version %u of the IR, and ptxcc reads version %d", version,
                     IR_TEXT_VERSION);
    parser->module->is_optimised = accept(parser, "optimised");
    expect_line_end(parser);
}

static void parse_module(struct parser *parser)
{
    parse_version(parser);
    while (ir_scan_next_line(parser->scanner)) {
        struct location where = ir_scan_location(parser->scanner);
        if (accept(parser, "file"))
            parse_file(parser, where);
        else if (accept(parser, "global"))
            parse_global(parser, where);
        else if (accept(parser, "func"))
            parse_function(parser, where, false);
        else if (accept(parser, "kernel"))
            parse_function(parser, where, true);
        else
            ir_scan_expected(parser->scanner, "'file', 'global', 'func' or 'kernel'");
    }
    ARRAY_FOR_EACH(definition, &parser->definitions) {
        parser->scanner->cursor = definition->contents;
        if (definition->symbol->is_function)
            parse_body(parser, (struct ir_function *)definition->symbol);
        else
            parse_initialiser(parser, (struct ir_global *)definition->symbol);
    }
}

static bool try_to_parse(struct parser *parser)
{
    if (setjmp(parser->scanner->on_error))
        return false;
    parse_module(parser);
    return true;
}

struct ir_module *ir_parse(const char *text, const char *path, struct source_set *sources,
                           struct diagnostics *diagnostics)
{
    text += source_mark_length(text);

    struct ir_scanner scanner = {
        .cursor = {text, text, 1},
        .file = source_file(sources, path),
        .arena = sources->arena,
        .diagnostics = diagnostics,
    };
    struct parser parser = {
        .scanner = &scanner,
        .arena = sources->arena,
        .sources = sources,
        .module = ir_module_create(sources->arena),
    };
    return try_to_parse(&parser) && ir_verify(parser.module, diagnostics) ? parser.module : NULL;
}

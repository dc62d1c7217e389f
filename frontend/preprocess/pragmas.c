/* #pragma and _Pragma (C++20 [cpp.pragma], [cpp.pragma.op]). As in nvcc, the words of a pragma are
 * not expanded. Those that are not the preprocessor's own go on to the token list. */
#include "frontend/preprocess/preprocessor.h"
#include "frontend/tokens/literal.h"

#include <string.h>

struct saved_macro {
    struct macro *macro;
    struct saved_macro *older;
};

static bool has_word(struct lexemes words, uint32_t index, const char *word)
{
    return index < words.count && strcmp(words.items[index].name->text, word) == 0;
}

/* push_macro("NAME") and pop_macro("NAME") */
static void save_or_restore(struct preprocessor *preprocessor, struct lexemes words, bool saves)
{
    if (!has_word(words, 1, "(") || !has_word(words, 3, ")") ||
        !lexeme_is(&words.items[2], TOKEN_STRING)) {
        pp_error(preprocessor, words.items, "this pragma needs a macro's name, as in (\"NAME\")");
        return;
    }
    struct name *name = token_list_name(
        preprocessor->list, literal_unquote(preprocessor->arena, words.items[2].name->text));
    void **slot = pointer_table_slot(preprocessor->arena, &preprocessor->pushed, name);
    struct saved_macro *newest = *slot;
    if (saves) {
        *slot = arena_copy(preprocessor->arena, &(struct saved_macro){name->macro, newest},
                           sizeof *newest);
    } else if (newest) {
        name->macro = newest->macro;
        *slot = newest->older;
    }
}

static void poison(struct preprocessor *preprocessor, struct lexemes words)
{
    struct macro *mark = ARENA_NEW(preprocessor->arena, struct macro);
    mark->kind = MACRO_POISONED;
    for (uint32_t i = 2; i < words.count; i++) {
        if (name_is_identifier(words.items[i].name))
            words.items[i].name->macro = mark;
    }
}

/* Returns whether it is one of the preprocessor's own. */
static bool run_gcc_pragma(struct preprocessor *preprocessor, struct lexemes words)
{
    bool is_error = has_word(words, 1, "error");
    if (has_word(words, 1, "system_header")) {
        pp_file(preprocessor)->is_system |= preprocessor->files.count > 1;
    } else if (has_word(words, 1, "poison")) {
        poison(preprocessor, words);
    } else if ((is_error || has_word(words, 1, "warning")) && words.count > 2) {
        const struct lexeme *message = &words.items[2];
        (is_error ? pp_error
                  : pp_warning)(preprocessor, message, "%s",
                                lexeme_is(message, TOKEN_STRING)
                                    ? literal_unquote(preprocessor->arena, message->name->text)
                                    : message->name->text);
    } else {
        return has_word(words, 1, "dependency");
    }
    return true;
}

/* GCC expands the macros in a message, which only a host compiler shows. */
static void print_pragma(struct preprocessor *preprocessor, const struct lexeme *hash,
                         struct lexemes words)
{
    struct lexemes expanded = pp_take_buffer(preprocessor);
    if (has_word(words, 0, "message")) {
        pp_expand_all(preprocessor, words.items, words.items + words.count, &expanded);
        words = expanded;
    }
    printer_add_pragma(preprocessor->printer, hash->location,
                       pp_spell(preprocessor, words.items, words.items + words.count));
    pp_return_buffer(preprocessor, expanded);
}

void pragma_run(struct preprocessor *preprocessor, const struct lexeme *hash, struct lexemes words)
{
    if (has_word(words, 0, "once")) {
        includes_mark_once(preprocessor, pp_file(preprocessor)->header);
    } else if (has_word(words, 0, "push_macro") || has_word(words, 0, "pop_macro")) {
        save_or_restore(preprocessor, words, has_word(words, 0, "push_macro"));
    } else if (words.count > 0 && !((has_word(words, 0, "GCC") || has_word(words, 0, "clang")) &&
                                    run_gcc_pragma(preprocessor, words))) {
        if (preprocessor->printer)
            print_pragma(preprocessor, hash, words);
        else
            token_builder_add_pragma(&preprocessor->builder, hash, words, 0);
    }
}

/* Within a macro's argument it waits, since the argument may be used anywhere, or not at all. */
bool pragma_operator(struct preprocessor *preprocessor, struct lexeme *name)
{
    if (preprocessor->bounded_count > 0)
        return true;
    struct lexeme string;
    preprocessor->bounded_count++; /* so _Pragma(_Pragma(... does not recurse */
    bool is_valid = builtin_expect(preprocessor, name, TOKEN_LEFT_PAREN, NULL) &&
                    builtin_expect(preprocessor, name, TOKEN_STRING, &string) &&
                    builtin_expect(preprocessor, name, TOKEN_RIGHT_PAREN, NULL);
    preprocessor->bounded_count--;
    if (!is_valid || !pp_spend(preprocessor, name, 4 * string.name->length))
        return false;

    const char *in = strchr(string.name->text, '"') + 1, *end = strrchr(in, '"');
    preprocessor->spelling.count = 0;
    ARRAY_PUSH(preprocessor->arena, &preprocessor->spelling, ' ');
    for (; in < end; in++) {
        in += in[0] == '\\' && (in[1] == '\\' || in[1] == '"');
        ARRAY_PUSH(preprocessor->arena, &preprocessor->spelling, *in);
    }
    struct lexemes words = pp_take_buffer(preprocessor);
    pp_lex(preprocessor, preprocessor->spelling.items, preprocessor->spelling.count, name, &words);
    pragma_run(preprocessor, name, words);
    pp_return_buffer(preprocessor, words);
    preprocessor->carried_flags = LEXEME_AFTER_SPACE;
    return false;
}

/* The macros that have no definition: those of C++20 [cpp.predefined] that change, GCC's additions
 * to them, and the operators that test for a header or a feature (C++20 [cpp.cond]). */
#include "frontend/preprocess/preprocessor.h"
#include "frontend/tokens/literal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEEPEST_OPERATOR = 64 };

static bool give_number(struct preprocessor *preprocessor, struct lexeme *name, uint32_t number)
{
    char text[16];
    name->name = token_list_intern(preprocessor->list, TOKEN_NUMBER, text,
                                   snprintf(text, sizeof text, "%u", number));
    return true;
}

static bool give_string(struct preprocessor *preprocessor, struct lexeme *name, const char *text)
{
    const char *literal = literal_quote(preprocessor->arena, text);
    pp_spend(preprocessor, name, 4 * strlen(literal));
    name->name = token_list_intern(preprocessor->list, TOKEN_STRING, literal, strlen(literal));
    return true;
}

/* Places */

/* The last map that fits is used, as in GCC. */
static bool give_path(struct preprocessor *preprocessor, struct lexeme *name, const char *path)
{
    const char *mapped = path;
    ARRAY_FOR_EACH(map, &preprocessor->input->prefix_maps) {
        const char *equals = strchr(*map, '=');
        if (equals && strncmp(path, *map, equals - *map) == 0)
            mapped = arena_format(preprocessor->arena, "%s%s", equals + 1, path + (equals - *map));
    }
    return give_string(preprocessor, name, mapped);
}

static bool expand_line(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_number(preprocessor, name, name->location.line);
}

static bool expand_file(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_path(preprocessor, name, name->location.file->path);
}

static bool expand_file_name(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_string(preprocessor, name, basename(name->location.file->path));
}

static bool expand_base_file(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_path(preprocessor, name, preprocessor->input->source.name);
}

static bool expand_include_level(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_number(preprocessor, name, preprocessor->files.count - 1);
}

static bool expand_counter(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_number(preprocessor, name, preprocessor->counter++);
}

/* Times */

static bool give_time(struct preprocessor *preprocessor, struct lexeme *name, const char *format,
                      const struct tm *parts)
{
    char text[64] = "?";
    if (parts)
        strftime(text, sizeof text, format, parts);
    return give_string(preprocessor, name, text);
}

/* A reproducible build sets SOURCE_DATE_EPOCH. */
static const struct tm *now(struct tm *parts)
{
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    time_t seconds = fixed ? strtol(fixed, NULL, 10) : time(NULL);
    return (fixed ? gmtime_r : localtime_r)(&seconds, parts);
}

static bool expand_date(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_time(preprocessor, name, "%b %e %Y", now(&(struct tm){0}));
}

static bool expand_time(struct preprocessor *preprocessor, struct lexeme *name)
{
    return give_time(preprocessor, name, "%T", now(&(struct tm){0}));
}

static bool expand_timestamp(struct preprocessor *preprocessor, struct lexeme *name)
{
    const struct header *header = pp_file(preprocessor)->header;
    return give_time(preprocessor, name, "%a %b %e %T %Y",
                     header->is_on_disk ? localtime_r(&header->stamp.changed, &(struct tm){0})
                                        : now(&(struct tm){0}));
}

/* Operators */

bool builtin_expect(struct preprocessor *preprocessor, const struct lexeme *name,
                    enum token_kind kind, struct lexeme *found)
{
    struct lexeme next;
    if (++preprocessor->operator_depth > DEEPEST_OPERATOR)
        pp_stop(preprocessor, name, "operators are nested too deeply");
    pp_next(preprocessor, &next);
    preprocessor->operator_depth--;
    if (found)
        *found = next;
    if (kind == TOKEN_IDENTIFIER ? next.name->is_word : lexeme_is(&next, kind))
        return true;
    const char *quote = kind == TOKEN_IDENTIFIER || kind == TOKEN_STRING ? "" : "'";
    pp_error(preprocessor, name, "%s needs %s%s%s here", name->name->text, quote,
             token_kind_spelling(kind), quote);
    return false;
}

static bool expand_has_include(struct preprocessor *preprocessor, struct lexeme *name)
{
    enum include_form form = strstr(name->name->text, "next") ? INCLUDE_NEXT : INCLUDE_PLAIN;
    const char *header = NULL;
    preprocessor->operator_depth++;
    if (builtin_expect(preprocessor, name, TOKEN_LEFT_PAREN, NULL))
        header = directive_read_header_name(preprocessor, name);
    preprocessor->operator_depth--;
    return give_number(preprocessor, name,
                       header && builtin_expect(preprocessor, name, TOKEN_RIGHT_PAREN, NULL) &&
                           includes_find(preprocessor, header, form));
}

/* The operand is a name, `scope::name`, or for Clang's __has_warning a string. */
static bool expand_feature_test(struct preprocessor *preprocessor, struct lexeme *name)
{
    const struct preprocess_setup *setup = preprocessor->setup;
    if (!builtin_expect(preprocessor, name, TOKEN_LEFT_PAREN, NULL))
        return give_number(preprocessor, name, 0);

    const char *operand = "";
    struct lexeme part;
    preprocessor->operator_depth++;
    for (int count = 0;
         pp_next(preprocessor, &part) && !lexeme_is(&part, TOKEN_RIGHT_PAREN) && count < 3; count++)
        operand = arena_format(preprocessor->arena, "%s%s", operand, part.name->text);
    preprocessor->operator_depth--;
    if (!lexeme_is(&part, TOKEN_RIGHT_PAREN) || !*operand)
        pp_error(preprocessor, name, "%s needs a name in parentheses", name->name->text);
    pp_spend(preprocessor, name, 16 * strlen(operand));
    return give_number(preprocessor, name,
                       setup->test_feature(setup->context, name->name->text, operand));
}

static void define(struct preprocessor *preprocessor, const char *name, builtin_macro *builtin)
{
    struct macro *macro = ARENA_NEW(preprocessor->arena, struct macro);
    *macro = (struct macro){MACRO_BUILTIN, .name = token_list_name(preprocessor->list, name),
                            .builtin = builtin};
    macro->name->macro = macro;
}

void builtins_define(struct preprocessor *preprocessor)
{
    define(preprocessor, "__LINE__", expand_line);
    define(preprocessor, "__FILE__", expand_file);
    define(preprocessor, "__FILE_NAME__", expand_file_name);
    define(preprocessor, "__BASE_FILE__", expand_base_file);
    define(preprocessor, "__INCLUDE_LEVEL__", expand_include_level);
    define(preprocessor, "__COUNTER__", expand_counter);
    define(preprocessor, "__DATE__", expand_date);
    define(preprocessor, "__TIME__", expand_time);
    define(preprocessor, "__TIMESTAMP__", expand_timestamp);
    define(preprocessor, "_Pragma", pragma_operator);
    define(preprocessor, "__has_include", expand_has_include);
    define(preprocessor, "__has_include_next", expand_has_include);
    ARRAY_FOR_EACH(test, &preprocessor->setup->feature_tests)
        define(preprocessor, *test, expand_feature_test);
}

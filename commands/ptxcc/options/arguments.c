/* Reads a command line in nvcc's syntax, which getopt cannot: every option has a long and a short
 * name of any length, and lists are split at commas.
 *
 *     -Ia,b --std c++17 x.cu   =>   INCLUDE_PATH a, INCLUDE_PATH b, STANDARD c++17, INPUT x.cu
 */
#include "commands/ptxcc/options/arguments.h"

#include "support/prefix.h"
#include "support/spelling.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum syntax { FLAG = 0, VALUE = 1, LIST = 2, JOINED = 4, JOINED_LIST = JOINED | LIST };
enum { DEEPEST_OPTIONS_FILE = 16, HELP_COLUMN = 34 };

static const struct option {
    enum option_id id;
    enum syntax syntax;
    const char *long_name, *short_name, *value_name, *help;
    const char *heading; /* set in the rows that are no option */
} options[] = {
#define HEADING(text) {.id = OPTION_UNKNOWN, .heading = text},
#define OPTION(id, long_name, short_name, syntax, value_name, help)                                \
    {OPTION_##id, syntax, long_name, short_name, value_name, help, NULL},
#define INERT(long_name, short_name, syntax)                                                       \
    {OPTION_INERT, syntax, long_name, short_name, "", NULL, NULL},
#define REFUSED(long_name, short_name, syntax, what)                                               \
    {OPTION_REFUSED, syntax, long_name, short_name, "", what, NULL},
#include "commands/ptxcc/options/options.def"
#undef HEADING
#undef OPTION
#undef INERT
#undef REFUSED
};
static const struct option *const options_end = options + COUNT_OF(options);

struct parser {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct arguments arguments;
    unsigned depth; /* of options files */
};

static const struct location nowhere;

static void parse_words(struct parser *parser, const struct words *words);

/* Finds the option that `word` spells, and its value if the word holds one. */
static const struct option *find_option(const char *word, const char **value)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    size_t length = strcspn(name, "=");
    for (const struct option *option = options; option < options_end; option++) {
        if (option->heading || (option->syntax == FLAG && name[length] == '='))
            continue;
        const char *names[] = {option->long_name, option->short_name};
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (strlen(names[i]) == length && strncmp(names[i], name, length) == 0) {
                *value = name[length] == '=' ? name + length + 1 : NULL;
                return option;
            }
        }
    }
    for (const struct option *option = options; option < options_end; option++) {
        if (!(option->syntax & JOINED) || !starts_with(word + 1, option->short_name))
            continue;
        *value = word + 1 + strlen(option->short_name);
        if (option->id != OPTION_INERT || isdigit((unsigned char)**value))
            return option;
    }
    return NULL;
}

static void read_options_file(struct parser *parser, const char *path)
{
    const char *text = source_read(parser->arena, path, NULL);
    if (!text) {
        diagnose_error(parser->diagnostics, nowhere, "cannot read options file '%s': %s", path,
                       strerror(errno));
    } else if (parser->depth == DEEPEST_OPTIONS_FILE) {
        diagnose_error(parser->diagnostics, nowhere, "options file '%s' includes itself", path);
    } else {
        struct words words = words_split(parser->arena, text + source_mark_length(text), " \t\r\n");
        parser->depth++;
        parse_words(parser, &words);
        parser->depth--;
    }
}

static void add(struct parser *parser, enum option_id option, const char *value)
{
    if (option == OPTION_OPTIONS_FILE)
        read_options_file(parser, value);
    else
        ARRAY_PUSH(parser->arena, &parser->arguments, (struct argument){option, value});
}

/* A comma ends a definition only where another can begin: -DA=1,B is two, -DF(x,y)=1,2 is one. */
static void add_definitions(struct parser *parser, const char *text)
{
    char *definition = arena_string(parser->arena, text), *out = definition;
    int depth = 0;
    bool is_quoted = false;
    for (; *text; text++) {
        is_quoted ^= *text == '"';
        depth += (strchr("({<", *text) != NULL) - (strchr(")}>", *text) != NULL);
        if (text[0] == '\\' && text[1] == ',') {
            *out++ = *++text;
        } else if (*text == ',' && depth <= 0 && !is_quoted &&
                   (isalpha((unsigned char)text[1]) || text[1] == '_')) {
            *out++ = '\0';
            add(parser, OPTION_DEFINE, definition);
            definition = out;
        } else {
            *out++ = *text;
        }
    }
    *out = '\0';
    add(parser, OPTION_DEFINE, definition);
}

/* nvcc hands these to a shell, so build files count on spaces and quotes having their meaning. */
static void add_tool_options(struct parser *parser, enum option_id option, const char *text)
{
    bool has_own_commas = starts_with(text, "-Wl,") || starts_with(text, "-Wa,");
    struct words items = words_split(parser->arena, text, has_own_commas ? " " : ", ");
    ARRAY_FOR_EACH(item, &items) {
        bool is_quoted_list = (*item)[0] == '-' && strstr(*item, " -");
        struct words parts = words_split(parser->arena, *item, " ");
        if (!is_quoted_list)
            add(parser, option, *item);
        for (uint32_t i = 0; is_quoted_list && i < parts.count; i++)
            add(parser, option, parts.items[i]);
    }
}

static void add_list(struct parser *parser, enum option_id option, const char *text)
{
    if (option == OPTION_DEFINE) {
        add_definitions(parser, text);
    } else if (option == OPTION_HOST_OPTIONS || option == OPTION_LINKER_OPTIONS ||
               option == OPTION_PTXAS_OPTIONS || option == OPTION_ARCHIVER_OPTIONS) {
        add_tool_options(parser, option, text);
    } else if (option != OPTION_RUN_ARGUMENTS && access(text, F_OK) == 0) {
        add(parser, option, text); /* a path may have a comma in it */
    } else {
        char *rest = arena_string(parser->arena, text);
        for (const char *item; (item = strtok_r(NULL, ",", &rest));)
            add(parser, option, item);
    }
}

static bool is_allowed(struct arena *arena, const struct option *option, const char *value)
{
    if (!strchr(option->value_name, '|') && option->id != OPTION_MACHINE &&
        option->id != OPTION_LINKER_SCRIPT)
        return true;
    struct words choices = words_split(arena, option->value_name, "|");
    return words_contain(&choices, value);
}

static void parse_words(struct parser *parser, const struct words *words)
{
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *value = NULL;
        bool is_option = word[0] == '-' && word[1];
        const struct option *option = is_option ? find_option(word, &value) : NULL;
        if (!option) {
            if (*word)
                add(parser, is_option ? OPTION_UNKNOWN : OPTION_INPUT, word);
            continue;
        }

        /* Alone, these two mean what they do to gcc. */
        const char *next = i + 1 < words->count ? words->items[i + 1] : NULL;
        if (!value && option->id == OPTION_OPTIMISE && !(next && isdigit((unsigned char)*next)))
            value = "1";
        if (!value && option->id == OPTION_WARNINGS_ARE_ERRORS &&
            !(next && *next != '-' && !strpbrk(next, "./")))
            value = "all-warnings";
        if (!value && option->id == OPTION_REMARKS)
            value = ".*";

        if (option->id == OPTION_REFUSED)
            diagnose_error(parser->diagnostics, nowhere, "'--%s': ptxcc does not support %s",
                           option->long_name, option->help);
        if (option->syntax == FLAG)
            add(parser, option->id, "");
        else if (!value && !(value = ++i < words->count ? next : NULL))
            diagnose_error(parser->diagnostics, nowhere, "'%s' needs a value", word);
        else if (!is_allowed(parser->arena, option, value))
            diagnose_error(parser->diagnostics, nowhere, "'--%s' takes %s, not '%s'",
                           option->long_name, option->value_name, value);
        else if (option->syntax & LIST)
            add_list(parser, option->id, value);
        else
            add(parser, option->id, value);
    }
}

static void report_unknown(struct parser *parser, const char *word)
{
    struct spelling spelling = {.written =
                                    arena_substring(parser->arena, word, strcspn(word, "="))};
    for (const struct option *option = options; option < options_end; option++) {
        if (option->heading)
            continue;
        spelling_consider(&spelling, arena_format(parser->arena, "--%s", option->long_name));
        spelling_consider(&spelling, arena_format(parser->arena, "-%s", option->short_name));
    }
    struct words of_gcc = words_split(parser->arena, "-g3 -pthread -rdynamic -static", " ");
    const char *advice = "";
    if (starts_with(word, "-Wl,"))
        advice = arena_format(parser->arena, "; for the linker, write '-Xlinker %s'", word + 4);
    else if (spelling.nearest && !words_contain(&of_gcc, word))
        advice = arena_format(parser->arena, "; did you mean '%s'?", spelling.nearest);
    else if (words_contain(&of_gcc, word) || (word[1] && strchr("fWmpg", word[1])))
        advice =
            arena_format(parser->arena, "; for the host compiler, write '-Xcompiler %s'", word);
    diagnose_error(parser->diagnostics, nowhere, "unknown option '%s'%s", word, advice);
}

struct arguments arguments_parse(struct arena *arena, const struct words *words,
                                 struct diagnostics *diagnostics)
{
    struct parser parser = {.arena = arena, .diagnostics = diagnostics};
    parse_words(&parser, words);

    bool forwards = arguments_value(&parser.arguments, OPTION_FORWARD_TO_COMPILER) ||
                    arguments_value(&parser.arguments, OPTION_FORWARD_TO_LINKER) ||
                    arguments_value(&parser.arguments, OPTION_FORWARD_TO_BOTH);
    ARRAY_FOR_EACH(argument, &parser.arguments) {
        if (argument->option == OPTION_UNKNOWN && !forwards)
            report_unknown(&parser, argument->value);
    }
    return parser.arguments;
}

const char *arguments_value(const struct arguments *arguments, enum option_id option)
{
    for (uint32_t i = arguments->count; i-- > 0;) {
        if (arguments->items[i].option == option)
            return arguments->items[i].value;
    }
    return NULL;
}

const char *arguments_name(enum option_id option)
{
    const struct option *row = options;
    while (row->id != option)
        row++;
    return row->short_name;
}

static void print_option(FILE *stream, const struct option *option)
{
    int width = fprintf(stream, "  ");
    if (strcmp(option->long_name, option->short_name) != 0)
        width += fprintf(stream, "-%s, ", option->short_name);
    width += fprintf(stream, "--%s%s%s", option->long_name, option->syntax == FLAG ? "" : "=",
                     option->value_name);
    if (width + 2 > HELP_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void arguments_print_help(FILE *stream)
{
    fputs("Usage: ptxcc [OPTION]... FILE...\n"
          "Compile CUDA into programs that run with or without a GPU.\n"
          "A FILE is .cu, .c, .cpp, .ptx, .ir (the compiler's own IR), .o, .a or .so.\n"
          "An option takes one dash or two, and its value follows '=' or a space.\n",
          stream);
    const struct option *option = options;
    for (; option->id != OPTION_INERT; option++) {
        if (option->heading)
            fprintf(stream, "\n%s:\n", option->heading);
        else if (option->id != OPTION_REFUSED)
            print_option(stream, option);
    }

    fputs("\nAccepted for nvcc's sake, with no effect:", stream);
    for (int width = 80; option < options_end; option++) {
        if (width + strlen(option->long_name) > 76)
            width = fprintf(stream, "\n ");
        width += fprintf(stream, " --%s", option->long_name);
    }
    fputc('\n', stream);
}

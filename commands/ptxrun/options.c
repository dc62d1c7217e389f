/* ptxrun's command line. Options end at PROGRAM, whose arguments are its own. With FILE.ptx they
 * may stand anywhere, and only words that start with "--" are options, so that -1 is a number. */
#include "commands/ptxrun/ptxrun.h"
#include "config.h"
#include "runtime/driver/settings.h"
#include "runtime/observers/observers.h"
#include "support/source.h"
#include "support/spelling.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: ptxrun [OPTIONS] PROGRAM [ARGUMENTS]\n"
    "       ptxrun [OPTIONS] FILE.ptx KERNEL --grid X[,Y,Z] --block X[,Y,Z] [ARGUMENTS]\n"
    "\n"
    "Runs a CUDA program, or one kernel with no host code, on ptxcc's executor. PROGRAM may be\n"
    "built by ptxcc or by 'nvcc -cudart shared', or be any client of the Driver API.\n"
    "\n"
    "Options:\n"
    "  --check[=KINDS]      find faults: all kinds, or those named, of out-of-bounds, misaligned,\n"
    "                       use-after-free, leak, uninitialized, race, barrier-divergence,\n"
    "                       deadlock, failed-call\n"
    "  --suppressions FILE  allow the findings that FILE lists, one 'KIND PATTERN' to a line\n"
    "  --profile            count instructions, divergence and memory traffic, line by line\n"
    "  --trace[=CHOICE]     print each instruction of one warp; CHOICE is any of\n"
    "                       kernel=NAME,block=X:Y:Z,warp=N,limit=N\n"
    "  --report FILE        also write what was found and counted to FILE.json or FILE.html\n"
    "  --schedule MODE      independent (the default), lockstep or random\n"
    "  --seed N             which random schedule (default 0)\n"
    "  --jobs N             host threads that run blocks (default: one per processor)\n"
    "  --help, --version\n"
    "\n"
    "For a kernel:\n"
    "  --grid X[,Y,Z]       blocks in the grid (default 1)\n"
    "  --block X[,Y,Z]      threads in a block (default 1)\n"
    "  --shared BYTES       dynamic shared memory for each block\n"
    "\n"
    "Its arguments, one for each parameter (buffers are printed afterwards):\n"
    "  42, -1, 0x10, 1.5    a number of the parameter's type\n"
    "  f32:1.5              a number of another type of the same size\n"
    "  s32:7,f64:0.5        a structure, member by member\n"
    "  'f32[8]'             a buffer of 8 zeros\n"
    "  'f32[8]=1.5'         a buffer filled with one value\n"
    "  's32[]=3,1,2'        a buffer of these values\n"
    "  'f64[]=@FILE'        a buffer of the numbers in a text file\n"
    "\n"
    "The types:\n"
    "  s8 s16 s32 s64 u8 u16 u32 u64 f32 f64\n";

enum {
    OPTION_PROFILE = SETTING_COUNT, /* an option for a setting has the setting's number */
    OPTION_CHECK,
    OPTION_SUPPRESSIONS,
    OPTION_TRACE,
    OPTION_REPORT,
    OPTION_GRID,
    OPTION_BLOCK,
    OPTION_SHARED,
    OPTION_HELP,
    OPTION_VERSION,
};

static const struct option options[] = {
    {"jobs", required_argument, NULL, SETTING_JOBS},
    {"schedule", required_argument, NULL, SETTING_SCHEDULE},
    {"seed", required_argument, NULL, SETTING_SEED},
    {"profile", no_argument, NULL, OPTION_PROFILE},
    {"check", optional_argument, NULL, OPTION_CHECK},
    {"suppressions", required_argument, NULL, OPTION_SUPPRESSIONS},
    {"trace", optional_argument, NULL, OPTION_TRACE},
    {"report", required_argument, NULL, OPTION_REPORT},
    {"grid", required_argument, NULL, OPTION_GRID},
    {"block", required_argument, NULL, OPTION_BLOCK},
    {"shared", required_argument, NULL, OPTION_SHARED},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

bool ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

static void read_numbers(const char *name, uint32_t *numbers, int room)
{
    char *next = optarg;
    for (int i = 0; i < room && isdigit((unsigned char)*next); i++, next++) {
        unsigned long number = strtoul(next, &next, 10);
        numbers[i] = number;
        if (number > UINT32_MAX || (*next && *next != ','))
            break;
        if (!*next)
            return;
    }
    fail("--%s must be %s, not '%s'", name, room == 1 ? "a whole number" : "X, X,Y or X,Y,Z",
         optarg);
}

static void read_setting(const char *name, const struct executor_setting *setting)
{
    if (!setting->parse(optarg, &(struct device_options){0}))
        fail("--%s must be %s, not '%s'", name, setting->expected, optarg);
    setenv(setting->variable, optarg, true);
}

/* Several --check options add up. */
static void read_kinds(struct run_request *request, const char *text)
{
    struct arena *arena = &request->arena;
    const char *unknown = kinds_parse(text, &(unsigned){0}), *earlier = getenv(CHECK_VARIABLE);
    if (unknown) {
        struct spelling spelling = {.written =
                                        arena_substring(arena, unknown, strcspn(unknown, ","))};
        for (int kind = 0; kind < KIND_FAULT; kind++)
            spelling_consider(&spelling, kind_names[kind]);
        if (spelling.nearest)
            fail("--check has no kind '%s'; did you mean '%s'?", spelling.written,
                 spelling.nearest);
        fail("--check has no kind '%s'; 'ptxrun --help' lists them", spelling.written);
    }
    if (request->checks)
        text = *earlier && *text ? arena_format(arena, "%s,%s", earlier, text) : "";
    request->checks = true;
    setenv(CHECK_VARIABLE, text, true);
}

/* The text travels in the environment, where the system limits its size. */
static void read_suppressions(struct run_request *request, const char *path)
{
    enum { LARGEST = 100 << 10 };
    struct arena *arena = &request->arena;
    size_t size;
    const char *text = source_read(arena, path, &size), *earlier = request->suppressions ?: "";
    if (!text)
        fail("cannot read '%s': %s", path, strerror(errno));
    if (strlen(text) != size)
        fail("'%s' is not UTF-8 text", path);
    if (strlen(earlier) + size > LARGEST)
        fail("'%s' is too long: suppressions may have %d KiB in all", path, LARGEST >> 10);
    text += source_mark_length(text);
    uint32_t line = suppressions_parse(arena, text, &(struct suppressions){0});
    if (line)
        fail("%s:%u: expected a kind of finding and then a file, FILE:LINE or a kernel, as in "
             "'race sum.cu:12'",
             path, line);
    request->suppressions = arena_format(arena, "%s\n%s", earlier, text);
    setenv(SUPPRESSIONS_VARIABLE, request->suppressions, true);
}

static _Noreturn void refuse_option(struct arena *arena, const char *word)
{
    const char *name = word + strspn(word, "-");
    struct spelling spelling = {.written = arena_substring(arena, name, strcspn(name, "="))};
    for (const struct option *option = options; option->name; option++)
        spelling_consider(&spelling, option->name);
    if (spelling.nearest)
        fail("unknown option '%s'; did you mean '--%s'?", word, spelling.nearest);
    fail("unknown option '%s'; 'ptxrun --help' lists them", word);
}

static void read_option(struct run_request *request, int count, char **arguments)
{
    const char *word = arguments[optind];
    int index = 0, option = getopt_long(count, arguments, "+:h", options, &index);
    const char *name = options[index].name;
    if (option >= OPTION_GRID && option <= OPTION_SHARED)
        request->kernel_option = name;

    switch (option) {
    case SETTING_JOBS:
    case SETTING_SCHEDULE:
    case SETTING_SEED:
        read_setting(name, &settings[option]);
        break;
    case OPTION_PROFILE:
        request->profiles = true;
        setenv(PROFILE_VARIABLE, "1", true);
        break;
    case OPTION_CHECK:
        read_kinds(request, optarg ? optarg : "");
        break;
    case OPTION_SUPPRESSIONS:
        read_suppressions(request, optarg);
        break;
    case OPTION_TRACE:
        if (optarg && !trace_choice_parse(optarg, &(struct trace_choice){0}))
            fail("--trace takes any of kernel=NAME,block=X:Y:Z,warp=N,limit=N, not '%s'", optarg);
        request->traces = true;
        setenv(TRACE_VARIABLE, optarg ? optarg : "", true);
        break;
    case OPTION_REPORT:
        request->report = optarg;
        break;
    case OPTION_GRID:
        read_numbers(name, request->grid, 3);
        break;
    case OPTION_BLOCK:
        read_numbers(name, request->block, 3);
        break;
    case OPTION_SHARED:
        read_numbers(name, &request->shared_size, 1);
        break;
    case 'h':
    case OPTION_HELP:
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    case OPTION_VERSION:
        puts("ptxrun (ptxcc) " PACKAGE_VERSION);
        exit(EXIT_SUCCESS);
    case ':':
        fail("'%s' needs a value", word);
    default:
        refuse_option(&request->arena, word);
    }
}

static bool is_option(const struct run_request *request, const char *word)
{
    if (!request->words.count)
        return word[0] == '-';
    return request->is_ptx && word[0] == '-' && word[1] == '-';
}

void read_options(struct run_request *request, int count, char **arguments)
{
    bool options_have_ended = false;
    while (optind < count) {
        char *word = arguments[optind];
        if (options_have_ended || !is_option(request, word)) {
            ARRAY_PUSH(&request->arena, &request->words, word);
            request->is_ptx = ends_with(request->words.items[0], ".ptx");
            optind++;
        } else if (strcmp(word, "--") == 0) {
            options_have_ended = true;
            optind++;
        } else {
            read_option(request, count, arguments);
        }
    }

    if (!request->words.count)
        fail("nothing to run; 'ptxrun --help' shows how to name a program or a kernel");
    if (request->kernel_option && !request->is_ptx)
        fail("--%s is for a kernel in FILE.ptx, not for a program", request->kernel_option);
    if (request->report && !ends_with(request->report, ".json") &&
        !ends_with(request->report, ".html"))
        fail("the report's name must end in .json or .html, and '%s' does not", request->report);
    if (request->suppressions && !request->checks)
        fail("--suppressions is for --check");
    if (request->report && !request->checks && !request->profiles && !request->traces)
        fail("--report has nothing to write without --check, --profile or --trace");
}

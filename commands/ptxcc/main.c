/* ptxcc: a CUDA compiler that stands in for nvcc. driver.h has a map of its parts. */
#include "commands/ptxcc/host/cccl.h"
#include "commands/ptxcc/phases/link.h"
#include "commands/ptxcc/phases/source.h"
#include "config.h"
#include "middle/pipeline.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ERROR_LIMIT = 25 };

/* Build systems find an nvcc by the words that its --version prints. */
static void print_version(void)
{
    printf(PACKAGE_STRING ", a CUDA compiler whose programs run with or without a GPU.\n"
                          "It is not NVIDIA's. It accepts the options of\n"
                          "\"nvcc: NVIDIA (R) Cuda compiler driver\", release %d.%d, V%d.%d.%d\n",
           NVCC_MAJOR, NVCC_MINOR, NVCC_MAJOR, NVCC_MINOR, NVCC_BUILD);
}

/* Handles options such as --help and --version. Returns whether there was one. */
static bool print_information(const struct options *options)
{
    if (options_value(options, OPTION_HELP))
        arguments_print_help(stdout);
    else if (options_value(options, OPTION_VERSION))
        print_version();
    else if (options_value(options, OPTION_LIST_PASSES))
        pipeline_list_passes(stdout);
    else if (options_value(options, OPTION_LIST_REAL))
        architectures_list(stdout, "sm_");
    else if (options_value(options, OPTION_LIST_VIRTUAL))
        architectures_list(stdout, "compute_");
    else
        return false;
    return true;
}

/* CMake reads these lines, and finds the link command by searching for the last one's value. */
static void show_toolkit(struct driver *driver)
{
    struct words flag = {0};
    WORDS_ADD(&driver->arena, &flag, arena_format(&driver->arena, "-L%s/lib", driver->toolkit));
    fprintf(stderr, "#$ TOP=%s\n#$ INCLUDES=\"-I%s/include\"\n", driver->toolkit, driver->toolkit);
    fprintf(stderr, "#$ SYSTEM_INCLUDES=\"-isystem\" \"%s\"\n", cccl_folder(driver));
    process_show("LIBRARIES=", &flag);
}

/* The toolkit is found from the command's own file, so a tree works wherever it is moved. */
static bool find_tools(struct driver *driver)
{
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self)) {
        driver_error(driver, "cannot find /proc/self/exe: %s", strerror(errno));
        return false;
    }
    driver->toolkit = arena_format(&driver->arena, "%s/lib/ptxcc", dirname(dirname(self)));

    const char *file = process_find(&driver->arena, driver->options.host_compiler);
    driver->host_compiler_file = file;
    driver->host_is_clang = strstr(driver->options.host_compiler, "clang") ||
                            (file && strstr(strrchr(file, '/'), "clang"));

    if (driver->options.is_verbose)
        show_toolkit(driver);
    return true;
}

static void check_input(struct driver *driver, const struct input *input)
{
    struct stat status;
    if (driver->options.is_dry_run)
        return;
    if (stat(input->path, &status) != 0 || access(input->path, R_OK) != 0)
        driver_error(driver, "cannot read '%s': %s", input->path, strerror(errno));
    else if (S_ISDIR(status.st_mode))
        driver_error(driver, "cannot read '%s': %s", input->path, strerror(EISDIR));
    else if (!goal_needs_object(driver->options.goal) &&
             !source_supports_goal(input, driver->options.goal))
        driver_error(driver, "the options ask for something that cannot be made from '%s'",
                     input->path);
}

/* `ptxcc -o a.cu b.cu`, typed for `-o a b.cu`, would destroy someone's work. */
static void check_output(struct driver *driver, const char *path)
{
    const char *suffix = strrchr(path, '.');
    struct words sources = words_split(&driver->arena, ".cu .cuh .c .cc .cpp .cxx .h .hpp", " ");
    if (driver_may_write(driver, path) && goal_writes_file(driver->options.goal) && suffix &&
        words_contain(&sources, suffix) && access(path, F_OK) == 0)
        driver_error(driver, "'%s' is a source file, and would be overwritten", path);
}

static bool check_files(struct driver *driver)
{
    const struct options *options = &driver->options;
    uint32_t source_count = 0;
    ARRAY_FOR_EACH(input, &options->inputs) {
        check_input(driver, input);
        source_count += language_is_source(input->language);
    }

    const char *output = options_value(options, OPTION_OUTPUT);
    if (goal_links(options->goal) ? options->inputs.count == 0 : source_count == 0)
        driver_error(driver, "no %s; try 'ptxcc --help'",
                     options->inputs.count > 0 ? "source files" : "input files");
    else if (output && !goal_links(options->goal) && source_count > 1)
        driver_error(driver, "-o names one file, but each of %u sources makes its own",
                     source_count);
    else if (output)
        check_output(driver, output);

    const char *folders[] = {options->keep_folder, options_value(options, OPTION_OUTPUT_FOLDER)};
    for (size_t i = 0; i < COUNT_OF(folders) && !options->is_dry_run; i++) {
        if (folders[i] && mkdir(folders[i], 0777) != 0 && errno != EEXIST)
            driver_error(driver, "cannot make '%s': %s", folders[i], strerror(errno));
    }
    return driver->diagnostics.error_count == 0;
}

/* Device code alone can be compiled with no host compiler. One that -ccbin names must still exist,
 * since the user has asked for its macros and headers. */
static bool check_host_compiler(struct driver *driver)
{
    const struct options *options = &driver->options;
    bool is_needed = goal_needs_object(options->goal);
    ARRAY_FOR_EACH(input, &options->inputs)
        is_needed |=
            language_is_host_only(input->language) ||
            (input->language == LANGUAGE_CUDA && options_value(options, OPTION_HOST_COMPILER));
    return !is_needed || driver_check_host_compiler(driver);
}

static void run_program(struct driver *driver)
{
    const char *path = driver_output(driver, NULL);
    struct words command = {0};
    struct words arguments = options_list(&driver->arena, &driver->options, OPTION_RUN_ARGUMENTS);
    WORDS_ADD(&driver->arena, &command,
              strchr(path, '/') ? path : arena_format(&driver->arena, "./%s", path));
    words_extend(&driver->arena, &command, &arguments);
    if (driver->options.is_verbose)
        process_show("", &command);
    if (!driver->options.is_dry_run)
        workspace_execute(&driver->workspace, command);
}

static int build(void *argument)
{
    struct driver *driver = argument;
    struct words objects = {0};
    ARRAY_FOR_EACH(input, &driver->options.inputs) {
        if (input->language == LANGUAGE_LIBRARY)
            continue;
        const char *object = input->path;
        if (input->language != LANGUAGE_OBJECT &&
            !(source_keep_piped(driver, input) && source_compile(driver, input, &object)))
            return EXIT_FAILURE;
        WORDS_ADD(&driver->arena, &objects, object);
    }
    if (goal_links(driver->options.goal) && !link_objects(driver, &objects))
        return EXIT_FAILURE;
    if (options_value(&driver->options, OPTION_RUN))
        run_program(driver);
    return EXIT_SUCCESS;
}

/* It ends by exit, so that a leak checker finds the arena still in use. */
int main(int argc, char **argv)
{
    struct driver driver = {
        .diagnostics = {.stream = stderr, .program = "ptxcc", .error_limit = ERROR_LIMIT},
        .sources.arena = &driver.arena,
    };
    driver.options = options_read(&driver.arena, argc, argv, &driver.diagnostics);
    if (!find_tools(&driver) || driver.diagnostics.error_count > 0)
        exit(EXIT_FAILURE);
    if (print_information(&driver.options))
        exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    if (!check_files(&driver) || !check_host_compiler(&driver))
        exit(EXIT_FAILURE);

    driver.workspace = (struct workspace){.arena = &driver.arena,
                                          .diagnostics = &driver.diagnostics,
                                          .is_verbose = driver.options.is_verbose,
                                          .is_dry_run = driver.options.is_dry_run};
    workspace_run(&driver.workspace, build, &driver);
}

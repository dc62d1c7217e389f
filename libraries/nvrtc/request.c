/* Turns NVRTC's options into a request for the compiler. */
#include "libraries/nvrtc/program.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct maker {
    struct compile_request *request;
    const struct rtc_options *options;
    struct arena *arena;
};

static bool is_given(const struct maker *maker, enum rtc_option option)
{
    return maker->options->values[option];
}

/* Folders */

static bool holds(struct arena *arena, const char *folder, const char *file)
{
    return access(arena_format(arena, "%s/%s", folder, file), F_OK) == 0;
}

/* The folder above the one that really holds this library. The name that it was loaded by may be
 * relative to a working directory that has changed since, so we ask the loader for its origin. */
static const char *find_toolkit(struct arena *arena)
{
    char *origin = arena_allocate(arena, PATH_MAX), *real = arena_allocate(arena, PATH_MAX);
    Dl_info library;
    void *handle;
    if (!dladdr1(IMPLICIT_HEADER, &library, &handle, RTLD_DL_LINKMAP) ||
        dlinfo(handle, RTLD_DI_ORIGIN, origin) != 0)
        return "..";
    if (!realpath(arena_format(arena, "%s/%s", origin, basename(library.dli_fname)), real))
        return arena_format(arena, "%s/..", origin); /* it was replaced while in use */
    for (int level = 0; level < 2 && strchr(real, '/'); level++)
        *strrchr(real, '/') = '\0';
    return real;
}

/* Clients name a CUDA toolkit's headers, which must not hide ours. CCCL is the system's wherever it
 * lies, so that only the parts that the program uses are checked. */
static enum folder_kind kind_of_folder(struct arena *arena, const char *folder)
{
    if (holds(arena, folder, IMPLICIT_HEADER))
        return FOLDER_AFTER;
    return holds(arena, folder, "cuda/std/type_traits") ||
                   holds(arena, folder, "cub/version.cuh") ||
                   holds(arena, folder, "thrust/version.h")
               ? FOLDER_SYSTEM
               : FOLDER_USER;
}

static void add_folders(struct maker *maker, const char *toolkit)
{
    struct arena *arena = maker->arena;
    struct include_folders *folders = &maker->request->input.folders;
    ARRAY_FOR_EACH(argument, &maker->options->arguments) {
        if (argument->option == RTC_INCLUDE_PATH && *argument->value)
            ARRAY_PUSH(
                arena, folders,
                (struct include_folder){argument->value, kind_of_folder(arena, argument->value)});
    }
    ARRAY_PUSH(arena, folders,
               (struct include_folder){arena_format(arena, "%s/cccl", toolkit), FOLDER_SYSTEM});
    maker->request->input.ignores_includers_folder = is_given(maker, RTC_NO_SOURCE_INCLUDE);
}

/* Macros */

static void add_macro(struct maker *maker, const char *text, bool is_undefined)
{
    ARRAY_PUSH(maker->arena, &maker->request->input.macros,
               (struct macro_option){text, is_undefined});
}

/* NVRTC User Guide, "Predefined Macros". */
static void add_own_macros(struct maker *maker, long year)
{
    const struct rtc_options *options = maker->options;
    bool is_modern = year >= 2011;
    const struct {
        bool applies;
        struct macro_option macro;
    } all[] = {
        {true, {"__NVCC__", true}},
        {true, {"__CUDACC_RTC__", false}},
        {true, {"__CUDACC_RTC_BUILTIN_VECTOR_TYPES__", false}},
        {true,
         {arena_format(maker->arena, "__CUDA_ARCH_LIST__=%u0", options->target.number), false}},
        {year < 2014, {"__cplusplus", true}},
        {year < 2014, {is_modern ? "__cplusplus=201103L" : "__cplusplus=199711L", false}},
        {is_given(maker, RTC_EXTENSIBLE), {"__CUDACC_RDC__", true}},
        {is_given(maker, RTC_EXTENSIBLE), {"__CUDACC_EWP__", false}},
        {is_given(maker, RTC_INT128), {"__CUDACC_RTC_INT128__", false}},
        {is_given(maker, RTC_MINIMAL), {"__CUDACC_RTC_MINIMAL__", false}},
        {is_modern && rtc_options_flag(options, RTC_MOVE_FORWARD, true),
         {"__NV_BUILTIN_MOVE_FORWARD", false}},
        {is_modern && rtc_options_flag(options, RTC_INITIALIZER_LIST, true),
         {"__NV_BUILTIN_INITIALIZER_LIST", false}},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].applies)
            add_macro(maker, all[i].macro.text, all[i].macro.is_undefined);
    }
}

static void add_users_macros(struct maker *maker)
{
    ARRAY_FOR_EACH(argument, &maker->options->arguments) {
        if (argument->option == RTC_DEFINE || argument->option == RTC_UNDEFINE)
            add_macro(maker, argument->value, argument->option == RTC_UNDEFINE);
        else if (argument->option == RTC_PRE_INCLUDE)
            ARRAY_PUSH(maker->arena, &maker->request->input.includes, argument->value);
    }
}

/* The language and the code */

static void choose_language(struct maker *maker, long year)
{
    const struct rtc_options *options = maker->options;
    maker->request->options.language = (struct frontend_options){
        .relocatable = rtc_options_flag(options, RTC_RELOCATABLE, is_given(maker, RTC_DEVICE_C)) ||
                       is_given(maker, RTC_EXTENSIBLE),
        .standard = year >= 2020   ? STANDARD_CXX20
                    : year >= 2017 ? STANDARD_CXX17
                                   : STANDARD_CXX14,
        .is_device_only = true,
        .defaults_to_device = is_given(maker, RTC_DEFAULT_DEVICE),
        .allows_undefined = !options->is_real,
        .lacks_int128 = !is_given(maker, RTC_INT128),
    };
}

static void choose_code(struct maker *maker)
{
    const struct rtc_options *options = maker->options;
    struct compile_options *chosen = &maker->request->options;
    bool is_fast = is_given(maker, RTC_FAST_MATH);
    chosen->is_debug = is_given(maker, RTC_DEBUG);
    chosen->code = (struct backend_options){
        .target = options->target,
        .line_info = chosen->is_debug || is_given(maker, RTC_LINE_INFO),
        .fmad = rtc_options_flag(options, RTC_FMAD, true),
        .ftz = rtc_options_flag(options, RTC_FTZ, is_fast),
        .prec_div = rtc_options_flag(options, RTC_PRECISE_DIVISION, !is_fast),
        .prec_sqrt = rtc_options_flag(options, RTC_PRECISE_SQRT, !is_fast),
        .fast_div = is_fast,
    };
    chosen->passes.optimise = !chosen->is_debug || is_given(maker, RTC_OPTIMISE);
    chosen->passes.fmad = chosen->code.fmad;
    chosen->passes.remarks = options->values[RTC_REMARKS];
}

bool rtc_make_request(struct compile_request *request, const struct preprocess_input *input,
                      const struct rtc_options *options, struct arena *arena,
                      struct diagnostics *diagnostics)
{
    const char *toolkit = find_toolkit(arena),
               *headers = arena_format(arena, "%s/include", toolkit);
    if (!holds(arena, headers, IMPLICIT_HEADER)) {
        diagnose_error(diagnostics, (struct location){0},
                       "cannot find '%s/" IMPLICIT_HEADER "'; the library must stay in its toolkit",
                       headers);
        return false;
    }
    *request =
        (struct compile_request){*input, compile_default_options(headers), diagnostics->program,
                                 .hides_warnings = options->values[RTC_NO_WARNINGS]};
    const char *name = options->values[RTC_STANDARD];
    long year = 2000 + (name ? strtol(name + strlen("c++"), NULL, 10) : 17);
    struct maker maker = {request, options, arena};
    add_folders(&maker, toolkit);
    add_own_macros(&maker, year);
    add_users_macros(&maker);
    choose_language(&maker, year);
    choose_code(&maker);
    return true;
}

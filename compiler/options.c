/* The default options, and the macros that options define. */
#include "compiler/options.h"

struct compile_options compile_default_options(const char *include_folder)
{
    return (struct compile_options){
        .language.standard = STANDARD_CXX17,
        .passes = {.optimise = true, .fmad = true},
        .code = {.target = {75, 0}, .fmad = true, .prec_div = true, .prec_sqrt = true},
        .include_folder = include_folder,
    };
}

struct macro_options compile_macros(struct arena *arena, const struct compile_options *options,
                                    enum macro_level level)
{
    bool is_cuda = level != MACROS_OF_ANY_SOURCE, is_device = level == MACROS_OF_DEVICE_SIDE;
    struct target target = options->code.target;
    const struct {
        bool is_defined;
        const char *text;
    } all[] = {
        {true, "__NVCC__"},
        {true, "__PTXCC__"},
        {true, arena_format(arena, "__CUDACC_VER_MAJOR__=%d", NVCC_MAJOR)},
        {true, arena_format(arena, "__CUDACC_VER_MINOR__=%d", NVCC_MINOR)},
        {true, arena_format(arena, "__CUDACC_VER_BUILD__=%d", NVCC_BUILD)},
        {true, arena_format(arena, "__CUDA_API_VER_MAJOR__=%d", NVCC_MAJOR)},
        {true, arena_format(arena, "__CUDA_API_VER_MINOR__=%d", NVCC_MINOR)},
        {is_cuda, "__CUDACC__"},
        {is_cuda, "__NVCC_DIAG_PRAGMA_SUPPORT__"},
        {is_cuda && options->language.relocatable, "__CUDACC_RDC__"},
        {is_cuda && options->is_debug, "__CUDACC_DEBUG__"},
        {is_cuda && options->has_extended_lambdas, "__CUDACC_EXTENDED_LAMBDA__"},
        {is_cuda && options->language.relaxed_constexpr, "__CUDACC_RELAXED_CONSTEXPR__"},
        {is_cuda && options->code.fast_div, "__PTXCC_FAST_MATH__"},
        {is_cuda && options->code.ftz, "__PTXCC_FTZ__"},
        {is_device, "CUDA_DOUBLE_MATH_FUNCTIONS"},
        {is_device, arena_format(arena, "__CUDA_ARCH__=%u0", target.number)},
        {is_device && target.suffix,
         arena_format(arena, "__CUDA_ARCH_FAMILY_SPECIFIC__=%u0", target.number)},
        {is_device && target.suffix == 'a',
         arena_format(arena, "__CUDA_ARCH_SPECIFIC__=%u0", target.number)},
        {is_device && target.suffix == 'a',
         arena_format(arena, "__CUDA_ARCH_FEAT_SM%u_ALL", target.number)},
    };
    struct macro_options macros = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].is_defined)
            ARRAY_PUSH(arena, &macros, (struct macro_option){all[i].text, false});
    }
    return macros;
}

/* NVRTC: compiles CUDA source from memory while a program runs. Link with -lnvrtc. Values and
 * signatures are CUDA 13's; docs/nvrtc.md says where ours differs from NVIDIA's. */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
#define PTXCC_NVRTC_RESULT(name) NVRTC_##name,
#include "ptxcc/nvrtc_results.def"
} nvrtcResult;

typedef struct _nvrtcProgram *nvrtcProgram;

/* The name of the constant. */
const char *nvrtcGetErrorString(nvrtcResult result);

nvrtcResult nvrtcVersion(int *major, int *minor);

/* The numbers that -arch takes, such as 86, in rising order. */
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *architectures);

/* Copies all that it is given. `name` is for messages, and may be NULL. An #include that spells
 * header_names[i] reads headers[i]. */
nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int header_count, const char *const *headers,
                               const char *const *header_names);

/* Sets *handle to NULL. */
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *handle);

/* Before compiling: asks for the kernel or variable whose address the expression gives, such as
 * "scale<float>" or "&table". A template is instantiated. */
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);

/* Compilation is cancelled if callback(payload, NULL) returns 1. */
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload);

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char *const *options);

/* The symbol for an expression that was added, spelt as it was then. The text lasts as long as the
 * program. */
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name);

/* The results of the latest compilation. The sizes of these two texts count their NULs. */
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *bytes);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *bytes);

/* For -arch=sm_NN, an image for the driver to load. For compute_NN the size is 0. */
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *bytes);

/* The options that would make these are refused, so the sizes are 0. */
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *bytes);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *bytes);

/* No precompiled header is ever made, so the heap's size is only remembered. */
nvrtcResult nvrtcGetPCHHeapSize(size_t *size);
nvrtcResult nvrtcSetPCHHeapSize(size_t size);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);

#ifdef __cplusplus
}
#endif

/* A host type as source text, to build name expressions from. */
#if defined __cplusplus && defined NVRTC_GET_TYPE_NAME && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name)
{
    char *text = abi::__cxa_demangle(type.name(), NULL, NULL, NULL);
    if (!text)
        return NVRTC_ERROR_INTERNAL_ERROR;
    name->assign(text);
    free(text);
    return NVRTC_SUCCESS;
}

/* typeid drops `const` and `&`, but not from a template's argument. */
template <class Type> struct __ptxcc_named {
};

template <class Type> nvrtcResult nvrtcGetTypeName(std::string *name)
{
    nvrtcResult result = nvrtcGetTypeName(typeid(__ptxcc_named<Type>), name);
    if (result == NVRTC_SUCCESS)
        name->erase(name->size() - 1).erase(0, sizeof "__ptxcc_named");
    return result;
}
#endif

#endif

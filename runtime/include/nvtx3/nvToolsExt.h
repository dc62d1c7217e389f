/* NVTX: marks and ranges for a profiler's timeline. Each call does what NVTX does when no profiler
 * is attached: it returns at once. */
#ifndef NVTOOLSEXT_V3
#define NVTOOLSEXT_V3

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_SUCCESS 0
#define NVTX_FAIL 1
#define NVTX_ERR_INIT_LOAD_PROPERTY 2
#define NVTX_ERR_INIT_ACCESS_LIBRARY 3
#define NVTX_ERR_INIT_LOAD_LIBRARY 4
#define NVTX_ERR_INIT_MISSING_LIBRARY_ENTRY_POINT 5
#define NVTX_ERR_INIT_FAILED_LIBRARY_ENTRY_POINT 6
#define NVTX_ERR_NO_INJECTION_LIBRARY_AVAILABLE 7
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxResourceAttributes_t))
#define NVTX_RESOURCE_MAKE_TYPE(group, index) (NVTX_RESOURCE_CLASS_##group << 16 | (index))
#define NVTX_RESOURCE_CLASS_GENERIC 1

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st nvtxDomainRegistration, *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st nvtxStringRegistration, *nvtxStringHandle_t;
typedef struct nvtxResourceHandle *nvtxResourceHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN = 0, NVTX_COLOR_ARGB = 1 } nvtxColorType_t;

typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN = 0,
    NVTX_MESSAGE_TYPE_ASCII = 1,
    NVTX_MESSAGE_TYPE_UNICODE = 2,
    NVTX_MESSAGE_TYPE_REGISTERED = 3
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN = 0,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 = 1,
    NVTX_PAYLOAD_TYPE_INT64 = 2,
    NVTX_PAYLOAD_TYPE_DOUBLE = 3,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 = 4,
    NVTX_PAYLOAD_TYPE_INT32 = 5,
    NVTX_PAYLOAD_TYPE_FLOAT = 6
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union payload_t {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

typedef enum nvtxResourceGenericType_t {
    NVTX_RESOURCE_TYPE_UNKNOWN = 0,
    NVTX_RESOURCE_TYPE_GENERIC_POINTER = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 1),
    NVTX_RESOURCE_TYPE_GENERIC_HANDLE = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 2),
    NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 3),
    NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 4)
} nvtxResourceGenericType_t;

typedef struct nvtxResourceAttributes_v0 {
    uint16_t version, size;
    int32_t identifierType;
    union identifier_t {
        const void *pValue;
        uint64_t ullValue;
    } identifier;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxResourceAttributes_v0, nvtxResourceAttributes_t;

/* A function that only returns `value`. One that takes text has a form for char, whose name ends in
 * A, and one for wchar_t, in W. */
#define __PTXCC_NVTX(Result, value, name, ...)                                                     \
    _Pragma("GCC diagnostic push")                                                                 \
        _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"") static __inline__ Result          \
        name(__VA_ARGS__)                                                                          \
    {                                                                                              \
        return value;                                                                              \
    }                                                                                              \
    _Pragma("GCC diagnostic pop")
#define __PTXCC_NVTX_VOID(name, ...) __PTXCC_NVTX(void, , name, __VA_ARGS__)
#define __PTXCC_NVTX_TEXT(Result, value, name)                                                     \
    __PTXCC_NVTX(Result, value, name##A, const char *text)                                         \
    __PTXCC_NVTX(Result, value, name##W, const wchar_t *text)
#define __PTXCC_NVTX_NAME(Result, value, name, ...)                                                \
    __PTXCC_NVTX(Result, value, name##A, __VA_ARGS__, const char *text)                            \
    __PTXCC_NVTX(Result, value, name##W, __VA_ARGS__, const wchar_t *text)

/* clang-format off */
__PTXCC_NVTX_VOID(nvtxInitialize, const void *reserved)
__PTXCC_NVTX_TEXT(void, , nvtxMark)
__PTXCC_NVTX_VOID(nvtxMarkEx, const nvtxEventAttributes_t *mark)
__PTXCC_NVTX_TEXT(nvtxRangeId_t, 0, nvtxRangeStart)
__PTXCC_NVTX(nvtxRangeId_t, 0, nvtxRangeStartEx, const nvtxEventAttributes_t *range)
__PTXCC_NVTX_VOID(nvtxRangeEnd, nvtxRangeId_t range)
__PTXCC_NVTX_TEXT(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePush)
__PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePushEx, const nvtxEventAttributes_t *range)
__PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
__PTXCC_NVTX_NAME(void, , nvtxNameCategory, uint32_t category)
__PTXCC_NVTX_NAME(void, , nvtxNameOsThread, uint32_t thread)

__PTXCC_NVTX_TEXT(nvtxDomainHandle_t, NULL, nvtxDomainCreate)
__PTXCC_NVTX_VOID(nvtxDomainDestroy, nvtxDomainHandle_t domain)
__PTXCC_NVTX_VOID(nvtxDomainMarkEx, nvtxDomainHandle_t domain, const nvtxEventAttributes_t *mark)
__PTXCC_NVTX(nvtxRangeId_t, 0, nvtxDomainRangeStartEx, nvtxDomainHandle_t domain,
             const nvtxEventAttributes_t *range)
__PTXCC_NVTX_VOID(nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
__PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePushEx, nvtxDomainHandle_t domain,
             const nvtxEventAttributes_t *range)
__PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t domain)
__PTXCC_NVTX_NAME(void, , nvtxDomainNameCategory, nvtxDomainHandle_t domain, uint32_t category)
__PTXCC_NVTX_NAME(nvtxStringHandle_t, NULL, nvtxDomainRegisterString, nvtxDomainHandle_t domain)
__PTXCC_NVTX(nvtxResourceHandle_t, NULL, nvtxDomainResourceCreate, nvtxDomainHandle_t domain,
             nvtxResourceAttributes_t *resource)
__PTXCC_NVTX_VOID(nvtxDomainResourceDestroy, nvtxResourceHandle_t resource)
/* clang-format on */

#ifdef UNICODE
#define nvtxMark nvtxMarkW
#define nvtxRangeStart nvtxRangeStartW
#define nvtxRangePush nvtxRangePushW
#define nvtxNameCategory nvtxNameCategoryW
#define nvtxNameOsThread nvtxNameOsThreadW
#define nvtxDomainCreate nvtxDomainCreateW
#define nvtxDomainRegisterString nvtxDomainRegisterStringW
#define nvtxDomainNameCategory nvtxDomainNameCategoryW
#else
#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#endif

#endif

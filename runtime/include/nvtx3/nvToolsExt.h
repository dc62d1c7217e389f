/* NVTX: marks and ranges for a profiler's timeline. Each call does what NVTX does when no profiler
 * is attached: it returns at once. */
#ifndef NVTOOLSEXT_V3
#define NVTOOLSEXT_V3

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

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
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* clang-format off */
#define PTXCC_NVTX_VOID(name, ...) static __inline__ void name(__VA_ARGS__) {}
#define PTXCC_NVTX(type, value, name, ...) static __inline__ type name(__VA_ARGS__) { return value; }

PTXCC_NVTX_VOID(nvtxInitialize, const void *reserved)
PTXCC_NVTX_VOID(nvtxMarkA, const char *text)
PTXCC_NVTX_VOID(nvtxMarkEx, const nvtxEventAttributes_t *mark)
PTXCC_NVTX_VOID(nvtxRangeEnd, nvtxRangeId_t range)
PTXCC_NVTX_VOID(nvtxNameCategoryA, uint32_t category, const char *name)
PTXCC_NVTX_VOID(nvtxNameOsThreadA, uint32_t thread, const char *name)
PTXCC_NVTX_VOID(nvtxDomainDestroy, nvtxDomainHandle_t domain)
PTXCC_NVTX_VOID(nvtxDomainMarkEx, nvtxDomainHandle_t domain, const nvtxEventAttributes_t *mark)
PTXCC_NVTX(nvtxDomainHandle_t, 0, nvtxDomainCreateA, const char *name)
PTXCC_NVTX(nvtxRangeId_t, 0, nvtxRangeStartA, const char *text)
PTXCC_NVTX(nvtxRangeId_t, 0, nvtxRangeStartEx, const nvtxEventAttributes_t *range)
PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePushA, const char *text)
PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePushEx, const nvtxEventAttributes_t *range)
PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t domain)
PTXCC_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePushEx, nvtxDomainHandle_t domain,
           const nvtxEventAttributes_t *range)

#undef PTXCC_NVTX
#undef PTXCC_NVTX_VOID
/* clang-format on */

#pragma GCC diagnostic pop

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA

#endif

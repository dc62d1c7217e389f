// Each allocation fails in turn. The library then says so, does not exit, leaks nothing, and can
// still compile the same program. Sanitizers have a malloc of their own, so this is not for them.
// RUN: ptxcc -run %s -lnvrtc
#include "rtc.h"

#include <errno.h>

extern "C" {
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t),
    __libc_free(void *);
}

static long allowed = -1, live;
static bool has_failed;

static bool may_allocate()
{
    if (allowed != 0) {
        allowed -= allowed > 0;
        return true;
    }
    has_failed = true;
    errno = ENOMEM;
    return false;
}

static void *counted(void *block)
{
    live += block != NULL;
    return block;
}

void *malloc(size_t size) noexcept
{
    return may_allocate() ? counted(__libc_malloc(size)) : NULL;
}

void *calloc(size_t count, size_t size) noexcept
{
    return may_allocate() ? counted(__libc_calloc(count, size)) : NULL;
}

void *realloc(void *block, size_t size) noexcept
{
    return !block ? malloc(size) : may_allocate() ? __libc_realloc(block, size) : NULL;
}

void free(void *block) noexcept
{
    live -= block != NULL;
    __libc_free(block);
}

const char source[] = "#include \"twice.h\"\n#warning something for the log\n"
                      "template <class T> __global__ void k(T *out) { for (int i = 0; i < *out; "
                      "i++) out[i] = twice(i); }";
const char *const header = "__device__ int twice(int x) { return 2 * x; }", *const header_name =
                                                                                "twice.h";
const char *const options[] = {"-arch=sm_80", "-minimal", "-DUNUSED", "-time=-"};

static bool is_whole(nvrtcProgram program)
{
    const char *name = "";
    OK(nvrtcGetLoweredName(program, "k<int>", &name));
    return has(output(program, nvrtcGetCUBINSize, nvrtcGetCUBIN), name) &&
           has(output(program, nvrtcGetPTXSize, nvrtcGetPTX), "ret;\n}") &&
           has(output(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog),
               "something for the log");
}

/* Returns whether an allocation failed. */
static bool attempt(long count)
{
    nvrtcProgram program = NULL;
    has_failed = false;
    allowed = count;
    nvrtcResult status = nvrtcCreateProgram(&program, source, "k.cu", 1, &header, &header_name);
    status = status ? status : nvrtcAddNameExpression(program, "k<int>");
    bool is_ready = !status;
    status = status ? status : nvrtcCompileProgram(program, 4, options);
    allowed = -1;

    expect(status == NVRTC_ERROR_OUT_OF_MEMORY ? has_failed : !status && is_whole(program),
           std::to_string(count) + " allocations give " + nvrtcGetErrorString(status), __LINE__);
    if (is_ready && count % 16 == 0)
        CHECK(nvrtcCompileProgram(program, 4, options) == NVRTC_SUCCESS && is_whole(program));
    if (program)
        OK(nvrtcDestroyProgram(&program));
    return has_failed;
}

int main()
{
    setvbuf(stdout, NULL, _IONBF, 0);
    attempt(-1); /* the C library keeps some things from their first use */
    long count = 0, before = live;
    for (; attempt(count) && !failures; count++)
        expect(live == before, "a leak after " + std::to_string(count), __LINE__);
    CHECK(count > 10 && live == before);
    return verdict();
}

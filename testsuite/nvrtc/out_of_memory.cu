// Each allocation fails in turn, alone and then with all after it. The library says so, does not
// exit, leaks nothing, and can still compile the same program.
// RUN: ptxcc -run %s -lnvrtc
#include "rtc.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" {
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t),
    __libc_free(void *);
}

static long allowed = -1, live, mapped;
static bool has_failed, recovers;

static bool may_allocate()
{
    if (allowed != 0) {
        allowed -= allowed > 0;
        return true;
    }
    has_failed = true;
    allowed -= recovers;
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

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) noexcept
{
    if (!may_allocate())
        return MAP_FAILED;
    mapped += size;
    return (void *)syscall(SYS_mmap, address, size, protection, flags, file, offset);
}

int munmap(void *address, size_t size) noexcept
{
    mapped -= size;
    return syscall(SYS_munmap, address, size);
}

/* Its PTX outgrows a stream's first buffer. */
const char source[] = "#include \"twice.h\"\n#warning something for the log\n"
                      "template <class T> __global__ void k(volatile T *out) {\n#pragma unroll\n"
                      "for (int i = 0; i < 200; i++) out[i] = twice(out[i]); }";
const char *const header = "__device__ int twice(int x) { return 2 * x; }", *const header_name =
                                                                                "twice.h";
const char *const options[] = {"-arch=sm_80", "-minimal", "-DUNUSED", "-lineinfo"};

static bool is_whole(nvrtcProgram program)
{
    const char *name = "";
    OK(nvrtcGetLoweredName(program, "k<int>", &name));
    std::string all = name + output(program, nvrtcGetCUBINSize, nvrtcGetCUBIN) +
                      output(program, nvrtcGetPTXSize, nvrtcGetPTX) +
                      output(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
    static const std::string first = all;
    return all == first && all.size() > 2 * BUFSIZ;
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
    for (bool fails_once : {true, false}) {
        recovers = fails_once;
        long count = 0, live_before = live, mapped_before = mapped;
        for (bool goes_on = true; goes_on && !failures; count++) {
            goes_on = attempt(count);
            if (live != live_before || mapped != mapped_before)
                expect(false, "a leak after " + std::to_string(count), __LINE__);
        }
        CHECK(count > 10);
    }
    return verdict();
}

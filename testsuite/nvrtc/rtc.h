/* What NVRTC's tests share. Each is a program that prints PASS. Most run with NVIDIA's library too,
 * to show that they expect the right things: see check_nvrtc in tools/run-test. */
#ifndef TESTSUITE_NVRTC_RTC_H
#define TESTSUITE_NVRTC_RTC_H

#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>
#include <string.h>

#include <initializer_list>
#include <string>
#include <vector>

#define CHECK(...) expect(bool(__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define OK(...) CHECK((__VA_ARGS__) == 0)
#define FAILS(name, ...) CHECK((__VA_ARGS__) == NVRTC_ERROR_##name)

typedef std::vector<const char *> Words;

static unsigned failures;
static const bool is_ours = !getenv("NVIDIAS_NVRTC");

inline bool expect(bool holds, const std::string &what, int line)
{
    if (!holds) {
        printf("line %d: %s\n", line, what.c_str());
        __atomic_fetch_add(&failures, 1, __ATOMIC_RELAXED);
    }
    return holds;
}

inline int verdict()
{
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}

inline bool has(const std::string &text, const char *part)
{
    return text.find(part) != std::string::npos;
}

/* All the bytes, with any NUL at their end. */
inline std::string output(nvrtcProgram program, nvrtcResult get_size(nvrtcProgram, size_t *),
                          nvrtcResult get(nvrtcProgram, char *))
{
    size_t size = 0;
    OK(get_size(program, &size));
    std::string bytes(size + 1, '#');
    OK(get(program, &bytes[0]));
    CHECK(bytes[size] == '#');
    return bytes.erase(size);
}

struct Compiled {
    nvrtcResult status;
    std::string log, ptx, cubin;
    std::vector<std::string> names;
};

/* `headers` holds a name and then a text for each. */
inline Compiled compile(const std::string &source, const Words &options = {},
                        const Words &expressions = {}, const Words &headers = {})
{
    Words names, texts;
    for (size_t i = 0; i < headers.size(); i++)
        (i % 2 ? texts : names).push_back(headers[i]);
    nvrtcProgram program;
    OK(nvrtcCreateProgram(&program, source.c_str(), "test.cu", names.size(), texts.data(),
                          names.data()));
    for (const char *expression : expressions)
        OK(nvrtcAddNameExpression(program, expression));
    Compiled result = {nvrtcCompileProgram(program, options.size(), options.data())};
    result.log = output(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog).c_str();
    result.ptx = output(program, nvrtcGetPTXSize, nvrtcGetPTX).c_str();
    result.cubin = output(program, nvrtcGetCUBINSize, nvrtcGetCUBIN);
    for (const char *expression : expressions) {
        const char *name = "";
        if (result.status == NVRTC_SUCCESS)
            OK(nvrtcGetLoweredName(program, expression, &name));
        result.names.push_back(name);
    }
    OK(nvrtcDestroyProgram(&program));
    return result;
}

inline Compiled accepts(const std::string &source, const Words &options = {},
                        const Words &expressions = {}, const Words &headers = {},
                        int line = __builtin_LINE())
{
    Compiled result = compile(source, options, expressions, headers);
    expect(result.status == NVRTC_SUCCESS, "refused:\n" + result.log, line);
    return result;
}

/* Only our own messages are compared. */
inline void refuses(const char *message, const std::string &source, const Words &options = {},
                    const Words &expressions = {}, const Words &headers = {},
                    int line = __builtin_LINE())
{
    Compiled result = compile(source, options, expressions, headers);
    expect(result.status == NVRTC_ERROR_COMPILATION && result.ptx.empty() &&
               (!is_ours || has(result.log, message)),
           "expected '" + std::string(message) + "' for " + source + ", not:\n" + result.log, line);
}

/* The source of a kernel `k`. */
inline std::string kernel(const std::string &body)
{
    return "extern \"C\" __global__ void k(int *out) {\n" + body + "\n}\n";
}

inline void enter_context()
{
    CUcontext context;
    OK(cuInit(0));
    OK(cuDevicePrimaryCtxRetain(&context, 0));
    OK(cuCtxSetCurrent(context));
}

/* Runs a kernel in one block, on as many zeros as it has threads, and returns what it leaves. */
inline std::vector<int> launch(CUfunction function, unsigned threads = 1)
{
    std::vector<int> numbers(threads);
    CUdeviceptr out;
    void *arguments[] = {&out};
    OK(cuMemAlloc(&out, threads * sizeof(int)));
    OK(cuMemsetD32(out, 0, threads));
    OK(cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, NULL, arguments, NULL));
    OK(cuMemcpyDtoH(numbers.data(), out, threads * sizeof(int)));
    OK(cuMemFree(out));
    return numbers;
}

inline std::vector<int> run(const Compiled &compiled, unsigned threads = 1)
{
    CUmodule module = NULL;
    CUfunction function = NULL;
    enter_context();
    OK(cuModuleLoadData(&module, compiled.ptx.c_str()));
    OK(cuModuleGetFunction(&function, module,
                           compiled.names.empty() ? "k" : compiled.names[0].c_str()));
    std::vector<int> numbers = launch(function, threads);
    OK(cuModuleUnload(module));
    return numbers;
}

#endif

// Every function, with good and bad arguments, at each stage of a program's life.
// RUN: check_nvrtc %s
#define NVRTC_GET_TYPE_NAME 1
#include "rtc.h"

#include <algorithm>

const char source[] = "template <class T> __global__ void k() {}\n"
                      "#ifdef BAD\n#error planted\n#endif\n"
                      "#ifdef OTHER\ntypedef int Number;\n#else\ntypedef float Number;\n#endif\n";

const struct {
    nvrtcResult (*size)(nvrtcProgram, size_t *), (*get)(nvrtcProgram, char *);
    size_t empty_size;
} outputs[] = {{nvrtcGetProgramLogSize, nvrtcGetProgramLog, 1},
               {nvrtcGetPTXSize, nvrtcGetPTX, 1},
               {nvrtcGetCUBINSize, nvrtcGetCUBIN, 0},
               {nvrtcGetLTOIRSize, nvrtcGetLTOIR, 0},
               {nvrtcGetOptiXIRSize, nvrtcGetOptiXIR, 0}};

static nvrtcResult compile_with(nvrtcProgram program, const char *option)
{
    return nvrtcCompileProgram(program, 1, &option);
}

static void test_library()
{
    int major = 0, minor = -1, count = 0;
    OK(nvrtcVersion(&major, &minor));
    CHECK(major == 13 && minor >= 0);
    FAILS(INVALID_INPUT, nvrtcVersion(NULL, &minor));

    OK(nvrtcGetNumSupportedArchs(&count));
    std::vector<int> all(count + 1, 999);
    OK(nvrtcGetSupportedArchs(all.data()));
    CHECK(all[0] == 75 && all[count] == 999 && std::is_sorted(all.begin(), all.end()));
    for (int i = 0; i < count; i++) {
        std::string number = std::to_string(all[i]);
        CHECK(has(accepts(kernel(""), {("-arch=compute_" + number).c_str()}).ptx,
                  (".target sm_" + number).c_str()));
    }
    FAILS(INVALID_INPUT, nvrtcGetNumSupportedArchs(NULL));
    FAILS(INVALID_INPUT, nvrtcGetSupportedArchs(NULL));

#define PTXCC_NVRTC_RESULT(name)                                                                   \
    CHECK(strcmp(nvrtcGetErrorString(NVRTC_##name), "NVRTC_" #name) == 0);
#include "ptxcc/nvrtc_results.def"
    CHECK(has(nvrtcGetErrorString((nvrtcResult)31), "unknown"));

    size_t size = 0;
    OK(nvrtcSetPCHHeapSize(5));
    OK(nvrtcGetPCHHeapSize(&size));
    CHECK(size == 4096);
    FAILS(INVALID_INPUT, nvrtcGetPCHHeapSize(NULL));
}

static void test_no_program()
{
    nvrtcProgram none = NULL;
    const char *text = "";
    size_t size;
    char byte;
    FAILS(INVALID_PROGRAM, nvrtcCreateProgram(NULL, "", NULL, 0, NULL, NULL));
    FAILS(INVALID_INPUT, nvrtcCreateProgram(&none, NULL, NULL, 0, NULL, NULL));
    FAILS(INVALID_INPUT, nvrtcCreateProgram(&none, "", NULL, -1, NULL, NULL));
    FAILS(INVALID_INPUT, nvrtcCreateProgram(&none, "", NULL, 1, NULL, NULL));
    FAILS(INVALID_PROGRAM, nvrtcDestroyProgram(NULL));
    FAILS(INVALID_PROGRAM, nvrtcDestroyProgram(&none));
    FAILS(INVALID_PROGRAM, nvrtcCompileProgram(NULL, 0, NULL));
    FAILS(INVALID_PROGRAM, nvrtcAddNameExpression(NULL, "k"));
    FAILS(INVALID_PROGRAM, nvrtcGetLoweredName(NULL, "k", &text));
    FAILS(INVALID_PROGRAM, nvrtcSetFlowCallback(NULL, NULL, NULL));
    FAILS(INVALID_PROGRAM, nvrtcGetPCHCreateStatus(NULL));
    FAILS(INVALID_PROGRAM, nvrtcGetPCHHeapSizeRequired(NULL, &size));
    for (auto &each : outputs) {
        FAILS(INVALID_PROGRAM, each.size(NULL, &size));
        FAILS(INVALID_PROGRAM, each.get(NULL, &byte));
    }
}

static void test_stages()
{
    nvrtcProgram program;
    const char *name = NULL, *later_name = NULL;
    size_t size = 1;
    char byte;
    std::string copy = source, expression = "k<Number>";
    OK(nvrtcCreateProgram(&program, copy.c_str(), NULL, 0, NULL, NULL));
    OK(nvrtcAddNameExpression(program, expression.c_str()));
    OK(nvrtcAddNameExpression(program, expression.c_str()));
    copy[0] = expression[0] = '@';
    FAILS(INVALID_INPUT, nvrtcAddNameExpression(program, NULL));
    FAILS(NO_LOWERED_NAMES_BEFORE_COMPILATION, nvrtcGetLoweredName(program, "k<Number>", &name));
    for (auto &each : outputs) {
        CHECK(output(program, each.size, each.get) == std::string(each.empty_size, '\0'));
        FAILS(INVALID_INPUT, each.size(program, NULL));
        FAILS(INVALID_INPUT, each.get(program, NULL));
    }

    FAILS(INVALID_INPUT, nvrtcCompileProgram(program, -1, NULL));
    FAILS(INVALID_OPTION, nvrtcCompileProgram(program, 1, NULL));
    FAILS(INVALID_OPTION, compile_with(program, "-nonsense"));
    OK(nvrtcAddNameExpression(program, "&k<char>"));

    FAILS(COMPILATION, compile_with(program, "-DBAD"));
    std::string log = output(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
    CHECK(has(log, "default_program") && has(log, "planted") && log.find('\0') == log.size() - 1);
    FAILS(NO_LOWERED_NAMES_BEFORE_COMPILATION, nvrtcGetLoweredName(program, "k<Number>", &name));
    FAILS(NO_NAME_EXPRESSIONS_AFTER_COMPILATION, nvrtcAddNameExpression(program, "k<long>"));

    OK(nvrtcCompileProgram(program, 0, NULL));
    std::string ptx = output(program, nvrtcGetPTXSize, nvrtcGetPTX);
    CHECK(has(ptx, "_Z1kIcEvv") && ptx.find('\0') == ptx.size() - 1);
    CHECK(output(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog).size() == 1);
    CHECK(output(program, nvrtcGetCUBINSize, nvrtcGetCUBIN).empty());
    OK(nvrtcGetLoweredName(program, "k<Number>", &name));
    CHECK(strcmp(name, "_Z1kIfEvv") == 0);
    FAILS(NAME_EXPRESSION_NOT_VALID, nvrtcGetLoweredName(program, "k<float>", &later_name));
    FAILS(INVALID_INPUT, nvrtcGetLoweredName(program, NULL, &later_name));
    FAILS(INVALID_INPUT, nvrtcGetLoweredName(program, "k<Number>", NULL));
    FAILS(NO_PCH_CREATE_ATTEMPTED, nvrtcGetPCHCreateStatus(program));
    OK(nvrtcGetPCHHeapSizeRequired(program, &size));
    CHECK(size == 0);

    if (is_ours) {
        OK(compile_with(program, "-DOTHER"));
        OK(nvrtcGetLoweredName(program, "k<Number>", &later_name));
        CHECK(strcmp(later_name, "_Z1kIiEvv") == 0 && strcmp(name, "_Z1kIfEvv") == 0);
        OK(compile_with(program, "--create-pch=unmade.pch"));
        FAILS(PCH_CREATE, nvrtcGetPCHCreateStatus(program));
    }
    FAILS(COMPILATION, compile_with(program, "-DBAD"));
    OK(nvrtcGetPTX(program, &byte));
    CHECK(byte == '\0');
    OK(nvrtcDestroyProgram(&program));
    CHECK(!program || !is_ours);
}

/* Cancels once it has been asked so many times. */
static int count_down(void *left, void *)
{
    return --*(int *)left < 0;
}

static void test_cancelling()
{
    for (int allowed : {0, 1, 1 << 30}) {
        nvrtcProgram program;
        int left = allowed;
        OK(nvrtcCreateProgram(&program, kernel("").c_str(), "", 0, NULL, NULL));
        FAILS(INVALID_INPUT, nvrtcSetFlowCallback(program, NULL, NULL));
        OK(nvrtcSetFlowCallback(program, count_down, &left));
        CHECK(nvrtcCompileProgram(program, 0, NULL) ==
              (allowed > 1 ? NVRTC_SUCCESS : NVRTC_ERROR_CANCELLED));
        CHECK((output(program, nvrtcGetPTXSize, nvrtcGetPTX).size() > 1) == (allowed > 1));
        OK(nvrtcDestroyProgram(&program));
    }
}

template <class T> struct Box {
};

static void test_type_names()
{
    std::string name;
    OK(nvrtcGetTypeName(typeid(unsigned *), &name));
    CHECK(name == "unsigned int*");
    OK(nvrtcGetTypeName<const Box<int> &>(&name));
    CHECK(name == "Box<int> const&");
}

int main()
{
    test_library();
    test_no_program();
    test_stages();
    test_cancelling();
    test_type_names();
    return verdict();
}

// Every documented option: its spellings, its effect, and the values that it refuses.
// RUN: check_nvrtc %s
#include "rtc.h"

#include <sys/stat.h>

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static std::string read_file(const char *path)
{
    char text[4096];
    FILE *file = fopen(path, "r");
    size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    CHECK(file && fclose(file) == 0);
    return std::string(text, size);
}

static void invalid(const char *message, const Words &options, int line = __builtin_LINE())
{
    Compiled result = compile(kernel(""), options);
    expect(result.status == NVRTC_ERROR_INVALID_OPTION && (!is_ours || has(result.log, message)),
           std::string(options[0]) + " gives: " + result.log, line);
}

static void holds(const char *condition, const Words &options, int line = __builtin_LINE())
{
    accepts(std::string("#if !(") + condition + ")\n#error wrong\n#endif\n", options, {}, {}, line);
}

/* Compiles with all the options by their long names, and then by their short ones. */
static void test_spellings()
{
    const struct {
        std::string long_name, short_name, value;
    } all[] = {{"gpu-architecture", "arch", "=compute_80"},
               {"device-w", "dw"},
               {"relocatable-device-code", "rdc", "=false"},
               {"extensible-whole-program", "ewp"},
               {"device-debug", "G"},
               {"generate-line-info", "lineinfo"},
               {"dopt", "dopt", "=on"},
               {"Ofast-compile", "Ofc", "=0"},
               {"ptxas-options", "Xptxas", "=-O2"},
               {"maxrregcount", "maxrregcount", "=32"},
               {"ftz", "ftz", "=true"},
               {"prec-sqrt", "prec-sqrt", "=false"},
               {"prec-div", "prec-div", "=false"},
               {"fmad", "fmad", "=true"},
               {"use_fast_math", "use_fast_math"},
               {"extra-device-vectorization", "extra-device-vectorization"},
               {"modify-stack-limit", "modify-stack-limit", "=false"},
               {"gen-opt-lto", "gen-opt-lto"},
               {"jump-table-density", "jtd", "=101"},
               {"device-stack-protector", "device-stack-protector", "=false"},
               {"no-cache", "no-cache"},
               {"frandom-seed", "frandom-seed", "=seed"},
               {"define-macro", "D", "=A"},
               {"undefine-macro", "U", "=B"},
               {"include-path", "I", "=."},
               {"pre-include", "include", "=empty.h"},
               {"no-source-include", "no-source-include"},
               {"std", "std", "=c++20"},
               {"builtin-move-forward", "builtin-move-forward", "=true"},
               {"builtin-initializer-list", "builtin-initializer-list", "=true"},
               {"pch", "pch"},
               {"pch-dir", "pch-dir", "=."},
               {"pch-verbose", "pch-verbose", "=false"},
               {"pch-messages", "pch-messages", "=false"},
               {"instantiate-templates-in-pch", "instantiate-templates-in-pch", "=false"},
               {"disable-warnings", "w"},
               {"restrict", "restrict"},
               {"device-as-default-execution-space", "default-device"},
               {"device-int128", "device-int128"},
               {"optimization-info", "opt-info", "=inline"},
               {"no-display-error-number", "no-err-no"},
               {"diag-error", "diag-error", "=177"},
               {"diag-suppress", "diag-suppress", "=550,68"},
               {"diag-warn", "diag-warn", "=186"},
               {"brief-diagnostics", "brief-diag", "=true"},
               {"time", "time", "=-"},
               {"split-compile", "split-compile", "=1"},
               {"fdevice-syntax-only", "fdevice-syntax-only"},
               {"minimal", "minimal"}};
    for (bool is_long : {true, false}) {
        std::vector<std::string> texts;
        Words options;
        for (auto &option : all)
            texts.push_back((is_long ? "--" + option.long_name : "-" + option.short_name) +
                            option.value);
        for (auto &text : texts)
            options.push_back(text.c_str());
        accepts(kernel(""), options, {}, {"empty.h", ""});
    }
    holds("A == 1 && B == 2 && C == 3 && D == 4 && E == 1 && F(2) == 4 && !defined G",
          {"-DA", "-D B=2", "-D=C=3", "-D", "D=4", "--define-macro", "E", "-DF(x)=x*x", "-DG",
           "-UG"});
    accepts("", {"--display-error-number", "-err-no"});
    holds("__CUDA_ARCH__ == 860", {"-arch", "sm_86"});
    holds("__CUDA_ARCH__ == 900 && defined __CUDA_ARCH_FEAT_SM90_ALL", {" -arch=compute_90a "});
    CHECK(has(accepts("", {"-arch=sm_80", "-arch=sm_86"}).log, "warning"));
    CHECK(accepts("", {"-G", "-G", "-ftz=true", "-ftz", "true"}).log.empty());
}

static void test_mistakes()
{
    for (const char *word :
         {"", "file.cu", "-O3", "--arch=sm_80", "-gpu-architecture=sm_80", "-arch sm_80",
          "-includex.h", "--use-fast-math", "--expt-relaxed-constexpr"})
        invalid("unknown option", {word});
    for (const char *word : {"-arch=sm_70", "-arch=sm_101", "-arch=native", "-arch=sm_",
                             "-arch=sm_90ab", "-arch=sm_4294967376x", "-arch"})
        invalid("--gpu-architecture (-arch) takes", {word});
    invalid("takes true or false, not '1'", {"-ftz=1"});
    invalid("takes true or false", {"-rdc"});
    invalid("takes no value", {"-lineinfo=true"});
    invalid("takes c++03|c++11", {"-std=c++23"});
    invalid("takes on", {"-dopt=off"});
    invalid("takes an integer", {"-maxrregcount=x"});
    invalid("from 0 to 101", {"-jtd=102"});
    invalid("takes numbers", {"-diag-suppress=x"});
    invalid("exclude each other", {"-dc", "-dw"});
    invalid("exclude each other", {"-rdc=true", "-ewp"});
    invalid("__float128 is not supported", {"-device-float128"});
    refuses("macro", "", {"-D1"});
    refuses("absent.h", "", {"-include=absent.h"});
    if (is_ours) {
        invalid("takes one such as", {"-arch=sm_80a"});
        invalid("LTO IR is not supported", {"-dlto"});
        invalid("LTO IR is not supported", {"--dlink-time-opt"});
        invalid("OptiX IR is not supported", {"--optix-ir"});
        CHECK(has(accepts("", {"-create-pch=a.pch"}).log, "precompiled headers are not supported"));
        CHECK(accepts("", {"-use-pch=a.pch"}).log.empty());
        CHECK(has(accepts("", {"-diag-error=177"}).log, "--diag-error has no effect"));
    }
}

static void test_macros()
{
    holds("__CUDACC_RTC__ && __CUDACC__ && __CUDACC_VER_MAJOR__ == 13 && __CUDA_ARCH__ == 750 && "
          "__CUDA_ARCH_LIST__ == 750 && __cplusplus == 201703L && CUDART_VERSION >= 13000 && "
          "!defined __NVCC__ && !defined __GNUC__ && !defined __CUDACC_RDC__ && "
          "!defined __CUDACC_DEBUG__ && !defined __SIZEOF_INT128__",
          {});
    holds("__cplusplus == 199711L", {"-std=c++03"});
    holds("__cplusplus == 201103L && __cpp_constexpr == 200704L", {"-std=c++11"});
    holds("__cplusplus == 201402L && !defined __cpp_if_constexpr", {"--std=c++14"});
    holds("__cplusplus == 202002L && __cpp_concepts", {"--std=c++20"});
    holds("__CUDACC_RDC__ && __CUDACC_DEBUG__ && __CUDACC_RTC_INT128__",
          {"-dc", "-G", "-device-int128"});
    holds("__CUDACC_EWP__ && !defined __CUDACC_RDC__", {"-ewp"});
    holds("__CUDACC_RTC_MINIMAL__", {"-minimal"});

    /* Such names may be parameters in our own headers. */
    CHECK(run(accepts(kernel("Type x = N; *out = x + n;"), {"-DType=int", "-DN=3", "-Dn=4"}))[0] ==
          7);
}

static void test_code()
{
    const char math[] = "__global__ void k(float *p) { p[0] = p[1] * p[2] + p[3]; p[4] = p[5] / "
                        "p[6]; p[7] = sqrtf(p[8]); p[9] = sinf(p[10]); }";
    std::string ptx = accepts(math).ptx;
    CHECK(has(ptx, "fma.rn.f32") && has(ptx, "div.rn.f32") && has(ptx, "sqrt.rn.f32") &&
          !has(ptx, "sin.approx") && !has(ptx, ".loc\t") && !has(ptx, ".file"));
    CHECK(has(accepts(math, {"-fmad=false"}).ptx, "add.rn.f32"));
    CHECK(has(accepts(math, {"-ftz=true"}).ptx, "div.rn.ftz.f32"));
    CHECK(has(accepts(math, {"-prec-div=false"}).ptx, "div.full.f32"));
    CHECK(has(accepts(math, {"-prec-sqrt=false"}).ptx, "sqrt.approx.f32"));
    ptx = accepts(math, {"-use_fast_math"}).ptx;
    CHECK(has(ptx, "div.approx.ftz") && has(ptx, "sqrt.approx.ftz") && has(ptx, "sin.approx.ftz"));
    CHECK(has(accepts(math, {"-lineinfo"}).ptx, "test.cu\""));

    std::string calls =
        "__device__ int helper(int x) { return x + 1; }\n" + kernel("*out = helper(*out);");
    CHECK(!has(accepts(calls).ptx, "call"));
    ptx = accepts(calls, {"-G"}).ptx;
    CHECK(has(ptx, "call") && has(ptx, ".loc"));
    CHECK(!has(accepts(calls, {"-G", "-dopt=on"}).ptx, "call.uni"));
    CHECK(has(accepts(calls, {"-rdc=true"}).ptx, ".visible .func"));
    CHECK(has(accepts(calls, {"-opt-info=inline"}).log, "inline"));
    std::string unlinked = "extern __device__ int f();\n" + kernel("*out = f();");
    accepts(unlinked, {"-dc", "-arch=sm_80"});
    CHECK(has(accepts(unlinked).ptx, ".extern .func"));
    CHECK(compile(unlinked, {"-arch=sm_80"}).status == NVRTC_ERROR_COMPILATION);
    accepts(kernel("*out = cudaGetLastError();"), {"-ewp"});
    refuses("cudaMemGetInfo", kernel("cudaMemGetInfo(0, 0);"), {"-dc"});
    accepts(kernel("cudaError_t error = cudaSuccess; *out = tex1Dfetch<int>(0, error);"));
    refuses("cudaError_t", kernel("cudaError_t error;"), {"-minimal"});
    refuses("undeclared", kernel("undeclared;"), {"-fdevice-syntax-only"});
}

static void test_search()
{
    mkdir("first", 0777);
    mkdir("second", 0777);
    write_file("first/value.h", "#define VALUE 1\n");
    write_file("second/value.h", "#define VALUE 2\n");
    write_file("second/outer.h", "#include \"value.h\"\n");
    std::string body = kernel("*out = VALUE;"), source = "#include <value.h>\n" + body;
    CHECK(run(accepts(source, {"-Ifirst", "-I second"}))[0] == 1);
    CHECK(run(accepts(source, {"-I=absent", "--include-path", "second"}))[0] == 2);
    CHECK(run(accepts(source, {"-Ifirst"}, {}, {"value.h", "#define VALUE 3\n"}))[0] == 3);
    CHECK(run(accepts(body, {"-include", "first/value.h"}))[0] == 1);
    CHECK(run(accepts(body, {"--pre-include=given.h"}, {}, {"given.h", "#define VALUE 4\n"}))[0] ==
          4);
    source = "#include <outer.h>\n" + body;
    CHECK(run(accepts(source, {"-Ifirst", "-Isecond"}))[0] == 2);
    CHECK(run(accepts(source, {"-Ifirst", "-Isecond", "-no-source-include"}))[0] == 1);

    /* Jitify reads this message, to learn which header to supply. */
    std::string log =
        compile("\n#include \"given.h\"", {}, {}, {"given.h", "\n\n#include <a/b.h>\n"}).log;
    CHECK(has(log, "given.h(3): ") && has(log, " open source file \"a/b.h\""));
}

static void test_reports()
{
    std::string source = "#warning planted\n" + kernel("");
    CHECK(has(accepts(source).log, "#warning planted\n"));
    CHECK(accepts(source, {"-w"}).log.empty());
    CHECK(has(compile(kernel("nothing + 1;")).log, "^"));
    std::string log = compile(kernel("nothing + 1;"), {"-brief-diag=true"}).log;
    CHECK(has(log, "nothing") && !has(log, "^") && !has(log, "+ 1"));

    const char heading[] = "File name, phase name, metric, unit\n";
    CHECK(has(accepts("", {"-time=-"}).log, heading));
    remove("times.csv");
    accepts("", {"-time=times.csv"});
    std::string first = read_file("times.csv");
    accepts("", {"--time=times.csv"});
    std::string both = read_file("times.csv");
    CHECK(has(first, heading) && has(first, "test.cu, ") && has(first, ", ms\n"));
    CHECK(both.size() > first.size() && both.find(heading, first.size()) == std::string::npos);
    FAILS(TIME_FILE_WRITE_FAILED, compile("", {"-time=absent/times.csv"}).status);
    if (is_ours) { /* NVIDIA's aborts where it cannot write */
        accepts("", {"--fdevice-time-trace=trace"});
        CHECK(has(read_file("trace.json"), "\"traceEvents\""));
        FAILS(TIME_TRACE_FILE_WRITE_FAILED, compile("", {"-fdevice-time-trace=absent/t"}).status);
    }
}

int main()
{
    test_spellings();
    test_mistakes();
    test_macros();
    test_code();
    test_search();
    test_reports();
    return verdict();
}

// Every math function against MPFR, on seeded inputs, special values and huge arguments.
//
// REQUIRES: pkg-config
// RUN: pkg-config --exists mpfr || require mpfr
// RUN: ptxcc -O1 %s -o exact -lmpfr && ./exact
// RUN: ptxcc -O1 --fmad=false -prec-div=false -DSKEWED %s -o skewed -lmpfr && ./skewed 300
//
// usage: math_accuracy [SAMPLES [NAME]]
//
// Prints the table of docs/device-library.md. As in CUDA's documentation, an error is the distance
// in ulps from the correctly rounded result. The sign of a zero, and a NaN, must be exact.
#include "math/adapted.h"
#include "math/inputs.h"
#include "math/reference.h"

#ifdef SKEWED
#include "math/skewed_instructions.h"
#endif

#include <cstdio>
#include <cstring>

enum Function {
#define FUNCTION(name, ...) name##_function,
#include "math/functions.def"
#undef FUNCTION
};

template <class Real> struct Sample {
    Real x, y, result;
};

template <class Real> __device__ Real evaluate(Function function, Real x, Real y)
{
    using namespace adapted;
    switch (function) {
#define FUNCTION(name, call, ...)                                                                  \
    case name##_function:                                                                          \
        static_assert(sizeof(call) == sizeof(Real), "the overload keeps the type");                \
        return call;
#include "math/functions.def"
#undef FUNCTION
    }
    return 0;
}

template <class Real>
__global__ void evaluate_all(Function function, Sample<Real> *samples, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        samples[i].result = evaluate(function, samples[i].x, samples[i].y);
}

struct Case {
    Function function;
    const char *name;
    void (*reference)(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y);
    int float_bound, double_bound;
    Range x, y;
};

static const Case cases[] = {
#define FUNCTION(name, call, reference, float_bound, double_bound, ...)                            \
    {name##_function, #name,        [](mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y) { reference; },              \
     float_bound,     double_bound, __VA_ARGS__},
#include "math/functions.def"
#undef FUNCTION
};

template <class Real> static Real expected_result(const Case &test, Real x, Real y)
{
    Number result, first(x), second(y);
    test.reference(result, first, second);
    return sizeof(Real) == 4 ? mpfr_get_flt(result, MPFR_RNDN) : mpfr_get_d(result, MPFR_RNDN);
}

/* Near their zeros, CUDA bounds the absolute error of the Bessel functions in place of the ulps,
 * and sets no bound for lgamma. */
template <class Real>
static bool is_within_absolute_bound(const Case &test, Sample<Real> sample, Real expected)
{
    const bool is_float = sizeof(Real) == 4;
    if (test.function == lgamma_function && sample.x > (is_float ? -10.001 : -23.0001) &&
        sample.x < (is_float ? -2.264 : -2.2637))
        return fabs(sample.result - expected) <= (is_float ? 0x1p-24 : 0x1p-53);
    bool oscillates = strchr("jy", test.name[0]) && fabs(sample.x) >= (test.name[1] == 'n' ? 0 : 8);
    return oscillates &&
           fabs(sample.result - expected) <= (is_float ? 2.2e-6 : 5e-12) * fmax(1, fabs(expected));
}

template <class Real> static double largest_error(const Case &test, int bound, int random_count)
{
    auto inputs = make_inputs<Real>(test.x, test.y, random_count);
    int count = inputs.size();
    Sample<Real> *samples;
    cudaMallocManaged(&samples, count * sizeof *samples);
    for (int i = 0; i < count; i++)
        samples[i] = {inputs[i].first, inputs[i].second, 42};
    evaluate_all<<<(count + 127) / 128, 128>>>(test.function, samples, count);
    cudaDeviceSynchronize();

    double largest = 0;
    for (int i = 0; i < count; i++) {
        Sample<Real> sample = samples[i];
        Real expected = expected_result(test, sample.x, sample.y);
        double error = ulps_between(sample.result, expected);
        if (error <= largest || is_within_absolute_bound(test, sample, expected))
            continue;
        largest = error;
        if (error > bound)
            fprintf(stderr, "%s(%a, %a) is %a, not %a\n", test.name, sample.x, sample.y,
                    sample.result, expected);
    }
    cudaFree(samples);
    return largest;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 1500;
    bool passed = true;
    puts("| Function | float | CUDA's bound | double | CUDA's bound |\n|---|---|---|---|---|");
    for (const Case &test : cases) {
        if (argc > 2 && strcmp(argv[2], test.name) != 0)
            continue;
        double in_float = largest_error<float>(test, test.float_bound, count);
        double in_double = largest_error<double>(test, test.double_bound, count);
        printf("| `%s` | %g | %d | %g | %d |\n", test.name, in_float, test.float_bound, in_double,
               test.double_bound);
        passed &= in_float <= test.float_bound && in_double <= test.double_bound;
    }
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}

// The caller's stack, locale and rounding mode change no result, and are left as they were.
// REQUIRES: localedef
// RUN: printf '%b\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep "."' 'grouping 3' 'END LC_NUMERIC' >comma.def
// RUN: localedef -c -i comma.def ./comma 2>/dev/null || [ -f comma/LC_NUMERIC ]
// RUN: ptxcc %s -lnvrtc -o program && LOCPATH=$PWD ./program
#include "rtc.h"

#include <fenv.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>

static Compiled compile_deep_source()
{
    return accepts(
        "template <int N> struct Sum { static const int value = N + Sum<N - 1>::value; };\n"
        "template <> struct Sum<0> { static const int value = 0; };\n" +
            kernel("*out = " + std::string(200, '(') + "Sum<500>::value" + std::string(200, ')') +
                   "; ((float *)out)[1] = 0.1f + 1.0f / 3; ((double *)out)[1] = 1e308 * 10.5;"),
        {"-arch=sm_80"});
}

static void *compile_in_thread(void *result)
{
    *(Compiled *)result = compile_deep_source();
    return NULL;
}

int main()
{
    Compiled plain = compile_deep_source(), other;
    CHECK(has(plain.ptx, "125250"));

    pthread_attr_t attributes;
    pthread_t thread;
    OK(pthread_attr_init(&attributes));
    OK(pthread_attr_setstacksize(&attributes, 2 * PTHREAD_STACK_MIN));
    OK(pthread_create(&thread, &attributes, compile_in_thread, &other));
    OK(pthread_join(thread, NULL));
    CHECK(other.cubin == plain.cubin);

    CHECK(setlocale(LC_NUMERIC, "comma"));
    CHECK(compile_deep_source().cubin == plain.cubin);
    CHECK(std::to_string(0.5) == "0,500000");

    for (int mode : {FE_UPWARD, FE_DOWNWARD}) {
        fesetround(mode);
        feclearexcept(FE_ALL_EXCEPT);
        feenableexcept(FE_OVERFLOW);
        CHECK(compile_deep_source().cubin == plain.cubin);
        CHECK(fegetround() == mode && !fetestexcept(FE_ALL_EXCEPT));
    }
    return verdict();
}

// The freestanding headers agree with libstdc++, under NVRTC and for `ptxcc -ptx` with no g++.
// RUN: ptxcc %s -lnvrtc -lcuda -o program && cp %S/standard_library.cuh source.cu
// RUN: ptxcc --expt-relaxed-constexpr -ptx source.cu -o hosted.ptx
// RUN: PATH=$BUILD/bin ptxcc --expt-relaxed-constexpr -ptx source.cu -o freestanding.ptx
// RUN: ./program "$(<hosted.ptx)" "$(<freestanding.ptx)"
#include "rtc.h"

int main(int argc, char **argv)
{
    CHECK(run(accepts("#include <source.cu>", {"-I."}))[0] == 1234);
    for (int i = 1; i < argc; i++)
        CHECK(run({NVRTC_SUCCESS, "", argv[i]})[0] == 1234);
    return verdict();
}

// Prints the PTX of an empty kernel.
#include <nvrtc.h>
#include <stdio.h>

int main()
{
    static char ptx[1 << 16];
    nvrtcProgram program;
    return nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, NULL, NULL) ||
           nvrtcCompileProgram(program, 0, NULL) || nvrtcGetPTX(program, ptx) || puts(ptx) < 0;
}

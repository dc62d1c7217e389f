# shellcheck shell=bash
# The library exports what nvrtc.h declares and nothing else, under NVIDIA's version. It finds its
# headers wherever it is loaded from.
library=$BUILD/lib/ptxcc/lib/libnvrtc.so.13
readelf -d "$library" | grep -F 'soname: [libnvrtc.so.13]'
exports() { nm -D --defined-only "$1" | awk '$2 != "A" && $3 !~ /^__(nvrtc|odr_asan)/ { print $3 }' | sort; }
sed -n 's/^\(nvrtcResult \|const char \*\)\(nvrtc[A-Za-z]*\)(.*/\2@@libnvrtc.so.13/p' \
    "$SOURCE/runtime/include/nvrtc.h" | sort >declared
exports "$library" | diff declared -
if can_use nvcc; then exports "$(nvidia_libraries)/libnvrtc.so.13" | diff declared -; fi

cat >client.c <<'END'
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>
#include <unistd.h>
#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)
int main(int argc, char **argv)
{
    static char log[4096];
    nvrtcProgram program;
    void *library = dlopen(argv[1], RTLD_NOW);
    if (!library || chdir("/") || CALL(nvrtcCreateProgram, &program, "__device__ int2 x;", "", 0, 0, 0))
        return 2;
    const char *status = CALL(nvrtcGetErrorString, CALL(nvrtcCompileProgram, program, 0, 0));
    CALL(nvrtcGetProgramLog, program, log);
    printf("%s %s\n", status, log);
    return CALL(nvrtcDestroyProgram, &program) || dlclose(library);
}
END
ptxcc client.c -o client
mkdir linked copied
ln -s "$library" linked/libnvrtc.so
cp "$library" copied/
./client linked/libnvrtc.so | grep NVRTC_SUCCESS
./client copied/libnvrtc.so.13 | grep 'BUILTIN_OPERATION_FAILURE nvrtc: error: cannot find .*/include/cuda_runtime.h'

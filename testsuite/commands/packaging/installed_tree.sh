# shellcheck shell=bash
# An installed tree needs nothing of the source or the build, wherever it is moved.
env -u MAKEFLAGS make -C "$BUILD" install prefix="$PWD/first" >/dev/null
[ "$(cd first && echo bin/* lib/*)" = 'bin/ptxcc bin/ptxrun lib/pkgconfig lib/ptxcc' ]
[ -z "$(find first -lname '/*' -not -path 'first/lib/ptxcc/cccl/*')" ]
mv first moved

ln -s "$PWD/moved/bin/ptxcc" nvcc
./nvcc -v -run "$SOURCE/examples/vector_add.cu" 2>commands | grep -x PASS
grep -F "TOP=$PWD/moved/lib/ptxcc" commands
not grep -F "$BUILD/lib" commands
moved/lib/ptxcc/bin/nvcc -cudart shared "$SOURCE/examples/reduce.cu" -o shared
moved/bin/ptxrun ./shared | grep -x PASS
grep -F 'print\-after' moved/share/man/man1/ptxcc.1

cat >client.c <<'END'
#include <cuda.h>
#include <nvrtc.h>
int main(void)
{
    int count = 0;
    nvrtcProgram program;
    return cuInit(0) || cuDeviceGetCount(&count) || count != 1 ||
           nvrtcCreateProgram(&program, "#include <cstdint>", "", 0, 0, 0) ||
           nvrtcCompileProgram(program, 0, 0);
}
END
read -ra flags < <(PKG_CONFIG_PATH=$PWD/moved/lib/pkgconfig pkg-config --cflags --libs ptxcc)
gcc client.c "${flags[@]}" -o client
env -u LD_LIBRARY_PATH ./client

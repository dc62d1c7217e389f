# shellcheck shell=bash
# REQUIRES: cmake
# CMake takes an installed ptxcc for nvcc, and finds our runtime as its toolkit's.
env -u MAKEFLAGS make -C "$BUILD" install prefix="$PWD/prefix" >/dev/null
cmake -S "$SOURCE/testsuite/commands/project" -B build -DCMAKE_CUDA_COMPILER="$PWD/prefix/bin/ptxcc"
cmake --build build
build/program | grep -x PASS
grep "^$PWD/prefix/lib/ptxcc/lib" build/runtime.txt

# shellcheck shell=bash
# The rare parts of the device library are read when any of their functions is named, and only then.
parts='surfaces|textures|packed|dynamic_programming'
printf '#ifndef __PTXCC_WITHOUT_%s\n#error "it was read"\n#endif\n' SURFACES TEXTURES ACCESS_MODES SIMD >rare.cu
ptxcc -ptx rare.cu
touch empty.cu
ptxcc -ptx -MD empty.cu
not grep -E "($parts)\.h" empty.d

ptxcc -E -arch=sm_90 empty.cu | awk -v parts="intrinsics/($parts|memory|ordered_atomics)" '/^# [0-9]/ { is_rare = $3 ~ parts } is_rare' |
    grep -oE '\binline [^(){};]*\(' | grep -oE '\w+ ?\($' | tr -d '( ' | grep -v ^__ptxcc | sort -u >functions
set +x
compiles() { echo "$1" >one.cu && ptxcc -ptx -arch=sm_90 one.cu 2>messages; }
count=0
while read -r name; do
    use="__device__ void f() { using ::$name; }"
    if compiles "$use"; then
        count=$((count + 1))
    else # it must be a helper in a namespace, which is not found with all parts either
        not compiles "int tex1D_, surf1D_, __dp4a_, __ldca_; $use"
    fi
done <functions
set -x
[ $count -gt 120 ]

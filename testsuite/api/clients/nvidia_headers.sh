# shellcheck shell=bash
# Our constants, layouts, signatures and exported names are NVIDIA's, so objects built against either can mix.
require nvcc
toolkit=$(dirname "$(realpath "$NVCC")")/..
ours=$SOURCE/runtime/include theirs=$toolkit/include
[ -f "$theirs/cuda.h" ] || require cuda.h
printf '#include <%s>\n' cuda.h cudaTypedefs.h cuda_runtime_api.h stdio.h typeinfo >facts.cpp

names() { g++ -E -dD -P -I"$1" facts.cpp | grep -oP "$2" | sort -u; }
common() { comm -12 <(names "$ours" "$1") <(names "$theirs" "$1"); }
{
    echo 'int main() {'
    common '\b(cuda|CU)\w+(?= += )|(?<=#define )(cuda|CU)\w+(?= \(?[-0-9])' |
        sed 's/.*/printf("& %ld\\n", (long)&);/'
    common '(?<=struct |union )(\w+ )*\K(cuda|CU)\w+(?= *(\{|$))' |
        sed 's/.*/printf("& %zu\\n", sizeof(&));/'
    common '(CUresult|cudaError_t) \Kcu\w+(?= *\()|PFN_cu\w+' |
        sed 's/.*/printf("& %s\\n", typeid(&).name());/'
    echo '}'
} >main.cpp
cat main.cpp >>facts.cpp
facts() { g++ -w -I"$1" facts.cpp -o facts && ./facts; }
facts "$ours" >ours.txt
facts "$theirs" | diff - ours.txt
[ "$(wc -l <ours.txt)" -gt 800 ]

# Each member of ours is where theirs is. Debugging information lists them without our naming them.
members() {
    g++ -w -g -fno-eliminate-unused-debug-types -c -I"$1" facts.cpp
    readelf --debug-dump=info facts.o | awk '
        /^ <1>/ { owner = "" }
        /^ <[0-9]/ { is_top = /^ <1>/ }
        /DW_AT_name/ { name = $NF; if (is_top) owner = name }
        /DW_AT_data_member_location/ && owner ~ /^(cuda|CU)/ { print owner, name, $NF }' | sort -u
}
members "$ours" >ours.txt
[ "$(wc -l <ours.txt)" -gt 350 ]
members "$theirs" | comm -23 ours.txt - | cut -d' ' -f2 | sort | xargs | diff - <(
    echo clockRate computeMode cooperativeMultiDeviceLaunch deviceOverlap kernelExecTimeoutEnabled \
        maxTexture1DLinear memoryClockRate singleToDoublePrecisionPerfRatio)

# The runtime must ask NVIDIA's driver for names that it has.
exports() { nm -D --defined-only --format=just-symbols "$1" | grep ^cu | sort; }
stub=$toolkit/lib64/stubs/libcuda.so
if [ -f "$stub" ]; then
    comm -23 <(exports "$BUILD/lib/ptxcc/lib/libcuda.so") <(exports "$stub") | diff - /dev/null
else
    echo 'skipped: needs libcuda.so'
fi

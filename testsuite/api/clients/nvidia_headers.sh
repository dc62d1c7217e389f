# shellcheck shell=bash
# Our constants, sizes and exported names are NVIDIA's, so objects built against either can mix.
require "$NVCC"
toolkit=$(dirname "$(realpath "$NVCC")")/..
ours=$SOURCE/runtime/include theirs=$toolkit/include
[ -f "$theirs/cuda.h" ] || exit "$SKIP"
printf '#include <%s>\n' cuda.h cuda_runtime_api.h stdio.h >facts.cpp

names() { g++ -E -dD -P -I"$1" facts.cpp | grep -oP "$2" | sort -u; }
common() { comm -12 <(names "$ours" "$1") <(names "$theirs" "$1"); }
{
    echo 'int main() {'
    common '\b(cuda|CU)\w+(?= += )|(?<=#define )(cuda|CU)\w+(?= \(?[-0-9])' |
        sed 's/.*/printf("& %ld\\n", (long)&);/'
    common '(?<=struct |union )(\w+ )*\K(cuda|CU)\w+(?= *(\{|$))' |
        sed 's/.*/printf("& %zu\\n", sizeof(&));/'
    echo '}'
} >main.cpp
cat main.cpp >>facts.cpp
facts() { g++ -w -I"$1" facts.cpp -o facts && ./facts; }
facts "$ours" >ours.txt
facts "$theirs" | diff - ours.txt
[ "$(wc -l <ours.txt)" -gt 800 ]

# The runtime must ask NVIDIA's driver for names that it has.
exports() { nm -D --defined-only --format=just-symbols "$1" | grep ^cu | sort; }
stub=$toolkit/lib64/stubs/libcuda.so
[ ! -f "$stub" ] || [ -z "$(comm -23 <(exports "$BUILD/lib/ptxcc/lib/libcuda.so") <(exports "$stub"))" ]

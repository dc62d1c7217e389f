# shellcheck shell=bash
# A byte-order mark, CRLF, Latin-1 and an awkward path make no difference.
folder="Ch 07: \"don't\" \$(touch oops), caf"$'\xc3\xa9'" #1"
mkdir "$folder"
{
    printf '\xef\xbb\xbf// caf\xe9, in Latin-1\n'
    cat <<'END'
#include "kernel.cu"
#define LAUNCH(kernel) \
    kernel<<<1, 1>>>(1'000)
int main()
{
    LAUNCH(show);
    cudaDeviceSynchronize();
    return min(0, abs(-1.5) == 1.5 ? 1 : -1);
}
END
} | sed 's/$/\r/' >"$folder/my program.CU"
sed 's/$/\r/' >"$folder/kernel.cu" <<'END'
#include <stdio.h>
template <class T> __global__ void show(T value)
{
    printf("%d é\n", value);
}
END

ptxcc -g -I "$folder" "$folder/my program.CU" -o "$folder/it's done"
[ "$("$folder/it's done")" = '1000 é' ]
[ ! -e oops ]

echo 'int wrong = nonsense;' >>"$folder/kernel.cu"
not ptxcc -c "$folder/my program.CU" 2>&1 | grep -F "$folder/kernel.cu:6:13: error"

# Every command gives the same for such a source, or such PTX, IR or options, as for a clean one.
as_saved() { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$1"; }
results() (
    set +x
    cd "$1" || exit
    ptxcc --emit=tokens -optf options race.cu
    ptxcc --emit=ast race.cu
    ptxcc --emit=ir -lineinfo race.cu
    ptxcc -E race.cu | tr -d '\r' | tail -n 20
    ptxcc -MM race.cu
    ptxcc -ptx -lineinfo race.cu -o -
    ptxcc -fatbin race.cu -o - | cksum
    ptxcc --explain race.cu -o - | cksum
    ptxcc -ptx code.ir -o -
    ptxcc -c code.ptx
    not ptxrun --check --jobs=1 code.ptx reverse --block 128 2>&1
    ptxcc -dc "$PWD/race.cu"
    ptxcc -lib race.o -o "$PWD/race.a"
    ptxcc "$PWD/race.a" -o race
    not ptxrun --check --profile --jobs=1 --report "$PWD/report.json" "$PWD/race" 2>messages
    for file in messages report.json; do
        sed -E 's@/[^ "]*/(clean|Ch 07[^#]*#1)/@@g' $file
    done
)
mkdir clean
sed '1i // café' "$SOURCE/examples/race.cu" >clean/race.cu
printf '%s\n' -DONE=1 '-w' >clean/options
(cd clean && ptxcc --emit=ir race.cu -o code.ir && ptxcc -ptx race.cu -o code.ptx)
for file in race.cu options code.ir code.ptx; do
    as_saved clean/$file >"$folder/$file"
done
results clean >expected
results "$folder" >found
diff expected found

# UTF-16 and UTF-32 are refused by name, with or without a byte-order mark, and in a header too.
echo '#include "wide.cu"' >includer.cu
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32 UTF-32LE UTF-32BE; do
    printf '__global__ void k(int *p) { *p = 1; }\r\n' | iconv -t $encoding >wide.cu
    for input in wide.cu includer.cu; do
        not ptxcc -w -ptx $input 2>messages
        grep -aF "wide.cu' is encoded in ${encoding:0:6}; save it as UTF-8" messages
    done
done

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

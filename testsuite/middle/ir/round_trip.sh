# shellcheck shell=bash
# Every test program's IR reads back, prints the same, and gives the same PTX as its source does.
round_trip() {
    local file=$1
    shift
    ptxcc -w "$@" --emit=ir "$file" -o first.ir
    ptxcc "$@" --passes= --emit=ir first.ir -o second.ir
    diff first.ir second.ir
    ptxcc -w "$@" -ptx "$file" -o from_source.ptx
    ptxcc "$@" -ptx first.ir -o from_ir.ptx
    diff from_source.ptx from_ir.ptx
}

for program in "$SOURCE"/testsuite/{programs/*,frontend/language,bench/ptx/kernels/*}/*.cu; do
    round_trip "$program" "$(grep -om1 -- '-std=c++[0-9]*' "$program" || echo -std=c++17)"
done
for program in "$SOURCE"/testsuite/programs/c/*.cu; do
    round_trip "$program" -lineinfo --passes=
done

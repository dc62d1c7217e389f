# shellcheck shell=bash
# CUB picks each kernel's tuning from templates, on the device side. A wrong pick still gives right
# results, so each kernel's launch bounds and shared bytes are compared with nvcc's.
require nvcc
require ptxas

# nvcc has a copy of its own. Another that NVCC_APPEND_FLAGS names is read by both compilers.
own=()
if [[ ${NVCC_APPEND_FLAGS:-} != *-I* ]]; then own=(-I "$(dirname "$(realpath "$NVCC")")/../include/cccl"); fi

tunings() {
    {
        awk '/\.entry/ { sub(/\(.*/, ""); name = $NF }
             /^[ \t]*\.(maxntid|minnctapersm)/ { sub(/,.*/, ""); print name, $1, $2 }' "$1"
        "$PTXAS" -v -O0 -arch=sm_90 "$1" -o /dev/null 2>&1 |
            awk -F"'" '/Compiling entry/ { name = $2 }
                       /Used/ { print name, "shared", match($0, /[0-9]+ bytes smem/) ? substr($0, RSTART, RLENGTH) : 0 }'
    } | sort
}

# shellcheck disable=SC2154 # run-test sets it
source=$test_folder/cub_device.cu
ptxcc "${own[@]}" -arch=sm_90 -ptx "$source" -o ours.ptx
"$NVCC" -w -arch=sm_90 -ptx "$source" -o theirs.ptx
tunings ours.ptx >ours
tunings theirs.ptx >theirs
test "$(grep -c maxntid theirs)" -ge 20
diff ours theirs

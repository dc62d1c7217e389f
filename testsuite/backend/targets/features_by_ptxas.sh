# shellcheck shell=bash
# ptxas agrees with features.txt: it takes each instruction as we write it, and refuses it for an
# older target, however high the .version.
require ptxas
# shellcheck source=/dev/null
source "$SOURCE/testsuite/backend/targets/features.bash"

while read -r target _ instruction; do
    compile "$target" "$instruction"
    "$PTXAS" -arch="sm_$target" asm.ptx
    older=$(target_before "$target")
    if [ -n "$older" ]; then
        sed "s/^.version.*/.version 9.0/; s/^.target.*/.target sm_$older/" asm.ptx >older.ptx
        "$PTXAS" -arch="sm_$older" older.ptx 2>refusal && false
        grep target refusal
    fi
done < <(features)

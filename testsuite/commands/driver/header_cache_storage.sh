# shellcheck shell=bash
# The cache is shared by parallel builds, grows only for flags that the headers see, stays within
# its size, and replaces damaged entries.
export XDG_CACHE_HOME=$PWD/cache
echo '__global__ void k(float *p) { *p = sqrtf(*p); }' >a.cu
compile() { ptxcc -v -c a.cu "$@" 2>log; }
was_made() { grep c++-header log; }

ptxcc -c a.cu -o one.o &
ptxcc -c a.cu -o two.o
wait $!
cmp one.o two.o

before=$(ls cache/ptxcc)
mkdir folder
touch folder/{config,device,common}.h
compile -D__FILENAME__='"a.cu"' -D_MINE -DN=4 -Dfoo_EXPORTS -DSIZE=2 -DDEBUG -UOTHER -Ifolder -Iabsent \
    -isystem folder -include folder/config.h -Xcompiler -frandom-seed=a.o,-Wall,-DX=1
grep -F -- -fpch-preprocess log
[ "$(ls cache/ptxcc)" = "$before" ]

# Each entry is damaged in three ways, the last keeping its size and its time.
cut_short() { truncate -s 100 "$1"; }
replace() { echo nonsense >"$1"; }
overwrite() {
    touch -r "$1" time
    yes | dd of="$1" bs=1 count=64 seek=$(($(stat -c %s "$1") / 3)) conv=notrunc status=none || :
    touch -r time "$1"
}
for damage in cut_short replace overwrite; do
    for entry in cache/ptxcc/*; do $damage "$entry"; done
    compile
    was_made
    cmp a.o one.o
    compile
    not was_made
    cmp a.o one.o
done

# The cache is deleted between the host compiler's two steps.
printf '%s\n' '#!/bin/sh' 'case " $* " in *" -S "*) [ -f spare ] || rm -r cache ;; esac' \
    'exec g++ "$@"' >deleting
chmod +x deleting
touch spare
compile -ccbin ./deleting
rm spare
compile -ccbin ./deleting
not was_made
cmp a.o one.o

# Two precompiled headers fit, and the one in use stays.
export PTXCC_CACHE_SIZE=40
for level in 1 2 3; do
    compile
    compile -O$level
    [ "$(du -sm cache | cut -f1)" -le 40 ]
done
compile
not was_made

XDG_CACHE_HOME=/dev/null/cache compile
not grep -F -- -fpch-preprocess log
cmp a.o one.o

# shellcheck shell=bash
# A library can be opened, used and closed any number of times. It is really unloaded each time, and
# the process does not grow.
here=$SOURCE/testsuite/api/process
plugin() { ptxcc -shared -Xcompiler -fPIC "$here/plugin.cu" "$@"; }
plugin -o 1.so
plugin -o 2.so -cudart shared
plugin -o 3.so -DMANAGED -rdc=true
plugin -o 4.so -DUNTIDY
plugin -o newer.so -DVERSION=2
ptxcc -cudart none "$here/host.c" -o plain
ptxcc -x cu "$here/host.c" -o static
ptxcc -x cu "$here/host.c" -Xcompiler -rdynamic -o exporting

[ "$(./plain g1 g3 g4 g2)" = 'steady steady steady steady end' ]
for host in ./plain ./static ./exporting 'ptxrun ./plain'; do
    [ "$($host o4 a4 g1 g2 g3 i4)" = 'steady steady steady 1 end' ]
    [ "$($host o1 p1 c1)" = $'last words\nend' ]
    # A kernel faults on another thread while dlclose waits for it.
    $host o1 f1 c1 2>&1 | grep -F "in kernel 'slowly_set(int*, int)'"
    cp 1.so 5.so
    cp newer.so next.so
    [ "$($host o5 w5 w5 c5 o5 w5 c5 m5 o5 w5)" = '101 102 101 201 end' ]
done

# shellcheck shell=bash
# The standard headers that a source includes first are precompiled when a second build wants them,
# unless something before them could change their meaning.
export XDG_CACHE_HOME=$PWD/cache
body='template <class T> __global__ void k(T *p) { *p = 7; }
int main() { int *p; cudaMallocManaged(&p, 4); k<<<1, 1>>>(p); cudaDeviceSynchronize();
    std::vector<int> v(*p); printf("%zu %zu\n", v.size(), sizeof v); }'
printf '%s\n' '// A comment.' '#include <stdio.h>' '#include <vector>' "$body" >a.cu
printf '%s\n' '#include <vector>' '#include <cstdio>' "$body" >b.cu
printf '%s\n' '#include <cstdio>' '#define CHANGED' '#include <vector>' "$body" >c.cu

# Succeeds if g++ had to read <vector>.
cat >spy <<'END'
#!/bin/sh
for word; do case $word in *.rewritten.ii) grep -c stl_vector.h "$word" >lines ;; esac; done
exec g++ "$@"
END
chmod +x spy
reads_vector() { ptxcc -ccbin ./spy "$@" -o program && [ "$(./program)" = '7 24' ] || exit; [ "$(<lines)" != 0 ]; }
reads_vector a.cu
not reads_vector b.cu
not reads_vector a.cu -DUNSEEN
reads_vector c.cu
echo >forced.h
reads_vector a.cu -include forced.h

# To name kernels, they may come from anywhere, even where reading them first would be an error.
printf '%s\n' '#include <cstdio>' 'int vector; using namespace std; int get() { return vector; }' \
    '#include <vector>' "$body" >d.cu
for source in c c d; do
    ptxcc -ccbin ./spy -ptx -O3 $source.cu 2>messages
    [ ! -s messages ]
    grep -F '.entry _Z1kIiEvPT_' $source.ptx
    cp lines $source.lines
done
[ "$(<c.lines)" = 0 ]
[ "$(<d.lines)" != 0 ]

# A macro that the headers see makes another entry, and so does a header that hides one of them.
ptxcc -ccbin ./spy -D_GLIBCXX_DEBUG a.cu -o program
[ "$(./program)" != '7 24' ]
mkdir own
printf '%s\n' '#include_next <vector>' '__device__ int mark;' >own/vector
reads_vector a.cu -Iown

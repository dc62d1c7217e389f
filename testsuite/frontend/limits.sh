# shellcheck shell=bash
# Input past a limit in docs/limits.md gets a located error, and what generators write compiles.
ulimit -v 2097152
set +x

repeat() { yes -- "$1" | head -n "$2" | tr -d '\n' || true; }
numbered() { seq "$2" | sed "s/.*/$1/"; }
kernel() { printf '%s\n__global__ void kernel(int *p)\n{\n%s\n}\n' "$1" "$2" >test.cu; }
accepts() { kernel "$@" && ptxcc -ptx test.cu -o test.ptx; }
refuses() {
    kernel "$2" "$3"
    not ptxcc -ptx test.cu -o test.ptx 2>messages
    grep -aE -m1 -o "^test.cu:[0-9]+:[0-9]+: error: .{0,60}$1" messages
}

refuses "nested too deeply" "" "*p = $(repeat '(' 30000) 1 $(repeat ')' 30000);"
refuses "nested too deeply" "" "$(repeat '{' 30000) $(repeat '}' 30000)"
refuses "too deeply" "$(repeat 'namespace a {' 10000) $(repeat '}' 10000)" ""
refuses "too deeply" "$(echo 'struct S0 { int v; };' && seq 10000 | awk '{ print "struct S" $1 " { S" $1 - 1 " v; };" }')" "S10000 s;"
refuses "declarator is too long" "" "int a$(repeat '[1]' 300);"
refuses "expected" "template <class> struct W {};" "$(repeat 'W<' 300) int $(repeat '>' 300) w;"
refuses "instantiated too deeply" "template <int N> struct R : R<N + 1> {};" "R<0> r;"
refuses "instantiated too deeply" "template <int N> __device__ int f() { return f<N + 1>(); }" "f<0>();"
refuses "instantiated too deeply" \
    "template <int... N, class T> auto f(T t) -> decltype(f<N..., 1>(t)); struct S {};" "f(S());"
refuses "too many template arguments" "template <int... N> struct R : R<N..., N...> {};" "R<1> r;"
refuses "sequence is too long" "template <int... N> struct R {};" "R<__integer_pack(70000)...> r;"
refuses "too many templates" \
    "template <class T> __device__ int f(T *p) { return f(&p) + f((T *const *)0); }" "f(p);"
refuses "tried for one call" \
    "template <class> void f(); $(numbered 'template <class T> auto f() -> decltype(f<void>(), &, *T());' 40)" \
    "f<void>();"
refuses "too many steps" "__device__ constexpr int f() { for (;;) {} return 1; }" "int a[f()];"
refuses "calls nest too deeply" "__device__ constexpr int f(int n) { return f(n + 1); }" "int a[f(0)];"
refuses "array is too large" "" "int a[1L << 40];"
refuses "class is too large" "struct S { char a[1L << 38], b[1L << 38], c[1L << 38], d[1L << 38], e; };" "S s;"
refuses "too large for a thread's stack" "" "int a[1 << 30]; *p = a[*p];"
refuses "take 49156 bytes" "" "__shared__ int a[12289]; a[*p] = 1; __syncthreads(); *p = a[0];"
refuses "to 65540 bytes" "__constant__ int a[16384], b;" ""
refuses "take 32768 bytes" "struct S { int a[8192]; }; __global__ void big(S) {}" ""

printf 'template <class T> __global__ void k(T) {}\nvoid launch(int %s p) { k<<<1, 1>>>(p); }\n' \
    "$(repeat '*' 3000)" >test.cu
not ptxcc -c test.cu -o test.o 2>messages
grep -a -m1 -o "^test.cu:1:[0-9]*: error: .*nested too deeply" messages

accepts "" "*p = $(repeat '(' 1000) 1 $(repeat ')' 1000);"
accepts "template <int N> struct R : R<N - 1> {}; template <> struct R<0> {};" "R<900> r;"
accepts "__constant__ int a[16384];" "__shared__ int b[12288]; b[*p] = a[*p]; __syncthreads(); *p = b[0];"
accepts "$(numbered '__global__ void k&(int *p) { *p = &; }' 2000)" ""
accepts "__device__ int table[] = {$(numbered '&,' 50000)};" "*p = table[*p];"
accepts "" "$(numbered 'int v& = p[&]; p[0] += v& * &;' 3000)"
accepts "" "switch (*p) { $(numbered 'case &: p[1] = p[&]; break;' 3000) }"
accepts "" "$(numbered 'if (*p == &) p[1] = p[&]; else' 1000) ;"
accepts "" "*p = 0 $(numbered '+ p[&]' 5000);"
accepts "" "#pragma unroll
for (int i = 0; i < 2000000000; i++) p[i] = i;"
accepts "template <int N> __device__ int f(int x) { return f<N - 1>(x) ^ f<N - 1>(x + 1); }
template <> __device__ int f<0>(int x) { return x * x; }" "*p = f<60>(*p);"
accepts "template <int N> __device__ __forceinline__ int f(int x) { return f<N - 1>(x) ^ f<N - 1>(x + 1); }
template <> __device__ int f<0>(int x) { return x * x; }" "*p = f<40>(*p);"
accepts "" "#pragma unroll 1000000
for (int i = 0; i < *p; i++) p[i] += i;"
accepts "" "$(numbered '_Pragma("unroll") for (int i& = 0; i& < 4; i&++)' 40) p[i1] += i40;"
accepts "" "$(numbered 'for (int i& = 0; i& < *p; i&++)' 300) p[i1] += i300;"
accepts "$(numbered '__global__ void k&(int *p) { _Pragma("unroll") for (int i = 0; i < 3000; i++) p[i] += &; }' 1000)" ""
accepts "$(numbered '__device__ int g&;' 3000)" "$(numbered 'g& += *p;' 3000)"
accepts "__device__ float table[] = {$(numbered '&.5f,' 500000)};" "*p = table[*p];"
accepts "__device__ const char *names[] = {$(numbered '"name&",' 20000)};" "*p = *names[*p];"
accepts "$(numbered 'struct S& {}; __device__ int f(S&) { return &; }' 2000)" "$(numbered 'p[&] = f(S&());' 2000)"
accepts "__device__ int f0(int x) { return x; }
$(seq 5000 | awk '{ print "__device__ int f" $1 "(int x) { return 3 * f" $1 - 1 "(x) + 1; }" }')" "*p = f5000(*p);"

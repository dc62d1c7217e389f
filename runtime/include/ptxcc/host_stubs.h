/* What the host side of a .cu file calls once ptxcc has rewritten it. Programs never name any of
 * this themselves. cuda_runtime.h includes it; it is C++98, and holds no CUDA keyword, so that
 * it can be precompiled.
 *
 * The compiler describes a file's device code in a table, which it appends to the host compiler's
 * assembly. The functions here hand that table to the runtime through the calls that nvcc's objects
 * make. Table and functions are both private to the object, so only those calls are its interface.
 */
#ifndef __PTXCC_HOST_STUBS_H__
#define __PTXCC_HOST_STUBS_H__
#if defined(__CUDACC__) && !defined(__CUDA_ARCH__)

extern "C" {
void **__cudaRegisterFatBinary(void *__wrapper);
void **__ptxccRegisterRelocatable(void *__wrapper);
void __cudaRegisterFatBinaryEnd(void **__module);
void __cudaUnregisterFatBinary(void **__module);
void __cudaRegisterFunction(void **__module, const char *__stub, char *__name, const char *__entry,
                            int __thread_limit, uint3 *, uint3 *, dim3 *, dim3 *, int *);
void __cudaRegisterVar(void **__module, char *__shadow, char *__name, const char *__variable,
                       int __is_extern, size_t __size, int __is_constant, int);
void __cudaRegisterManagedVar(void **__module, void **__slot, char *__name, const char *__variable,
                              int __is_extern, size_t __size, int __is_constant, int);
char __cudaInitModule(void **__module);
unsigned __cudaPushCallConfiguration(dim3 __grid, dim3 __block, size_t __shared_bytes = 0,
                                     cudaStream_t __stream = 0);
void __ptxccLocateLaunch(const char *__file, int __line) __attribute__((__weak__));
cudaError_t __cudaPopCallConfiguration(dim3 *__grid, dim3 *__block, size_t *__shared_bytes,
                                       void *__stream);
int __ptxcc_print(int __descriptor, const char *__format, ...) __asm__("dprintf");
}

/* Where the bytes of a kernel's argument are. Those of a reference are its object's address. The
 * layout holds their size and alignment, for ptxcc to read in the assembly. */
template <class __T> struct __ptxcc_passed {
    static const size_t __layout = sizeof(__T) << 32 | __alignof__(__T);
    static void *__at(void *__object, void *) { return __object; }
};
template <class __T> struct __ptxcc_passed<__T &> : __ptxcc_passed<void *> {
    static void *__at(void *__object, void *__room) { return &(*(void **)__room = __object); }
};
#if __cplusplus >= 201103L
template <class __T> struct __ptxcc_passed<__T &&> : __ptxcc_passed<__T &> {
};
#endif

enum { __ptxcc_kernel, __ptxcc_global, __ptxcc_constant, __ptxcc_managed };

struct __ptxcc_symbol {
    size_t __kind;
    char *__name;  /* in the PTX */
    char *__host;  /* a kernel's stub, a variable's shadow, or the reference to a managed one */
    void **__slot; /* where a stub finds its own address */
    size_t __size;
};

struct __ptxcc_module {
    void *__wrapper; /* of the fat binary */
    const __ptxcc_symbol *__symbols;
    size_t __symbol_count;
    void **__handle; /* the runtime's */
};

extern "C" __ptxcc_module __ptxcc_this_module __attribute__((__visibility__("hidden")));

static inline void __ptxcc_unregister() { __cudaUnregisterFatBinary(__ptxcc_this_module.__handle); }

static inline void __ptxcc_register(void **__module)
{
    __ptxcc_this_module.__handle = __module;
    for (size_t __i = 0; __i < __ptxcc_this_module.__symbol_count; __i++) {
        const __ptxcc_symbol &__s = __ptxcc_this_module.__symbols[__i];
        if (__s.__kind == __ptxcc_kernel) {
            *__s.__slot = __s.__host;
            __cudaRegisterFunction(__module, __s.__host, __s.__name, __s.__name, -1, 0, 0, 0, 0, 0);
        } else if (__s.__kind == __ptxcc_managed) {
            __cudaRegisterManagedVar(__module, (void **)__s.__host, __s.__name, __s.__name, 0,
                                     __s.__size, 0, 0);
        } else {
            __cudaRegisterVar(__module, __s.__host, __s.__name, __s.__name, 0, __s.__size,
                              __s.__kind == __ptxcc_constant, 0);
        }
    }
    __cudaRegisterFatBinaryEnd(__module);
    atexit(__ptxcc_unregister);
}

__attribute__((__noreturn__, __cold__)) static inline void __ptxcc_misuse(const char *__format,
                                                                          const char *__name)
{
    __ptxcc_print(2, __format, __name);
    __builtin_abort();
}

/* Has the runtime point the references to managed variables at their memory. */
static inline void __ptxcc_bind_managed()
{
    if (!__cudaInitModule(__ptxcc_this_module.__handle))
        __ptxcc_misuse("ptxcc: error: cannot set up the __managed__ variables: %s\n",
                       cudaGetErrorString(cudaGetLastError()));
}

/* A reference needs an initialiser, and this one keeps the address that the runtime put there. */
template <class __T> static inline __T &__ptxcc_already_bound(__T &__reference)
{
    return __reference;
}

/* Wraps the push at a launch. NVIDIA's runtime, which a program may be given, takes no location. */
static inline bool __ptxcc_located(unsigned __error, const char *__file = __builtin_FILE(),
                                   int __line = __builtin_LINE())
{
    if (!__error && __ptxccLocateLaunch)
        __ptxccLocateLaunch(__file, __line);
    return __error;
}

/* The body of every kernel's stub. */
static inline void __ptxcc_launch(const char *__name, void *__stub, void **__arguments)
{
    dim3 __grid, __block;
    size_t __shared_bytes;
    cudaStream_t __stream;
    if (__cudaPopCallConfiguration(&__grid, &__block, &__shared_bytes, &__stream) != cudaSuccess)
        __ptxcc_misuse("ptxcc: error: kernel '%s' was called without <<<grid, block>>>\n", __name);
    (void)cudaLaunchKernel((const void *)__stub, __grid, __block, __arguments, __shared_bytes,
                           __stream);
}

/* What libcu++ calls in place of dlopen and dlsym, for the driver's cuGetProcAddress_v2. */
inline void *__ptxcc_dlopen(const char *__file, int) { return (void *)__file; }
inline void *__ptxcc_dlsym(void *, const char *)
{
    void *__function = 0;
    (void)cudaGetDriverEntryPointByVersion("cuGetProcAddress", &__function, 12000, 0, 0);
    return __function;
}

/* The body of every __device__ function. */
__attribute__((__noreturn__)) static inline void __ptxcc_device_only(const char *__name)
{
    __ptxcc_misuse("ptxcc: error: host code called the __device__ function '%s'\n", __name);
}

#endif
#endif

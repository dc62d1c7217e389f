// On the device side __has_builtin answers for ptxcc, and not for the host compiler.
// RUN: ptxcc -ptx %s
#ifdef __CUDA_ARCH__
#if !__has_builtin(__has_unique_object_representations) || !__has_builtin(__builtin_expect)
#error "a builtin that we have is denied"
#endif
#if __has_builtin(__builtin_ia32_pause) || __has_builtin(no_such_thing)
#error "a builtin that we lack is promised"
#endif
#endif

__global__ void kernel()
{
    static_assert(__has_unique_object_representations(int) && __is_trivially_destructible(float),
                  "");
}

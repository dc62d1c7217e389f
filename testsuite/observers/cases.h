// A program that is several cases, of which its argument chooses one. Without one it runs them all.
#include <cstdio>
#include <cstring>

static const char *chosen_case;

static bool is_case(const char *name)
{
    return !chosen_case || strcmp(chosen_case, name) == 0;
}

template <class T> T *undefined(size_t count)
{
    T *memory = nullptr;
    cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

template <class T> T *zeroed(size_t count)
{
    T *memory = undefined<T>(count);
    cudaMemset(memory, 0, count * sizeof(T));
    return memory;
}

// `out` has 65,536 zeros.
void run_cases(int *out);

int main(int count, char **arguments)
{
    chosen_case = count > 1 ? arguments[1] : nullptr;
    run_cases(zeroed<int>(1 << 16));
    cudaError_t status = cudaDeviceSynchronize();
    puts(cudaGetErrorString(status));
    cudaDeviceReset();
}

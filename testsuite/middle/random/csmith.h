/* Stands in for Csmith's own header, so that its programs run both on the host and as one device
 * thread. All of a program's functions and globals are static, which is how they become __device__.
 */
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#undef NULL
#define NULL nullptr

#ifdef __CUDACC__
__device__ int program();
extern "C" __global__ void kernel()
{
    program();
}

#define main __device__ program
#define static static __device__
#else
#define __device__
#endif

#define STATIC static
#define UNSAFE_FLOAT /* the programs have no floats */
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) safe_##name
#define UNDEFINED(value) (value)
#include <safe_math.h>

static uint64_t crc32_context;

static void transparent_crc(uint64_t value, const char *, int)
{
    crc32_context = (crc32_context ^ crc32_context >> 29 ^ value) * 0x100000001b3;
}

static void crc32_gentab() {}
static void platform_main_begin() {}
static void platform_main_end(uint64_t checksum, int)
{
    printf("checksum = %llx\n", (unsigned long long)checksum);
}

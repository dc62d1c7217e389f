// A __device__ lambda captures the host's locals however they are declared, and never a global that
// one hides. Where the declaration's shape does not tell, it is an error.
//
// RUN: ptxcc -Xcompiler -Wall,-Wextra,-Wshadow=local,-Werror %s -o program && ./program | grep -x PASS
// RUN: not ptxcc -w -c -DIN_BLOCK %s 2>&1 | FileCheck %s --check-prefix=BLOCK
// RUN: not ptxcc -w -c -DIN_LOOP %s 2>&1 | FileCheck %s --check-prefix=LOOP
// RUN: not ptxcc -w -c -DNO_LOCAL %s 2>&1 | FileCheck %s --check-prefix=GLOBAL
// RUN: not ptxcc -w -c -DONE_SIDE %s 2>&1 | FileCheck %s --check-prefix=SIDE
#include <stdio.h>

template <class F> __global__ void run(F f)
{
    f();
}

__device__ int x = 1, y = 2, z = 3, item = 4, code = 5, member = 6, list = 7, *pointer;
__managed__ int out;
const int COUNT = 2;
typedef int Int;
template <class A, class B> struct Pair {
    A first;
    B second;
};

static bool is_positive(int value, int = 0)
{
    return value > 0;
}

// clang-format off
static void hidden_globals(int choice)
{
    switch (choice) {
    default:
        Int x = 10;
        goto label;
    label:
        ::Int y{20};
        Pair<int, Pair<int, int>> z = {30, {}};
        union { int member; float other; };
        member = 40;
        int (list)[2] = {0, 50};
        for (Int item : {Int(60)})
            if (Int code = 70; code > 0)
                do
                    run<<<1, 1>>>([=] __attribute__((device)) {
                        out += x + y + z.first + member + list[1] + item + code;
                    });
                while (false);
    }
    try {
        throw 1000;
    } catch (Int code) {
        run<<<1, 1>>>([=] __device__ { out += code; });
    }
}

static void visible_globals(bool is_ready)
{
    for (int item = 0; item < COUNT; item++)
        is_ready && is_positive(item, COUNT);
    for (int i = 0; is_positive(1 - i, COUNT); i++)
        if (is_positive(1, COUNT)) run<<<1, 1>>>([=] __device__ { out += 10000 * (item + COUNT); });
    is_positive(1, COUNT);
    struct Point { int x, y; } origin = {0, 0};
    run<<<1, 1>>>([=] __device__ { out += Point{0, 100000}.y * COUNT; });
    const int COUNT = 0;
    is_positive(COUNT, origin.x);
}

void uncertain()
{
#if defined(IN_BLOCK)
    Int (x) = 5;
    run<<<1, 1>>>([=] __device__ { out = x; }); // BLOCK: [[@LINE]]:{{.*}} error: {{.*}}cannot_tell_whether_a_device_lambda_captures_the_local x
#elif defined(IN_LOOP)
    for (Int (x) = 5; x < 6; x++)
        run<<<1, 1>>>([=] __device__ { out = x; }); // LOOP: [[@LINE]]:{{.*}} error: {{.*}}cannot_tell_whether_a_device_lambda_captures_the_local x
#elif defined(NO_LOCAL)
    int *find(int);
    find(*pointer)[0] = 1;
    run<<<1, 1>>>([=] __device__ { out = *pointer; }); // GLOBAL: captures.cu:[[@LINE]]:
    // GLOBAL: error: {{.*}}cannot tell what a __device__ lambda captures
#elif defined(ONE_SIDE)
    int x = 5; // SIDE: [[@LINE]]:9: error: cannot tell what a __device__ lambda captures of the host's local 'x'
    run<<<1, 1>>>([=] __device__ {
#ifdef __CUDA_ARCH__
        out = x;
#endif
    });
#endif
}
// clang-format on

int main()
{
    hidden_globals(1);
    visible_globals(true);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%d\n", out);
    puts(status == cudaSuccess && out == 261280 ? "PASS" : "FAIL");
}

// Values of the wrong type, and things that must be constant.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
struct Pair {
    int a, b;
};
struct Abstract {
    __device__ virtual void run() = 0;
};

__global__ void kernel(float *data, const int *input, int n)
{
    // CHECK: error: an index must be an integer, not 'float'
    data[1.5f] = 0;
    // CHECK: error: 'float *' does not convert to 'int'
    n = data;
    // CHECK: error: 'void *' does not convert to 'int *' without a cast
    int *block = malloc(4);
    // CHECK: error: this is read-only: its type is 'const int'
    input[0] = 1;
    // CHECK: error: '%' cannot be applied to 'float' and 'int'; use fmod
    data[0] = data[0] % 2;
    // CHECK: error: this must be a constant, but the value of 'n' is not known
    // CHECK: note: an array's size is fixed when compiling; only an 'extern __shared__' one
    __shared__ float tile[n];
    // CHECK: error: a __shared__ variable cannot be initialised
    __shared__ int total = 0;
    // CHECK: error: too many values for 'Pair'
    Pair pair = {1, 2, 3};
    // CHECK: error: no 'operator+' takes (Pair, int)
    Pair{} + 1;
    // CHECK: error: static_cast cannot turn 'float *' into 'int *'
    static_cast<int *>(data);
    // CHECK: error: 'Abstract' is abstract: 'Abstract::run' is pure virtual
    Abstract abstract;
    // CHECK: error: static assertion failed: too small
    static_assert(sizeof(Pair) > 8, "too small");
    // CHECK: error: the constraint 'r' needs a scalar of 4 bytes, not 'float *'
    asm("mov.u32 %0, 0;" : "=r"(data));
    switch (n) {
    case 1:
    // CHECK: error: this value has a case already
    case 2 - 1:;
    }
    // CHECK: error: 'break' is not inside a loop or a switch
    break;
}

struct Endless {
    // CHECK: error: a copy constructor must take a reference
    __device__ Endless(Endless other) {}
};
struct Nameless {
    // CHECK: error: expected a name in this declaration
    int &;
    __device__ Nameless() {}
};
struct Narrow {
    // CHECK: error: a bit-field with a name cannot have width 0
    unsigned long none : 0;
};
struct Wide {
    // CHECK: error: a bit-field must be an integer, and fit its type
    int : 99;
};
__global__ void copy_bit_fields(Narrow *narrow, Wide *wide)
{
    *narrow = {1};
    *wide = {};
}

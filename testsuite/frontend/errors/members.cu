// Members whose declarations have the wrong form.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
struct Counted {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a destructor cannot have parameters
    __device__ ~Counted(int count = 0) {}
};
struct Open {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a destructor cannot have parameters
    __device__ ~Open(...) {}
};
struct Answering {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a constructor or destructor cannot have a result type
    __device__ int ~Answering() {}
};
struct Shared {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a constructor, destructor or {{.*}} cannot be static
    static __device__ ~Shared() {}
};
struct Changing {
    int value;
    __device__ int get();
};
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: this member was declared without 'static'
static __device__ int Changing::get() { return value; }

struct Guessing {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: this function cannot be '= default'
    __device__ Guessing(int) = default;
};

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a constructor or destructor must be a member of a class
__device__ ~Guessing() {}

__global__ void construct() { Guessing guessing(1); }

__global__ void use_them(Changing *changing)
{
    Counted counted;
    Open open;
    Answering answering;
    Shared shared;
    changing->get();
}

struct Setting {
    int value;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: only a constructor can initialise members
    __device__ void set() : value(1) {}
};
struct Referring {
    int &target;
};
struct Shape {
    virtual __device__ int area() { return 0; }
};
struct Square : Shape {
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Square::area' must be __device__, like the function
    int area() { return 1; }
};

__global__ void use_more()
{
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Referring::Referring()' is deleted
    Referring referring;
    Square square;
}

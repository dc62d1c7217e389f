// Without the orderings, a defaulted comparison has no type.
// RUN: not ptxcc -std=c++20 -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:

struct Version {
    int major;
    // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: '<=>' needs #include <compare>
    __device__ auto operator<=>(const Version &) const = default;
};

__global__ void compare(bool *is_older, Version a, Version b) { *is_older = a < b; }

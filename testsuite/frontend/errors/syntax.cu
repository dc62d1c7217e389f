// After a syntax error, checking goes on with the next statement.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
__global__ void kernel(int *data, int n)
{
    // CHECK: [[@LINE+1]]:18: error: expected ';'
    int first = 1
    int second = 2;
    data[first] = second;
    // CHECK: error: expected ';' before ')': a 'for' has three parts
    for (int i = 0, i < n, i++)
        data[i] = 0;
    // CHECK: [[@LINE+1]]:18: error: expected an expression before ';'
    data[0] = n +;
    // CHECK: error: stray '@' in the program
    data[1] = @;
    // CHECK: error: '8' is not an octal digit
    data[2] = 08;
    // CHECK: error: expected ',' or an initialiser after this capture's name
    auto add = [n + 1]() { return 0; };
}

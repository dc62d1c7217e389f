// Members and bases that the code may not use.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
class Account
{
    int balance;
    enum Kind { JOINT };
    static constexpr int limit = 3;
    __device__ Account(int) {}
    __device__ void audit() {}
    static __device__ void reset() {}
    __device__ operator int() { return 0; }
    friend __device__ int peek(Account &);

protected:
    int rate;

public:
    __device__ Account() {}
};

class Savings : Account
{
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'balance' is a private member of 'Account'
    __device__ int interest() { return rate * balance; }

public:
    __device__ int total() { return interest(); }
};

__global__ void members(Account *account, int *out)
{
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'balance' is a private member of 'Account'
    *out = account->balance;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'rate' is a protected member of 'Account'
    *out = account->rate;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'limit' is a private member of 'Account'
    *out = Account::limit;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'audit' is a private member of 'Account'
    account->audit();
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'reset' is a private member of 'Account'
    Account::reset();
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Kind' is a private member of 'Account'
    *out = sizeof(Account::Kind);
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'JOINT' is a private member of 'Account'
    *out = Account::JOINT;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: this constructor of 'Account' is private
    Account opened(1);
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: this conversion function of 'Account' is private
    *out = *account;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'balance' is a private member of 'Account'
    auto field = &Account::balance;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'audit' is a private member of 'Account'
    auto function = &Account::audit;
}

struct Node {
    int key;
};
struct Left : Node {
};
struct Right : Node {
};
struct Both : Left, Right {
};

__global__ void bases(Savings *savings, Both *both)
{
    savings->total();
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Account' is a private base of 'Savings'
    Account *pointer = savings;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Account' is a private base of 'Savings'
    Account &reference = *savings;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Node' is a base of 'Both' more than once
    both->key = 1;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'Node' is a base of 'Both' more than once
    Node *node = both;
}

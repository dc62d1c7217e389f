// Names that are misspelt, missing or out of reach.
// RUN: not ptxcc -ptx %s -o out.ptx 2>messages && test ! -e out.ptx
// RUN: FileCheck %s --implicit-check-not=error: <messages
struct Particle {
    float mass;
};
__device__ float scale(float x);

__global__ void kernel(Particle *p, int n)
{
    // CHECK: names.cu:[[@LINE+3]]:13: error: 'threadidx' is not declared; did you mean 'threadIdx'?
    // CHECK-NEXT: int i = threadidx.x;
    // CHECK-NEXT: {{^}}      |             ^
    int i = threadidx.x;
    p[i].mass = 0; // no more is said of i
    // CHECK: [[@LINE+1]]:5: error: 'scael' is not declared; did you mean 'scale'?
    scael(1);
    // CHECK: [[@LINE+1]]:5: error: '__syncthread' is not declared; did you mean '__syncthreads'?
    __syncthread();
    // CHECK: [[@LINE+1]]:8: error: 'Particle' has no member named 'mas'; did you mean 'mass'?
    p->mas = 1;
    // CHECK: [[@LINE+1]]:7: error: 'Particle *' has no members; did you mean '->'?
    p.mass = 1;
    // CHECK: error: 'Particle' is not a pointer; did you mean '.'?
    p[0]->mass = 1;
    // CHECK: [[@LINE+1]]:5: error: 'flaot' is not declared; did you mean 'float'?
    flaot x = 1;
    // CHECK: [[@LINE+1]]:9: error: 'n' is declared twice in this block
    int n;
    // CHECK: [[@LINE+2]]:13: error: 'j' is declared twice in this block
    for (int j = 0; j < 4; j++) {
        int j;
    }
    // CHECK: [[@LINE+2]]:13: error: 'k' is declared twice in this block
    if (int k = 1) {
        int k;
    }
    // CHECK: error: 'p' is not captured by this lambda
    [] { return p; }();
    // CHECK: error: there is no label 'nowhere' in this function
    goto nowhere;
}

// An operand with a register constraint gets a register, even if it is a constant. With "rn", "fF"
// or "dF" a constant is an immediate instead, whatever the instruction. The IR's text carries that.
// RUN: ptxcc -ptx %s -o direct.ptx && FileCheck %s <direct.ptx
// RUN: ptxcc --emit=ir %s -o both.ir && grep -F '"r" "r#r#"' both.ir
// RUN: ptxcc -ptx both.ir -o - | diff - direct.ptx
// RUN: not ptxcc -ptx -DOUTPUT %s 2>&1 | grep 'an output is written like'

// CHECK-LABEL: .entry constraints
extern "C" __global__ void constraints(int *i, float *f, double *d)
{
    // CHECK: add.s32 %r{{[0-9]+}}, %r{{[0-9]+}}, %r{{[0-9]+}};
    asm volatile("add.s32 %0, %1, %2;" : "=r"(i[0]) : "r"(i[0]), "r"(7));
    // CHECK: sub.s32 %r{{[0-9]+}}, %r{{[0-9]+}}, 7;
    asm volatile("sub.s32 %0, %1, %2;" : "=r"(i[1]) : "rn"(i[1]), "rn"(7));
    // CHECK: min.f32 %f{{[0-9]+}}, %f{{[0-9]+}}, 0f40000000;
    asm volatile("min.f32 %0, %1, %2;" : "=f"(*f) : "fF"(*f), "fF"(2.0f));
    // CHECK: min.f64 %fd{{[0-9]+}}, %fd{{[0-9]+}}, 0d4000000000000000;
    asm volatile("min.f64 %0, %1, %2;" : "=d"(*d) : "dF"(*d), "dF"(2.0));
#ifdef OUTPUT
    asm("mov.s32 %0, 1;" : "=rn"(*i));
#endif
}

// CHECK-LABEL: .entry library
extern "C" __global__ void library(int *i, float *f)
{
    // CHECK: shfl.sync.down.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 4, 31, -1;
    i[0] = __shfl_down_sync(0xffffffff, i[0], 4);
    // CHECK: vote.sync.ballot.b32 %r{{[0-9]+}}, p, 15;
    i[1] = __ballot_sync(15, i[1]);
    // CHECK: shf.l.wrap.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, %r{{[0-9]+}}, 3;
    i[2] = __funnelshift_l(i[2], i[3], 3);
    // CHECK: add.rz.f32 %f{{[0-9]+}}, %f{{[0-9]+}}, 0f40000000;
    *f = __fadd_rz(*f, 2.0f);
    // CHECK: bar.warp.sync -1;
    __syncwarp();
}

// A long inner loop over data that the outer loop never changes. If it is unrolled and its loads
// are hoisted, each takes a register.
// LAUNCH: --grid 2 --block 64 6 FLOATS FLOATS f32[128]
extern "C" __global__ void invariant_loads(int steps, const float *__restrict__ knots,
                                           const float *__restrict__ starts, float *ends)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    float position = starts[id];
    for (int step = 0; step < steps; step++) {
        float pull = 0;
        for (int k = 0; k < 96; k++)
            pull += fabsf(knots[k] - position);
        position = 0.5f * position + 0.004f * pull;
    }
    ends[id] = position;
}

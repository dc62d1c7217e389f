// The assignment step of k-means.
// LAUNCH: --grid 8 --block 128 1024 12 10 FLOATS FLOATS s32[1024] s32[12]
extern "C" __global__ void nearest_centre(int count, int centre_count, int dimensions,
                                          const float *points, const float *centres, int *labels,
                                          int *sizes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    int best = 0;
    float shortest = 1e30f;
    for (int c = 0; c < centre_count; c++) {
        float distance = 0;
        for (int d = 0; d < dimensions; d++) {
            float difference = points[d * count + i] - centres[c * dimensions + d];
            distance += difference * difference;
        }
        if (distance < shortest) {
            shortest = distance;
            best = c;
        }
    }
    labels[i] = best;
    atomicAdd(&sizes[best], 1);
}

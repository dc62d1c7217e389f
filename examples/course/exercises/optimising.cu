// Counts the values that are 0, 1, ... 19. Keep `bins`, but keep it out of local memory.
extern "C" __global__ void histogram(int *out, const int *values, int count)
{
    int bins[20] = {};
    for (int i = 0; i < count; i++)
        bins[values[i]]++;
    for (int k = 0; k < 20; k++)
        out[k] = bins[k];
}

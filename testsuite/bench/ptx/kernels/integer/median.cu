// An insertion sort of each thread's window, which must live in local memory, and a binary search.
// LAUNCH: --grid 4 --block 128 15 INTS s32[512]
extern "C" __global__ void median(int size, const int *in, int *out)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x, window[32];
    for (int i = 0; i < size; i++) {
        int key = in[id + i], j = i - 1;
        while (j >= 0 && window[j] > key) {
            window[j + 1] = window[j];
            j--;
        }
        window[j + 1] = key;
    }
    int low = 0, high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (window[middle] < in[id])
            low = middle + 1;
        else
            high = middle;
    }
    out[id] = window[size / 2] * 32 + low;
}

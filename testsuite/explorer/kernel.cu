// clang-format off
// </script><script>document.title = 'broken in'</script> <img src=x onerror="document.title = 'broken in'"> &amp; é
#include "helper.cuh"
#define NEXT(x) (x + 1.5f)
__global__ void scale(float *data, int count, int rounds)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        for (int round = 0; round < rounds; round++)
            data[i] = halve(data[i]), data[i] = NEXT(data[i]);
        printf("</div><b>%d</b> !1:2:3\n", i);
    }
}

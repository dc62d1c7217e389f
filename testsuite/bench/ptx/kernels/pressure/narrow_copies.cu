// Aligned structs of halves and of bytes, copied member by member. Each should take one load and
// one store.
// LAUNCH: --grid 2 --block 64 4091 BYTES u16[4096] BYTES u8[4096]
#include <cuda_fp16.h>

template <typename T> struct alignas(16) Packet {
    static constexpr int length = 16 / sizeof(T);
    T items[length];
};

template <typename T> __device__ void copy_packets(int count, const T *from, T *to)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x, stride = gridDim.x * blockDim.x;
    int packets = count / Packet<T>::length;
    for (int i = id; i < packets; i += stride) {
        Packet<T> packet = reinterpret_cast<const Packet<T> *>(from)[i], copy;
        for (int k = 0; k < Packet<T>::length; k++)
            copy.items[k] = packet.items[k];
        reinterpret_cast<Packet<T> *>(to)[i] = copy;
    }
    for (int i = packets * Packet<T>::length + id; i < count; i += stride)
        to[i] = from[i];
}

extern "C" __global__ void narrow_copies(int count, const __half *halves, __half *copied_halves,
                                         const unsigned char *bytes, unsigned char *copied_bytes)
{
    copy_packets(count, halves, copied_halves);
    copy_packets(count, bytes, copied_bytes);
}

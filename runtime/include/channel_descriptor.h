/* cudaCreateChannelDesc<T>(): the format of an array or texture whose elements have type T. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
namespace __ptxcc
{
inline cudaChannelFormatDesc channels(int count, int bits, cudaChannelFormatKind kind)
{
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, kind);
}
} // namespace __ptxcc

template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc()
{
    return __ptxcc::channels(0, 0, cudaChannelFormatKindNone);
}

#define PTXCC_CHANNELS(type, count, kind)                                                          \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<type>()                         \
    {                                                                                              \
        return __ptxcc::channels(count, 8 * sizeof(type) / count, cudaChannelFormatKind##kind);    \
    }
#define PTXCC_CHANNEL_FAMILY(scalar, vector, kind)                                                 \
    PTXCC_CHANNELS(scalar, 1, kind)                                                                \
    PTXCC_CHANNELS(vector##1, 1, kind)                                                             \
    PTXCC_CHANNELS(vector##2, 2, kind)                                                             \
    PTXCC_CHANNELS(vector##4, 4, kind)

PTXCC_CHANNELS(char, 1, Signed)
PTXCC_CHANNEL_FAMILY(signed char, char, Signed)
PTXCC_CHANNEL_FAMILY(unsigned char, uchar, Unsigned)
PTXCC_CHANNEL_FAMILY(short, short, Signed)
PTXCC_CHANNEL_FAMILY(unsigned short, ushort, Unsigned)
PTXCC_CHANNEL_FAMILY(int, int, Signed)
PTXCC_CHANNEL_FAMILY(unsigned, uint, Unsigned)
PTXCC_CHANNEL_FAMILY(float, float, Float)

#undef PTXCC_CHANNEL_FAMILY
#undef PTXCC_CHANNELS

inline cudaChannelFormatDesc cudaCreateChannelDescHalf()
{
    return __ptxcc::channels(1, 16, cudaChannelFormatKindFloat);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf2()
{
    return __ptxcc::channels(2, 16, cudaChannelFormatKindFloat);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf4()
{
    return __ptxcc::channels(4, 16, cudaChannelFormatKindFloat);
}
#endif

#endif

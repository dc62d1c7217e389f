/* Texture fetches.
 *
 * The `tex` instruction always gives four 32-bit channels, as floats or as integers. A fetch keeps
 * as many as its type has, and narrows them. Each has two forms: tex2D<float>(t, x, y), and
 * tex2D(&result, t, x, y).
 */
#ifndef __PTXCC_INTRINSICS_TEXTURES_H
#define __PTXCC_INTRINSICS_TEXTURES_H

#include "texture_types.h"
#include "vector_functions.h"

namespace __ptxcc
{

/* Texel<T>::Channels is what the instruction must fetch for a T. */
template <class Type> struct Texel;
#define __PTXCC_TEXEL(Type, Fetched, ...)                                                          \
    template <> struct Texel<Type> {                                                               \
        typedef Fetched Channels;                                                                  \
        static __PTXCC_DEVICE Type from(Fetched c) { return __VA_ARGS__; }                         \
    };
#define __PTXCC_TEXELS(Element, stem, Fetched)                                                     \
    __PTXCC_TEXEL(Element, Fetched, c.x)                                                           \
    __PTXCC_TEXEL(stem##1, Fetched, make_##stem##1(c.x))                                           \
    __PTXCC_TEXEL(stem##2, Fetched, make_##stem##2(c.x, c.y))                                      \
    __PTXCC_TEXEL(stem##4, Fetched, make_##stem##4(c.x, c.y, c.z, c.w))

__PTXCC_TEXEL(char, int4, c.x)
__PTXCC_TEXELS(signed char, char, int4)
__PTXCC_TEXELS(short, short, int4)
__PTXCC_TEXELS(int, int, int4)
__PTXCC_TEXELS(unsigned char, uchar, uint4)
__PTXCC_TEXELS(unsigned short, ushort, uint4)
__PTXCC_TEXELS(unsigned, uint, uint4)
__PTXCC_TEXELS(float, float, float4)

} // namespace __ptxcc

#define __PTXCC_LIST(...) __VA_ARGS__

/* In `address`, operand 4 is the texture, and the coordinates follow. */
#define __PTXCC_FETCH_CHANNELS(Channels, type, register, name, parameters, opcode, address, ...)   \
    __PTXCC_DEVICE void name(Channels &c, cudaTextureObject_t texture, __PTXCC_LIST parameters)    \
    {                                                                                              \
        asm volatile(opcode ".v4." type address                                                    \
                     : "=" register(c.x), "=" register(c.y), "=" register(c.z), "=" register(c.w)  \
                     : "l"(texture), __VA_ARGS__);                                                 \
    }

#define __PTXCC_FETCH(name, parameters, arguments, opcode, coordinate_type, address, ...)          \
    namespace __ptxcc                                                                              \
    {                                                                                              \
    __PTXCC_FETCH_CHANNELS(int4, "s32", "r", name, parameters, opcode,                             \
                           coordinate_type " {%0, %1, %2, %3}, " address ";", __VA_ARGS__)         \
    __PTXCC_FETCH_CHANNELS(uint4, "u32", "r", name, parameters, opcode,                            \
                           coordinate_type " {%0, %1, %2, %3}, " address ";", __VA_ARGS__)         \
    __PTXCC_FETCH_CHANNELS(float4, "f32", "f", name, parameters, opcode,                           \
                           coordinate_type " {%0, %1, %2, %3}, " address ";", __VA_ARGS__)         \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE Type name(cudaTextureObject_t texture, __PTXCC_LIST parameters)                 \
    {                                                                                              \
        typename __ptxcc::Texel<Type>::Channels channels;                                          \
        __ptxcc::name(channels, texture, __PTXCC_LIST arguments);                                  \
        return __ptxcc::Texel<Type>::from(channels);                                               \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE void name(Type *result, cudaTextureObject_t texture, __PTXCC_LIST parameters)   \
    {                                                                                              \
        *result = name<Type>(texture, __PTXCC_LIST arguments);                                     \
    }

__PTXCC_FETCH(tex1Dfetch, (int x), (x), "tex.1d", ".s32", "[%4, {%5}]", "r"(x))
__PTXCC_FETCH(tex1D, (float x), (x), "tex.1d", ".f32", "[%4, {%5}]", "f"(x))
__PTXCC_FETCH(tex2D, (float x, float y), (x, y), "tex.2d", ".f32", "[%4, {%5, %6}]", "f"(x), "f"(y))
__PTXCC_FETCH(tex3D, (float x, float y, float z), (x, y, z), "tex.3d", ".f32",
              "[%4, {%5, %6, %7, %7}]", "f"(x), "f"(y), "f"(z))
__PTXCC_FETCH(tex1DLayered, (float x, int layer), (x, layer), "tex.a1d", ".f32", "[%4, {%5, %6}]",
              "r"(layer), "f"(x))
__PTXCC_FETCH(tex2DLayered, (float x, float y, int layer), (x, y, layer), "tex.a2d", ".f32",
              "[%4, {%5, %6, %7, %7}]", "r"(layer), "f"(x), "f"(y))
__PTXCC_FETCH(texCubemap, (float x, float y, float z), (x, y, z), "tex.cube", ".f32",
              "[%4, {%5, %6, %7, %7}]", "f"(x), "f"(y), "f"(z))
__PTXCC_FETCH(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),
              "tex.acube", ".f32", "[%4, {%5, %6, %7, %8}]", "r"(layer), "f"(x), "f"(y), "f"(z))

/* One channel of each of the four texels that filtering would blend. */
#define __PTXCC_GATHER(name, channel)                                                              \
    __PTXCC_FETCH(name, (float x, float y), (x, y), "tld4." channel ".2d", ".f32",                 \
                  "[%4, {%5, %6}]", "f"(x), "f"(y))
__PTXCC_GATHER(__ptxcc_gather_red, "r")
__PTXCC_GATHER(__ptxcc_gather_green, "g")
__PTXCC_GATHER(__ptxcc_gather_blue, "b")
__PTXCC_GATHER(__ptxcc_gather_alpha, "a")

template <class Type>
__PTXCC_DEVICE Type tex2Dgather(cudaTextureObject_t texture, float x, float y, int channel = 0)
{
    return channel == 0   ? __ptxcc_gather_red<Type>(texture, x, y)
           : channel == 1 ? __ptxcc_gather_green<Type>(texture, x, y)
           : channel == 2 ? __ptxcc_gather_blue<Type>(texture, x, y)
                          : __ptxcc_gather_alpha<Type>(texture, x, y);
}

#endif

/* Surface reads and writes. They move bytes and convert nothing, so only the size of a type counts,
 * and x is in bytes. A cubemap's faces are layers, six to each cube.
 */
#ifndef __PTXCC_INTRINSICS_SURFACES_H
#define __PTXCC_INTRINSICS_SURFACES_H

#include "surface_types.h"
#include "textures.h"

/* Operands 0 to 3 are the data, 4 is the surface, and the coordinates follow. */
#define __PTXCC_SURFACE_LOAD(form, data, address, register, ...)                                   \
    asm volatile("suld.b" form " " data ", " address ";"                                           \
                 : "=" register(c[0]), "=" register(c[1]), "=" register(c[2]), "=" register(c[3])  \
                 : "l"(surface), __VA_ARGS__                                                       \
                 : "memory")
#define __PTXCC_SURFACE_STORE(form, data, address, register, ...)                                  \
    asm volatile("sust.b" form " " address ", " data ";"                                           \
                 :                                                                                 \
                 : register(c[0]), register(c[1]), register(c[2]), register(c[3]), "l"(surface),   \
                   __VA_ARGS__                                                                     \
                 : "memory")

#define __PTXCC_IN_EACH_MODE(ACCESS, form, ...)                                                    \
    if (mode == cudaBoundaryModeTrap)                                                              \
        ACCESS(form ".trap", __VA_ARGS__);                                                         \
    else if (mode == cudaBoundaryModeClamp)                                                        \
        ACCESS(form ".clamp", __VA_ARGS__);                                                        \
    else                                                                                           \
        ACCESS(form ".zero", __VA_ARGS__)

/* Texels of one and two bytes travel in 16-bit registers, and the others in 32-bit ones. */
#define __PTXCC_IN_EACH_SIZE(ACCESS, name, geometry, address, ...)                                 \
    template <int size>                                                                            \
    __PTXCC_DEVICE void name(unsigned short *c, cudaSurfaceObject_t surface, int3 at,              \
                             cudaSurfaceBoundaryMode mode)                                         \
    {                                                                                              \
        if (size == 1) {                                                                           \
            __PTXCC_IN_EACH_MODE(ACCESS, geometry ".b8", "{%0}", address, "h", __VA_ARGS__);       \
        } else {                                                                                   \
            __PTXCC_IN_EACH_MODE(ACCESS, geometry ".b16", "{%0}", address, "h", __VA_ARGS__);      \
        }                                                                                          \
    }                                                                                              \
    template <int size>                                                                            \
    __PTXCC_DEVICE void name(unsigned *c, cudaSurfaceObject_t surface, int3 at,                    \
                             cudaSurfaceBoundaryMode mode)                                         \
    {                                                                                              \
        if (size == 4) {                                                                           \
            __PTXCC_IN_EACH_MODE(ACCESS, geometry ".b32", "{%0}", address, "r", __VA_ARGS__);      \
        } else if (size == 8) {                                                                    \
            __PTXCC_IN_EACH_MODE(ACCESS, geometry ".v2.b32", "{%0, %1}", address, "r",             \
                                 __VA_ARGS__);                                                     \
        } else {                                                                                   \
            __PTXCC_IN_EACH_MODE(ACCESS, geometry ".v4.b32", "{%0, %1, %2, %3}", address, "r",     \
                                 __VA_ARGS__);                                                     \
        }                                                                                          \
    }

#define __PTXCC_GEOMETRY(geometry, ...)                                                            \
    __PTXCC_IN_EACH_SIZE(__PTXCC_SURFACE_LOAD, load_##geometry, "." #geometry, __VA_ARGS__)        \
    __PTXCC_IN_EACH_SIZE(__PTXCC_SURFACE_STORE, store_##geometry, "." #geometry, __VA_ARGS__)

namespace __ptxcc
{

__PTXCC_GEOMETRY(1d, "[%4, {%5}]", "r"(at.x))
__PTXCC_GEOMETRY(2d, "[%4, {%5, %6}]", "r"(at.x), "r"(at.y))
__PTXCC_GEOMETRY(3d, "[%4, {%5, %6, %7, %7}]", "r"(at.x), "r"(at.y), "r"(at.z))
__PTXCC_GEOMETRY(a1d, "[%4, {%5, %6}]", "r"(at.z), "r"(at.x))
__PTXCC_GEOMETRY(a2d, "[%4, {%5, %6, %7, %7}]", "r"(at.z), "r"(at.x), "r"(at.y))

template <class Type, bool is_narrow = sizeof(Type) < 4> union SurfaceTexel {
    static_assert(sizeof(Type) == 4 || sizeof(Type) == 8 || sizeof(Type) == 16,
                  "a surface's texel has 1, 2, 4, 8 or 16 bytes");
    unsigned registers[4];
    Type value;
};

template <class Type> union SurfaceTexel<Type, true> {
    static_assert(sizeof(Type) != 3, "a surface's texel has 1, 2, 4, 8 or 16 bytes");
    unsigned short registers[4];
    Type value;
};

} // namespace __ptxcc

#define __PTXCC_SURFACE(name, geometry, parameters, ...)                                           \
    template <class Type>                                                                          \
    __PTXCC_DEVICE void name##read(Type *result, cudaSurfaceObject_t surface,                      \
                                   __PTXCC_LIST parameters,                                        \
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap)            \
    {                                                                                              \
        __ptxcc::SurfaceTexel<Type> texel;                                                         \
        __ptxcc::load_##geometry<sizeof(Type)>(texel.registers, surface, {__VA_ARGS__}, mode);     \
        *result = texel.value;                                                                     \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE Type name##read(cudaSurfaceObject_t surface, __PTXCC_LIST parameters,           \
                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap)            \
    {                                                                                              \
        __ptxcc::SurfaceTexel<Type> texel;                                                         \
        __ptxcc::load_##geometry<sizeof(Type)>(texel.registers, surface, {__VA_ARGS__}, mode);     \
        return texel.value;                                                                        \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE void name##write(Type value, cudaSurfaceObject_t surface,                       \
                                    __PTXCC_LIST parameters,                                       \
                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap)           \
    {                                                                                              \
        __ptxcc::SurfaceTexel<Type> texel = {};                                                    \
        texel.value = value;                                                                       \
        __ptxcc::store_##geometry<sizeof(Type)>(texel.registers, surface, {__VA_ARGS__}, mode);    \
    }

__PTXCC_SURFACE(surf1D, 1d, (int x), x, 0, 0)
__PTXCC_SURFACE(surf2D, 2d, (int x, int y), x, y, 0)
__PTXCC_SURFACE(surf3D, 3d, (int x, int y, int z), x, y, z)
__PTXCC_SURFACE(surf1DLayered, a1d, (int x, int layer), x, 0, layer)
__PTXCC_SURFACE(surf2DLayered, a2d, (int x, int y, int layer), x, y, layer)
__PTXCC_SURFACE(surfCubemap, a2d, (int x, int y, int face), x, y, face)
__PTXCC_SURFACE(surfCubemapLayered, a2d, (int x, int y, int face), x, y, face)

#endif

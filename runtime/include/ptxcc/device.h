/* The device library: what every .cu file can use without including anything.
 *
 * On the device side only ptxcc's front end reads this. It scans all of it for every compilation,
 * but parses a declaration only when device code names it, so what counts is the size of the text.
 * Under it lie inline PTX and a few built-ins, whose names start with __ptxcc_.
 */
#ifndef __PTXCC_DEVICE_H
#define __PTXCC_DEVICE_H

#include "device_launch_parameters.h"
#include "intrinsics/ordered_atomics.h"
#include "min_max.h"
#include "vector_functions.h"

#ifdef __CUDA_ARCH__
#include "c_library.h"
#include "intrinsics/atomics.h"
#include "intrinsics/floating.h"
#include "intrinsics/integer.h"
#include "intrinsics/memory.h"
#include "intrinsics/older_names.h"
#include "intrinsics/synchronisation.h"
#include "math/names.h"
#include "wide_integers.h"
#else
#include "host.h"
#include "math/device_only.h"
#endif

#include "intrinsics/byte_order.h"

/* The compiler leaves these out of a program that names none of their functions. */
#ifndef __PTXCC_WITHOUT_SIMD
#include "intrinsics/dynamic_programming.h"
#ifdef __CUDA_ARCH__
#include "intrinsics/packed.h"
#endif
#endif
#if defined __CUDA_ARCH__ && !defined __CUDACC_RTC_MINIMAL__
#ifndef __PTXCC_WITHOUT_SURFACES
#include "intrinsics/surfaces.h"
#endif
#ifndef __PTXCC_WITHOUT_TEXTURES
#include "intrinsics/textures.h"
#endif
#endif

#endif

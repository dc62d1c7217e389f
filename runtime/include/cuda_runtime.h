/* What every CUDA source includes implicitly: the Runtime API, its C++ overloads and, under ptxcc,
 * the device library. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#ifdef __CUDACC_RTC__
#include "ptxcc/rtc.h"
#endif

#ifndef __CUDACC_RTC_MINIMAL__
#include "cuda_runtime_api.h"
#endif
#include "host_defines.h"
#include "vector_functions.h"

/* The device side never parses host code, so it omits the helpers that only host code calls. */
#if !defined(__CUDACC__) || !defined(__CUDA_ARCH__)
#include "channel_descriptor.h"
#include "driver_functions.h"
#ifdef __cplusplus
#include "ptxcc/overloads/removed.h"
#include "ptxcc/overloads/typed.h"
#endif
#endif

#ifdef __CUDACC_RTC__
#if (defined __CUDACC_RDC__ || defined __CUDACC_EWP__) && !defined __CUDACC_RTC_MINIMAL__
#include "cuda_device_runtime_api.h"
#endif
#include "ptxcc/device.h"
#elif defined __CUDACC__
#include "cuda_device_runtime_api.h"
#include "ptxcc/device.h"
#ifndef __CUDA_ARCH__
#include "ptxcc/host_stubs.h"
#endif
#include "ptxcc/host_lambdas.h"
#endif

#endif

/* Under NVRTC, the C library's functions are in std only once a header has asked for that. */
#ifndef __PTXCC_STD_FUNCTIONS_H
#define __PTXCC_STD_FUNCTIONS_H

#include "cstddef"

#ifdef __CUDACC_RTC__
namespace std
{
using namespace __PTXCC_STD;
}
#endif

#endif

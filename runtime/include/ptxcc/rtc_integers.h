/* <stdint.h> and <limits.h> for those of our headers whose NVIDIA namesakes bring them under NVRTC.
 * The program has not asked for a standard header, so it gets no warning. */
#pragma push_macro("__PTXCC_NO_NOTICE")
#define __PTXCC_NO_NOTICE
#include "freestanding/limits.h"
#include "freestanding/stdint.h"
#pragma pop_macro("__PTXCC_NO_NOTICE")

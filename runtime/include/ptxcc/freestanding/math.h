/* C11 7.12. Every source has the functions already. */
#ifndef __PTXCC_MATH_H
#define __PTXCC_MATH_H

#include "../math/macros.h"
#include "notice.h"

#endif

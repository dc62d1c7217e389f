/* C11 7.10. */
#ifndef __PTXCC_LIMITS_H
#define __PTXCC_LIMITS_H

#include "../integer_limits.h"
#include "notice.h"

#endif

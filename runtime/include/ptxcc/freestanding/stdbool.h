/* C11 7.18. */
#ifndef __PTXCC_STDBOOL_H
#define __PTXCC_STDBOOL_H

#include "notice.h"

#define __bool_true_false_are_defined 1

#endif

/* C11 7.27. Of its functions device code has clock, which every source has already. */
#ifndef __PTXCC_TIME_H
#define __PTXCC_TIME_H

#include "notice.h"
#include "stddef.h"

typedef long time_t;

#define CLOCKS_PER_SEC 1000000L

#endif

/* C11 7.24. Of its functions device code has memcpy and memset, as every source does. */
#ifndef __PTXCC_STRING_H
#define __PTXCC_STRING_H

#include "notice.h"
#include "stddef.h"

#endif

/* C11 7.21. Of its functions device code has printf, which every source has already. */
#ifndef __PTXCC_STDIO_H
#define __PTXCC_STDIO_H

#include "notice.h"
#include "stddef.h"

#endif

/* C11 7.22. Of its functions device code has malloc, free and abs, as every source does. */
#ifndef __PTXCC_STDLIB_H
#define __PTXCC_STDLIB_H

#include "notice.h"
#include "stddef.h"

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

#endif

/* The rules for a source that has no host side, as NVRTC's have none. */
#ifndef FRONTEND_DEVICE_ONLY_H
#define FRONTEND_DEVICE_ONLY_H

#include "frontend/check/checker.h"

/* Checks each of the user's declarations, whether or not device code needs it. */
void device_only_check(struct checker *checker);

#endif

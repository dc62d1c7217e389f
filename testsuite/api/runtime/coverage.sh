# shellcheck shell=bash
# Every function that the Runtime API's headers declare is tested for success and for an error.
names() { grep -oE "$1" | grep -oE 'cuda\w+\($' | tr -d '(' | sort -u; }
cat "$SOURCE"/runtime/include/cuda_{runtime,profiler}_api.h | tr '\n' ' ' |
    names 'cudaError_t cuda\w+\(' >declared
cat "$SOURCE"/testsuite/api/runtime/{*.h,*.cu,*/*.h,*/*.cu} | tr -d ' \n' >tests
[ "$(wc -l <declared)" -gt 150 ]

# These need a second device.
[ "$(names 'OK\(cuda\w+\(' <tests | comm -23 declared - | xargs)" = \
    'cudaDeviceDisablePeerAccess cudaDeviceEnablePeerAccess cudaDeviceGetP2PAttribute' ]

# These have no errors.
[ "$(names 'FAILS\(\w+,cuda\w+\(' <tests | comm -23 declared - | xargs)" = \
    'cudaDeviceReset cudaThreadExit' ]

# shellcheck shell=bash
# A rule lists the headers of both sides, and nothing that make could fail to find.
mkdir 'my headers'
touch 'my headers/device.h' host.h
cat >a.cu <<'END'
#ifdef __CUDA_ARCH__
#include "my headers/device.h"
#else
#include "host.h"
#endif
END
rule() { tr -d '\\\n' | xargs; }

[ "$(ptxcc -MM a.cu | rule)" = 'a.o: a.cu host.h my headers/device.h' ]
ptxcc -MM a.cu | grep -F 'my\ headers/device.h'
ptxcc -M a.cu | grep cuda_runtime.h
ptxcc -MMD -MP -c a.cu -o b.o
[ "$(head -3 b.d | rule)" = 'b.o: a.cu host.h my headers/device.h' ]
grep -x 'host.h:' b.d

ptxcc -MD -MT target -MF rule.d -c a.cu
grep '^target: a.cu' rule.d
not grep implicit rule.d
make -f rule.d target

echo '#include "host.h"' >c.c
[ "$(ptxcc -MM c.c | rule)" = 'c.o: c.c host.h' ]

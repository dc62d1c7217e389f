# shellcheck shell=bash
# Headers are found where GCC finds them, and a file reads the same however it was saved.
compare=$SOURCE/testsuite/frontend/preprocess/compare
mkdir -p first second quoted after 'é d/sub'
echo 'first_a __FILE__
#include_next <a.h>' >first/a.h
echo 'second_a __FILE__ __INCLUDE_LEVEL__
#if __has_include_next(<a.h>)
#include_next <a.h>
#endif' >second/a.h
echo 'after_a' >after/a.h
echo 'quoted_q' >quoted/q.h
echo 'angled_q' >first/q.h
echo '#include "../beside.h"' >'é d/sub/inner.h'
echo 'beside __FILE__' >'é d/beside.h'
printf '#pragma once\nonce\n' >once.h
ln -s once.h link.h
cp -p once.h copy.h
printf '#pragma once\nmore\n' >other.h
touch -r once.h other.h
printf '#ifndef G\n#define G\nguarded\n#endif\n' >guard.h
printf '#ifndef H\n#define H\n#else\nagain\n#endif\n' >else.h
printf '#ifndef I\n#define I\n#endif\ntail' >tail.h
echo 'forced' >forced.h
cat >main.cu <<'END'
#include <a.h>
#include "q.h"
#include <q.h>
#include "é d/sub/inner.h"
#include "once.h"
#include "link.h"
#include "other.h"
#include "copy.h"
#define NAME(name) #name
#include NAME(guard.h)
#include "guard.h"
#undef G
#include "guard.h"
#include "else.h"
#include "else.h"
#include "tail.h"
#include "tail.h"
VALUE(1)
END
flags=(-Ifirst -Isecond/ -Ifirst -Xcompiler '-iquote,quoted,-idirafter,after' -include forced.h '-DVALUE(x)=x+2')
"$compare" "${flags[@]}" main.cu
[ "$(ptxcc -E -Xcompiler -P "${flags[@]}" main.cu | sed -n '/^forced/,$p' | xargs)" = "forced \
first_a first/a.h second_a second/a.h 2 after_a quoted_q angled_q beside é d/sub/../beside.h once more guarded \
guarded again tail tail 1+2" ]
CPATH=second "$compare" "${flags[@]:2}" main.cu
"$compare" -isystem first "${flags[@]}" main.cu
ptxcc -E -Xcompiler -dM "${flags[@]}" main.cu | grep -Fx '#define VALUE(x) x+2'

cat >clean.cu <<'END'
#define SCALE(x) \
    (2 * (x)) // doubled
__device__ int café(int é) { return SCALE(é); }
__global__ void k(int *p) { p<:0:> = café(p[1]) + sizeof R"(a
b)"; }
int main() <% k<<<1, 1>>>(nullptr); %>
END
ptxcc -ptx clean.cu
ptxcc -c clean.cu
for edit in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/\\$/\\  /' 's/doubled/doubl\xe9/' 's/int é)/int \\u00e9)/'; do
    LC_ALL=C sed "$edit" clean.cu >saved.cu
    ptxcc -ptx saved.cu -o - | cmp - clean.ptx
done
tr '\n' '\r' <clean.cu >saved.cu
ptxcc -ptx saved.cu -o - | cmp - clean.ptx
ptxcc -ptx -x cu <(cat clean.cu) -o - | cmp - clean.ptx

# This one is preprocessed twice.
echo '__global__ void simd(unsigned *p) { *p = __vadd4(*p, 1); }' >twice.cu
ptxcc -ptx twice.cu
ptxcc -ptx -x cu <(cat twice.cu) -o - | cmp - twice.ptx

# Text from a slide.
printf '__global__ void k() {\n\xc2\xa0printf(\xe2\x80\x9ca); }\n' >slide.cu
not ptxcc -ptx slide.cu 2>messages
grep -F 'slide.cu:2:1: error: this is a no-break space' messages
grep -F "slide.cu:2:10: error: '$(printf '\xe2\x80\x9c')' (U+201C) may stand only in a literal or a comment" messages

# Trigraphs last until C++14.
echo '??=define A 1' >trigraph.cu
ptxcc -std=c++14 -E -Xcompiler -dM trigraph.cu | grep -x '#define A 1'
"$compare" trigraph.cu

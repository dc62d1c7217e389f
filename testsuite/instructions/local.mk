# The instruction tests are a client of the Driver API. They name libcuda.so.1 and no folder, so
# that ptxrun gives them the executor, and a machine with a GPU its own driver.
if HAVE_MPFR
check_PROGRAMS += testsuite/instructions/instructions
endif
FILE_TESTS += \
	testsuite/instructions/answers.sh \
	testsuite/instructions/compiled_for_threads.sh \
	testsuite/instructions/compiled_for_vectors.sh \
	testsuite/instructions/on_avx2.sh \
	testsuite/instructions/on_baseline.sh \
	testsuite/instructions/on_widest.sh \
	testsuite/instructions/valid_ptx.sh
EXTRA_DIST += $(wildcard $(top_srcdir)/testsuite/instructions/*.answers)

testsuite_instructions_instructions_CPPFLAGS = $(AM_CPPFLAGS) $(MPFR_CFLAGS) \
	-isystem $(top_srcdir)/runtime/include
testsuite_instructions_instructions_LDADD = support/libsupport.la $(MPFR_LIBS) -lm \
	-Llib/ptxcc/lib -l:libcuda.so.1
EXTRA_testsuite_instructions_instructions_DEPENDENCIES = lib/ptxcc/lib/libcuda.so.1
testsuite_instructions_instructions_SOURCES = \
	testsuite/instructions/answers/answers.h \
	testsuite/instructions/answers/check.c \
	testsuite/instructions/answers/questions.c \
	testsuite/instructions/answers/questions.h \
	testsuite/instructions/answers/record.c \
	testsuite/instructions/forms.c \
	testsuite/instructions/forms.h \
	testsuite/instructions/images.c \
	testsuite/instructions/images.h \
	testsuite/instructions/kernels.c \
	testsuite/instructions/kernels.h \
	testsuite/instructions/main.c \
	testsuite/instructions/models/bits.c \
	testsuite/instructions/models/comparison.c \
	testsuite/instructions/models/control.c \
	testsuite/instructions/models/conversion.c \
	testsuite/instructions/models/float.c \
	testsuite/instructions/models/integer.c \
	testsuite/instructions/models/mbarrier.c \
	testsuite/instructions/models/memory.c \
	testsuite/instructions/models/model.h \
	testsuite/instructions/models/surfaces.c \
	testsuite/instructions/models/textures.c \
	testsuite/instructions/models/video.c \
	testsuite/instructions/models/warp.c \
	testsuite/instructions/numbers.c \
	testsuite/instructions/numbers.h \
	testsuite/instructions/operands.c \
	testsuite/instructions/operands.h \
	testsuite/instructions/runner.c \
	testsuite/instructions/runner.h \
	testsuite/instructions/trials.c \
	testsuite/instructions/trials.h

EXTRA_DIST += testsuite/nvrtc/rtc.h testsuite/nvrtc/standard_library.cuh
FILE_TESTS += \
	testsuite/nvrtc/callers.cu \
	testsuite/nvrtc/calls.cu \
	testsuite/nvrtc/headers.cu \
	testsuite/nvrtc/language.cu \
	testsuite/nvrtc/library.sh \
	testsuite/nvrtc/loading.cu \
	testsuite/nvrtc/names.cu \
	testsuite/nvrtc/options.cu \
	testsuite/nvrtc/out_of_memory.cu \
	testsuite/nvrtc/standard_library.cu \
	testsuite/nvrtc/threads.cu

PHONY_TARGETS += sweep-nvrtc
sweep-nvrtc:
	for sanitizer in thread address; do \
	    env -u MAKEFLAGS NVRTC_PROGRAMS=1000 \
	        '$(top_srcdir)/testsuite/tools/sanitise' $$sanitizer testsuite/nvrtc/threads.cu || exit; \
	done

# libFuzzer's targets. They need clang and a build of their own, which testsuite/fuzz/run makes.
fuzz_sources = $(addprefix testsuite/fuzz/,compile.c fuzz.c fuzz.h mutate.c)
fuzz_targets = device_side fat_binary host_side ir mangled_name preprocessor ptx
EXTRA_DIST += testsuite/fuzz/run $(fuzz_sources) $(fuzz_targets:%=testsuite/fuzz/%.c)

fuzz_libraries = frontend/host/libhost.la frontend/libfrontend.la backend/libbackend.la \
	middle/libmiddle.la runtime/driver/libdriver.la runtime/driver/libextras.la runtime/loader/libloader.la
fuzz-%: testsuite/fuzz/%.c $(fuzz_sources) $(fuzz_libraries)
	$(AM_V_CCLD)$(LINK) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) -fsanitize=fuzzer $(filter-out %.h,$^)

# The libraries beside libcuda that are built on the compiler or on the public Driver API.
toolkitlib_LTLIBRARIES += libraries/libnvrtc.la
EXTRA_DIST += libraries/nvrtc/libnvrtc.map
libraries_libnvrtc_la_LIBADD = compiler/libcompiler.la support/libsupport.la -ldl -lpthread
libraries_libnvrtc_la_LDFLAGS = -version-number 13 -Wl,-Bsymbolic,-z,nodelete,--no-undefined \
	-Wl,--version-script=$(top_srcdir)/libraries/nvrtc/libnvrtc.map
libraries_libnvrtc_la_SOURCES = \
	libraries/nvrtc/build.c \
	libraries/nvrtc/nvrtc.c \
	libraries/nvrtc/options.c \
	libraries/nvrtc/options.def \
	libraries/nvrtc/options.h \
	libraries/nvrtc/program.h \
	libraries/nvrtc/request.c

# It looks for our headers beside its real file, so the build tree's toolkit has a copy, not a link.
nvrtc_files = lib/ptxcc/lib/libnvrtc.so lib/ptxcc/lib/libnvrtc.so.13
noinst_DATA += $(nvrtc_files)
CLEANFILES += $(nvrtc_files)
libraries: $(nvrtc_files)
lib/ptxcc/lib/libnvrtc.so.13: libraries/libnvrtc.la
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ && cp libraries/.libs/$(@F) $@
lib/ptxcc/lib/libnvrtc.so: | lib/ptxcc/lib/libnvrtc.so.13
	$(link_library) libnvrtc.so.13 $@

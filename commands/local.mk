include frontend/host/local.mk

bin_PROGRAMS += bin/ptxcc
bin_ptxcc_LDFLAGS = -pthread -no-pie
bin_ptxcc_LDADD = frontend/host/libhost.la compiler/libcompiler.la runtime/ptx/libptx.la \
	support/libsupport.la
bin_ptxcc_SOURCES = \
	commands/ptxcc/driver.c commands/ptxcc/driver.h \
	commands/ptxcc/main.c \
	commands/ptxcc/absent/absent.c commands/ptxcc/absent/absent.def commands/ptxcc/absent/absent.h \
	commands/ptxcc/host/cache/queries.c \
	commands/ptxcc/host/cache/command.c commands/ptxcc/host/cache/names.c \
	commands/ptxcc/host/cache/parts.h commands/ptxcc/host/cache/manifest.c \
	commands/ptxcc/host/cccl.c commands/ptxcc/host/cccl.h \
	commands/ptxcc/host/compiler.c commands/ptxcc/host/compiler.h \
	commands/ptxcc/host/dependencies.c commands/ptxcc/host/dependencies.h \
	commands/ptxcc/host/environment.c commands/ptxcc/host/environment.h \
	commands/ptxcc/host/features.def \
	commands/ptxcc/host/header_cache.c commands/ptxcc/host/header_cache.h \
	commands/ptxcc/host/messages.c commands/ptxcc/host/messages.h \
	commands/ptxcc/host/standard_headers.c commands/ptxcc/host/standard_headers.h \
	commands/ptxcc/object/assembly.c commands/ptxcc/object/assembly.h \
	commands/ptxcc/object/registration.c commands/ptxcc/object/registration.h \
	commands/ptxcc/options/architecture.c commands/ptxcc/options/architecture.h \
	commands/ptxcc/options/arguments.c commands/ptxcc/options/arguments.h \
	commands/ptxcc/options/options.c commands/ptxcc/options/options.def \
	commands/ptxcc/options/options.h \
	commands/ptxcc/phases/device.c commands/ptxcc/phases/device.h \
	commands/ptxcc/phases/device_side.c \
	commands/ptxcc/phases/host_side.c \
	commands/ptxcc/phases/link.c commands/ptxcc/phases/link.h \
	commands/ptxcc/phases/sides.h \
	commands/ptxcc/phases/source.c commands/ptxcc/phases/source.h \
	commands/ptxcc/system/process.c commands/ptxcc/system/process.h \
	commands/ptxcc/system/workspace.c commands/ptxcc/system/workspace.h

include commands/ptxcc/explain/local.mk

bin_PROGRAMS += bin/ptxrun
bin_ptxrun_LDADD = runtime/driver/libdriver.la runtime/driver/libextras.la runtime/loader/libloader.la
bin_ptxrun_CFLAGS = $(AM_CFLAGS) $(JANSSON_CFLAGS)
bin_ptxrun_SOURCES = \
	commands/ptxrun/arguments.c \
	commands/ptxrun/kernel.c \
	commands/ptxrun/main.c \
	commands/ptxrun/options.c \
	commands/ptxrun/program.c \
	commands/ptxrun/ptxrun.h \
	commands/ptxrun/watch.c
include commands/ptxrun/report/local.mk

# A manual page takes its list of options from --help.
manual_pages = commands/ptxcc/ptxcc.1 commands/ptxrun/ptxrun.1
man1_MANS += $(manual_pages)
CLEANFILES += $(manual_pages)
EXTRA_DIST += commands/manual.awk commands/ptxcc/ptxcc.1.in commands/ptxrun/ptxrun.1.in
$(manual_pages): %.1: %.1.in commands/manual.awk $(bin_PROGRAMS)
	$(AM_V_GEN)bin/$(*F) --help >$@.help && \
	$(AWK) -v version='$(VERSION)' -f '$(top_srcdir)/commands/manual.awk' $@.help $< >$@.new && \
	rm $@.help && mv $@.new $@

pkgconfigdir = $(prefix)/lib/pkgconfig
pkgconfig_DATA = commands/ptxcc.pc

# What build systems look for in a CUDA toolkit, beside include/ and lib/; and links to CCCL, which
# may be installed later. Clients of NVRTC look for that in include/cccl.
toolkit_links = bin/nvcc lib64 cccl/thrust cccl/cub cccl/cuda cccl/nv
toolkit_extras = $(MKDIR_P) "$$toolkit/bin" "$$toolkit/nvvm/libdevice" "$$toolkit/cccl" && \
	cd "$$toolkit" && rm -f $(toolkit_links) && \
	$(LN_S) ../../../bin/ptxcc bin/nvcc && $(LN_S) lib lib64 && \
	$(LN_S) '$(THRUST_ROOT)/thrust' cccl/thrust && $(LN_S) '$(CUB_ROOT)/cub' cccl/cub && \
	$(LN_S) '$(LIBCUDACXX_ROOT)/cuda' cccl/cuda && $(LN_S) '$(LIBCUDACXX_ROOT)/nv' cccl/nv

noinst_DATA += commands/toolkit.stamp
CLEANFILES += commands/toolkit.stamp $(toolkit_links:%=lib/ptxcc/%)
commands/toolkit.stamp: Makefile
	$(AM_V_GEN)(toolkit=lib/ptxcc && $(toolkit_extras)) && touch $@

PHONY_TARGETS += install-toolkit-extras uninstall-toolkit-extras
install-data-local: install-toolkit-extras
install-toolkit-extras:
	toolkit="$(DESTDIR)$(prefix)/lib/ptxcc" && $(toolkit_extras) && \
	$(MKDIR_P) include && rm -f include/cccl && $(LN_S) ../cccl include/cccl

uninstall-local: uninstall-toolkit-extras
uninstall-toolkit-extras:
	for link in $(toolkit_links) include/cccl; do rm -f "$(DESTDIR)$(prefix)/lib/ptxcc/$$link"; done

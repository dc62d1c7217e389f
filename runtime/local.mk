# The libraries that programs link with. See docs/runtime.md.
#
#   executor/libcuda.so.1   the driver and its extras, over the executor
#   libcuda.so.1            passes each call to NVIDIA's driver, or to that one
#   libcudart.so.13         the Runtime API, which loads a driver
#   libcudart_static.a      the Runtime API, with the driver and the executor built in
toolkitlibdir = $(prefix)/lib/ptxcc/lib
executorlibdir = $(toolkitlibdir)/executor

noinst_LTLIBRARIES += runtime/driver/libdriver.la
runtime_driver_libdriver_la_LIBADD = runtime/executor/libexecutor.la runtime/ptx/libptx.la \
	support/libsupport.la -lm -lpthread
runtime_driver_libdriver_la_SOURCES = \
	runtime/driver/code/code.h \
	runtime/driver/code/function.c \
	runtime/driver/code/image.c \
	runtime/driver/code/kernels.c \
	runtime/driver/code/launch.c \
	runtime/driver/code/libraries.c \
	runtime/driver/code/module.c \
	runtime/driver/context.c \
	runtime/driver/device.c \
	runtime/driver/driver.h \
	runtime/driver/entry_points.c \
	runtime/driver/exit.c \
	runtime/driver/failures.c \
	runtime/driver/faults.c \
	runtime/driver/functions.def \
	runtime/driver/graphs/allocation.c \
	runtime/driver/graphs/attributes.c \
	runtime/driver/graphs/capture.c \
	runtime/driver/graphs/conditional.c \
	runtime/driver/graphs/edges.c \
	runtime/driver/graphs/executable.c \
	runtime/driver/graphs/graph.c \
	runtime/driver/graphs/graph.h \
	runtime/driver/graphs/listing.c \
	runtime/driver/graphs/nodes.c \
	runtime/driver/graphs/step.c \
	runtime/driver/graphs/update.c \
	runtime/driver/library.c \
	runtime/driver/limits.c \
	runtime/driver/lock.c \
	runtime/driver/memory/array.c \
	runtime/driver/memory/batch.c \
	runtime/driver/memory/buffer.c \
	runtime/driver/memory/copy.c \
	runtime/driver/memory/fill.c \
	runtime/driver/memory/formats.def \
	runtime/driver/memory/memory.h \
	runtime/driver/memory/pointer.c \
	runtime/driver/memory/pool.c \
	runtime/driver/memory/texture.c \
	runtime/driver/memory/virtual.c \
	runtime/driver/objects.c \
	runtime/driver/other_names.def \
	runtime/driver/output.c \
	runtime/driver/refusals.c \
	runtime/driver/settings.c \
	runtime/driver/settings.h \
	runtime/driver/sharing.c \
	runtime/driver/unloading.c \
	runtime/driver/work/ready_list.c \
	runtime/driver/work/client.c \
	runtime/driver/work/event.c \
	runtime/driver/work/operation.c \
	runtime/driver/work/order.c \
	runtime/driver/work/process.c \
	runtime/driver/work/queue.c \
	runtime/driver/work/stream.c \
	runtime/driver/work/work.h

noinst_LTLIBRARIES += runtime/driver/libextras.la
runtime_driver_libextras_la_CFLAGS = $(AM_CFLAGS) $(ZSTD_CFLAGS) $(LZ4_CFLAGS)
runtime_driver_libextras_la_LIBADD = $(ZSTD_LIBS) $(LZ4_LIBS) runtime/observers/libobservers.la
runtime_driver_libextras_la_SOURCES = \
	runtime/driver/extras/decompress.c \
	runtime/driver/extras/extras.h

noinst_LTLIBRARIES += runtime/loader/libloader.la
runtime_loader_libloader_la_LIBADD = -ldl
runtime_loader_libloader_la_SOURCES = \
	runtime/loader/executor.c \
	runtime/loader/gpu.c \
	runtime/loader/loader.h \
	runtime/loader/older_drivers.c \
	runtime/loader/sharing.c \
	runtime/loader/unloading.c

# The functions that may use stream 0 are compiled once for each thing that it may mean.
ordered_sources = \
	runtime/cudart/ordered/copies.c \
	runtime/cudart/ordered/ordered.h \
	runtime/cudart/ordered/work.c

noinst_LTLIBRARIES += runtime/cudart/libperthread.la
runtime_cudart_libperthread_la_CPPFLAGS = $(AM_CPPFLAGS) -DCUDA_API_PER_THREAD_DEFAULT_STREAM
runtime_cudart_libperthread_la_CFLAGS = $(runtime_cudart_libapi_la_CFLAGS)
runtime_cudart_libperthread_la_SOURCES = $(ordered_sources)

# Each function keeps its frame, by which the checkers find the program's call.
noinst_LTLIBRARIES += runtime/cudart/libapi.la
runtime_cudart_libapi_la_CFLAGS = $(AM_CFLAGS) -fno-optimize-sibling-calls
runtime_cudart_libapi_la_LIBADD = runtime/cudart/libperthread.la runtime/loader/libloader.la \
	-lpthread
runtime_cudart_libapi_la_SOURCES = $(ordered_sources) \
	runtime/cudart/attributes.def \
	runtime/cudart/compiler_calls.h \
	runtime/cudart/cudart.h \
	runtime/cudart/devices/devices.c \
	runtime/cudart/devices/properties.c \
	runtime/cudart/devices/properties.def \
	runtime/cudart/entry_points.c \
	runtime/cudart/errors.c \
	runtime/cudart/graphs/attributes.c \
	runtime/cudart/graphs/graphs.c \
	runtime/cudart/graphs/nodes.c \
	runtime/cudart/kernels.c \
	runtime/cudart/launches.c \
	runtime/cudart/layouts.c \
	runtime/cudart/loading/choice.c \
	runtime/cudart/loading/device_runtime.c \
	runtime/cudart/loading/images.c \
	runtime/cudart/loading/libraries.c \
	runtime/cudart/loading/loading.h \
	runtime/cudart/loading/registry.c \
	runtime/cudart/memory/allocation.c \
	runtime/cudart/memory/arrays.c \
	runtime/cudart/memory/copies.c \
	runtime/cudart/memory/pools.c \
	runtime/cudart/streams.c

# -Bsymbolic keeps the calls within a library from going to another's function of the same name.
executorlib_LTLIBRARIES = runtime/libcuda.la
toolkitlib_LTLIBRARIES = runtime/loader/libcuda.la runtime/libcudart.la
EXTRA_DIST += runtime/driver/libcuda.map runtime/cudart/libcudart.map

driver_flags = -version-number 1 -Wl,-Bsymbolic,-z,nodelete,--no-undefined \
	-Wl,--version-script=$(top_srcdir)/runtime/driver/libcuda.map

runtime_libcuda_la_SOURCES =
runtime_libcuda_la_LIBADD = runtime/driver/libdriver.la runtime/driver/libextras.la \
	runtime/loader/libloader.la
runtime_libcuda_la_LDFLAGS = $(driver_flags) \
	`$(SED) -n 's/^RENAMED(\(.*\))/-Wl,--defsym=\1=\1_v2/p' $(top_srcdir)/runtime/driver/other_names.def`

runtime_loader_libcuda_la_SOURCES = runtime/loader/forward.c
runtime_loader_libcuda_la_LIBADD = runtime/loader/libloader.la support/libsupport.la -lpthread
runtime_loader_libcuda_la_LDFLAGS = $(driver_flags)

runtime_libcudart_la_SOURCES = runtime/cudart/loading/beside.c runtime/ptx/device_calls.c
runtime_libcudart_la_LIBADD = runtime/cudart/libapi.la support/libsupport.la
runtime_libcudart_la_LDFLAGS = -version-number 13 -Wl,-Bsymbolic,--no-undefined \
	-Wl,--version-script=$(top_srcdir)/runtime/cudart/libcudart.map

# The static runtime is one object in which only the API is global, so that none of our names can
# clash with a program's. Its debugging information would only slow every link.
noinst_LTLIBRARIES += runtime/libstatic.la
runtime_libstatic_la_SOURCES = runtime/cudart/loading/built_in.c runtime/driver/extras/absent.c
runtime_libstatic_la_LIBADD = runtime/cudart/libapi.la runtime/driver/libdriver.la

empty_libraries = $(patsubst %,lib/ptxcc/lib/lib%.a,cudadevrt curand nvToolsExt)
toolkitlib_DATA = lib/ptxcc/lib/libcudart_static.a $(empty_libraries)
CLEANFILES += $(toolkitlib_DATA) runtime/cudart_static.o
lib/ptxcc/lib/libcudart_static.a: runtime/libstatic.la
	$(AM_V_GEN)$(CC) -r -nostdlib -o runtime/cudart_static.o \
	    -Wl,--whole-archive runtime/.libs/libstatic.a && \
	$(OBJCOPY) --strip-debug --wildcard -G 'cuda[A-Z]*' -G '__cuda*' -G '__ptxcc*' \
	    runtime/cudart_static.o && \
	$(MKDIR_P) $(@D) && rm -f $@ && $(AR) crs $@ runtime/cudart_static.o

# Build files link these by name. What we have of them is in headers.
$(empty_libraries):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(AR) cr $@

# The build tree's toolkit has links to the shared libraries.
driver_links = lib/ptxcc/lib/libcuda.so lib/ptxcc/lib/libcuda.so.1
runtime_links = lib/ptxcc/lib/libcudart.so lib/ptxcc/lib/libcudart.so.13
shared_library_links = $(driver_links) $(runtime_links) lib/ptxcc/lib/executor/libcuda.so.1
noinst_DATA += $(shared_library_links)
CLEANFILES += $(shared_library_links)
link_library = $(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ && $(LN_S)
$(driver_links): runtime/loader/libcuda.la
	$(link_library) ../../../runtime/loader/.libs/$(@F) $@ && touch -c $@
$(runtime_links): | runtime/libcudart.la
	$(link_library) ../../../runtime/.libs/$(@F) $@
lib/ptxcc/lib/executor/libcuda.so.1: | runtime/libcuda.la
	$(link_library) ../../../../runtime/.libs/$(@F) $@

PHONY_TARGETS += libraries
libraries: $(toolkitlib_DATA) $(shared_library_links) lib/ptxcc/include

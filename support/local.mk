noinst_LTLIBRARIES += support/libsupport.la
support_libsupport_la_SOURCES = \
	support/arena.c support/arena.h \
	support/array.h \
	support/cache.c support/cache.h \
	support/container.c support/container.h \
	support/diagnostics.c support/diagnostics.h \
	support/fat_binary.h \
	support/file.c support/file.h \
	support/hash.c support/hash.h \
	support/isolate.c support/isolate.h \
	support/names.c support/names.h \
	support/prefix.h \
	support/source.c support/source.h \
	support/spelling.c support/spelling.h \
	support/table.c support/table.h \
	support/text.c support/text.h \
	support/words.c support/words.h

bin_ptxrun_SOURCES += \
	commands/ptxrun/report/advice.c \
	commands/ptxrun/report/collect.c \
	commands/ptxrun/report/report.h \
	commands/ptxrun/report/text.c \
	commands/ptxrun/report/write.c

reportdir = $(prefix)/lib/ptxcc/report
dist_report_DATA = \
	commands/ptxrun/report/page/page.css \
	commands/ptxrun/report/page/page.html \
	commands/ptxrun/report/page/page.js \
	commands/ptxrun/report/page/pictures.js

# The build tree's toolkit reads them where they are.
BUILT_SOURCES += lib/ptxcc/report
CLEANFILES += lib/ptxcc/report
lib/ptxcc/report:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ && \
	$(LN_S) '$(abs_top_srcdir)/commands/ptxrun/report/page' $@

bin_ptxcc_SOURCES += \
	commands/ptxcc/explain/explain.c commands/ptxcc/explain/explain.h \
	commands/ptxcc/explain/graphs.c commands/ptxcc/explain/pressure.c

explaindir = $(prefix)/lib/ptxcc/explain
dist_explain_DATA = \
	commands/ptxcc/explain/page/compare.js \
	commands/ptxcc/explain/page/glossary.js \
	commands/ptxcc/explain/page/page.css \
	commands/ptxcc/explain/page/page.html \
	commands/ptxcc/explain/page/page.js \
	commands/ptxcc/explain/page/texts.js

# The build tree's toolkit reads them where they are.
BUILT_SOURCES += lib/ptxcc/explain
CLEANFILES += lib/ptxcc/explain
lib/ptxcc/explain:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ && \
	$(LN_S) '$(abs_top_srcdir)/commands/ptxcc/explain/page' $@

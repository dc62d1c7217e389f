# The headers that users' programs include. The names that they write are at the top of this folder,
# and the parts behind them are under ptxcc/. Every header here is installed.
EXTRA_DIST += runtime/include

# The build tree's toolkit reads the headers where they are.
BUILT_SOURCES += lib/ptxcc/include
CLEANFILES += lib/ptxcc/include
lib/ptxcc/include:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ && $(LN_S) '$(abs_top_srcdir)/runtime/include' $@

list_headers = cd '$(top_srcdir)/runtime/include' && \
	find . -name '*.h' -o -name '*.hpp' -o -name '*.def' -o -path './ptxcc/freestanding/*'
installed_header = $(DESTDIR)$(prefix)/lib/ptxcc/include/$$header

PHONY_TARGETS += install-headers uninstall-headers
install-data-local: install-headers
install-headers:
	for header in $$($(list_headers)); do \
	    $(MKDIR_P) "$$(dirname "$(installed_header)")" && \
	    $(INSTALL_HEADER) "$(top_srcdir)/runtime/include/$$header" "$(installed_header)" || exit; \
	done

uninstall-local: uninstall-headers
uninstall-headers:
	for header in $$($(list_headers)); do rm -f "$(installed_header)"; done

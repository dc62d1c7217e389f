# The headers that users' programs include. The names that they write are at the top of this folder,
# and the parts behind them are under ptxcc/.
LIBRARY_HEADERS = \
	runtime/include/device_launch_parameters.h \
	runtime/include/vector_functions.h \
	runtime/include/vector_types.h \
	runtime/include/ptxcc/device.h \
	runtime/include/ptxcc/qualifiers.h

TOOLKIT_HEADERS = $(API_HEADERS) $(LIBRARY_HEADERS)
EXTRA_DIST += $(TOOLKIT_HEADERS)

# The build tree's toolkit reads the headers where they are.
BUILT_SOURCES += lib/ptxcc/include
CLEANFILES += lib/ptxcc/include
lib/ptxcc/include:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && rm -f $@ && $(LN_S) '$(abs_top_srcdir)/runtime/include' $@

INSTALLED_HEADERS = $(DESTDIR)$(prefix)/lib/ptxcc/include
install-data-local: install-headers
install-headers:
	for header in $(TOOLKIT_HEADERS:runtime/include/%=%); do \
	    $(MKDIR_P) "$(INSTALLED_HEADERS)/$$(dirname $$header)" && \
	    $(INSTALL_HEADER) "$(top_srcdir)/runtime/include/$$header" "$(INSTALLED_HEADERS)/$$header" \
	    || exit; \
	done
uninstall-local: uninstall-headers
uninstall-headers:
	for header in $(TOOLKIT_HEADERS:runtime/include/%=%); do rm -f "$(INSTALLED_HEADERS)/$$header"; done
PHONY_TARGETS += install-headers uninstall-headers

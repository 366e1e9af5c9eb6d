# Installs and removes what is listed in INSTALL_FILES and INSTALL_LINKS, and lets other builds find it.

.PHONY: install install-files uninstall stage

INSTALL_FILES += $(foreach name,libobjc-rs-config.cmake libobjc-rs-config-version.cmake,\
	packaging/$(name).in:$(LIBDIR)/cmake/libobjc-rs/$(name))

# pkg-config does not search our own prefix, so link from a folder that it does search.
# libobjc2 puts its file of the same name in lib/pkgconfig, never in share/pkgconfig.
PKGCONFIG_LINKS ?= $(if $(filter $(OWN_PREFIX),$(PREFIX)),/usr/local/share/pkgconfig)
PKGCONFIG_NAMES = $(notdir $(filter %.pc,$(INSTALL_FILES)))
INSTALL_LINKS += $(if $(PKGCONFIG_LINKS),$(foreach name,$(PKGCONFIG_NAMES),$(PKGCONFIGDIR)/$(name):$(PKGCONFIG_LINKS)/$(name)))

INSTALLER = @DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' INCLUDEDIR='$(INCLUDEDIR)' \
	VERSION='$(VERSION)' scripts/install-files

install-files: all
	$(INSTALLER) copy $(INSTALL_FILES)
	$(INSTALLER) link $(INSTALL_LINKS)

install: install-files ## Install under PREFIX (also LIBDIR, DESTDIR, TARGET)
	@echo "Installed libobjc-rs $(VERSION) in $(DESTDIR)$(PREFIX)"

uninstall: ## Undo `make install`, given the same variables
	$(INSTALLER) remove $(INSTALL_FILES) $(INSTALL_LINKS)

stage: all
	@$(MAKE) install-files PREFIX=$(STAGE) LIBDIR=lib DESTDIR=

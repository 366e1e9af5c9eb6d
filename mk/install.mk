# Installs and removes what the other files list in INSTALL_FILES and INSTALL_LINKS.

.PHONY: install uninstall stage

INSTALLER = @DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' INCLUDEDIR='$(INCLUDEDIR)' \
	VERSION='$(VERSION)' scripts/install-files

install: all ## Install under PREFIX (also LIBDIR, DESTDIR, TARGET)
	$(INSTALLER) copy $(INSTALL_FILES)
	$(INSTALLER) link $(INSTALL_LINKS)
	@echo "Installed libobjc-rs $(VERSION) in $(DESTDIR)$(PREFIX)"

uninstall: ## Undo `make install`, given the same variables
	$(INSTALLER) remove $(INSTALL_FILES) $(INSTALL_LINKS)

stage: all
	@$(MAKE) install PREFIX=$(STAGE) LIBDIR=lib DESTDIR=

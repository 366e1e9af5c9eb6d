# What lets other builds find us, and the packages.

.PHONY: deb dist test-distribution

INSTALL_FILES += $(foreach name,libobjc-rs-config.cmake libobjc-rs-config-version.cmake,\
	packaging/$(name).in:$(LIBDIR)/cmake/libobjc-rs/$(name))

# pkg-config does not search our own prefix, so link from a folder that it does search.
# libobjc2 puts its file of the same name in lib/pkgconfig, never in share/pkgconfig.
PKGCONFIG_LINKS ?= $(if $(filter $(OWN_PREFIX),$(PREFIX)),/usr/local/share/pkgconfig)
PKGCONFIG_NAMES = $(notdir $(filter %.pc,$(INSTALL_FILES)))
INSTALL_LINKS += $(if $(PKGCONFIG_LINKS),$(foreach name,$(PKGCONFIG_NAMES),$(PKGCONFIGDIR)/$(name):$(PKGCONFIG_LINKS)/$(name)))

DIST := $(CURDIR)/build/dist
DEB_TREE := $(BUILD)/deb
DEB_ARCH := $(if $(filter x86_64,$(ARCH)),amd64,arm64)
MAINTAINER ?= libobjc-rs maintainers <root@localhost>

deb: ## Build a Debian package in build/dist (also TARGET, MAINTAINER)
	$(call need,clang-$(CLANG_VERSION) $(if $(RUN),gcc-$(TRIPLET) libc6-dev-$(DEB_ARCH)-cross))
	rm -rf $(DEB_TREE)
	@$(MAKE) install DESTDIR=$(DEB_TREE) PREFIX=$(OWN_PREFIX) LIBDIR=lib PKGCONFIG_LINKS=/usr/share/pkgconfig
	install -D -m 644 LICENSE $(DEB_TREE)/usr/share/doc/libobjc-rs/copyright
	install -D -m 644 -t $(DEB_TREE)/usr/share/doc/libobjc-rs/examples examples/*.m
	install -d $(DEB_TREE)/DEBIAN $(DIST)
	sed -e 's|@VERSION@|$(VERSION)|; s|@ARCHITECTURE@|$(DEB_ARCH)|; s|@MAINTAINER@|$(MAINTAINER)|' \
		-e "s|@SIZE@|$$(du -sk $(DEB_TREE) | cut -f1)|" packaging/control.in >$(DEB_TREE)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB_TREE) $(DIST)

dist: ## Make a tarball of the committed sources in build/dist
	@mkdir -p $(DIST)
	git archive --prefix=libobjc-rs-$(VERSION)/ --output=$(DIST)/libobjc-rs-$(VERSION).tar.gz HEAD

test-distribution: deb dist ## Try the package, the tarball, a clone and the crate as a new user would
	packaging/try-distribution $(DIST)/libobjc-rs_$(VERSION)_$(DEB_ARCH).deb $(DIST)/libobjc-rs-$(VERSION).tar.gz

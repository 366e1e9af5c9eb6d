# The Debian package and the source tarball.

.PHONY: deb dist test-distribution

DIST := $(CURDIR)/build/dist
DEB_TREE := $(BUILD)/deb
DEB_ARCH := $(if $(filter x86_64,$(ARCH)),amd64,arm64)

# The package's maintainer is whoever builds it: as Debian's tools know them, or git, or the system.
builder_name = $(or $(DEBFULLNAME),$(shell git config user.name || id -un))
builder_email = $(or $(DEBEMAIL),$(shell git config user.email || echo "$$(id -un)@$$(uname -n)"))
deb: export MAINTAINER ?= $(builder_name) <$(builder_email)>

deb: ## Build a Debian package in build/dist (also TARGET, MAINTAINER)
	$(call need,clang-$(CLANG_VERSION) $(if $(RUN),gcc-$(TRIPLET) libc6-dev-$(DEB_ARCH)-cross))
	@rm -rf $(DEB_TREE)
	@$(MAKE) install-files DESTDIR=$(DEB_TREE) PREFIX=$(OWN_PREFIX) LIBDIR=lib PKGCONFIG_LINKS=/usr/share/pkgconfig
	@install -D -m 644 LICENSE $(DEB_TREE)/usr/share/doc/libobjc-rs/copyright
	@install -D -m 644 -t $(DEB_TREE)/usr/share/doc/libobjc-rs/examples examples/*.m
	@install -d $(DEB_TREE)/DEBIAN $(DIST)
	@{ cat packaging/control; printf '%s: %s\n' Version $(VERSION) Architecture $(DEB_ARCH) Maintainer "$$MAINTAINER" \
		Installed-Size "$$(du -sk $(DEB_TREE) | cut -f1)"; } >$(DEB_TREE)/DEBIAN/control
	@dpkg-deb --root-owner-group --build $(DEB_TREE) $(DIST)

dist: ## Make a tarball of the committed sources in build/dist
	@mkdir -p $(DIST)
	git archive --prefix=libobjc-rs-$(VERSION)/ --output=$(DIST)/libobjc-rs-$(VERSION).tar.gz HEAD

test-distribution: deb dist ## Try the package, the tarball, a clone and the crate as a new user would
	$(call need,gobjc)
	packaging/try-distribution $(DIST)/libobjc-rs_$(VERSION)_$(DEB_ARCH).deb $(DIST)/libobjc-rs-$(VERSION).tar.gz

# The runtime library: how it is built, and what it installs.

RUNTIME_SOURCES := Cargo.toml build.rs Cargo.lock $(wildcard .cargo/config.toml) $(shell find src asm -type f)

# A file target, so that `sudo make install` after `make` needs no cargo.
# It names the crate types because cargo leaves out link-time optimisation when it also builds the Rust library.
$(OUT)/libobjc.so $(OUT)/libobjc.a &: $(RUNTIME_SOURCES)
	@$(call cargo_for_target,rustc) --package libobjc-rs --lib --crate-type cdylib,staticlib
	@touch $(OUT)/libobjc.so $(OUT)/libobjc.a

PRODUCTS += $(OUT)/libobjc.so

INSTALL_FILES += \
	$(OUT)/libobjc.so:$(LIBDIR)/$(SONAME) \
	$(OUT)/libobjc.a:$(LIBDIR)/libobjc.a \
	$(foreach header,$(wildcard include/*.h include/*/*.h),$(header):$(header:include/%=$(INCLUDEDIR)/%)) \
	packaging/libobjc.pc.in:$(PKGCONFIGDIR)/libobjc.pc \
	share/gdb/libobjc-gdb.py:$(DATADIR)/libobjc-gdb.py \
	LICENSE:$(DATADIR)/LICENSE

# objc-swap/ answers to both other runtimes' sonames. They are links, so that we are loaded only once.
INSTALL_LINKS += \
	$(SONAME):$(LIBDIR)/libobjc.so \
	../$(SONAME):$(LIBDIR)/objc-swap/$(SONAME) \
	../$(SONAME):$(LIBDIR)/objc-swap/libobjc.so.4

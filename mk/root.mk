# The root-class library. Its classes are Objective-C, so it needs clang.

.PHONY: root-left-out

ROOT_SONAME := libobjc-root.so.1
ROOT_BUILD := $(BUILD)/root
ROOT_LOGIC := $(OUT)/libobjc_root_logic.a
ROOT_CLASSES := $(patsubst root/classes/%.m,$(ROOT_BUILD)/%.o,$(wildcard root/classes/*.m))
ROOT_HEADERS := $(wildcard root/classes/*.h root/classes/*.inc root/include/objc/*.h include/objc/*.h)
ROOT_FLAGS := -fobjc-runtime=gnustep-2.2 -fexceptions -fPIC -fno-plt -Iinclude -Iroot/include \
	-Wall -Wextra -Werror -Wno-unused-parameter $(if $(filter release,$(PROFILE)),-O2,-g) \
	$(if $(filter x86_64,$(ARCH)),-fcf-protection=branch,-mbranch-protection=bti)

$(ROOT_LOGIC): Cargo.toml Cargo.lock root/Cargo.toml $(wildcard root/src/*.rs)
	@$(CARGO_BUILD) --package libobjc-root
	@touch $@

$(ROOT_CLASSES): $(ROOT_BUILD)/%.o: root/classes/%.m $(ROOT_HEADERS)
	@mkdir -p $(@D)
	@$(CLANG) $(ROOT_FLAGS) -c $< -o $@

# What the classes use of the Rust code, with every other name made local: a static link then gets no
# clash with the runtime's copy of Rust's library, or with a program's own libffi. Stripping drops the
# imports of the discarded code, which such a link would demand.
$(ROOT_BUILD)/logic.o: $(ROOT_LOGIC) $(ROOT_CLASSES)
	@$(TRIPLET)-ld -r --gc-sections --force-group-allocation -o $@ $(ROOT_LOGIC) \
		$$($(TRIPLET)-nm --undefined-only $(ROOT_CLASSES) | sed -n 's/.* U objc_root_/-u objc_root_/p')
	@$(TRIPLET)-objcopy --wildcard --keep-global-symbol='objc_root_*' --remove-section='.llvm*' \
		--strip-unneeded --keep-symbol='*objc_root*' --keep-symbol='ffi_*' \
		$(if $(filter debug,$(PROFILE)),--keep-section='.*debug_*') $@

# One object, so that a static link takes the classes that a program uses without naming them.
$(ROOT_BUILD)/whole.o: $(ROOT_CLASSES) $(ROOT_BUILD)/logic.o
	@$(TRIPLET)-ld -r -o $@ $^

$(ROOT_BUILD)/libobjc-root.a: $(ROOT_BUILD)/whole.o
	@$(TRIPLET)-ar rcs $@ $<

$(ROOT_BUILD)/libobjc-root.so: $(ROOT_BUILD)/whole.o root/exports.map $(OUT)/libobjc.so
	@$(TRIPLET)-gcc -shared -o $@ $< $(OUT)/libobjc.so -Wl,--version-script=root/exports.map,--gc-sections \
		-Wl,-soname,$(ROOT_SONAME),-rpath,'$$ORIGIN',-z,defs,-z,now,-z,nodelete,-z,noexecstack

root-left-out:
	@echo "Leaving out the root-class library (-lobjc-root), which needs $(firstword $(CLANG))."

ifneq ($(shell command -v $(firstword $(CLANG))),)
PRODUCTS += $(ROOT_BUILD)/libobjc-root.so $(ROOT_BUILD)/libobjc-root.a
else
PRODUCTS += root-left-out
endif

# `make uninstall` removes it even if clang has gone since.
ifneq ($(filter $(ROOT_BUILD)/%,$(PRODUCTS))$(filter uninstall,$(MAKECMDGOALS)),)
INSTALL_FILES += \
	$(ROOT_BUILD)/libobjc-root.so:$(LIBDIR)/$(ROOT_SONAME) \
	$(ROOT_BUILD)/libobjc-root.a:$(LIBDIR)/libobjc-root.a \
	root/include/objc/NSObject.h:$(INCLUDEDIR)/objc/NSObject.h \
	root/libobjc-root.pc.in:$(PKGCONFIGDIR)/libobjc-root.pc
INSTALL_LINKS += $(ROOT_SONAME):$(LIBDIR)/libobjc-root.so
endif

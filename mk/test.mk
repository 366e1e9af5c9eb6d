# The tests.

.PHONY: test test-full soak suite stages rust-tests

SUITE := cargo run --quiet --package objc-suite --
stage_of = $(call build_folder,$(1),$(2))/stage
NATIVE := --prefix $(call stage_of,$(HOST_ARCH),release)
EVERY_BUILD := $(NATIVE) --debug-prefix $(call stage_of,$(HOST_ARCH),debug)

TEST_PACKAGES += clang-$(CLANG_VERSION) lld-$(CLANG_VERSION) libc++-$(CLANG_VERSION)-dev libc++abi-$(CLANG_VERSION)-dev \
	g++ gobjc gobjc++ cmake pkg-config python3 gdb valgrind libblocksruntime-dev
FULL_PACKAGES := clang-14 lld-14 clang-22 lld-22 libclang-rt-$(CLANG_VERSION)-dev

# On x86_64, arm64 is tested too, under qemu.
ifeq ($(HOST_ARCH),x86_64)
CROSS_TARGET := aarch64-unknown-linux-gnu
EVERY_BUILD += --prefix $(call stage_of,aarch64,release)
TEST_PACKAGES += qemu-user $(addsuffix -aarch64-linux-gnu,gcc g++ gobjc gobjc++)
endif

stages:
	$(call need,$(TEST_PACKAGES))
	@$(MAKE) stage TARGET= PROFILE=release
	@$(MAKE) stage TARGET= PROFILE=debug
	$(if $(CROSS_TARGET),@$(MAKE) stage TARGET=$(CROSS_TARGET) PROFILE=release)

rust-tests: stages
	cargo test --quiet --workspace

test: rust-tests ## Run every test, for each ABI and architecture
	$(SUITE) $(EVERY_BUILD) --clang $(CLANG_VERSION) --alternate

test-full: test test-distribution ## Then every compiler and level, ten times the sizes, valgrind and AddressSanitizer
	$(call need,$(FULL_PACKAGES))
	$(SUITE) $(EVERY_BUILD) --clang 19,14,22
	$(SUITE) $(EVERY_BUILD) --clang $(CLANG_VERSION) --abi gnustep-2.2 --level 2 --scale 10 scale/
	$(SUITE) $(NATIVE) --clang $(CLANG_VERSION) --alternate --tool valgrind
	$(SUITE) $(NATIVE) --clang $(CLANG_VERSION) --alternate --tool asan

RACE_SECONDS ?= 10
soak: stages ## Run each race for RACE_SECONDS on each build: several minutes in all
	$(SUITE) $(EVERY_BUILD) --clang $(CLANG_VERSION) --abi gnustep-2.2 --level 2 --jobs 1 \
		--race-ms $(RACE_SECONDS)000 races/

suite: stage ## Run the conformance tests named in ONLY on one build (also SUITE_FLAGS, TARGET, PROFILE)
	$(SUITE) --$(if $(filter debug,$(PROFILE)),debug-)prefix $(STAGE) $(SUITE_FLAGS) $(ONLY)

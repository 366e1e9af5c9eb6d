# The tests.

.PHONY: test test-full test-matrix test-scale test-asan test-valgrind soak suite stages rust-tests

SUITE := cargo run --quiet --package objc-suite --
stage_of = $(call build_folder,$(1),$(2))/stage
NATIVE := --prefix $(call stage_of,$(HOST_ARCH),release)
DEBUG_BUILD := --debug-prefix $(call stage_of,$(HOST_ARCH),debug)
RELEASE_BUILDS := $(NATIVE)
EVERY_BUILD = $(RELEASE_BUILDS) $(DEBUG_BUILD)

TEST_PACKAGES += clang-$(CLANG_VERSION) lld-$(CLANG_VERSION) libc++-$(CLANG_VERSION)-dev libc++abi-$(CLANG_VERSION)-dev \
	g++ gobjc gobjc++ cmake pkg-config python3 gdb valgrind libblocksruntime-dev

# On x86_64, arm64 is tested too, under qemu.
ifeq ($(HOST_ARCH),x86_64)
CROSS_TARGET := aarch64-unknown-linux-gnu
RELEASE_BUILDS += --prefix $(call stage_of,aarch64,release)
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

test-full: rust-tests test-matrix test-distribution test-scale test-asan test-valgrind ## Run the Rust tests and each test-* target but test-gui

# The debug build is there for the runtime's own checks, which one clang sets off as well as three.
test-matrix: stages ## Run the conformance suite with clang 14, 19 and 22, at both levels
	$(call need,$(foreach version,14 19 22,clang-$(version) lld-$(version)))
	$(SUITE) $(RELEASE_BUILDS) --clang 19,14,22
	$(SUITE) $(DEBUG_BUILD) --clang $(CLANG_VERSION)

test-scale: stages ## Run the scale tests at ten times their size
	$(SUITE) $(EVERY_BUILD) --clang $(CLANG_VERSION) --abi gnustep-2.2 --level 2 --scale 10 scale/

test-asan: stages ## Run the conformance suite under AddressSanitizer and LeakSanitizer
	$(call need,libclang-rt-$(CLANG_VERSION)-dev)
	$(SUITE) $(NATIVE) --clang $(CLANG_VERSION) --alternate --tool asan

test-valgrind: stages ## Run the conformance suite under valgrind
	$(SUITE) $(NATIVE) --clang $(CLANG_VERSION) --alternate --tool valgrind

RACE_SECONDS ?= 10
soak: stages ## Run each race for RACE_SECONDS on each build: several minutes in all
	$(SUITE) $(EVERY_BUILD) --clang $(CLANG_VERSION) --abi gnustep-2.2 --level 2 --jobs 1 \
		--race-ms $(RACE_SECONDS)000 races/

suite: stage ## Run the conformance tests named in ONLY on one build (also SUITE_FLAGS, TARGET, PROFILE)
	$(SUITE) --$(if $(filter debug,$(PROFILE)),debug-)prefix $(STAGE) $(SUITE_FLAGS) $(ONLY)

# make bench: times our library against its peers. bench/README.md describes the variables.

PEER ?=
BASE ?=
LIBRARY ?= $(OUT)/libobjc.so
BENCH_BUILD := $(BUILD)/bench
BENCH_GCC_PEER = $(shell gcc -print-file-name=libobjc.so)
BENCH_ABIS := gnustep-2.2 gnustep-1.9 gcc

BENCH_FLAGS := -O2 -g -Wall -Wextra -Werror -Wno-unused-parameter -pthread -Ibench/harness -Ibench/micro
BENCH_CLANG = $(CLANG) $(BENCH_FLAGS) -fblocks -fexceptions -fobjc-exceptions -DGNUSTEP_ABI
BENCH_CC_gnustep-2.2 = $(BENCH_CLANG) -fobjc-runtime=gnustep-2.2 -I$(STAGE)/include -L$(STAGE)/lib -Qunused-arguments
BENCH_CC_gnustep-1.9 = $(subst gnustep-2.2,gnustep-1.9,$(BENCH_CC_gnustep-2.2))
# With GCC's own headers and library, as any existing program of this ABI was built.
BENCH_CC_gcc = gcc -std=gnu11 $(BENCH_FLAGS) -fexceptions -fobjc-exceptions

BENCH_SOURCES_gnustep-2.2 := $(wildcard bench/micro/*.m bench/micro/gnustep/*.m bench/micro/gnustep/*.mm bench/micro/arc/*.m)
BENCH_SOURCES_gnustep-1.9 := $(BENCH_SOURCES_gnustep-2.2)
BENCH_SOURCES_gcc := $(wildcard bench/micro/*.m bench/micro/gcc/*.m)
BENCH_HEADERS := $(wildcard bench/*/*.h)
BENCH_HARNESS := $(BENCH_BUILD)/harness.o

BENCH_PROGRAMS := $(BENCH_ABIS:%=$(BENCH_BUILD)/%/micro)
ifndef QUICK
BENCH_PROGRAMS += $(BENCH_ABIS:%=$(BENCH_BUILD)/%/startup) $(BENCH_BUILD)/forwarding-root $(BENCH_BUILD)/forwarding-gcc
BENCH_PROGRAMS += $(if $(BASE),$(BENCH_BUILD)/forwarding-libobjc2 $(BENCH_BUILD)/inventory)
endif

BENCH_PACKAGES := clang-$(CLANG_VERSION) gobjc python3 $(if $(QUICK),,libgnustep-base-dev unar steptalk)
# Only a run of everything builds for arm64, to count a send's instructions there.
BENCH_ARM64 = $(if $(QUICK)$(FILTER),,$(CROSS_TARGET))

.PHONY: bench bench-programs
bench: ## Time the runtime against its peers (PEER, BASE, FILTER, QUICK: see bench/README.md)
	$(call need,$(BENCH_PACKAGES) $(if $(BENCH_ARM64),gcc-aarch64-linux-gnu))
	@$(MAKE) -s stage
	$(if $(BENCH_ARM64),@$(MAKE) -s all TARGET=$(BENCH_ARM64))
	@$(MAKE) -s bench-programs
	@python3 -B -m bench.driver --build $(BENCH_BUILD) --library $(LIBRARY) \
	    --peer $(BENCH_GCC_PEER) $(PEER) --filter '$(FILTER)' --abi $(ABI) --threads $(THREADS) \
	    $(if $(BASE),--base) $(if $(QUICK),--quick) $(if $(ROUNDS),--rounds $(ROUNDS)) \
	    $(if $(BENCH_ARM64),--arm64-library $(CARGO_TARGET_DIR)/$(BENCH_ARM64)/release/libobjc.so) \
	    $(if $(PUBLISH),--publish docs/performance.md)

bench-programs: $(BENCH_PROGRAMS)

$(BENCH_HARNESS): bench/harness/harness.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	gcc $(BENCH_FLAGS) -c $< -o $@

$(BENCH_BUILD)/liblimit.so: bench/harness/limit.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	gcc $(BENCH_FLAGS) -falign-functions=64 -fPIC -shared $< -o $@

$(BENCH_BUILD)/startup.m: bench/startup.py
	@mkdir -p $(@D)
	python3 $< >$@

define BENCH_ABI_RULES
$(BENCH_BUILD)/$1/%.o: bench/micro/%.m $(BENCH_HEADERS)
	@mkdir -p $$(@D)
	$$(BENCH_CC_$1) -falign-loops=64 $$(if $$(filter arc/%,$$*),-fobjc-arc) -c $$< -o $$@

$(BENCH_BUILD)/$1/%.o: bench/micro/%.mm $(BENCH_HEADERS)
	@mkdir -p $$(@D)
	$$(BENCH_CC_$1) -falign-loops=64 -fno-exceptions -fno-objc-exceptions -c $$< -o $$@

# Without this flag, ARC leaks what a frame owns when an exception passes through it.
$(BENCH_BUILD)/$1/arc/futures.o $(BENCH_BUILD)/$1/arc/unwinding.o: BENCH_FLAGS += -fobjc-arc-exceptions

$(BENCH_BUILD)/$1/micro: $(patsubst bench/micro/%,$(BENCH_BUILD)/$1/%.o,$(basename $(BENCH_SOURCES_$1))) $(BENCH_HARNESS) $(BENCH_BUILD)/liblimit.so
	$$(BENCH_CC_$1) $$(filter %.o,$$^) -L$(BENCH_BUILD) -Wl,-rpath,'$$$$ORIGIN/..' -llimit -lobjc -lm -o $$@

$(BENCH_BUILD)/$1/startup: $(BENCH_BUILD)/startup.m
	@mkdir -p $$(@D)
	$$(BENCH_CC_$1) -O0 -g0 $$< -lobjc -o $$@
endef
$(foreach abi,$(BENCH_ABIS),$(eval $(call BENCH_ABI_RULES,$(abi))))

$(BENCH_BUILD)/forwarding-root: bench/foundation/forwarding.m $(BENCH_HARNESS)
	$(BENCH_CC_gnustep-2.2) -DROOT_LIBRARY $^ -Wl,-rpath,$(STAGE)/lib -lobjc-root -lobjc -lm -o $@

$(BENCH_BUILD)/forwarding-gcc: bench/foundation/forwarding.m $(BENCH_HARNESS)
	$(BENCH_CC_gcc) -isystem /usr/include/GNUstep -fconstant-string-class=NSConstantString $^ -lgnustep-base -lobjc -lm -o $@

BENCH_ON_BASE = $(BENCH_CC_gnustep-2.2) -isystem $(BASE)/include $^ -L$(BASE)/lib -Wl,-rpath,$(abspath $(BASE))/lib -lgnustep-base -lobjc -lm -o $@

$(BENCH_BUILD)/forwarding-libobjc2: bench/foundation/forwarding.m $(BENCH_HARNESS)
	$(BENCH_ON_BASE)

$(BENCH_BUILD)/inventory: bench/foundation/inventory.m $(BENCH_HARNESS)
	$(BENCH_ON_BASE) -fobjc-arc

# `make help` lists the targets; each is defined in a file of mk/. `make --trace` shows every command.
#
# A file in mk/ can use:
#   TARGET, PROFILE   a Rust target triple (empty for this machine); release or debug
#   ARCH, TRIPLET     x86_64 or aarch64; $(ARCH)-linux-gnu
#   CARGO_BUILD       `cargo build` for that target and profile, and OUT, where it leaves its products
#   BUILD             a scratch folder for that target and profile
#   STAGE             a full install under BUILD, brought up to date by the target `stage`
#   CLANG, RUN        the Objective-C compiler; what goes before a program to run it (qemu, or nothing)
#   $(call need,PACKAGES)   a recipe line that installs missing Debian packages; never for `all` or `install`
# and add, with +=, to:
#   PRODUCTS          targets that `make` and `make install` build
#   INSTALL_FILES     SOURCE:DESTINATION pairs; a SOURCE that ends in .in has its @NAMES@ filled in
#   INSTALL_LINKS     CONTENT:DESTINATION pairs, for symbolic links
#   TEST_PACKAGES     the Debian packages that `make test` needs
# A rule with a `## comment` on its line is listed by `make help`.

TARGET ?=
PROFILE ?= release
CLANG_VERSION ?= 19
CARGO_TARGET_DIR ?= target

# A folder of our own, so that installing changes nothing for programs that use another runtime.
OWN_PREFIX := /opt/libobjc-rs
PREFIX ?= $(OWN_PREFIX)
override PREFIX := $(abspath $(PREFIX))
LIBDIR ?= lib
override LIBDIR := $(abspath $(if $(filter /%,$(LIBDIR)),,$(PREFIX)/)$(LIBDIR))
INCLUDEDIR := $(PREFIX)/include
DATADIR := $(PREFIX)/share/libobjc-rs
PKGCONFIGDIR := $(LIBDIR)/pkgconfig

VERSION := $(shell sed -n '/^version = "/{s/.*"\(.*\)"/\1/p;q}' Cargo.toml)
SONAME := libobjc.so.4.6
HOST_ARCH := $(shell uname -m)
ARCH := $(if $(TARGET),$(firstword $(subst -, ,$(TARGET))),$(HOST_ARCH))
TRIPLET := $(ARCH)-linux-gnu
RUN := $(if $(filter $(HOST_ARCH),$(ARCH)),,qemu-$(ARCH) -L /usr/$(TRIPLET))
CLANG ?= clang-$(CLANG_VERSION) --target=$(TRIPLET)

cargo_for_target = $(if $(TARGET),scripts/cross-cargo $(TARGET),cargo) $(1) $(if $(filter release,$(PROFILE)),--release)
CARGO_BUILD := $(call cargo_for_target,build)
OUT := $(CARGO_TARGET_DIR)/$(if $(TARGET),$(TARGET)/)$(PROFILE)
build_folder = $(CURDIR)/build/$(1)-$(2)
BUILD := $(call build_folder,$(ARCH),$(PROFILE))
STAGE := $(BUILD)/stage

need = @scripts/need-packages $(1)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all help clean

include $(sort $(wildcard mk/*.mk))

all: $(PRODUCTS) ## Build the libraries
	$(if $(filter-out all,$(MAKECMDGOALS)),,@echo "Built libobjc-rs $(VERSION). Next: make demo, sudo make install, or make help.")

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | sort | expand -t 20

clean: ## Remove everything that was built
	rm -rf build
	cargo clean

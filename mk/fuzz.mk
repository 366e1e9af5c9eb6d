# Fuzzing the parsers.

.PHONY: fuzz

FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard fuzz/fuzz_targets/*.rs)))

# The parsers are safe Rust, so they need no sanitizer, and so no nightly compiler.
fuzz: ## Fuzz each parser for FUZZ_SECONDS; needs `cargo install cargo-fuzz`
	$(call need,g++)
	set -e; for target in $(FUZZ_TARGETS); do \
		cargo fuzz run --sanitizer none $$target -- -max_total_time=$(FUZZ_SECONDS) -timeout=10; \
	done

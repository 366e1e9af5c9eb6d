# The formatters' checks and the linters. C and Objective-C are checked as they are built, with warnings as errors.

.PHONY: lint lint-rust lint-shell lint-python

lint: lint-rust lint-shell lint-python ## Run the formatters' checks and the linters

# The fuzzer and the Rust client are outside the workspace. The fuzzer's library is C++.
RUST_CLIENT := tests-objc/clients/parts/rust/Cargo.toml
lint-rust:
	$(call need,g++)
	cargo fmt --check --all
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo fmt --check --manifest-path $(RUST_CLIENT)
	rustfmt --check --edition 2024 packaging/dependent.rs
	cargo clippy --quiet --workspace --all-targets -- -D warnings
	cargo clippy --quiet --manifest-path fuzz/Cargo.toml -- -D warnings
	cargo clippy --quiet --manifest-path $(RUST_CLIENT) --locked --target-dir build/objc2-client -- -D warnings
	scripts/check-layers src
	scripts/check-layers root/src

lint-shell:
	$(call need,shellcheck)
	shellcheck tests-objc/support/script.bash $$(grep -rlE '^#!/.*(ba)?sh' .ci scripts packaging tests-objc)

PYTHON_TOOLS := build/python-tools
PYTHON_FOLDERS := bench share tests-objc

$(PYTHON_TOOLS)/bin/mypy:
	$(call need,python3-venv)
	python3 -m venv $(PYTHON_TOOLS)
	$(PYTHON_TOOLS)/bin/pip install --quiet --disable-pip-version-check mypy==2.5.0 ruff==0.17.8 types-gdb==16.3.0.20260712

lint-python: $(PYTHON_TOOLS)/bin/mypy
	$(PYTHON_TOOLS)/bin/ruff format --no-cache --check $(PYTHON_FOLDERS)
	$(PYTHON_TOOLS)/bin/ruff check --no-cache $(PYTHON_FOLDERS)
	$(PYTHON_TOOLS)/bin/mypy --strict --cache-dir $(PYTHON_TOOLS)/cache $(PYTHON_FOLDERS)

# Software that others wrote, on our runtime. The suite runs tests-objc/clients/ with the rest.

TEST_PACKAGES += libgnustep-base-dev gnustep-base-runtime unar steptalk
LINT_STEPS += lint-clients

.PHONY: test-gui lint-clients
test-gui: stage ## Type into Debian's TextEdit under Xvfb, on our runtime, and take a screenshot
	$(call need,textedit.app xvfb openbox xdotool netpbm)
	tests-objc/clients/parts/text_edit.sh $(STAGE) $(BUILD)/text-edit.png

lint-clients:
	cargo clippy --quiet --locked --manifest-path tests-objc/clients/parts/rust/Cargo.toml --target-dir build/objc2-client -- -D warnings
	cargo fmt --check --manifest-path tests-objc/clients/parts/rust/Cargo.toml

# The demo, built against the staged install as a user's program would be.

.PHONY: demo

demo: ## Follow a message through each step of lookup and forwarding
	$(call need,clang-$(CLANG_VERSION) pkg-config)
	@$(MAKE) stage
	@$(CLANG) -fobjc-runtime=gnustep-2.2 -fobjc-arc -fblocks examples/three_rescues.m -o $(BUILD)/three_rescues \
		$$(PKG_CONFIG_PATH=$(STAGE)/lib/pkgconfig pkg-config --cflags --libs libobjc-root)
	@$(RUN) $(BUILD)/three_rescues

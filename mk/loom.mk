# The loom models are a member of the workspace, so `make test` and `make lint` cover them too.

.PHONY: loom

loom: ## Run the loom models of the lock-free protocols (those that match ONLY)
	cargo test --quiet --package objc-loom -- $(ONLY)

# Software that others wrote, on our runtime. The suite runs tests-objc/clients/ with the rest.

TEST_PACKAGES += libgnustep-base-dev gnustep-base-runtime unar steptalk

.PHONY: test-gui
test-gui: stage ## Type into Debian's TextEdit under Xvfb, on our runtime, and take a screenshot
	$(call need,textedit.app xvfb openbox xdotool netpbm)
	tests-objc/clients/parts/text_edit.sh $(STAGE) $(BUILD)/text-edit.png

# Tests that need a browser or a cluster. Each installs what it needs.

SERVICE_TESTS := $(BUILD)/tests/browser/page $(BUILD)/tests/slurm/submit
$(foreach test,$(SERVICE_TESTS), \
	$(eval $(test): $(call objects_of,$(call sources_in,$(dir $(test:$(BUILD)/%=%))))))

.PHONY: test-browser test-slurm
test-browser: all $(BUILD)/tests/browser/page ## try the report page in headless Chromium
	@tools/setup.sh chromium chromium-driver curl fonts-dejavu-core
	@$(TEST_ENVIRONMENT) $(BUILD)/tests/browser/page </dev/null

test-slurm: all $(BUILD)/tests/little/unruly.so $(BUILD)/tests/slurm/submit ## try `submit` on a one-node Slurm; needs root
	@tools/setup.sh slurm-wlm munge iproute2
	@$(TEST_ENVIRONMENT) tests/slurm/cluster.sh $(BUILD)/tests/slurm/submit </dev/null

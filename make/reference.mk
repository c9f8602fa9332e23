# Pages that are generated. tests/kit/test_reference.c fails while one is out of date.

.PHONY: reference
reference: all ## write docs/options.md from the plugins, and docs/abi.md from include/
	@tools/option-reference.sh $(BUILD)/solverhost >docs/options.md
	@tools/abi-reference.sh >docs/abi.md

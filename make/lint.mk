# Formatters and linters. Each C file is a target of its own, so `make -j lint` uses every core.

C_FILES := $(sort $(shell find $(wildcard include core plugins tools tests) -name '*.[ch]' \
	-not -path 'tests/abi-1/include/*'))
SHELL_FILES := .ci/run $(sort $(shell find $(wildcard tools tests) -name '*.sh'))
TIDIED := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

# The object file stands for the headers that the source includes.
$(BUILD)/tidy/%.c.ok: $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "  TIDY  $*.c"
	@clang-tidy --quiet $*.c -- $(LANGUAGE) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

.PHONY: format lint
format: ## rewrite the C files with clang-format
	@clang-format -i $(C_FILES)

lint: $(TIDIED) ## run clang-tidy, clang-format and shellcheck
	@clang-format --dry-run --Werror $(C_FILES)
	@shellcheck $(SHELL_FILES)

/* Any text, as a list of plugins of each kind. What a record would show must parse to itself. */
#include "tests/fuzz/fuzz.h"

static void resolve(struct finder *finder, sh_kind kind, const expression_list *expressions) {
    spec_list specs = {0};
    specs_resolve(finder, kind, expressions, NULL, &specs);
    for (size_t i = 0; i < specs.count; i++) {
        const struct spec *again =
            spec_parse(finder, kind, specs.items[i]->text, NULL, (struct place){0});
        INSIST(again != NULL && strcmp(again->text, specs.items[i]->text) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    struct arena arena = {0};
    struct errors errors = {.arena = &arena};
    struct finder finder = *harness.finder;
    finder.arena = &arena;
    finder.errors = &errors;
    const char *text = arena_copy_part(&arena, (const char *)bytes, count);
    const bool names_a_file = strcasestr(text, ".so") != NULL || strcasestr(text, ".c") != NULL;
    expression_list expressions = {0};
    if (expressions_parse(&errors, text, (struct place){0}, &expressions) && !names_a_file &&
        expressions_variants(&expressions) <= 64) {
        resolve(&finder, SH_DOMAIN, &expressions);
        resolve(&finder, SH_STRATEGY, &expressions);
        resolve(&finder, SH_HEURISTIC, &expressions);
    }
    arena_free(&arena);
    return 0;
}

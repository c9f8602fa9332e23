/* Any bytes, as an experiment file. */
#include "tests/fuzz/fuzz.h"

#include "core/host/plan/experiment.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    struct arena arena = {0};
    struct errors errors = {.arena = &arena};
    const section_list sections = ini_read((const char *)bytes, count, "e.ini", &errors);
    const experiment_list experiments = experiments_from(&sections, "e.ini", &errors);
    INSIST(experiments.count > 0 || errors.count > 0);
    sh_text text = text_new();
    errors_write(&errors, &text);
    text_free(&text);
    arena_free(&arena);
    return 0;
}

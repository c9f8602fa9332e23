/* Any bytes as a results folder: its records, its plan and its `about`, between form feeds. */
#include "tests/fuzz/fuzz.h"

#include "core/commands/command.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const char *names[] = {"w.jsonl", "plans/p.txt", "about/w.json"};
    const char *formats[] = {"table", "csv", "latex"};
    const char *format = formats[count % COUNT_OF(formats)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        sh_text part = fuzz_next_part(&bytes, &count);
        fuzz_write_file(names[i], &part);
        text_free(&part);
    }
    setenv("PATH", harness.folder, 1); /* plots are scripted, but gnuplot is not found */
    struct arena arena = {0};
    struct errors errors = {.arena = &arena};
    struct finder finder = *harness.finder;
    finder.arena = &arena;
    struct setting flags[] = {{"html", "/dev/null", {0}}, {"format", format, {0}}};
    struct invocation invocation = {.type = &report_command,
                                    .arena = &arena,
                                    .errors = &errors,
                                    .finder = &finder,
                                    .words = {&harness.folder, 1},
                                    .flags = {flags, COUNT_OF(flags)}};
    INSIST(report_command.run(&invocation) == EXIT_DONE || errors.count > 0);
    arena_free(&arena);
    return 0;
}

/* `run`. */
#include "core/commands/command.h"
#include "core/host/base/files.h"
#include "core/host/runner/execute.h"
#include "core/host/runner/pool.h"

static int run(struct invocation *invocation) {
    enum format format = FORMAT_TABLE;
    uint64_t workers = 1;
    flag_format(invocation, FORMAT_CSV, &format);
    flag_count(invocation, "jobs", 1, 1024, &workers);
    sh_text text = text_new();
    const char *path = invocation->words.items[0];
    file_read(path, MOST_INI_BYTES, &text);
    const section_list sections =
        ini_read(text_string(&text), text.length, path, invocation->errors);
    text_free(&text);
    experiment_list all = experiments_from(&sections, path, invocation->errors);
    experiment_list experiments = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (flag_value(invocation, "only") == NULL ||
            same_name(flag_value(invocation, "only"), all.items[i]->name)) {
            LIST_ADD(invocation->arena, experiments) = all.items[i];
        }
    }
    struct plan plan;
    if (!plan_build(&plan, &invocation->registry, &experiments, SH_FOR_RUN)) {
        return EXIT_USAGE;
    }
    struct output output;
    output_start(&output, invocation->arena, format, plan.runs, false);
    struct execution execution = {
        .plan = &plan, .output = &output, .shard = {0, 1}, .workers = (uint32_t)workers};
    interrupts_catch();
    execute_runs(&execution, 0, plan.runs);
    output_summary(&output);
    output_end(&output);
    return interrupted() ? EXIT_INTERRUPTED : execution.faulty > 0 ? EXIT_FAULT : EXIT_DONE;
}

static const struct flag flags[] = {{"only", "NAME", "only this experiment", true},
                                    {"jobs", "N", "worker processes (default 1)", false},
                                    FORMAT_FLAG,
                                    {0}};

const struct command_type run_command = {.name = "run",
                                         .usage = "FILE.ini",
                                         .summary = "Run the experiments of an INI file",
                                         .flags = flags,
                                         .least_words = 1,
                                         .most_words = 1,
                                         .run = run};

/* `run`: carries out an INI file's plan, doing only what its results folder lacks. */
#include "core/commands/workload.h"

#include "core/host/runner/execute.h"
#include "core/host/store/manifest.h"

static void read_shard(struct invocation *invocation, struct shard *shard) {
    const char *text = flag_value(invocation, "shard");
    const char *slash = text != NULL ? strchr(text, '/') : NULL;
    int64_t index = 0;
    int64_t count = 0;
    if (slash != NULL && parse_integer(arena_trimmed(invocation->arena, text, slash), &index) &&
        parse_integer(slash + 1, &count) && index >= 1 && index <= count && count <= MOST_RUNS) {
        *shard = (struct shard){(uint32_t)index - 1, (uint32_t)count};
    } else if (text != NULL) {
        errors_add(invocation->errors, flag_place(invocation, "shard"),
                   "give I/N with I from 1 to N, such as 2/8, not \"%.60s\"", text);
    }
}

/* Neighbouring experiments of runs go to the workers together, so that none of them stands idle. */
static bool execute_plan(struct execution *execution) {
    const struct plan *plan = execution->plan;
    size_t first = 0;
    size_t end = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        end += plan->groups.items[i].runs;
        if (plan->groups.items[i].match == NULL) {
            continue;
        }
        if (!execute_runs(execution, first, end) || !execute_match(execution, i)) {
            return false;
        }
        first = end;
    }
    return execute_runs(execution, first, end);
}

static void tell_outcome(const struct execution *execution, const struct invocation *invocation) {
    const char *folder = execution->store->folder;
    say("%s%s new, %s reused; stored in %s", interrupted() ? "interrupted: " : "",
        label_count((double)execution->done).text, label_count((double)execution->reused).text,
        folder);
    if (interrupted()) {
        say("to go on, run the same command again%s",
            flag_value(invocation, "fresh") != NULL ? " without --fresh" : "");
    } else if (!execution->store->failed) {
        sh_text command = text_new();
        text_add_shell_word(&command, folder);
        say("for plots and replays: solverhost report %s --html report.html", command.data);
        text_free(&command);
    }
}

static int carry_out(struct invocation *invocation, const struct workload *workload,
                     struct execution *execution, enum format format) {
    struct store *store = execution->store;
    interrupts_catch(true);
    if (!store_claim(store, workload->folder, execution->shard, invocation->arena)) {
        return EXIT_FAULT;
    }
    if (!store_read(store, workload->folder, flag_value(invocation, "fresh") != NULL,
                    invocation->errors)) {
        return EXIT_USAGE;
    }
    if (!manifest_store(store, &workload->plan, workload->path, &workload->ini)) {
        return EXIT_FAULT;
    }
    bool matches = false;
    for (size_t i = 0; i < workload->plan.groups.count; i++) {
        matches = matches || workload->plan.groups.items[i].match != NULL;
    }
    output_start(execution->output, invocation->arena, format, workload->plan.runs, matches);
    execute_plan(execution);
    output_end(execution->output);
    tell_outcome(execution, invocation);
    return interrupted() ? EXIT_INTERRUPTED : execution->faulty > 0 ? EXIT_FAULT : EXIT_DONE;
}

static int run(struct invocation *invocation) {
    enum format format = FORMAT_TABLE;
    uint64_t workers = 1;
    struct shard shard = WHOLE_PLAN;
    flag_format(invocation, FORMAT_CSV, &format);
    flag_count(invocation, "jobs", 1, MOST_WORKERS, &workers);
    read_shard(invocation, &shard);
    struct workload workload;
    struct store store = {.lock = -1, .records = -1};
    int status = EXIT_USAGE;
    const bool loaded = workload_load(invocation, &workload);
    if (loaded && flag_value(invocation, "dry-run") == NULL) {
        struct output output;
        struct execution execution = {.plan = &workload.plan,
                                      .store = &store,
                                      .output = &output,
                                      .shard = shard,
                                      .workers = (uint32_t)workers};
        status = carry_out(invocation, &workload, &execution, format);
    } else if (loaded && store_read(&store, workload.folder,
                                    flag_value(invocation, "fresh") != NULL, invocation->errors)) {
        workload_show(&workload, &store, shard, (uint32_t)workers, format);
        status = EXIT_DONE;
    }
    text_free(&workload.ini);
    return store_close(&store) ? status : EXIT_FAULT;
}

static const struct flag flags[] = {
    ONLY_FLAG,
    {"jobs", "N", "worker processes (default 1)", false},
    {"dry-run", NULL, "show the plan and the longest that it can take, and run nothing", false},
    OUT_FLAG,
    FRESH_FLAG,
    {"shard", "I/N", "do only part I of N, counting from 1", false},
    FORMAT_FLAG,
    {0}};

const struct command_type run_command = {
    .name = "run",
    .usage = "FILE.ini",
    .summary = "Run the experiments of an INI file",
    .details =
        "Results are stored as they finish, and the same command again does only what is missing. "
        "Each section is an experiment, in which all combinations run:\n\n"
        "  [eight]\n"
        "  domain    = DOMAIN\n"
        "  instances = boards/*.txt     ; or instance = TEXT, or generate = 100\n"
        "  strategy  = FIRST, SECOND(option=1|2)\n"
        "  heuristic = FIRST, ./mine.c\n\n"
        "Further keys: select, expected, seed, repeats, time_limit, setup_limit, memory_limit, "
        "node_limit, plugin_path. A section named [defaults] applies to all.\n\n"
        "player.NAME = STRATEGY + HEURISTIC makes a section a match, with the keys players, games, "
        "opening_plies, move_time, grace, tournament (round_robin, knockout, gauntlet) and "
        "against.",
    .flags = flags,
    .least_words = 1,
    .most_words = 1,
    .run = run};

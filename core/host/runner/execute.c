/* Carries out runs. They end in any order, and go to the output in the plan's. */
#include "core/host/runner/execute.h"

#include "core/host/base/json.h"
#include "core/host/runner/crash.h"
#include "core/host/runner/pool.h"
#include "core/host/runner/run.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FAULTS_TOLD = 10 };

/* Each round of `count` jobs is dealt out from a different shard, so that no shard gets the same
 * hard instance under every configuration. */
bool shard_has(struct shard shard, size_t place) {
    return (place + sh_scramble(place / shard.count) % shard.count) % shard.count == shard.index;
}

struct stretch {
    struct execution *execution;
    size_t first;
    size_t count;
    uint32_t *jobs; /* as offsets from `first` */
    size_t job_count;
    size_t next_shown;
    char **waiting; /* by offset: a record that has ended before its turn */
    bool *reused;
    struct session *session; /* a worker's */
};

static struct run job_run(const struct stretch *stretch, size_t job) {
    return plan_run(stretch->execution->plan, stretch->first + stretch->jobs[job]);
}

/* Shows what has come to its turn. At the end, `gaps` passes over runs that never ended. */
static void show_ready(struct stretch *stretch, bool gaps) {
    struct execution *execution = stretch->execution;
    for (; stretch->next_shown < stretch->count; stretch->next_shown++) {
        const size_t offset = stretch->next_shown;
        if (stretch->waiting[offset] != NULL) {
            output_line(execution->output, stretch->waiting[offset]);
            free(stretch->waiting[offset]);
        } else if (!gaps && shard_has(execution->shard, stretch->first + offset)) {
            break;
        }
    }
}

static void tally(struct execution *execution, const struct run *run, size_t place,
                  json_t *record) {
    output_count(execution->output, place, run_slot(run), record);
    const bool crashed = field_is(record, "status", "crashed");
    if ((!crashed && !field_is(record, "status", "wrong")) ||
        ++execution->faulty > MOST_FAULTS_TOLD) {
        return;
    }
    const struct configuration *configuration = run->configuration;
    say("%s%s%s %s on instance %s of %s: %s%s", configuration->strategy->text,
        configuration->heuristic != NULL ? " + " : "", field_text(record, "heuristic"),
        crashed ? "crashed" : "is wrong", run->instance->id,
        run->instance->source->name != NULL ? run->instance->source->name
                                            : configuration->domain->text,
        field_text(record, "message"),
        execution->faulty == MOST_FAULTS_TOLD ? " (further faults are only in the records)" : "");
    if (crashed && !execution->in_process && execution->faulty <= 3) {
        sh_text command = text_new();
        crash_write_command(run, &command);
        say("to repeat it in one process (valgrind can stand in for `gdb -ex run --args`):");
        fprintf(stderr, "  %s\n", command.data); /* as it is, and alone, to be copied */
        text_free(&command);
    }
}

static void write_record(const struct execution *execution, const struct run *run, json_t *record,
                         sh_text *line) {
    if (execution->store != NULL) {
        (void)run;
    }
    json_write(record, line);
    json_decref(record);
}

static uintptr_t batch_of(void *context, size_t job) {
    return (uintptr_t)job_run(context, job).configuration;
}

static void serve(void *context, size_t job, struct gauge *gauge, sh_text *reply) {
    struct stretch *stretch = context;
    const struct execution *execution = stretch->execution;
    const struct run run = job_run(stretch, job);
    if (stretch->session == NULL) {
        stretch->session = must_have(malloc(sizeof *stretch->session));
        session_init(stretch->session, run.configuration->experiment->limits.memory, gauge);
    }
    write_record(execution, &run, run_execute(stretch->session, &run, execution->output->display),
                 reply);
}

static void retire(void *context) {
    struct stretch *stretch = context;
    if (stretch->session != NULL) {
        session_end(stretch->session);
        free(stretch->session);
        stretch->session = NULL;
    }
}

static bool done(void *context, size_t job, const sh_text *reply) {
    struct stretch *stretch = context;
    struct execution *execution = stretch->execution;
    const size_t offset = stretch->jobs[job];
    if (execution->store != NULL) {
        return false;
    }
    const struct run run = job_run(stretch, job);
    json_t *record = json_loadb(text_string(reply), reply->length, 0, NULL);
    tally(execution, &run, stretch->first + offset, record);
    json_decref(record);
    execution->done++;
    if (output_shows_lines(execution->output)) {
        stretch->waiting[offset] = must_have(strdup(text_string(reply)));
        show_ready(stretch, false);
    }
    return true;
}

static bool lost(void *context, size_t job, enum loss loss, struct ending ending,
                 const struct gauge *gauge) {
    struct stretch *stretch = context;
    const struct run run = job_run(stretch, job);
    const struct configuration *of = run.configuration;
    const struct limits *limits = &of->experiment->limits;
    sh_text text = text_new();
    if (loss == LOST_TO_CRASH) {
        crash_describe(ending, (const struct spec *[]){of->domain, of->strategy, of->heuristic}, 3,
                       &text);
    } else if (loss == LOST_TO_MEMORY) {
        sh_print(&text, "killed for taking more than the memory limit of %s",
                 label_size(limits->memory).text);
    } else {
        sh_print(&text, "killed for not stopping at the %s of %s",
                 gauge->searching ? "time limit" : "setup_limit",
                 label_duration(gauge->searching ? limits->seconds : limits->setup_seconds).text);
    }
    const char *status = loss == LOST_TO_CRASH  ? "crashed"
                         : loss == LOST_TO_TIME ? "timeout"
                                                : "out_of_memory";
    json_t *record = run_lost(&run, status, text.data, gauge);
    text_cut(&text, 0);
    write_record(stretch->execution, &run, record, &text);
    const bool stored = done(context, job, &text);
    text_free(&text);
    return stored;
}

static bool tick(void *context) {
    const struct stretch *stretch = context;
    fflush(stdout);
    return stretch->execution->store == NULL;
}

static void find_jobs(struct stretch *stretch) {
    struct execution *execution = stretch->execution;
    for (size_t offset = 0; offset < stretch->count && !interrupted(); offset++) {
        if (!shard_has(execution->shard, stretch->first + offset)) {
            continue;
        }
        const struct run run = plan_run(execution->plan, stretch->first + offset);
        json_t *record = NULL;
        if (record != NULL) {
            tally(execution, &run, stretch->first + offset, record);
            stretch->reused[offset] = true;
            execution->reused++;
            json_decref(record);
        } else {
            stretch->jobs[stretch->job_count++] = (uint32_t)offset;
        }
    }
}

static bool run_in_process(struct stretch *stretch) {
    sh_text reply = text_new();
    for (size_t job = 0; job < stretch->job_count; job++) {
        if (job > 0 && batch_of(stretch, job) != batch_of(stretch, job - 1)) {
            retire(stretch);
        }
        text_cut(&reply, 0);
        serve(stretch, job, NULL, &reply);
        done(stretch, job, &reply);
    }
    retire(stretch);
    text_free(&reply);
    return true;
}

bool execute_runs(struct execution *execution, size_t first, size_t end) {
    struct stretch stretch = {.execution = execution,
                              .first = first,
                              .count = end - first,
                              .jobs = must_have(calloc(end - first + 1, sizeof(uint32_t))),
                              .waiting = must_have(calloc(end - first + 1, sizeof(char *))),
                              .reused = must_have(calloc(end - first + 1, sizeof(bool)))};
    find_jobs(&stretch);
    const struct work work = {.count = stretch.job_count,
                              .workers = execution->workers,
                              .noun = "run",
                              .context = &stretch,
                              .batch = batch_of,
                              .serve = serve,
                              .retire = retire,
                              .done = done,
                              .lost = lost,
                              .tick = tick};
    const bool finished =
        !interrupted() && (execution->in_process ? run_in_process(&stretch) : pool_run(&work));
    if (output_shows_lines(execution->output)) {
        show_ready(&stretch, true);
    }
    free(stretch.jobs);
    free(stretch.waiting);
    free(stretch.reused);
    return finished;
}

/* Worker processes. They claim jobs from a shared counter, so a tiny job costs one message and no
 * round trip. The host reads their replies, and watches their gauges. */
#include "core/host/runner/pool.h"

#include "core/host/runner/progress.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define NO_JOB SIZE_MAX
#define WATCH_SECONDS 0.02
#define GATHER_SECONDS 0.001

/* What one worker shares with the host. */
struct seat {
    _Alignas(64) struct gauge gauge;
    size_t job; /* claimed; it has begun only if `begun` names it too */
    size_t begun;
};

struct shared {
    size_t next_job;
    struct seat seats[];
};

struct worker {
    struct child child;
    struct seat *seat;
    size_t first_job;
};

struct pool {
    const struct work *work;
    struct shared *shared;
    struct worker *workers;
    uint32_t size;
    bool *ended; /* by job */
    size_t ended_count;
    bool stopped;
    sh_text reply;
    struct progress progress;
};

static size_t claim(const struct pool *pool) {
    const size_t job = __atomic_fetch_add(&pool->shared->next_job, 1, __ATOMIC_RELAXED);
    return job < pool->work->count ? job : NO_JOB;
}

static _Noreturn void serve(struct pool *pool, const struct worker *worker) {
    const struct work *work = pool->work;
    struct seat *seat = worker->seat;
    const uintptr_t batch = work->batch(work->context, seat->job);
    while (seat->job != NO_JOB && work->batch(work->context, seat->job) == batch) {
        seat->begun = seat->job;
        text_cut(&pool->reply, 0);
        work->serve(work->context, seat->job, &seat->gauge, &pool->reply);
        fflush(stdout);
        if (!message_send(worker->child.channel, seat->job, pool->reply.data, pool->reply.length)) {
            break;
        }
        seat->job = claim(pool);
    }
    seat->gauge.deadline = clock_now() + 5;
    work->retire(work->context);
    child_exit(0);
}

static void start_worker(struct pool *pool, struct worker *worker, size_t job) {
    if (job == NO_JOB || pool->stopped) {
        return;
    }
    *worker->seat = (struct seat){.job = job, .begun = NO_JOB};
    worker->first_job = job;
    if (child_fork(&worker->child, CHILD_WORKER)) {
        serve(pool, worker);
    }
}

static void end_job(struct pool *pool, size_t job, bool go_on) {
    pool->ended[job] = true;
    pool->ended_count++;
    pool->stopped = pool->stopped || !go_on;
}

/* Takes the replies that have come, up to `most`. Returns false once the worker has gone. */
static bool take_replies(struct pool *pool, const struct worker *worker, size_t most) {
    const struct work *work = pool->work;
    enum receipt receipt = RECEIVED;
    for (uint64_t job = 0; most > 0 && receipt == RECEIVED && !pool->stopped; most--) {
        receipt = message_receive(worker->child.channel, 0, &job, &pool->reply);
        if (receipt == RECEIVED && job < work->count && !pool->ended[job]) {
            end_job(pool, job, work->done(work->context, job, &pool->reply));
        }
    }
    return receipt != CHANNEL_CLOSED;
}

/* A scheduler that ends a job signals all its processes, perhaps the workers first. That is no
 * crash, so the host waits a moment for its own signal. */
static void expect_interrupt(struct ending ending) {
    const bool terminated = WIFSIGNALED(ending.status) && WTERMSIG(ending.status) == SIGTERM;
    for (int waited = 0; terminated && !interrupted() && waited < 50; waited++) {
        usleep(10000);
    }
}

/* Collects a worker that has gone or must go, and starts the next. `blamed` is the job that broke a
 * limit; the worker may have moved on since that was seen. */
static void replace_worker(struct pool *pool, struct worker *worker, enum loss loss,
                           size_t blamed) {
    const struct work *work = pool->work;
    if (loss != LOST_TO_CRASH) {
        kill(worker->child.pid, SIGKILL);
    }
    child_await(&worker->child, 1);
    take_replies(pool, worker, SIZE_MAX);
    const struct ending ending = child_end(&worker->child);
    expect_interrupt(ending);
    size_t job = worker->seat->job;
    const bool open = job < work->count && !pool->ended[job];
    const bool begun = open && (worker->seat->begun == job || job == worker->first_job);
    /* Memory that earlier jobs leaked is not this one's fault: it gets a fresh worker. */
    const bool at_fault = loss == LOST_TO_CRASH ||
                          (job == blamed && (loss != LOST_TO_MEMORY || job == worker->first_job));
    if (begun && at_fault && !pool->stopped && !interrupted()) {
        end_job(pool, job, work->lost(work->context, job, loss, ending, &worker->seat->gauge));
    }
    start_worker(pool, worker, job < work->count && !pool->ended[job] ? job : claim(pool));
}

static void watch(struct pool *pool) {
    uint64_t expanding = 0;
    const struct gauge *shown = NULL;
    for (uint32_t i = 0; i < pool->size; i++) {
        struct worker *worker = &pool->workers[i];
        if (worker->child.pid == 0) {
            continue;
        }
        const struct gauge *gauge = &worker->seat->gauge;
        const size_t job = __atomic_load_n(&worker->seat->job, __ATOMIC_ACQUIRE);
        const double now = clock_now();
        const double deadline = gauge->deadline;
        if (deadline > 0 && now > deadline) {
            replace_worker(pool, worker, LOST_TO_TIME, job);
        } else if (child_exceeds(&worker->child, gauge->memory_limit)) {
            replace_worker(pool, worker, LOST_TO_MEMORY, job);
        } else if (!child_is_running(
                       &worker->child)) { /* a child of its own keeps the channel open */
            replace_worker(pool, worker, LOST_TO_CRASH, job);
        } else {
            expanding += gauge->searching && now > gauge->began + 0.1
                             ? (uint64_t)((double)gauge->expanded / (now - gauge->began))
                             : 0;
            shown = shown == NULL || gauge->task[0] != '\0' ? gauge : shown;
        }
    }
    progress_show(&pool->progress, pool->ended_count, expanding, shown);
    pool->stopped = pool->stopped || !pool->work->tick(pool->work->context);
}

/* Waits briefly for replies. Returns whether any worker is left. */
static bool hear_workers(struct pool *pool, struct pollfd *waits) {
    bool any = false;
    for (uint32_t i = 0; i < pool->size; i++) {
        const struct child *child = &pool->workers[i].child;
        waits[i] = (struct pollfd){.fd = child->pid != 0 ? child->channel : -1, .events = POLLIN};
        any = any || child->pid != 0;
    }
    const double began = clock_now();
    const bool idle = any && poll(waits, pool->size, 0) == 0;
    if (any && poll(waits, pool->size, (int)(WATCH_SECONDS * 1000)) > 0) {
        /* Being woken for each tiny job costs more than its reply does, so let a few gather. */
        if (idle && clock_now() < began + GATHER_SECONDS &&
            pool->ended_count + pool->size < pool->work->count) {
            usleep((useconds_t)(GATHER_SECONDS * 1e6));
        }
        for (uint32_t i = 0; i < pool->size; i++) {
            if (waits[i].revents != 0 && !take_replies(pool, &pool->workers[i], 64)) {
                replace_worker(pool, &pool->workers[i], LOST_TO_CRASH, NO_JOB);
            }
        }
    }
    return any;
}

/* A worker killed just as it claimed a job takes that claim with it. */
static size_t find_dropped_job(const struct pool *pool) {
    size_t job = 0;
    while (pool->ended[job]) {
        job++;
    }
    return job;
}

bool pool_run(const struct work *work) {
    struct pool pool = {.work = work, .reply = text_new()};
    pool.size = work->count < work->workers ? (uint32_t)work->count : work->workers;
    const size_t shared_size = sizeof *pool.shared + pool.size * sizeof(struct seat);
    pool.shared =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    must_have(pool.shared != MAP_FAILED ? pool.shared : NULL);
    pool.workers = must_have(calloc(pool.size + 1, sizeof *pool.workers));
    pool.ended = must_have(calloc(work->count + 1, sizeof *pool.ended));
    struct pollfd *waits = must_have(calloc(pool.size + 1, sizeof *waits));
    progress_start(&pool.progress, work->count, work->noun);
    for (uint32_t i = 0; i < pool.size; i++) {
        pool.workers[i].seat = &pool.shared->seats[i];
        start_worker(&pool, &pool.workers[i], claim(&pool));
    }
    for (double watched = clock_now(); !pool.stopped && !interrupted();) {
        if (!hear_workers(&pool, waits)) {
            if (pool.ended_count == work->count) {
                break;
            }
            start_worker(&pool, &pool.workers[0], find_dropped_job(&pool));
        }
        if (clock_now() > watched + WATCH_SECONDS) {
            watched = clock_now();
            watch(&pool);
        }
    }
    for (uint32_t i = 0; i < pool.size; i++) {
        if (pool.workers[i].child.pid != 0) {
            kill(pool.workers[i].child.pid, SIGKILL);
            take_replies(&pool, &pool.workers[i], SIZE_MAX);
        }
    }
    for (uint32_t i = 0; i < pool.size; i++) {
        child_end(&pool.workers[i].child);
    }
    progress_clear();
    munmap(pool.shared, shared_size);
    free(pool.workers);
    free(pool.ended);
    free(waits);
    text_free(&pool.reply);
    return !pool.stopped && pool.ended_count == work->count;
}

/* One run: a strategy and a heuristic on an instance, and the record that comes of it. */
#ifndef CORE_HOST_RUNNER_RUN_H
#define CORE_HOST_RUNNER_RUN_H

#include "core/host/plan/plan.h"
#include "core/host/services/session.h"

/* Prepares, searches and replays. This runs plugin code. With `display`, the record also has that
 * field, with the boards and moves as a person is shown them. */
json_t *run_execute(struct session *session, const struct run *run, bool display);

/* The record of a run whose process was lost. */
json_t *run_lost(const struct run *run, const char *status, const char *message,
                 const struct gauge *gauge);

/* How long after a limit the host stops waiting for a search to return. */
double grace_after(double limit);

#endif

/* The progress line, shown on standard error if that is a terminal. */
#ifndef CORE_HOST_RUNNER_PROGRESS_H
#define CORE_HOST_RUNNER_PROGRESS_H

#include "core/host/services/session.h"

struct progress {
    size_t total;
    const char *noun;
    double began;
    double shown;
};

void progress_start(struct progress *progress, size_t total, const char *noun);
/* `expanding` is in nodes a second; `gauge` is a worker's, or NULL. */
void progress_show(struct progress *progress, size_t done, uint64_t expanding,
                   const struct gauge *gauge);
/* Call it before writing to a terminal that the line may be on. */
void progress_clear(void);

#endif

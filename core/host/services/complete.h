/* Fills in the hooks that a domain left out. */
#ifndef CORE_HOST_SERVICES_COMPLETE_H
#define CORE_HOST_SERVICES_COMPLETE_H

#include "core/host/services/session.h"

/* Points the session's problem at complete copies of its tables. Returns the name of something
 * required that is missing, or NULL. */
const char *problem_complete(struct session *session, bool is_game);

#endif

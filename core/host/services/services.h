/* The table of services that plugins call. */
#ifndef CORE_HOST_SERVICES_SERVICES_H
#define CORE_HOST_SERVICES_SERVICES_H

#include <solverhost/host.h>

/* `host` is the first member of a session. */
void services_install(sh_host *host);

#endif

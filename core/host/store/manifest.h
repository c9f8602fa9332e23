/* What is needed to repeat the work, and to tell what is missing: stored before anything runs. */
#ifndef CORE_HOST_STORE_MANIFEST_H
#define CORE_HOST_STORE_MANIFEST_H

#include "core/host/store/store.h"

/* Stores the plan, copies of its instances, and a file about this run of the host. */
bool manifest_store(struct store *store, const struct plan *plan, const char *ini_path,
                    const sh_text *ini);

/* A record's `copy`: its instance's file in the folder, a colon, and its number there. */
json_t *manifest_copy_of(const struct instance *instance);

#endif

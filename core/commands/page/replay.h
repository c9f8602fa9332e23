/* Replays of answers and games. The domain draws each step; the page only shows them in turn. */
#ifndef CORE_COMMANDS_PAGE_REPLAY_H
#define CORE_COMMANDS_PAGE_REPLAY_H

#include "core/host/plugins/spec.h"

#include <jansson.h>

#define HTML_FLAG                                                                                  \
    { "html", "FILE", "also write a page with a replay", false }

struct replay {
    const struct spec *domain;
    const json_t *record; /* with `moves` and `final` */
    const char *title;
    /* The instance; or if that is NULL, a text, and its number there from 1. */
    const sh_instance *instance;
    const sh_text *text;
    bool typed;
    size_t number;
};

/* Replays that share one viewer. */
struct gallery {
    struct arena *arena;
    size_t most_bytes;
    sh_text json;
    size_t count;
    bool full;
    const char *trouble; /* why one was left out, or NULL */
};

struct gallery gallery_new(struct arena *arena, size_t most_bytes);
void gallery_add(struct gallery *gallery, const struct replay *replay);
/* Writes the viewer, says how many of `total` `things` it has, and frees the gallery. */
void gallery_write(struct gallery *gallery, size_t total, const char *things, sh_text *html);

/* A gallery as large as a page of its own may be, and that page. */
struct gallery gallery_alone(struct arena *arena);
bool gallery_write_page(struct gallery *gallery, size_t total, const char *title, const char *path);

/* In frames.c. Runs plugin code. Writes a replay as JSON, or else why there is none. */
void replay_write(const struct replay *replay, size_t most_bytes, sh_text *text);
#define REPLAY_TOO_LONG "it does not fit the page"

#endif

/* The instances for a check: the user's, or random ones of each size that the domain calls small.
 */
#include "core/commands/check/inquiry.h"

enum { FULL_SIZE_INSTANCES = 3 };

/* Random instances if the domain makes them, and otherwise its start position. */
static instance_list load_own(const struct inquiry *inquiry, const struct spec *domain,
                              uint64_t count, struct errors *errors) {
    struct experiment own = *inquiry->experiment;
    own.files.count = own.instances.count = 0;
    own.generate_count = domain->plugin->domain.generate != NULL ? count : 0;
    own.generate.place = domain->place;
    return instances_load(&own, domain, (source_list){0}, SH_FOR_RUN, errors);
}

static bool has_key(const struct expression *expression, const char *key) {
    for (size_t i = 0; key != NULL && i < expression->arguments.count; i++) {
        const char *own = expression->arguments.items[i].key;
        if (own != NULL && same_name(own, key)) {
            return true;
        }
    }
    return false;
}

/* The user's domain, with those of the options that the user has not set. NULL if they clash. */
static const struct spec *with_options(const struct inquiry *inquiry, const char *options,
                                       struct errors *errors) {
    struct finder finder = *inquiry->finder;
    finder.errors = errors;
    const struct setting *given = &inquiry->experiment->domain;
    expression_list domain = {0};
    expression_list size = {0};
    if (!expressions_parse(errors, given->value, given->place, &domain) ||
        !expressions_parse(errors, arena_format(finder.arena, "size(%s)", options), given->place,
                           &size)) {
        return NULL;
    }
    for (size_t i = 0; i < size.items[0]->arguments.count; i++) {
        const struct argument argument = size.items[0]->arguments.items[i];
        if (!has_key(domain.items[0], argument.key)) {
            LIST_ADD(finder.arena, domain.items[0]->arguments) = argument;
        }
    }
    spec_list specs = {0};
    return specs_resolve(&finder, SH_DOMAIN, &domain, NULL, &specs) ? specs.items[0] : NULL;
}

static bool has_sample(const struct inquiry *inquiry, const struct spec *domain) {
    for (size_t i = 0; i < inquiry->samples.count; i++) {
        if (strcmp(inquiry->samples.items[i].domain->text, domain->text) == 0) {
            return true;
        }
    }
    return false;
}

static void gather_small(struct inquiry *inquiry, uint64_t count) {
    const char *const *small = inquiry->domain->plugin->domain.small;
    for (; small != NULL && *small != NULL; small++) {
        struct errors clashes = {.arena = inquiry->finder->arena};
        struct size_class sample = {.domain = with_options(inquiry, *small, &clashes)};
        if (sample.domain != NULL && !has_sample(inquiry, sample.domain)) {
            sample.instances = load_own(inquiry, sample.domain, count, &clashes);
        }
        if (sample.instances.count > 0) {
            LIST_ADD(inquiry->finder->arena, inquiry->samples) = sample;
        }
    }
}

bool inquiry_gather(struct inquiry *inquiry, uint64_t count) {
    const struct experiment *experiment = inquiry->experiment;
    struct errors *errors = inquiry->finder->errors;
    struct size_class sample = {.domain = inquiry->domain,
                                .given = experiment->files.count + experiment->instances.count > 0};
    if (sample.given) {
        sample.instances = instances_load(experiment, inquiry->domain,
                                          sources_gather(experiment, errors), SH_FOR_RUN, errors);
    } else {
        gather_small(inquiry, count);
        sample.instances =
            load_own(inquiry, inquiry->domain,
                     inquiry->samples.count > 0 ? FULL_SIZE_INSTANCES : count, errors);
    }
    if (inquiry->samples.count == 0) {
        LIST_ADD(errors->arena, inquiry->samples) = sample;
    }
    inquiry->full_size = sample.instances;
    if (inquiry->full_size.count > FULL_SIZE_INSTANCES) {
        inquiry->full_size.count = FULL_SIZE_INSTANCES;
    }
    return errors->count == 0;
}

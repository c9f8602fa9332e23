/* Configurations side by side: their ratios to the best, and their results by instance. */
#include "core/commands/report/report.h"

#include "core/commands/page/html.h"

#include <math.h>

enum { MOST_COLUMNS = 16, MOST_INSTANCE_ROWS = 1000 };

static struct digest slot_key(uint32_t slot) {
    return (struct digest){slot, sh_scramble(slot)};
}

struct digest_map samples_by_slot(const struct report *report, const index_list *samples) {
    struct digest_map map = {0};
    for (size_t i = 0; i < samples->count; i++) {
        map_add(&map, slot_key(report->summary.samples.items[samples->items[i]].slot),
                samples->items[i]);
    }
    return map;
}

const struct sample *sample_at(const struct report *report, const struct digest_map *map,
                               uint32_t slot) {
    const size_t index = map_get(map, slot_key(slot));
    return index != MAP_ABSENT ? &report->summary.samples.items[index] : NULL;
}

/* The b for which a uniform tree of this depth has that many nodes below its root. */
static double branching_factor(double nodes, uint32_t depth) {
    double low = 0;
    double high = pow(nodes, 1.0 / depth) + 1;
    for (int step = 0; step < 30; step++) {
        const double middle = (low + high) / 2;
        const double size =
            fabs(middle - 1) < 1e-9 ? depth : middle * (pow(middle, depth) - 1) / (middle - 1);
        *(size < nodes ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

/* A geometric mean on its way. */
struct ratio {
    double logs;
    size_t count;
};

static void add_ratio(struct ratio *ratio, double own, double best) {
    if (own > 0 && best > 0) {
        ratio->logs += log(own / best);
        ratio->count++;
    }
}

static void show_ratio(struct table *table, struct ratio ratio) {
    const double mean = ratio.count > 0 ? exp(ratio.logs / (double)ratio.count) : (double)NAN;
    table_number(table, mean,
                 arena_format(table->arena, "%.*f×",
                              mean < 0.1   ? 4
                              : mean < 100 ? 2
                                           : 0,
                              mean));
}

static void add_ratios(struct report *report, const struct section_of_runs *section, size_t row,
                       const struct digest_map *best, struct table *table) {
    struct ratio time = {0};
    struct ratio expanded = {0};
    struct ratio value = {0};
    struct ratio branching = {0};
    for (size_t i = 0; i < section->samples[row].count; i++) {
        const struct sample *own = &report->summary.samples.items[section->samples[row].items[i]];
        const struct sample *other = sample_at(report, best, own->slot);
        if (own->status != SOLVED || other == NULL || other->status != SOLVED) {
            continue;
        }
        add_ratio(&time, fmax(own->seconds, 1e-6), fmax(other->seconds, 1e-6));
        add_ratio(&expanded, fmax(own->expanded, 1), fmax(other->expanded, 1));
        add_ratio(&value, own->value, other->value);
        add_ratio(&branching,
                  own->length > 0 && own->generated > 0
                      ? branching_factor(own->generated, own->length)
                      : 0,
                  1);
    }
    table_text(table, "%s", section->labels[row]);
    table_count(table, (double)time.count);
    show_ratio(table, time);
    show_ratio(table, expanded);
    if (!section->is_game) {
        show_ratio(table, value);
        const double factor =
            branching.count > 0 ? exp(branching.logs / (double)branching.count) : (double)NAN;
        table_number(table, factor, arena_format(table->arena, "%.2f", factor));
    }
}

void write_ratios(struct report *report, const struct section_of_runs *section) {
    struct summary *summary = &report->summary;
    const row_list *rows = &section->rows;
    if (rows->items[section->ranking[0]]->statuses[SOLVED] == 0) {
        html_element(
            &report->html, "p class=\"remark\"",
            "No run here found an answer, so there is nothing to compare, plot or replay.");
        return;
    }
    struct exhibit exhibit = {.title = "Against the best configuration",
                              .table = {.arena = &summary->arena}};
    table_columns(&exhibit.table, "configuration|both solved|time|expanded");
    table_columns(&exhibit.table, section->is_game ? "" : "value|effective branching factor");
    /* Each domain has its own instances, and so its own best. */
    struct digest_map *bests = ARENA_NEW(&summary->arena, struct digest_map, summary->groups.count);
    size_t domains = 0;
    for (size_t rank = 0; rank < rows->count; rank++) {
        const size_t row = section->ranking[rank];
        struct digest_map *best = &bests[rows->items[row]->group];
        if (best->count == 0) {
            *best = samples_by_slot(report, &section->samples[row]);
            domains++;
        }
        add_ratios(report, section, row, best, &exhibit.table);
    }
    for (size_t i = 0; i < summary->groups.count; i++) {
        map_free(&bests[i]);
    }
    LIST_ADD(&summary->arena, exhibit.notes) = arena_format(
        &summary->arena,
        "The best%s solved the most, then had the best mean value, then proved the most, then took "
        "the least time. Figures are "
        "geometric means over the instances that both solved, so a time-out flatters nobody.%s",
        domains > 1 ? " of each domain" : "",
        section->is_game ? ""
                         : " The effective branching factor is that of a uniform tree as deep as "
                           "the solution, with as many nodes as were generated.");
    if (domains < rows->count || !section->is_game) {
        html_exhibit(&report->html, &exhibit, report->most_cells / 6);
    }
}

enum measure { VALUE, TIME, EXPANDED, MEASURE_COUNT };

static void add_cell(struct table *table, const struct sample *sample, enum measure measure) {
    if (sample == NULL) {
        table_count(table, NAN);
    } else if (sample->status != SOLVED) {
        table_number(table, 1e300, status_names[sample->status]);
    } else if (measure == VALUE) {
        table_number(
            table, sample->value,
            arena_format(table->arena, "%.0f%s", sample->value, sample->optimal ? "*" : ""));
    } else if (measure == TIME) {
        table_duration(table, sample->seconds);
    } else {
        table_count(table, sample->expanded);
    }
}

void write_instance_tables(struct report *report, const struct section_of_runs *section) {
    const char *titles[] = {"Value by instance (* is proved)", "Time by instance",
                            "Nodes expanded by instance"};
    struct arena arena = {0};
    const size_t columns = section->rows.count < MOST_COLUMNS ? section->rows.count : MOST_COLUMNS;
    size_t rows = report->most_cells / 2 / MEASURE_COUNT / (columns + 1) + 1;
    rows = rows < MOST_INSTANCE_ROWS ? rows : MOST_INSTANCE_ROWS;
    rows = rows < section->slots.count ? rows : section->slots.count;
    struct digest_map maps[MOST_COLUMNS];
    for (size_t i = 0; i < columns; i++) {
        maps[i] = samples_by_slot(report, &section->samples[i]);
    }
    sh_write(&report->html, "<h3>By instance</h3>\n");
    if (rows < section->slots.count || columns < section->rows.count) {
        html_element(
            &report->html, "p class=\"note\"",
            arena_format(&arena,
                         "Shown are the first %zu of %zu instances and the first %zu of %zu "
                         "configurations; the rest are left out. `solverhost report "
                         "--format csv` gives them all.",
                         rows, section->slots.count, columns, section->rows.count));
    }
    for (enum measure measure = VALUE; measure < MEASURE_COUNT; measure++) {
        struct exhibit exhibit = {.table = {.arena = &arena}};
        table_column(&exhibit.table, "instance");
        for (size_t i = 0; i < columns; i++) {
            table_column(&exhibit.table, section->labels[i]);
        }
        for (size_t row = 0; row < rows; row++) {
            const uint32_t slot = section->slots.items[row];
            table_text(&exhibit.table, "%s", report->slot_names.items[slot]);
            for (size_t i = 0; i < columns; i++) {
                add_cell(&exhibit.table, sample_at(report, &maps[i], slot), measure);
            }
        }
        sh_print(&report->html, "<details class=\"long\"><summary>%s</summary>\n", titles[measure]);
        html_exhibit(&report->html, &exhibit, SIZE_MAX);
        sh_write(&report->html, "</details>\n");
    }
    for (size_t i = 0; i < columns; i++) {
        map_free(&maps[i]);
    }
    arena_free(&arena);
}

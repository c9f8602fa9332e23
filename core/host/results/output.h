/* Standard output: records as they come, or the tables that they add up to. */
#ifndef CORE_HOST_RESULTS_OUTPUT_H
#define CORE_HOST_RESULTS_OUTPUT_H

#include "core/host/results/summary.h"

struct output {
    enum format format;
    size_t runs;  /* that are to come */
    bool display; /* each run is told in full, as `solve` does */
    bool begun;   /* a table or an account is out, so the next needs a gap */
    string_list columns;
    struct summary summary;
    exhibit_list traces; /* to show under the next tables */
};

void output_start(struct output *output, struct arena *arena, enum format format, size_t runs,
                  bool matches);
void output_end(struct output *output);

/* Whether records are shown one by one. If so, hand them over in the plan's order. */
bool output_shows_lines(const struct output *output);
void output_line(struct output *output, const char *line);
void output_record(struct output *output, const json_t *record);
/* Adds a run's record to the tables, in any order. */
void output_count(struct output *output, size_t place, struct digest slot, json_t *record);
/* Shows the tables of what has been counted, and starts afresh. */
void output_summary(struct output *output);
/* Shows tables, unless the format is one of records. */
void output_exhibits(struct output *output, const exhibit_list *exhibits);

/* Shows a list of objects in any format. */
void output_objects(json_t *objects, enum format format);
void print_text(const sh_text *text);

#endif

/* The reader that domains see: rows gathered into blocks, with titles set apart. */
#ifndef CORE_HOST_READER_BLOCKS_H
#define CORE_HOST_READER_BLOCKS_H

#include "core/host/reader/lexer.h"
#include "core/host/services/session.h"

/* Says something about a line that is no error. */
typedef void remark_sink(void *context, uint32_t line, const char *remark);

struct blocks {
    sh_reader reader; /* first, so that its functions can get from it to the rest */
    struct lexer lexer;
    struct rows rows;
    size_t ready; /* rows whose block is known */
    bool in_long_block;
    sh_handle *domain;
    remark_sink *remark;
    void *context;
    bool has_ids; /* rows start with an id, as the last header said */

    /* Of the rows taken since `taken` was last set to 0. */
    size_t taken;
    sh_text name;
    sh_text label;

    sh_text refusal;
    uint32_t refusal_line;
};

void blocks_start(struct blocks *blocks, const char *text, sh_handle *domain, bool typed);
void blocks_end(struct blocks *blocks);

/* Whether a row is words that the domain does not know, and not a damaged instance. */
bool is_title(const struct blocks *blocks, const sh_row *row);
/* Drops the next row as a title or a header. */
void blocks_skip_title(struct blocks *blocks);

#endif

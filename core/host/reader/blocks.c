/* Gathers rows into blocks, a window at a time, so that a file of any length needs little memory.
 */
#include "core/host/reader/blocks.h"

#include "core/host/reader/labels.h"

#include <ctype.h>

/* More rows than any labelled grid has. */
enum { WINDOW = 72 };

static size_t letters_in(const char *cell) {
    size_t letters = 0;
    for (; *cell != '\0'; cell++) {
        letters += isalpha((unsigned char)*cell) || (unsigned char)*cell >= 0xc0;
    }
    return letters;
}

static bool is_known(const struct blocks *blocks, const char *cell) {
    const sh_domain *domain = &blocks->domain->spec->plugin->domain;
    if (domain->knows != NULL) {
        return domain->knows(&blocks->domain->self, cell);
    }
    return isdigit((unsigned char)cell[0]) || cell[1] == '\0' || letters_in(cell) == 0;
}

static bool is_id_header(const sh_row *row) {
    static const char *const names[] = {"id", "name", "no", "nr", "index", "instance", "number"};
    int64_t number = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        if (sh_cell_integer(row->cells[i], &number)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(names) && row->count >= 2; i++) {
        if (sh_cell_is(row->cells[0], names[i])) {
            return true;
        }
    }
    return false;
}

bool is_title(const struct blocks *blocks, const sh_row *row) {
    uint32_t cells = 0;
    uint32_t known = 0;
    bool worded = false;
    for (uint32_t i = 0; i < row->count && known <= 4; i++) {
        if (row->cells[i][0] != '\0') {
            const bool fits = is_known(blocks, row->cells[i]);
            worded = worded || (!fits && cells <= 1 && letters_in(row->cells[i]) >= 3);
            known += fits;
            cells++;
        }
    }
    return is_id_header(row) ||
           (cells > 0 && (known == 0 || (worded && known <= 4 && 2 * known <= cells)));
}

static bool is_empty_cells(const sh_row *row) {
    for (uint32_t i = 0; i < row->count; i++) {
        if (row->cells[i][0] != '\0') {
            return false;
        }
    }
    return row->count > 0 && (row->flags & SH_ROW_ENCLOSED) == 0;
}

static struct row *raw_row(struct blocks *blocks, size_t index) {
    while (blocks->rows.count <= index && lexer_advance(&blocks->lexer)) {
    }
    return index < blocks->rows.count ? rows_at(&blocks->rows, index) : NULL;
}

/* Whether the empty cells at `index` are a row of holes with more of the grid below it. */
static bool is_row_of_holes(struct blocks *blocks, size_t index) {
    if (!blocks->domain->spec->plugin->domain.has_holes) {
        return false;
    }
    const uint32_t width = raw_row(blocks, index - 1)->seen.count;
    for (size_t below = index; below < index + WINDOW; below++) {
        const struct row *row = raw_row(blocks, below);
        if (row == NULL || row_has(row, SH_ROW_OPENS) || row->seen.count != width) {
            return false;
        }
        if (!is_empty_cells(&row->seen)) {
            return !is_title(blocks, &row->seen);
        }
    }
    return false;
}

/* Whether the row at `index` belongs to the block of the one before it. */
static bool continues(struct blocks *blocks, size_t index, bool after_title) {
    const struct row *row = raw_row(blocks, index);
    if (row == NULL || row_has(row, SH_ROW_OPENS)) {
        return false;
    }
    if (is_empty_cells(&row->seen)) {
        const bool holes = !after_title && is_row_of_holes(blocks, index);
        if (holes && blocks->remark != NULL) {
            blocks->remark(blocks->context, row->seen.line,
                           "read these empty cells as a row of holes; to part two boards, leave "
                           "the line blank");
        }
        return holes;
    }
    /* A row as wide as the one above it is a damaged row, not a title. */
    const struct row *above = raw_row(blocks, index - 1);
    if (!after_title && (row->seen.count == above->seen.count || row_has(above, SH_ROW_ENCLOSED))) {
        return true;
    }
    return is_title(blocks, &row->seen) == after_title;
}

static void take_id(const struct blocks *blocks, struct row *row) {
    if (blocks->has_ids && row->label == NULL && row->seen.count >= 2 &&
        !is_title(blocks, &row->seen)) {
        row_take_label(row, 1);
    }
}

/* Finds the next block, or a window of it. Returns false at the end of the text. */
static bool gather(struct blocks *blocks) {
    const size_t first = blocks->ready;
    struct row *row = NULL;
    while ((row = raw_row(blocks, first)) != NULL && !blocks->in_long_block &&
           is_empty_cells(&row->seen)) {
        rows_remove(&blocks->rows, first);
    }
    if (row == NULL) {
        return false;
    }
    const bool title = is_title(blocks, &row->seen);
    size_t count = 1;
    bool more = true;
    while ((more = continues(blocks, first + count, title)) && count < WINDOW) {
        count++;
    }
    uint32_t header_line = 0;
    if (!blocks->in_long_block && !more && !blocks->has_ids) {
        count = labels_strip(&blocks->rows, first, count, &header_line);
    }
    if (header_line != 0 && blocks->remark != NULL) {
        blocks->remark(blocks->context, header_line, "skipped this line as column labels");
    }
    for (size_t i = 0; i < count; i++) {
        take_id(blocks, rows_at(&blocks->rows, first + i));
    }
    rows_at(&blocks->rows, first)->seen.flags |= blocks->in_long_block ? 0 : SH_ROW_OPENS;
    rows_at(&blocks->rows, first + count - 1)->seen.flags |= more ? 0 : SH_ROW_CLOSES;
    blocks->in_long_block = more;
    blocks->ready += count;
    return true;
}

static const sh_row *peek(sh_reader *reader, uint32_t ahead) {
    struct blocks *blocks = (struct blocks *)reader;
    while (blocks->ready <= ahead && gather(blocks)) {
    }
    return ahead < blocks->ready ? &rows_at(&blocks->rows, ahead)->seen : NULL;
}

static void take(sh_reader *reader, uint32_t count) {
    struct blocks *blocks = (struct blocks *)reader;
    for (; count > 0 && peek(reader, 0) != NULL; count--) {
        const struct row *row = rows_at(&blocks->rows, 0);
        if (blocks->taken++ == 0) {
            text_cut(&blocks->name, 0);
            text_cut(&blocks->label, 0);
            sh_write(&blocks->name, row->name != NULL ? row->name : "");
            sh_write(&blocks->label, row->label != NULL ? row->label : "");
        }
        rows_remove(&blocks->rows, 0);
        blocks->ready--;
    }
}

SH_PRINTF(3, 0)
static void refuse(sh_reader *reader, uint32_t line, const char *format, va_list arguments) {
    struct blocks *blocks = (struct blocks *)reader;
    text_cut(&blocks->refusal, 0);
    blocks->refusal.print(&blocks->refusal, format, arguments);
    blocks->refusal_line = line;
}

void blocks_skip_title(struct blocks *blocks) {
    const sh_row *title = peek(&blocks->reader, 0);
    blocks->has_ids = is_id_header(title);
    take(&blocks->reader, 1);
    for (size_t i = 0; i < blocks->ready; i++) {
        take_id(blocks, rows_at(&blocks->rows, i));
    }
    if (blocks->ready > 0) {
        rows_at(&blocks->rows, 0)->seen.flags |= SH_ROW_OPENS;
    }
}

void blocks_start(struct blocks *blocks, const char *text, sh_handle *domain, bool typed) {
    *blocks = (struct blocks){.reader = {sizeof(sh_reader), typed, peek, take, refuse},
                              .domain = domain,
                              .name = text_new(),
                              .label = text_new(),
                              .refusal = text_new()};
    lexer_start(&blocks->lexer, text, &blocks->rows);
}

void blocks_end(struct blocks *blocks) {
    lexer_end(&blocks->lexer);
    rows_free(&blocks->rows);
    text_free(&blocks->name);
    text_free(&blocks->label);
    text_free(&blocks->refusal);
}

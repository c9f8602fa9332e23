/* Handing values and moves to the host. */
#include "minimax.h"

#include <stdio.h>

void choose_proven(const struct minimax *minimax, const sh_move *line, uint32_t length,
                   uint32_t depth, int32_t value) {
    const sh_choice choice = {line, length, depth, minimax->outcome ? sign_of(value) : value,
                              SH_CHOICE_VALUED | (minimax->outcome ? SH_CHOICE_OUTCOME : 0U)};
    minimax->host->choose(minimax->host, &choice);
}

/* These two write into a fixed buffer, and cut what does not fit. */
static void append_what_fits(sh_text *text, const char *bytes, size_t count) {
    const size_t room = text->capacity - text->length - 1;
    count = count < room ? count : room;
    memcpy(text->data + text->length, bytes, count);
    text->length += count;
    text->data[text->length] = '\0';
}

SH_PRINTF(2, 0) static void print_what_fits(sh_text *text, const char *format, va_list arguments) {
    vsnprintf(text->data + text->length, text->capacity - text->length, format, arguments);
    text->length = strlen(text->data);
}

void report_move(sh_host *host, const sh_problem *problem, const char *group, sh_move move,
                 int32_t value) {
    char name[256] = "";
    sh_text text = {name, 0, sizeof name, append_what_fits, print_what_fits};
    problem->rules->write_move(problem, move, &text);
    host->figure(host, group, sh_number(name, value));
}

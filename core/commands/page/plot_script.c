/* A plot as a gnuplot script and its data. */
#include "core/commands/page/plot.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 560, HEIGHT = 370, AXIS_HEIGHT = 76, LINE_HEIGHT = 20, LONGEST_LABEL = 60 };

/* Okabe and Ito's colours, which colour-blind readers can tell apart; their yellow is too pale for
 * a line. Series also differ in their marks and, once the colours run out, in their dashes. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const int marks[] = {7, 5, 9, 13, 11, 6, 4, 8};

/* Inside quotes gnuplot would run `commands`, and a tic's label is a format. */
static void write_string(const char *string, bool is_format, sh_text *script) {
    sh_text printable = text_new();
    text_add_printable(&printable, string);
    text_add_char(script, '"');
    const char *at = text_string(&printable);
    for (size_t count = 0; *at != '\0' && (count < LONGEST_LABEL || (*at & 0xc0) == 0x80);
         at++, count++) {
        if (*at == '`' || *at == '@') {
            sh_print(script, "\\%o", (unsigned)*at);
        } else if (*at == '\\' || *at == '"') {
            sh_print(script, "\\%c", *at);
        } else {
            text_add_char(script, *at);
            sh_write(script, *at == '%' && is_format ? "%" : "");
            /* Its SVG would pass a character reference on, so a space of no width breaks that up.
             */
            sh_write(script, starts_with(at, "&#") ? "\u200b" : "");
        }
    }
    sh_write(script, *at != '\0' ? "…\"" : "\"");
    text_free(&printable);
}

struct range {
    double least;
    double most;
};

static struct range range_of(const struct plot *plot, bool with_x, bool with_y) {
    struct range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < plot->series.count; i++) {
        for (size_t j = 0; j < plot->series.items[i].points.count; j++) {
            const struct point point = plot->series.items[i].points.items[j];
            const double margin = plot->kind == PLOT_INTERVALS ? point.y : 0;
            const double x = with_x ? point.x : (double)NAN;
            const double y = with_y ? point.y : (double)NAN;
            range.least = fmin(range.least, fmin(x - margin, y));
            range.most = fmax(range.most, fmax(x + margin, y));
        }
    }
    return range;
}

/* Whole decades, as plain numbers or, where those would be long, as powers of ten. */
static void write_decades(char axis, struct range range, sh_text *script) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const int least = (int)fmin(fmax(floor(log10(range.least)), -98), 98);
    const int most = (int)fmin(fmax(ceil(log10(range.most)), least + 1), 99);
    sh_print(script, "\nset logscale %c\nset %crange [1e%d:1e%d]\nset %ctics (", axis, axis, least,
             most, axis);
    for (int power = least; power <= most; power++) {
        sh_write(script, power > least ? ", \"" : "\"");
        if (least >= -4 && most <= 5) {
            sh_print(script, "%g", pow(10, power));
        } else {
            sh_print(script, "10%s%s%s", power < 0 ? "⁻" : "",
                     abs(power) > 9 ? raised[abs(power) / 10] : "", raised[abs(power) % 10]);
        }
        sh_print(script, "\" 1e%d", power);
        for (int between = 2; power < most && most - least <= 2 && between <= 5; between += 3) {
            sh_print(script, ", \"%g\" %de%d",
                     least >= -4 && most <= 5 ? between * pow(10, power) : between, between, power);
        }
    }
    sh_write(script, ")\n");
}

static void write_axis(char axis, const char *label, bool logarithmic, struct range range,
                       sh_text *script) {
    sh_print(script, "set %clabel ", axis);
    write_string(label, false, script);
    if (logarithmic) {
        write_decades(axis, range, script);
        return;
    }
    const double room =
        range.most > range.least ? (range.most - range.least) / 20 : 1 + fabs(range.most) / 20;
    sh_print(script, "\nset %crange [%.12e:%.12e]\n", axis, range.least - room, range.most + room);
    if (range.most - range.least < 8 && range.least == floor(range.least) &&
        range.most == floor(range.most) && range.most > range.least) {
        sh_print(script, "set %ctics 1\n", axis);
    }
}

static void write_intervals(const struct plot *plot, const char *stem, sh_text *script) {
    sh_print(script, "unset key\nset ylabel \"%s\"\nset yrange [%zu.6:0.4]\nset ytics (",
             plot->y_label, plot->series.count);
    for (size_t i = 0; i < plot->series.count; i++) {
        sh_write(script, i > 0 ? ", " : "");
        write_string(plot->series.items[i].label, true, script);
        sh_print(script, " %zu", i + 1);
    }
    sh_print(script,
             ")\nplot \"%s.dat\" using 1:(column(-2) + 1):2 with xerrorbars linecolor \"%s\" "
             "linewidth 2 pointtype 7 pointsize 0.8\n",
             stem, colours[0]);
}

static void write_series(const struct plot *plot, const char *stem, sh_text *script) {
    const double legend = LINE_HEIGHT * (double)(plot->series.count + (plot->kind == PLOT_SCATTER));
    sh_print(script,
             "set bmargin at screen %.3f\n"
             "set key at screen 0.1, screen %.3f left top vertical maxcolumns 1 Left reverse "
             "samplen 3\nplot ",
             (legend + AXIS_HEIGHT) / (HEIGHT + legend), (legend + 6) / (HEIGHT + legend));
    if (plot->kind == PLOT_SCATTER) {
        sh_write(script, "x title \"equal\" linecolor \"#777777\" dashtype 2, \\\n     ");
    }
    for (size_t i = 0; i < plot->series.count; i++) {
        const struct series *series = &plot->series.items[i];
        const size_t style = series->style;
        sh_print(script, "%s\"%s.dat\" index %zu title ", i > 0 ? ", \\\n     " : "", stem, i);
        write_string(series->label, false, script);
        sh_print(script, " with %s linecolor \"%s\" linewidth 2 dashtype %zu",
                 plot->kind == PLOT_STEPS   ? "steps"
                 : plot->kind == PLOT_LINES ? "linespoints"
                                            : "points",
                 colours[style % COUNT_OF(colours)], style / COUNT_OF(colours) % 4 + 1);
        if (plot->kind != PLOT_STEPS) {
            sh_print(script, " pointtype %d pointsize 0.5", marks[style % COUNT_OF(marks)]);
        }
    }
    text_add_char(script, '\n');
}

void plot_write_script(const struct plot *plot, const char *stem, sh_text *script) {
    const bool intervals = plot->kind == PLOT_INTERVALS;
    const bool square = plot->kind == PLOT_SCATTER;
    const size_t lines = plot->series.count + square;
    sh_print(script,
             "set encoding utf8\n"
             "set terminal svg size %d,%zu dynamic noenhanced font \"sans-serif,13\" background "
             "\"white\"\n"
             "set output \"%s.svg\"\n"
             "set border 3 linecolor \"#555555\"\nset tics nomirror\n"
             "set grid linetype 1 linecolor \"#e2e2e2\"\n",
             WIDTH, intervals ? 110 + 26 * lines : HEIGHT + LINE_HEIGHT * lines, stem);
    write_axis('x', plot->x_label, plot->log_x, range_of(plot, true, square), script);
    if (intervals) {
        write_intervals(plot, stem, script);
    } else {
        write_axis('y', plot->y_label, plot->log_y, range_of(plot, square, true), script);
        write_series(plot, stem, script);
    }
}

void plot_write_data(const struct plot *plot, sh_text *data) {
    for (size_t i = 0; i < plot->series.count; i++) {
        const struct series *series = &plot->series.items[i];
        sh_write(data, i > 0 ? "\n\n# " : "# ");
        text_add_printable(data, series->label);
        for (size_t j = 0; j < series->points.count; j++) {
            sh_print(data, "\n%.9g %.9g", series->points.items[j].x, series->points.items[j].y);
        }
        text_add_char(data, '\n');
    }
}

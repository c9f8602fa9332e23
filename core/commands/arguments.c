/* Flags and help, both from a command's table. */
#include "core/commands/command.h"

#include <inttypes.h>

enum { WIDTH = 100 };

static const struct flag common_flags[] = {
    {"plugin-path", "DIR", "look for plugins here first", true},
    {"help", NULL, "show this help", false},
    {0}};

typedef LIST(const struct flag *) flag_list;

static flag_list flags_of(struct arena *arena, const struct command_type *type) {
    flag_list flags = {0};
    const struct flag *const tables[] = {type->flags, common_flags};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct flag *flag = tables[i]; flag != NULL && flag->name != NULL; flag++) {
            LIST_ADD(arena, flags) = flag;
        }
    }
    return flags;
}

static const struct flag *find_flag(struct invocation *invocation, const char *given) {
    const flag_list flags = flags_of(invocation->arena, invocation->type);
    string_list names = {0};
    for (size_t i = 0; i < flags.count; i++) {
        const char *name = arena_format(invocation->arena, "--%s", flags.items[i]->name);
        const bool initial = (strcmp(given, "-h") == 0 && strcmp(name, "--help") == 0) ||
                             (strcmp(given, "-j") == 0 && strcmp(name, "--jobs") == 0);
        if (initial || same_name(name, given)) {
            return flags.items[i];
        }
        LIST_ADD(invocation->arena, names) = name;
    }
    errors_add(invocation->errors, (struct place){0}, "%s has no flag %.60s; %s%s",
               invocation->type->name, given, suggest_or_list(invocation->arena, given, &names),
               invocation->type->passes_on ? " (an option to pass on goes after --)" : "");
    return NULL;
}

/* Returns how many further arguments the flag took. */
static int take_flag(struct invocation *invocation, const char *argument, const char *next) {
    const char *equals = strchr(argument, '=');
    const struct flag *flag =
        find_flag(invocation, arena_copy_part(invocation->arena, argument, strcspn(argument, "=")));
    if (flag == NULL) {
        return 0;
    }
    const struct place place = flag_place(invocation, flag->name);
    const char *value = equals != NULL ? equals + 1 : flag->value != NULL ? next : "";
    if (value == NULL) {
        errors_add(invocation->errors, place, "its value is missing; write --%s %s", flag->name,
                   flag->value);
    } else if (flag->value == NULL && equals != NULL) {
        errors_add(invocation->errors, place, "it takes no value");
    } else if (!flag->repeats && flag_value(invocation, flag->name) != NULL) {
        errors_add(invocation->errors, place, "it is given twice; keep one");
    } else {
        LIST_ADD(invocation->arena, invocation->flags) = (struct setting){flag->name, value, place};
    }
    return equals == NULL && flag->value != NULL;
}

bool invocation_parse(struct invocation *invocation, int count, char **arguments) {
    const struct command_type *type = invocation->type;
    bool only_words = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (only_words && type->passes_on) {
            LIST_ADD(invocation->arena, invocation->passed) = argument;
        } else if (only_words || argument[0] != '-' || argument[1] == '\0') {
            LIST_ADD(invocation->arena, invocation->words) = argument;
        } else if (strcmp(argument, "--") == 0) {
            only_words = true;
        } else {
            i += take_flag(invocation, argument, i + 1 < count ? arguments[i + 1] : NULL);
        }
    }
    const size_t words = invocation->words.count;
    if (flag_value(invocation, "help") == NULL && invocation->errors->count == 0 &&
        (words < type->least_words || words > type->most_words)) {
        errors_add(invocation->errors, (struct place){0},
                   "too %s arguments; the usage is: solverhost %s %s",
                   words < type->least_words ? "few" : "many", type->name, type->usage);
    }
    return invocation->errors->count == 0;
}

const char *flag_value(const struct invocation *invocation, const char *name) {
    for (size_t i = 0; i < invocation->flags.count; i++) {
        if (strcmp(invocation->flags.items[i].key, name) == 0) {
            return invocation->flags.items[i].value;
        }
    }
    return NULL;
}

struct place flag_place(const struct invocation *invocation, const char *name) {
    return (struct place){arena_format(invocation->arena, "--%s", name), 0};
}

bool flag_count(struct invocation *invocation, const char *name, uint64_t least, uint64_t most,
                uint64_t *count) {
    const char *text = flag_value(invocation, name);
    int64_t number = 0;
    if (text == NULL) {
        return true;
    }
    if (!parse_integer(text, &number) || number < 0 || (uint64_t)number < least ||
        (uint64_t)number > most) {
        return errors_add(invocation->errors, flag_place(invocation, name),
                          "give a whole number from %" PRIu64 " to %" PRIu64 ", not \"%.60s\"",
                          least, most, text);
    }
    *count = (uint64_t)number;
    return true;
}

bool flag_format(struct invocation *invocation, enum format last, enum format *format) {
    const char *names[] = {"table", "jsonl", "csv", "markdown", "latex"};
    const char *text = flag_value(invocation, "format");
    for (enum format known = FORMAT_TABLE; text != NULL && known <= last; known++) {
        if (same_name(text, names[known])) {
            *format = known;
            return true;
        }
    }
    return text == NULL || errors_add(invocation->errors, flag_place(invocation, "format"),
                                      "no format \"%.60s\"; %s", text,
                                      suggest_or_list(invocation->arena, text,
                                                      &(string_list){names, (size_t)last + 1}));
}

void write_wrapped(const char *paragraphs, sh_text *text) {
    for (const char *at = paragraphs; *at != '\0';) {
        size_t length = strcspn(at, "\n");
        const char *space = *at != ' ' && length > WIDTH ? memrchr(at, ' ', WIDTH + 1) : NULL;
        length = space != NULL ? (size_t)(space - at) : length;
        sh_print(text, "%.*s\n", (int)length, at);
        at += length + (at[length] != '\0');
    }
}

void command_write_help(const struct command_type *type, sh_text *text) {
    struct arena arena = {0};
    sh_print(text, "Usage: solverhost %s %s\n\n%s.\n", type->name, type->usage, type->summary);
    if (type->details != NULL) {
        text_add_char(text, '\n');
        write_wrapped(type->details, text);
    }
    sh_write(text, "\nFlags:\n");
    const flag_list flags = flags_of(&arena, type);
    for (size_t i = 0; i < flags.count; i++) {
        const struct flag *flag = flags.items[i];
        sh_print(
            text, "  %-22s %s%s\n",
            arena_format(&arena, "--%s %s", flag->name, flag->value != NULL ? flag->value : ""),
            flag->help, flag->repeats ? "; may be repeated" : "");
    }
    arena_free(&arena);
}

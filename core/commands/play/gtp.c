/* The Go Text Protocol, version 2, for any game: black starts, and `boardsize` sets the domain's
 * option `size`. A forced pass may be sent, in either case, or left out. */
#include "core/commands/play/engine.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_WORDS = 4 };

/* Writes the answer, or the error, and returns which. Missing arguments are "". */
typedef bool handler(struct engine *engine, const char *const *arguments, sh_text *answer);

static bool refuse(sh_text *answer, const char *why) {
    sh_write(answer, why);
    return false;
}

static uint32_t read_colour(const char *word) {
    return same_name(word, "b") || same_name(word, "black")   ? 0
           : same_name(word, "w") || same_name(word, "white") ? 1
                                                              : NO_SIDE;
}

/* Plays a forced pass that was left out. Returns whether that side is now to move. */
static bool come_to_turn(struct walk *walk, uint32_t side) {
    if (walk_side(walk) != side && must_pass(walk)) {
        walk_step(walk, walk->legal[0]);
    }
    return walk_side(walk) == side;
}

static bool play(struct engine *engine, const char *const *arguments, sh_text *answer) {
    struct walk *walk = &engine->walk;
    const uint32_t side = read_colour(arguments[0]);
    const size_t before = walk->count;
    if (side == NO_SIDE || arguments[1][0] == '\0') {
        return refuse(answer, "syntax error: write play COLOUR MOVE");
    }
    if (same_name(arguments[1], "pass")) {
        engine->shouts_pass = arguments[1][1] == 'A';
        if (walk_finished(walk)) {
            return true;
        }
    }
    if (!come_to_turn(walk, side)) {
        return refuse(answer, "illegal move: it is the other colour's turn");
    }
    if (walk_play(walk, arguments[1])) {
        return true;
    }
    sh_print(answer, "illegal move: %s", text_string(&walk->why));
    walk_rewind(walk, before);
    return false;
}

static bool generate_move(struct engine *engine, const char *const *arguments, sh_text *answer) {
    struct walk *walk = &engine->walk;
    const uint32_t side = read_colour(arguments[0]);
    const char *pass = engine->shouts_pass ? "PASS" : "pass";
    if (side == NO_SIDE) {
        return refuse(answer, "syntax error: write genmove COLOUR");
    }
    if (walk_finished(walk)) {
        sh_write(answer, pass);
        return true;
    }
    if (!come_to_turn(walk, side)) {
        return refuse(answer, "it is the other colour's turn");
    }
    const struct turn turn = engine->think(engine);
    if (turn.verdict == RESIGNED) {
        sh_write(answer, "resign");
        return true;
    }
    if (turn.verdict != MOVED || !walk_step(walk, turn.move)) {
        engine->faulty = true;
        sh_print(answer, "the player %s",
                 turn.verdict == MOVED ? "made an illegal move" : turn.trouble);
        return false;
    }
    const char *move = walk_move_text(walk, turn.move);
    for (size_t i = 0; move[i] != '\0' && !same_name(move, "pass"); i++) {
        text_add_char(answer, (char)toupper((unsigned char)move[i]));
    }
    sh_write(answer, answer->length == 0 ? pass : "");
    return true;
}

static bool advise(struct engine *engine, const char *const *arguments, sh_text *answer) {
    const size_t before = engine->walk.count;
    const bool answered = generate_move(engine, arguments, answer);
    walk_rewind(&engine->walk, before);
    return answered;
}

static bool undo(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)arguments;
    if (engine->walk.count == 0) {
        return refuse(answer, "cannot undo");
    }
    walk_rewind(&engine->walk, engine->walk.count - 1);
    return true;
}

static bool clear_board(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)arguments;
    (void)answer;
    walk_rewind(&engine->walk, 0);
    return true;
}

static bool set_size(struct engine *engine, const char *const *arguments, sh_text *answer) {
    const size_t digits = strspn(arguments[0], "0123456789");
    return (digits > 0 && arguments[0][digits] == '\0' && engine->resize(engine, arguments[0])) ||
           refuse(answer, "unacceptable size");
}

static bool final_score(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)arguments;
    const struct walk *walk = &engine->walk;
    if (!walk_finished(walk)) {
        return refuse(answer, "cannot score: the game is not over");
    }
    const int32_t value = walk->problem->game->result(walk->problem, walk->state);
    sh_print(answer, "%s%d",
             value == 0                              ? ""
             : (value > 0) == (walk_side(walk) == 0) ? "B+"
                                                     : "W+",
             abs(value));
    return true;
}

/* An empty line would end the answer. */
static bool show_board(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)arguments;
    text_add_char(answer, '\n');
    for (const char *at = walk_state_text(&engine->walk, SH_STYLE_BOARD, false); *at != '\0';
         at++) {
        answer->append(answer, at, at[0] != '\n' || at[1] != '\n');
    }
    return true;
}

static bool quit(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)arguments;
    (void)answer;
    engine->done = true;
    return true;
}

static handler list_commands;
static handler knows_command;

/* A command without a handler always has the same answer. The move time is --move-time's alone. */
static const struct gtp_command {
    const char *name;
    handler *handle;
    const char *answer;
} commands[] = {{"protocol_version", NULL, "2"},
                {"name", NULL, "solverhost"},
                {"version", NULL, SOLVERHOST_VERSION},
                {"known_command", knows_command, ""},
                {"list_commands", list_commands, ""},
                {"quit", quit, ""},
                {"boardsize", set_size, ""},
                {"clear_board", clear_board, ""},
                {"komi", NULL, ""},
                {"set_game", NULL, ""},
                {"time_settings", NULL, ""},
                {"time_left", NULL, ""},
                {"play", play, ""},
                {"genmove", generate_move, ""},
                {"reg_genmove", advise, ""},
                {"undo", undo, ""},
                {"showboard", show_board, ""},
                {"final_score", final_score, ""}};

static const struct gtp_command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (same_name(commands[i].name, name)) {
            return &commands[i];
        }
    }
    return NULL;
}

static bool list_commands(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)engine;
    (void)arguments;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        sh_print(answer, "%s%s", i > 0 ? "\n" : "", commands[i].name);
    }
    return true;
}

static bool knows_command(struct engine *engine, const char *const *arguments, sh_text *answer) {
    (void)engine;
    sh_write(answer, find_command(arguments[0]) != NULL ? "true" : "false");
    return true;
}

void gtp_obey(struct engine *engine, const char *line) {
    struct arena arena = {0};
    char *rest = arena_copy_part(&arena, line, strcspn(line, "#"));
    const char *words[MOST_WORDS] = {"", "", "", ""};
    for (size_t count = 0; rest != NULL && count < MOST_WORDS;) {
        words[count] = strsep(&rest, " \t");
        count += words[count][0] != '\0';
    }
    if (words[0][0] != '\0') {
        const bool numbered = words[0][strspn(words[0], "0123456789")] == '\0';
        const struct gtp_command *command = find_command(words[numbered]);
        sh_text answer = text_new();
        sh_write(&answer, command != NULL ? command->answer : "unknown command");
        const bool done =
            command != NULL &&
            (command->handle == NULL || command->handle(engine, words + numbered + 1, &answer));
        sh_print(&engine->out, "%c%s %s\n\n", done ? '=' : '?', numbered ? words[0] : "",
                 text_string(&answer));
        text_free(&answer);
    }
    arena_free(&arena);
}

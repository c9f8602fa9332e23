/* The `lines` protocol: one move a line each way, and then the result. */
#include "core/commands/play/engine.h"

static void conclude(struct engine *engine, const char *outcome, const char *why) {
    sh_print(&engine->out, "%s: %s\n", outcome, why);
    engine->done = true;
}

static void make_move(struct engine *engine) {
    struct walk *walk = &engine->walk;
    const struct turn turn = engine->think(engine);
    if (turn.verdict == MOVED && walk_step(walk, turn.move)) {
        sh_print(&engine->out, "%s\n", walk_move_text(walk, turn.move));
    } else if (turn.verdict == RESIGNED) {
        conclude(engine, "loss", "resigned");
    } else {
        sh_print(&engine->complaint, "the player %s",
                 turn.verdict == MOVED ? "made an illegal move" : turn.trouble);
        engine->faulty = true;
        conclude(engine, "loss", "forfeit");
    }
}

void lines_obey(struct engine *engine, const char *line) {
    struct walk *walk = &engine->walk;
    if (line != NULL && same_name(line, "resign")) {
        conclude(engine, "win", "the other side resigned");
    } else if (line != NULL && line[0] != '\0' && !walk_play(walk, line)) {
        sh_print(&engine->complaint, "error: \"%.40s\" cannot be played: %s; send another move",
                 line, text_string(&walk->why));
    }
    if (!engine->done && !walk_finished(walk) && walk_side(walk) == engine->side) {
        make_move(engine);
    }
    if (!engine->done && walk_finished(walk)) {
        sh_text words = text_new();
        const uint32_t winner = walk_winner(walk, &words);
        conclude(engine,
                 winner == NO_SIDE        ? "draw"
                 : winner == engine->side ? "win"
                                          : "loss",
                 words.data);
        text_free(&words);
    }
}

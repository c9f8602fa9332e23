/* `play`, through a pipe. */
#include "tests/support/command.h"

TEST(a_game_ends_with_its_result_and_a_transcript_that_solve_reads) {
    const char *out = command_output(
        "printf '%%s\\n' 1 2 1 2 1 2 1 | solverhost play connects human human | tee game");
    assert_contains(out, "Result: x wins");
    assert_contains(out, "Transcript: 1212121");
    assert_lacks(out, "\033");
    assert_string_equal(command_output("sed -n 's/^Transcript: //p' game | solverhost solve "
                                       "connects - --format jsonl | jq .value"),
                        "-18");
}

TEST(a_wrong_move_is_explained_and_asked_for_again) {
    const char *out =
        command_output("printf '%%s\\n' a1 zz '' '[2,3]' | solverhost play othello u u");
    assert_contains(out, "\"a1\" cannot be played: ");
    assert_contains(out, "\"zz\" cannot be played: ");
    assert_contains(out, "left unfinished");
    assert_contains(out, "Transcript: c2");
}

TEST(undo_takes_back_the_reply_too_and_a_hint_sees_the_win) {
    const char *out = command_output("printf '%%s\\n' undo 7 undo hint 1 | solverhost play "
                                     "connects human random --instance 121213");
    assert_contains(out, "There is no move of yours to take back.");
    assert_contains(out, "Hint: play 1");
    assert_contains(out, "You win.");
    assert_contains(out, "Transcript: 1212131");
}

TEST(resigning_loses_in_good_grace) {
    const char *out = command_output("echo resign | solverhost play othello u o2");
    assert_contains(out, "Result: black resigns.");
    assert_contains(out, "Thank you for a good game");
}

/* Black has no move; white takes the last black disc with c1. */
TEST(a_forced_pass_is_announced_and_played) {
    const char *out =
        command_output("echo c1 | solverhost play othello u u --instance 'OX-------------- X'");
    assert_contains(out, "black has no move, and passes.");
    assert_contains(out, "Result: white wins");
}

TEST(ctrl_c_still_gives_the_transcript) {
    const char *out = command_output("set -m; mkfifo keys; solverhost play connects human human "
                                     "<keys >game & exec 3>keys; echo 4 >&3;"
                                     "until grep -q 'o> ' game; do sleep 0.01; done; kill -INT -- "
                                     "-$!; exec 3>&-; wait $!; echo $?; cat game");
    assert_contains(out, "130\n");
    assert_contains(out, "Transcript: 4");
}

TEST(the_seed_that_is_shown_repeats_the_game) {
    command_output("solverhost play othello r r >a; solverhost play othello r r --seed $(sed -n "
                   "'s/^Seed \\([0-9]*\\).*/\\1/p' a) | cmp - a");
}

TEST(a_puzzle_is_played_alone_and_compared_with_the_solver) {
    const char *out = command_output(
        "printf '%%s\\n' D hint U undo 'U D' R R | solverhost play npuzzle --instance 123456078");
    assert_contains(out, "\"D\" cannot be played: ");
    assert_contains(out, "Hint: play R");
    assert_contains(out, "Finished after 4 moves");
    assert_contains(out, "The solver gets there in 2 moves, which is optimal");
}

TEST(a_terminal_gets_colour_unless_it_is_declined) {
    assert_contains(
        command_output(
            "echo quit | TERM=xterm NO_COLOR= script -qec 'solverhost play othello u u' /dev/null"),
        "\033[");
    assert_lacks(command_output("echo quit | TERM=xterm NO_COLOR=1 script -qec 'solverhost play "
                                "othello u u' /dev/null"),
                 "\033[");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_game_ends_with_its_result_and_a_transcript_that_solve_reads),
        SCRATCH_TEST(a_wrong_move_is_explained_and_asked_for_again),
        SCRATCH_TEST(undo_takes_back_the_reply_too_and_a_hint_sees_the_win),
        SCRATCH_TEST(resigning_loses_in_good_grace),
        SCRATCH_TEST(a_forced_pass_is_announced_and_played),
        SCRATCH_TEST(ctrl_c_still_gives_the_transcript),
        SCRATCH_TEST(the_seed_that_is_shown_repeats_the_game),
        SCRATCH_TEST(a_puzzle_is_played_alone_and_compared_with_the_solver),
        SCRATCH_TEST(a_terminal_gets_colour_unless_it_is_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

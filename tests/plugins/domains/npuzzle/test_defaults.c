/* What runs when the user names no strategy or no heuristic. */
#include "tests/support/command.h"

/* Solves a board that is a few moves from the goal. */
static const json_t *solve_easy(int rows, int cols, const char *options) {
    return command_record(
        command_run("solverhost generate 'npuzzle(rows=%d, cols=%d, scramble=6)' --count 1 >board; "
                    "solverhost solve npuzzle board --format jsonl %s",
                    rows, cols, options),
        0);
}

static void expect_pair(const json_t *record, const char *strategy, const char *heuristic) {
    assert_string_equal(record_string(record, "status"), "solved");
    assert_string_equal(record_string(record, "strategy"), strategy);
    assert_string_equal(record_string(record, "heuristic"), heuristic);
}

TEST(a_small_board_is_proved) {
    const json_t *record = solve_easy(3, 4, "");
    expect_pair(record, "idastar", "pdb");
    assert_true(record_flag(record, "optimal"));
}

TEST(a_large_board_gets_an_answer_and_the_way_to_a_proof) {
    const json_t *record = solve_easy(5, 5, "");
    assert_string_equal(record_string(record, "strategy"), "staged");
    assert_int_equal(record_integer(record, "value"), 6);
    assert_false(record_flag(record, "optimal"));
    assert_contains(record_string(record, "message"), "not proved optimal; the strategy idastar");
    record = solve_easy(6, 6, "--strategy idastar");
    expect_pair(record, "idastar", "linear_conflict");
    assert_true(record_flag(record, "optimal"));
}

TEST(a_named_heuristic_is_used_at_any_size) {
    expect_pair(solve_easy(5, 5, "--heuristic manhattan"), "idastar", "manhattan");
    expect_pair(solve_easy(6, 6, "--heuristic manhattan"), "beam", "manhattan");
    expect_pair(solve_easy(6, 6, "--strategy beam"), "beam", "squared");
}

/* Empty files stand in for the large tables. An unsolvable board needs none to be loaded. */
static const char *heuristic_chosen_by(const char *command) {
    command_write("board", "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0\n");
    command_write("plan.ini", "[one]\ndomain = npuzzle\ninstances = board\n");
    return record_string(command_record(command_run("solverhost %s --format jsonl", command), 0),
                         "heuristic");
}

TEST(only_solve_takes_the_large_tables_and_only_if_they_are_cached_and_fit) {
    command_run("mkdir -p \"$SOLVERHOST_CACHE\"; "
                "touch \"$SOLVERHOST_CACHE\"/npuzzle-pdb2-4x4-7tiles-f7-8.table");
    assert_string_equal(heuristic_chosen_by("solve npuzzle board"), "pdb");
    command_run("touch \"$SOLVERHOST_CACHE\"/npuzzle-pdb2-4x4-8tiles-ff-ff00.table");
    assert_string_equal(heuristic_chosen_by("solve npuzzle board"), "pdb(groups=7-8)");
    assert_string_equal(heuristic_chosen_by("solve npuzzle board --memory-limit 150MB"), "pdb");
    assert_string_equal(heuristic_chosen_by("run plan.ini"), "pdb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_board_is_proved),
        cmocka_unit_test(a_large_board_gets_an_answer_and_the_way_to_a_proof),
        cmocka_unit_test(a_named_heuristic_is_used_at_any_size),
        cmocka_unit_test(only_solve_takes_the_large_tables_and_only_if_they_are_cached_and_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

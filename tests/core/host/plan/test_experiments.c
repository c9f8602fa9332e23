/* INI files: what they plan, and how their mistakes are told. */
#include "tests/support/command.h"

#define ONE_MOVE "instance = 1 2 3/4 5 6/7 0 8\n"

static const char *planned(const char *ini, const char *fields) {
    command_write("e.ini", ini);
    return command_output("solverhost run e.ini --format jsonl | jq -r '[%s] | join(\" \")'",
                          fields);
}

static const char *refused(const char *ini) {
    command_write("e.ini", ini);
    const char *errors = command_refusal("solverhost run e.ini; s=$?; [ ! -e results ] && exit $s");
    return errors;
}

TEST(all_combinations_run_in_order_and_an_uninformed_strategy_once) {
    assert_string_equal(
        planned("[e]\ndomain = npuzzle\n" ONE_MOVE
                "strategy = bfs, BEAM(Width=2|3)\nheuristic = misplaced,\n  manhattan\n",
                ".strategy, .heuristic"),
        "bfs \nbeam(width=2) misplaced\nbeam(width=2) manhattan\n"
        "beam(width=3) misplaced\nbeam(width=3) manhattan");
}

TEST(an_expression_shows_only_its_other_options_sorted) {
    assert_string_equal(planned("[e]\ndomain = npuzzle(goal=last)\n" ONE_MOVE
                                "strategy = astar(weight=2.0, batch=1, ties=high_g)\n"
                                "heuristic = max(zero, manhattan)\n",
                                ".domain, .strategy, .heuristic, .optimal"),
                        "npuzzle astar(batch=1, weight=2) max(zero, manhattan) false");
}

TEST(defaults_apply_to_every_section_and_repeats_count_seeds) {
    assert_string_equal(planned("[a]\nseed = 7\nRepeats = 2\n[b]\n[defaults]\ndomain = npuzzle\n"
                                "time-limit = 5s\n" ONE_MOVE,
                                ".experiment, .seed, .value"),
                        "a 7 1\na 8 1\nb 1 1");
}

TEST(files_start_from_the_ini_and_are_selected_by_id) {
    command_write("in/boards/b.txt", "123456708\n123456078\n123056478\n");
    command_write("in/e.ini", "[e]\ndomain = npuzzle\ninstances = boards/*.txt\nselect = 2-3\n");
    assert_string_equal(command_output("solverhost run in/e.ini --format jsonl | "
                                       "jq -r '[.source, .instance, .value] | join(\" \")'"),
                        "boards/b.txt 2 2\nboards/b.txt 3 3");
}

TEST(an_optimal_answer_that_differs_from_expected_is_wrong) {
    command_write("b.txt", "123456708\n123456078\n");
    command_write("answers.txt", "1 1\n2 5\n");
    command_write("e.ini", "[e]\ndomain = npuzzle\ninstances = b.txt\nexpected = answers.txt\n");
    const struct command *command = command_run("solverhost run e.ini --format jsonl");
    assert_int_equal(command->status, 1);
    assert_string_equal(record_string(command_record(command, 0), "status"), "solved");
    assert_string_equal(record_string(command_record(command, 1), "status"), "wrong");
}

TEST(every_mistake_is_told_at_once_with_its_line) {
    const char *errors =
        refused("[e]\ndomain = npuzzle\ninstances = none.txt\n"
                "strategy = astr, beam(widht=3), beam(width=0), minimax\n"
                "heuristic = manhatan, discs\ntimelimit = 3\nseed = 1\nseed = 2\n[e]\n");
    assert_contains(errors, "e.ini:3: there is no file \"none.txt\"");
    assert_contains(errors, "did you mean \"astar\"?");
    assert_contains(errors, "did you mean \"width\"?");
    assert_contains(errors, "e.ini:4: beam");
    assert_contains(errors, "minimax");
    assert_contains(errors,
                    "e.ini:5: no heuristic \"manhatan\" for npuzzle; did you mean \"manhattan\"?");
    assert_contains(errors, "othello");
    assert_contains(errors, "did you mean \"time_limit\"?");
    assert_contains(errors, "e.ini:8: ");
    assert_contains(errors, "e.ini:9: ");
}

TEST(long_lines_and_names_stay_whole) {
    assert_string_equal(
        command_output(
            "n=$(printf 'n%%.0s' {1..70}); printf '; %%0400d seed = 9\\n[%%s]\\ndomain = npuzzle\\n"
            "instance = %%300s123456708\\n' 0 $n '' >e.ini; solverhost run e.ini --format jsonl |"
            "jq -c '[(.experiment | length), .seed, .value]'"),
        "[70,1,1]");
}

TEST(indented_keys_and_inline_comments_mean_what_they_seem_to) {
    assert_string_equal(planned("[e]\n  domain = npuzzle # tiles\n  seed = 4 ; why not\n"
                                "  instance = \"1 ;2 ;3 ;4 ;5 ;6 ;7 ;0 ;8\"\n",
                                ".seed, .value"),
                        "4 1");
}

TEST(an_empty_section_or_file_is_a_mistake) {
    assert_contains(refused("[lonely]\n"), "e.ini:1: [lonely] has no domain");
    assert_contains(refused(""), "e.ini");
    assert_contains(command_refusal("solverhost run absent.ini"), "absent.ini: cannot read it");
}

TEST(only_picks_experiments_and_suggests_names) {
    command_write("e.ini", "[defaults]\ndomain = npuzzle\n" ONE_MOVE "[first]\n[second]\n");
    assert_string_equal(
        command_output("solverhost run e.ini --only second --format jsonl | jq -r .experiment"),
        "second");
    assert_contains(command_refusal("solverhost run e.ini --only secnd"),
                    "did you mean \"second\"?");
}

TEST(a_dry_run_adds_up_the_limits_and_stores_nothing) {
    command_write("e.ini",
                  "[e]\ndomain = npuzzle\ngenerate = 5\nstrategy = bfs, dfs\ntime_limit = 3s\n");
    assert_contains(command_output("solverhost run e.ini --dry-run && [ ! -e results ]"),
                    "10 runs, of which 0 stored. The rest take at most 30 s");
    assert_contains(
        command_output("solverhost run e.ini >/dev/null; solverhost run e.ini --dry-run"),
        "10 runs, of which 10 stored");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(all_combinations_run_in_order_and_an_uninformed_strategy_once),
        SCRATCH_TEST(an_expression_shows_only_its_other_options_sorted),
        SCRATCH_TEST(defaults_apply_to_every_section_and_repeats_count_seeds),
        SCRATCH_TEST(files_start_from_the_ini_and_are_selected_by_id),
        SCRATCH_TEST(an_optimal_answer_that_differs_from_expected_is_wrong),
        SCRATCH_TEST(every_mistake_is_told_at_once_with_its_line),
        SCRATCH_TEST(long_lines_and_names_stay_whole),
        SCRATCH_TEST(indented_keys_and_inline_comments_mean_what_they_seem_to),
        SCRATCH_TEST(an_empty_section_or_file_is_a_mistake),
        SCRATCH_TEST(only_picks_experiments_and_suggests_names),
        SCRATCH_TEST(a_dry_run_adds_up_the_limits_and_stores_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

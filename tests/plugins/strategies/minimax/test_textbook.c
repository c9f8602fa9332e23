/* minimax(depth=N), against plain minimax and counts worked by hand. */
#include "plain.h"

#include <stdio.h>

static const char *const savings[] = {"prune=none, table=off", "prune=none", "table=off",
                                      "prune=alphabeta"};
enum { SAVING_COUNT = sizeof savings / sizeof *savings };

static const json_t *search(struct fixture *fixture, int depth, const char *options,
                            uint64_t seed) {
    char strategy[100];
    snprintf(strategy, sizeof strategy, "minimax(depth=%d, %s)", depth, options);
    return fixture_solve(fixture, strategy, "windows", seed);
}

static int64_t score_of(const json_t *record) {
    if (!record_flag(record, "optimal")) {
        return record_integer(record, "extra.estimate");
    }
    const int64_t value = record_integer(record, "value");
    return value + (value > 0 ? SH_MOST_SCORE : -SH_MOST_SCORE);
}

TEST(the_score_and_the_move_are_those_of_plain_minimax_whatever_is_saved) {
    struct fixture *fixture = fixture_open("connects(rows=5, cols=5, plies=10)", SH_SIMD_AVX512);
    for (uint64_t seed = 0; seed < 36; seed++) {
        const int depth = 1 + (int)seed % 6;
        const sh_problem *problem = fixture_generate(fixture, seed);
        const int32_t score =
            plain_score(problem, fixture_heuristic(fixture, "windows"), problem->start, depth);
        for (size_t i = 0; i < SAVING_COUNT; i++) {
            const json_t *record = search(fixture, depth, savings[i], seed);
            assert_int_equal(score_of(record), score);
            const struct position child = plain_child(problem, problem->start, first_move(record));
            assert_int_equal(
                -plain_score(problem, fixture_heuristic(fixture, "windows"), &child, depth - 1),
                score);
        }
    }
    fixture_close(fixture);
}

TEST(with_nothing_saved_the_counts_are_the_whole_tree_and_each_idea_lowers_them) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
    fixture_instance(fixture, "start");
    int64_t expanded[SAVING_COUNT];
    for (size_t i = 0; i < SAVING_COUNT; i++) {
        const json_t *record = search(fixture, 6, savings[i], 1);
        expanded[i] = record_integer(record, "expanded");
        assert_int_equal(record_integer(record, "extra.depth"), 6);
        assert_true(json_is_null(record_field(record, "value")));
        if (i == 0) {
            assert_int_equal(record_integer(record, "generated"),
                             7 + 49 + 343 + 2401 + 16807 + 117649);
        }
    }
    assert_int_equal(expanded[0], 1 + 7 + 49 + 343 + 2401 + 16807);
    /* The published counts of distinct positions. The table may displace a few. */
    const int distinct = 1 + 7 + 49 + 238 + 1120 + 4263;
    assert_in_range(expanded[1], distinct, distinct + distinct / 50);
    assert_true(expanded[2] < expanded[0] && expanded[3] < expanded[2]);
    fixture_close(fixture);
}

TEST(the_seed_chooses_among_equal_moves_only) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
    fixture_instance(fixture, "4455");
    uint32_t chosen = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const sh_move move = first_move(search(fixture, 3, "table=on", seed));
        assert_int_equal(first_move(search(fixture, 3, "table=on", seed)), move);
        chosen |= 1U << (move + 1) % 32;
    }
    assert_int_equal(chosen, 1U << 3 | 1U << 6);
    fixture_close(fixture);
}

TEST(all_moves_gives_each_moves_own_score) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
    const sh_problem *problem = fixture_instance(fixture, "4453");
    const json_t *record = search(fixture, 4, "all_moves=yes", 1);
    const sh_estimator *estimator = fixture_heuristic(fixture, "windows");
    for (sh_move move = 0; move < 7; move++) {
        const struct position child = plain_child(problem, problem->start, move);
        assert_int_equal(move_value(record, move), -plain_score(problem, estimator, &child, 3));
    }
    fixture_close(fixture);
}

TEST(a_move_time_never_cuts_a_fixed_depth_short) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
    const sh_problem *problem = fixture_instance(fixture, "44");
    const sh_estimator *estimator = fixture_heuristic(fixture, "windows");
    const sh_choice choice = fixture_move(fixture, "minimax(depth=5)", estimator, 1e-6);
    assert_int_equal(choice.depth, 5);
    assert_int_equal(choice.value, plain_score(problem, estimator, problem->start, 5));
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_score_and_the_move_are_those_of_plain_minimax_whatever_is_saved),
        cmocka_unit_test(
            with_nothing_saved_the_counts_are_the_whole_tree_and_each_idea_lowers_them),
        cmocka_unit_test(the_seed_chooses_among_equal_moves_only),
        cmocka_unit_test(all_moves_gives_each_moves_own_score),
        cmocka_unit_test(a_move_time_never_cuts_a_fixed_depth_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The heuristics windows and threats, against a count cell by cell and positions worked by hand. */
#include "tests/support/fixture.h"

#include <solverhost/domains/connects.h>

static int window_worth(const sh_problem *problem, int row, int col, int up, int right) {
    int mine = 0;
    int theirs = 0;
    for (int k = 0; k < connects_length(problem); k++, row += up, col += right) {
        if (row < 0 || row >= connects_rows(problem) || col >= connects_cols(problem)) {
            return 0;
        }
        mine += connects_cell(problem, problem->start, row, col) == CONNECTS_MINE;
        theirs += connects_cell(problem, problem->start, row, col) == CONNECTS_THEIRS;
    }
    return mine > 0 && theirs > 0 ? 0 : mine * mine - theirs * theirs;
}

static int32_t score(struct fixture *fixture, const sh_problem *problem, const char *heuristic) {
    const sh_estimator *estimator = fixture_heuristic(fixture, heuristic);
    return estimator->evaluate(estimator, problem->start);
}

TEST(windows_equals_a_count_of_every_line) {
    static const char *const domains[] = {"connects",
                                          "connects(rows=7, cols=9)",
                                          "connects(rows=7, cols=8, plies=30)",
                                          "connects(rows=1, cols=32)",
                                          "connects(rows=29, cols=2)",
                                          "connects(rows=2, cols=11, connect=3)",
                                          "connects(rows=12, cols=12, connect=5)",
                                          "connects(rows=32, cols=32, connect=8, plies=150)",
                                          "connects(rows=32, cols=5, connect=32)",
                                          "connects(connect=100)",
                                          "connects(connect=2)"};
    for (size_t i = 0; i < sizeof domains / sizeof *domains; i++) {
        struct fixture *fixture = fixture_open(domains[i], SH_SIMD_NONE);
        for (uint64_t seed = 0; seed < 10; seed++) {
            const sh_problem *problem = fixture_generate(fixture, seed);
            int expected = 0;
            for (int row = 0; row < connects_rows(problem); row++) {
                for (int col = 0; col < connects_cols(problem); col++) {
                    expected += window_worth(problem, row, col, 1, 0) +
                                window_worth(problem, row, col, 0, 1) +
                                window_worth(problem, row, col, 1, 1) +
                                window_worth(problem, row, col, -1, 1);
                }
            }
            assert_int_equal(score(fixture, problem, "windows"), expected);
        }
        fixture_close(fixture);
    }
}

/* What threats adds to windows. */
static int32_t bonus(const char *domain, const char *position) {
    struct fixture *fixture = fixture_open(domain, SH_SIMD_NONE);
    const sh_problem *problem = fixture_instance(fixture, position);
    const int32_t added = score(fixture, problem, "threats") - score(fixture, problem, "windows");
    fixture_close(fixture);
    return added;
}

TEST(threats_sees_a_win_in_one_and_a_fork) {
    assert_true(bonus("connects", "112233") > 100000);
    assert_true(bonus("connects", "44553") < -100000);
    assert_int_equal(bonus("connects", "11223"), 0);
    assert_int_equal(bonus("connects", "44"), 0);
}

TEST(the_first_player_wants_odd_rows_unless_the_other_columns_hold_an_odd_count) {
    const int32_t third_row = bonus("connects", "......./......./......./xxx..../oxo..../oox.oxo");
    const int32_t second_row = bonus("connects", "......./......./......./......./xxx..../oxo..oo");
    assert_true(third_row > second_row && second_row > 0);
    const char *odd = "connects(rows=5, cols=8)";
    assert_true(bonus(odd, "......../......../xxx...../oxo...../oox..oxo") <
                bonus(odd, "......../......../......../xxx...../oxo...oo"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_equals_a_count_of_every_line),
        cmocka_unit_test(threats_sees_a_win_in_one_and_a_fork),
        cmocka_unit_test(
            the_first_player_wants_odd_rows_unless_the_other_columns_hold_an_odd_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

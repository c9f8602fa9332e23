/* The exact search on several threads. The values are John Tromp's. */
#include "plain.h"

TEST(threads_prove_the_published_values) {
    static const struct {
        const char *board;
        const char *strategy;
        int value;
    } cases[] = {{"connects(rows=4, cols=7)", "minimax(threads=2)", 0},
                 {"connects(rows=4, cols=6)", "minimax(threads=4, table=1)", -1},
                 {"connects(rows=4, cols=6, bits=128)", "minimax(threads=3, outcome=yes)", -1},
                 {"connects(rows=5, cols=5, bits=wide)", "minimax(threads=all)", 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct fixture *fixture = fixture_open(cases[i].board, SH_SIMD_AVX512);
        fixture_instance(fixture, "start");
        const json_t *record = fixture_solve(fixture, cases[i].strategy, "threats", 1);
        assert_true(record_flag(record, "optimal"));
        assert_int_equal(record_integer(record, "value"), cases[i].value);
        fixture_close(fixture);
    }
}

TEST(threads_give_every_move_the_value_that_one_thread_gives) {
    struct fixture *fixture = fixture_open("connects(plies=16)", SH_SIMD_AVX512);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        fixture_generate(fixture, seed);
        json_t *alone = json_deep_copy(record_field(
            fixture_solve(fixture, "minimax(all_moves=yes)", "threats", 1), "extra.move_values"));
        const json_t *record =
            fixture_solve(fixture, "minimax(all_moves=yes, threads=3)", "threats", 1);
        assert_true(json_equal(record_field(record, "extra.move_values"), alone));
        json_decref(alone);
    }
    fixture_close(fixture);
}

TEST(threads_stop_at_a_limit_with_a_move) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
    fixture_instance(fixture, "start");
    fixture_limit(fixture, 150000, 0);
    const json_t *record = fixture_solve(fixture, "minimax(threads=3)", "threats", 1);
    assert_string_equal(record_string(record, "status"), "solved");
    assert_false(record_flag(record, "optimal"));
    assert_in_range(first_move(record), 0, 6);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_prove_the_published_values),
        cmocka_unit_test(threads_give_every_move_the_value_that_one_thread_gives),
        cmocka_unit_test(threads_stop_at_a_limit_with_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

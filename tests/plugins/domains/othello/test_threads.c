/* The guided exact search of Othello, shared among threads. */
#include "tests/support/fixture.h"

TEST(threads_find_the_values_that_one_thread_finds) {
    struct fixture *fixture = fixture_open("othello(size=8, empties=18)", SH_SIMD_AVX2);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        fixture_generate(fixture, seed);
        const int64_t value =
            record_integer(fixture_solve(fixture, "minimax", "patterns", 1), "value");
        const json_t *record =
            fixture_solve(fixture, "minimax(threads=3, table=16)", "patterns", 1);
        assert_true(record_flag(record, "optimal"));
        assert_int_equal(record_integer(record, "value"), value);
    }
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_find_the_values_that_one_thread_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

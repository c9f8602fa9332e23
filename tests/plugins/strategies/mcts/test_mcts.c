/* mcts and random, on positions whose right moves are plain. */
#include "tests/support/fixture.h"

static const char *choice(struct fixture *fixture, const char *strategy, uint64_t seed) {
    return json_string_value(
        json_array_get(record_field(fixture_solve(fixture, strategy, NULL, seed), "moves"), 0));
}

TEST(mcts_takes_a_win_and_blocks_a_loss) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_NONE);
    for (uint64_t seed = 1; seed <= 5; seed++) {
        fixture_instance(fixture, "626262");
        assert_string_equal(choice(fixture, "mcts(playouts=2000)", seed), "6");
        fixture_instance(fixture, "71717");
        assert_string_equal(choice(fixture, "mcts(playouts=2000)", seed), "7");
    }
    fixture_close(fixture);
}

TEST(mcts_plays_on_when_its_tree_can_grow_no_more) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_NONE);
    fixture_instance(fixture, "71717");
    fixture_limit(fixture, 0, 300 << 10);
    const json_t *record = fixture_solve(fixture, "mcts(playouts=20000)", NULL, 1);
    assert_int_equal(record_integer(record, "extra.playouts"), 20000);
    assert_false(record_flag(record, "optimal"));
    fixture_close(fixture);
}

TEST(random_spreads_its_moves_evenly) {
    struct fixture *fixture = fixture_open("connects", SH_SIMD_NONE);
    fixture_instance(fixture, "start");
    int counts[7] = {0};
    for (uint64_t seed = 0; seed < 700; seed++) {
        counts[choice(fixture, "random", seed)[0] - '1']++;
    }
    for (int column = 0; column < 7; column++) {
        assert_in_range(counts[column], 65, 135);
    }
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mcts_takes_a_win_and_blocks_a_loss),
        cmocka_unit_test(mcts_plays_on_when_its_tree_can_grow_no_more),
        cmocka_unit_test(random_spreads_its_moves_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Exact values through minimax: against plain search, and against published ones. */
#include "reference.h"

#include "tests/support/command.h"

#include <stdio.h>
#include <stdlib.h>

static const json_t *solve(struct fixture *fixture, const char *instance, const char *strategy) {
    fixture_instance(fixture, instance);
    const json_t *record = fixture_solve(fixture, strategy, "threats", 1);
    assert_string_equal(record_string(record, "status"), "solved");
    assert_true(record_flag(record, "optimal"));
    return record;
}

TEST(all_three_paths_agree_with_plain_minimax) {
    static const struct shape shapes[] = {{2, 7, 2}, {3, 5, 3}, {4, 4, 3}, {4, 6, 4}, {5, 5, 4},
                                          {6, 7, 4}, {5, 6, 5}, {6, 6, 5}, {6, 7, 6}, {7, 6, 6}};
    static const char *const paths[] = {"64", "128", "wide"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct fixture *fixtures[3];
        for (size_t path = 0; path < 3; path++) {
            fixtures[path] = open_shape(shapes[i], paths[path], SH_SIMD_AVX512);
        }
        for (int seed = 0; seed < 16; seed++) {
            struct reference game;
            reference_random(&game, shapes[i], 13 + seed % 2, (uint64_t)seed);
            reference_forget();
            for (size_t path = 0; path < 3; path++) {
                const json_t *record = solve(fixtures[path], game.moves, "minimax");
                assert_int_equal(record_integer(record, "value"), reference_value(&game));
            }
        }
        for (size_t path = 0; path < 3; path++) {
            fixture_close(fixtures[path]);
        }
    }
}

TEST(a_line_longer_than_both_sides_is_a_draw_at_once) {
    static const struct shape shapes[] = {
        {3, 3, 4}, {6, 7, 8}, {10, 10, 11}, {32, 32, 33}, {5, 5, 999}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct fixture *fixture = open_shape(shapes[i], "auto", SH_SIMD_AVX512);
        fixture_limit(fixture, 100000, 0);
        const json_t *record = solve(fixture, "start", "minimax");
        assert_int_equal(record_integer(record, "value"), 0);
        assert_int_equal(json_array_size(record_field(record, "moves")),
                         shapes[i].rows * shapes[i].cols);
        fixture_close(fixture);
    }
}

TEST(the_verdict_counts_the_winners_moves) {
    static const char *const cases[][2] = {{"4455", "wins in 2 moves"},
                                           {"44553", "loses in 1 move"},
                                           {"445533", "wins in 1 move"},
                                           {"4455332", "has lost"}};
    struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const json_t *record = solve(fixture, cases[i][0], "minimax");
        assert_string_equal(record_string(record, "extra.verdict"), cases[i][1]);
        assert_int_equal(record_integer(record, "value"), i % 2 == 0 ? 18 : -18);
        assert_int_equal(json_array_size(record_field(record, "moves")), 3 - i);
        assert_string_equal(record_string(record, "extra.winner"), "first");
        assert_int_equal(record_integer(record, "extra.last_ply"), 7);
    }
    fixture_close(fixture);
}

static FILE *open_suite(const char *name) {
    char path[4096];
    need_suite(name);
    snprintf(path, sizeof path, "%s/%s", test_setting("SUITES"), name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    return file;
}

TEST(pons_sets_have_their_published_values) {
    static const struct {
        const char *name;
        int count;
    } sets[] = {{"connects/Test_L3_R1", 1000},
                {"connects/Test_L2_R1", 1000},
                {"connects/Test_L1_R1", 1000},
                {"connects/Test_L2_R2", 100},
                {"connects/Test_L1_R2", 5}};
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
        FILE *file = open_suite(sets[i].name);
        struct fixture *fixture = fixture_open("connects", SH_SIMD_AVX512);
        for (int n = 0; n < sets[i].count; n++) {
            char line[100];
            assert_non_null(fgets(line, sizeof line, file));
            assert_int_equal(record_integer(solve(fixture, line, "minimax"), "value"),
                             strtol(line + strcspn(line, " "), NULL, 10));
        }
        fixture_close(fixture);
        fclose(file);
    }
}

TEST(empty_boards_have_their_published_winner_and_length) {
    FILE *file = open_suite("connects/values-by-size.txt");
    char line[100];
    int solved = 0;
    while (fgets(line, sizeof line, file) != NULL) {
        char *rest = line;
        const int cols = (int)strtol(rest, &rest, 10);
        const int rows = (int)strtol(rest, &rest, 10);
        if (cols > 0 && rows * cols <= 30) {
            struct fixture *fixture =
                open_shape((struct shape){rows, cols, 4}, "auto", SH_SIMD_AVX512);
            const json_t *record = solve(fixture, "start", "minimax");
            assert_contains(rest, record_string(record, "extra.winner"));
            assert_int_equal(record_integer(record, "extra.last_ply"),
                             strtol(strrchr(rest, ' '), NULL, 10));
            fixture_close(fixture);
            solved++;
        }
    }
    fclose(file);
    assert_int_equal(solved, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_three_paths_agree_with_plain_minimax),
        cmocka_unit_test(a_line_longer_than_both_sides_is_a_draw_at_once),
        cmocka_unit_test(the_verdict_counts_the_winners_moves),
        cmocka_unit_test(pons_sets_have_their_published_values),
        cmocka_unit_test(empty_boards_have_their_published_winner_and_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

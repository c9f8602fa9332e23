/* Othello's heuristics: values worked by hand, symmetry, accuracy, strength, and damaged weights.
 */
#include "tests/plugins/domains/othello/reference.h"

#include "tests/support/command.h"
#include "tests/support/fixture.h"

#include <stdio.h>

static int32_t score_of(struct fixture *fixture, const char *heuristic, const char *text) {
    const sh_problem *problem = fixture_instance(fixture, text);
    const sh_estimator *estimator = fixture_heuristic(fixture, heuristic);
    return estimator->evaluate(estimator, problem->start);
}

TEST(simple_heuristics_give_the_values_worked_by_hand) {
    struct fixture *fixture = fixture_open("othello", SH_SIMD_NONE);
    assert_int_equal(score_of(fixture, "discs", "c2"), 1 - 4);
    /* White has b2, d2 and b4; black has e4, d5 and e5. */
    assert_int_equal(score_of(fixture, "mobility", "c2"), 3 - 3);
    /* Black has c1 and a3; white has none. */
    assert_int_equal(score_of(fixture, "mobility", "XO--O----------- X"), 2);
    assert_int_equal(score_of(fixture, "squares", "XO--O----------- X"), 50 + 8 + 8);
    /* Black: a corner, which is stable, and two moves. Each of the three discs is on the frontier.
     */
    assert_int_equal(score_of(fixture, "blend", "XO--O----------- X"), 40 + 12 + 2 * 8 - 3 + 2 * 3);
    fixture_close(fixture);
}

/* One of the eight images of an instance on one line. */
static void reflect(const char *text, int size, int image, char *reflected) {
    memcpy(reflected, text, strlen(text) + 1);
    for (int i = 0; i < size * size; i++) {
        const int row = (image & 1) != 0 ? size - 1 - i / size : i / size;
        const int column = (image & 2) != 0 ? size - 1 - i % size : i % size;
        reflected[(image & 4) != 0 ? size * column + row : size * row + column] = text[i];
    }
}

TEST(every_heuristic_scores_mirror_images_alike) {
    static const char *const names[] = {"discs", "squares", "mobility", "blend", "patterns"};
    struct fixture *fixture = fixture_open("othello", SH_SIMD_AVX2);
    sh_random random = {1};
    for (int round = 0; round < 200; round++) {
        const int size = 6 + 2 * (round % 2);
        char text[67];
        strew_discs(&random, size, 1 + round % 31, text);
        const int32_t score = score_of(fixture, names[round % 5], text);
        for (int image = 1; image < 8; image++) {
            char reflected[67];
            reflect(text, size, image, reflected);
            assert_int_equal(score_of(fixture, names[round % 5], reflected), score);
        }
    }
    fixture_close(fixture);
}

TEST(vector_and_plain_patterns_agree) {
    enum { ROUNDS = 1000 };
    int32_t scores[2][ROUNDS];
    for (sh_simd simd = SH_SIMD_NONE; simd <= SH_SIMD_AVX2; simd++) {
        struct fixture *fixture = fixture_open("othello", simd);
        sh_random random = {2};
        for (int round = 0; round < ROUNDS; round++) {
            const int size = 6 + 2 * (round % 2);
            char text[67];
            strew_discs(&random, size, round / 2 % (size * size), text);
            scores[simd][round] = score_of(fixture, "patterns", text);
        }
        fixture_close(fixture);
    }
    assert_memory_equal(scores[SH_SIMD_AVX2], scores[SH_SIMD_NONE], sizeof scores[0]);
}

TEST(patterns_explains_most_of_the_spread_of_exact_values) {
    for (int size = 6; size <= 8; size += 2) {
        struct fixture *fixture = fixture_open(
            size == 6 ? "othello(empties=13)" : "othello(size=8, empties=13)", SH_SIMD_AVX2);
        double spread = 0;
        double error = 0;
        for (uint64_t seed = 1; seed <= 100; seed++) {
            const sh_problem *problem = fixture_generate(fixture, seed);
            const sh_estimator *estimator = fixture_heuristic(fixture, "patterns");
            const double guess =
                (double)estimator->evaluate(estimator, problem->start) / estimator->scale;
            const double value =
                (double)record_integer(fixture_solve(fixture, "minimax", "discs", 1), "value");
            spread += value * value;
            error += (value - guess) * (value - guess);
        }
        assert_true(error < 0.2 * spread);
        fixture_close(fixture);
    }
}

TEST(patterns_refuses_4x4_and_names_the_way_out) {
    const struct command *command =
        command_run("solverhost solve 'othello(size=4)' --heuristic patterns");
    assert_int_equal(command->status, 2);
    assert_contains(command->err, "on 4x4 use blend");
}

static void assert_weights_refused(const char *damage, const char *message) {
    const struct command *command =
        command_run("rm -rf copy && mkdir copy && cp \"$BUILD\"/plugins/othello-patterns* copy && "
                    "file=copy/othello-patterns-6.data && %s && "
                    "solverhost solve 'othello(size=6)' --plugin-path copy --time-limit 1",
                    damage);
    assert_int_equal(command->status, 2);
    assert_contains(command->err, "othello-patterns-6.data");
    assert_contains(command->err, message);
}

TEST(missing_or_damaged_weights_are_refused) {
    assert_weights_refused("rm $file", "cannot read");
    assert_weights_refused(": >$file", "is not a weights file");
    assert_weights_refused("truncate -s 5000 $file", "wrong length");
    assert_weights_refused("printf spoilt | dd of=$file bs=1 seek=9000 conv=notrunc",
                           "checksum is wrong");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_heuristics_give_the_values_worked_by_hand),
        cmocka_unit_test(every_heuristic_scores_mirror_images_alike),
        cmocka_unit_test(vector_and_plain_patterns_agree),
        cmocka_unit_test(patterns_explains_most_of_the_spread_of_exact_values),
        cmocka_unit_test(patterns_refuses_4x4_and_names_the_way_out),
        cmocka_unit_test(missing_or_damaged_weights_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

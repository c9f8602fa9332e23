/* `max` against its parts, fresh and incrementally, on batches longer than its slices. */
#include "tests/support/fixture.h"

enum { PICKED = 300, STEPS = 12 };

static void compare_on_a_walk(const char *domain, const char *first, const char *second) {
    struct fixture *fixture = fixture_open(domain, SH_SIMD_AVX512);
    const sh_problem *problem = fixture_generate(fixture, 3);
    char expression[80];
    snprintf(expression, sizeof expression, "max(%s, zero, %s)", first, second);
    const sh_estimator *parts[] = {fixture_heuristic(fixture, first),
                                   fixture_heuristic(fixture, second)};
    const sh_estimator *both = fixture_heuristic(fixture, expression);
    sh_nodes layers[2];
    uint32_t picked[PICKED + SH_NODES_SLACK] = {0};
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(sh_nodes_init(&layers[i], fixture_host(fixture), problem, both,
                                  PICKED * problem->most_children));
    }
    sh_nodes_set_root(&layers[0], problem, problem->start);
    both->estimate(both, NULL, &layers[0]);
    sh_random random = {7};
    for (uint32_t step = 0; step < STEPS && layers[step % 2].count > 0; step++) {
        const sh_nodes *parents = &layers[step % 2];
        sh_nodes *children = &layers[1 - step % 2];
        for (uint32_t i = 0; i < PICKED; i++) {
            picked[i] = sh_random_below(&random, parents->count);
        }
        problem->puzzle->expand(problem, parents, picked, PICKED, SH_PRUNE_NONE, children);
        both->estimate(both, parents, children);
        for (uint32_t i = 0; i < children->count; i += 7) {
            const void *state = sh_nodes_state(children, problem, i);
            const sh_cost one = fixture_estimate(fixture, parts[0], state);
            const sh_cost other = fixture_estimate(fixture, parts[1], state);
            assert_int_equal(children->h[i], one > other ? one : other);
        }
    }
    fixture_close(fixture);
}

TEST(max_equals_the_larger_part_along_a_walk) {
    compare_on_a_walk("npuzzle(rows=4, cols=4)", "manhattan", "linear_conflict");
    compare_on_a_walk("npuzzle(rows=5, cols=5)", "linear_conflict", "misplaced");
    compare_on_a_walk("shisen(rows=4, cols=8)", "weights", "mobility");
}

TEST(max_claims_what_all_its_parts_claim) {
    struct fixture *fixture = fixture_open("graph", SH_SIMD_NONE);
    const uint32_t both = SH_ADMISSIBLE | SH_CONSISTENT;
    fixture_instance(fixture, "start A\ngoal C\narc A B 1\narc B C 5\nh A 6\n");
    assert_int_equal(fixture_heuristic(fixture, "max(zero, zero)")->claims & both, both);
    assert_int_equal(fixture_heuristic(fixture, "max(zero, given)")->claims & both, SH_ADMISSIBLE);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(max_equals_the_larger_part_along_a_walk),
                                       cmocka_unit_test(max_claims_what_all_its_parts_claim)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

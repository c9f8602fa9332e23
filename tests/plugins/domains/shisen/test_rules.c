/* The rules of Shisen-Sho against a plain second implementation, and dealing. */
#include "tests/plugins/domains/shisen/reference.h"

#include <solverhost/domains/shisen.h>

struct state {
    _Alignas(64) uint8_t bytes[256];
};

static sh_move move_between(const struct grid *grid, int a, int b) {
    const div_t one = div(a, grid->cols);
    const div_t other = div(b, grid->cols);
    return shisen_move(shisen_cell_at(one.quot, one.rem), shisen_cell_at(other.quot, other.rem));
}

static int cell_index(const struct grid *grid, shisen_cell cell) {
    return shisen_row(cell) * grid->cols + shisen_col(cell);
}

static bool listed(const sh_move *moves, uint32_t count, sh_move move) {
    for (uint32_t i = 0; i < count; i++) {
        if (moves[i] == move) {
            return true;
        }
    }
    return false;
}

static void check_moves(const sh_problem *problem, const struct grid *grid, const void *state,
                        const sh_move *moves, uint32_t count) {
    uint32_t expected = 0;
    struct state next;
    for (int a = 0; a < grid->rows * grid->cols; a++) {
        for (int b = a + 1; b < grid->rows * grid->cols; b++) {
            const bool legal = grid_can_remove(grid, a, b);
            const sh_move move = move_between(grid, a, b);
            assert_int_equal(problem->rules->apply(problem, state, move, &next, NULL) >= 0, legal);
            assert_true(!legal || listed(moves, count, move));
            expected += legal;
        }
    }
    assert_int_equal(count, expected);
    assert_int_equal(problem->rules->finished(problem, state), expected == 0);
}

/* Plays at random to the end, checking the moves at every `stride`th position, and the score. */
static void play_and_check(struct fixture *fixture, struct grid grid, sh_random *random,
                           int stride) {
    const sh_problem *problem = fixture_instance(fixture, grid_text(&grid));
    sh_move *moves = test_calloc(problem->most_children, sizeof *moves);
    struct state state;
    memcpy(&state, problem->start, problem->state_size);
    int tiles = 0;
    for (int cell = 0; cell < grid.rows * grid.cols; cell++) {
        tiles += grid.cells[cell] != GRID_EMPTY;
    }
    int points = 0;
    sh_cost g = 0;
    for (int step = 0;; step++) {
        const uint32_t count = problem->rules->moves(problem, &state, moves);
        if (step % stride == 0 || count == 0) {
            check_moves(problem, &grid, &state, moves, count);
        }
        sh_shown shown = {g, 0, 0};
        problem->puzzle->show(problem, &state, &shown);
        assert_int_equal(shown.g, tiles == 0 ? 2 * points : points);
        if (count == 0) {
            break;
        }
        const sh_move move = moves[sh_random_below(random, count)];
        const struct state before = state;
        g += problem->rules->apply(problem, &before, move, &state, NULL);
        const int a = cell_index(&grid, shisen_move_first(move));
        tiles -= 2;
        points += grid_kinds[grid.cells[a]].weight * (tiles / 2);
        grid.cells[a] = grid.cells[cell_index(&grid, shisen_move_second(move))] = GRID_EMPTY;
    }
    const sh_cost cost = problem->puzzle->final_cost(problem, &state, g);
    assert_int_equal(problem->puzzle->value(problem, cost), tiles == 0 ? 2 * points : points);
    test_free(moves);
}

TEST(moves_and_scores_equal_those_of_a_plain_path_search) {
    struct fixture *fixture = fixture_open("shisen", SH_SIMD_AVX512);
    sh_random random = {1};
    for (int round = 0; round < 300; round++) {
        const int rows = 1 + (int)sh_random_below(&random, 9);
        const int cols = 1 + (int)sh_random_below(&random, 9);
        const int holes = round % 2 * (int)sh_random_below(&random, (uint32_t)(rows * cols));
        play_and_check(fixture, grid_deal(&random, rows, cols, 4, holes), &random, 1);
    }
    fixture_close(fixture);
}

TEST(paths_run_outside_the_widest_and_tallest_boards) {
    struct fixture *fixture = fixture_open("shisen", SH_SIMD_AVX512);
    sh_random random = {2};
    play_and_check(fixture, grid_deal(&random, 3, 32, 4, 10), &random, 1);
    play_and_check(fixture, grid_deal(&random, 32, 3, 4, 10), &random, 1);
    play_and_check(fixture, grid_deal(&random, 32, 32, 4, 0), &random, 170);
    fixture_close(fixture);
}

static int compare_moves(const void *a, const void *b) {
    const sh_move one = *(const sh_move *)a;
    const sh_move other = *(const sh_move *)b;
    return (one > other) - (one < other);
}

static void check_children(const sh_problem *problem, const sh_nodes *parents,
                           const sh_nodes *children, sh_move *moves) {
    uint32_t child = 0;
    for (uint32_t parent = 0; parent < parents->count; parent++) {
        const uint8_t *state = sh_nodes_state(parents, problem, parent);
        const uint32_t count = problem->rules->moves(problem, state, moves);
        qsort(moves, count, sizeof *moves, compare_moves);
        for (const uint32_t end = child + count; child < end; child++) {
            struct state next;
            const sh_move move = children->moves[child];
            sh_move *found = bsearch(&move, moves, count, sizeof move, compare_moves);
            assert_non_null(found);
            const sh_cost cost = problem->rules->apply(problem, state, move, &next, NULL);
            assert_int_equal(children->parents[child], parent);
            assert_int_equal(children->g[child], parents->g[parent] + cost);
            assert_memory_equal(sh_nodes_state(children, problem, child), &next,
                                problem->state_size);
        }
    }
    assert_int_equal(children->count, child);
}

/* Goes down layer by layer, in batches of changing sizes. */
static void expand_and_check(struct fixture *fixture, struct grid grid, sh_random *random) {
    enum { MOST = 150 };
    const sh_problem *problem = fixture_instance(fixture, grid_text(&grid));
    sh_nodes parents;
    sh_nodes children;
    sh_host *host = fixture_host(fixture);
    assert_true(sh_nodes_init(&parents, host, problem, NULL, MOST));
    assert_true(sh_nodes_init(&children, host, problem, NULL, MOST * problem->most_children));
    sh_move *moves = test_calloc(problem->most_children, sizeof *moves);
    uint32_t picked[MOST + SH_NODES_SLACK] = {0};
    sh_nodes_set_root(&parents, problem, problem->start);
    while (parents.count > 0) {
        problem->puzzle->expand(problem, &parents, picked, parents.count, SH_PRUNE_NONE, &children);
        check_children(problem, &parents, &children, moves);
        parents.count = children.count > 0 ? 1 + sh_random_below(random, MOST) : 0;
        for (uint32_t i = 0; i < parents.count; i++) {
            const uint32_t child = sh_random_below(random, children.count);
            memcpy(sh_nodes_state(&parents, problem, i), sh_nodes_state(&children, problem, child),
                   problem->state_size);
            parents.g[i] = children.g[child];
            picked[i] = i;
        }
    }
    test_free(moves);
    host->release(host, parents.states);
    host->release(host, children.states);
}

TEST(batches_give_the_children_that_the_rules_do) {
    static const int shapes[][2] = {{6, 8}, {1, 9}, {9, 1}, {3, 32}, {32, 3}, {7, 7}, {8, 14}};
    sh_random random = {3};
    for (sh_simd simd = SH_SIMD_NONE; simd <= SH_SIMD_AVX512; simd++) {
        struct fixture *fixture = fixture_open("shisen", simd);
        for (int i = 0; i < 7; i++) {
            expand_and_check(fixture, grid_deal(&random, shapes[i][0], shapes[i][1], 4, i),
                             &random);
        }
        fixture_close(fixture);
    }
}

TEST(no_integer_but_a_legal_move_is_played) {
    struct fixture *fixture = fixture_open("shisen", SH_SIMD_NONE);
    const sh_problem *problem = fixture_instance(fixture, "mum mum\n");
    static const sh_move moves[] = {0, 0x00010000, 0x00010001, 0x00000002, 0x00000100, UINT32_MAX};
    struct state next;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        assert_int_equal(problem->rules->apply(problem, problem->start, moves[i], &next, NULL), -1);
    }
    assert_int_equal(problem->rules->apply(problem, problem->start, 1, &next, NULL), 0);
    fixture_close(fixture);
}

TEST(boards_are_dealt_in_fours_and_6x14_by_default) {
    struct fixture *fixture = fixture_open("shisen", SH_SIMD_NONE);
    const shisen_board *board = shisen_board_of(fixture_generate(fixture, 5));
    assert_int_equal(board->rows, 6);
    assert_int_equal(board->cols, 14);
    int fours = 0;
    for (int kind = 0; kind < SHISEN_KINDS; kind++) {
        fours += board->first[kind + 1] - board->first[kind] == 4;
    }
    assert_int_equal(fours, 21);
    fixture_close(fixture);
}

TEST(an_odd_cell_is_dealt_as_a_hole) {
    struct fixture *fixture = fixture_open("shisen(rows=5, cols=5, holes=2)", SH_SIMD_NONE);
    const sh_problem *problem = fixture_generate(fixture, 5);
    assert_int_equal(shisen_tiles_left(shisen_board_of(problem), problem->start), 22);
    assert_int_equal(shisen_board_of(problem)->odd_kinds, 0);
    fixture_close(fixture);
}

/* Answers are replayed, so each that is counted does clear its board. */
static int count_cleared(const char *domain, int deals) {
    struct fixture *fixture = fixture_open(domain, SH_SIMD_AVX512);
    int cleared = 0;
    for (int seed = 0; seed < deals; seed++) {
        fixture_generate(fixture, (uint64_t)seed);
        const json_t *record = fixture_solve(fixture, "beam(width=64)", "blocking", 1);
        cleared += record_flag(record, "extra.cleared");
    }
    fixture_close(fixture);
    return cleared;
}

TEST(clearable_deals_only_boards_that_can_be_cleared) {
    assert_true(count_cleared("shisen(rows=10, cols=10)", 24) < 24);
    assert_int_equal(count_cleared("shisen(rows=10, cols=10, clearable=yes)", 24), 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_and_scores_equal_those_of_a_plain_path_search),
        cmocka_unit_test(paths_run_outside_the_widest_and_tallest_boards),
        cmocka_unit_test(batches_give_the_children_that_the_rules_do),
        cmocka_unit_test(no_integer_but_a_legal_move_is_played),
        cmocka_unit_test(boards_are_dealt_in_fours_and_6x14_by_default),
        cmocka_unit_test(an_odd_cell_is_dealt_as_a_hole),
        cmocka_unit_test(clearable_deals_only_boards_that_can_be_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Reading and writing Shisen-Sho's boards and moves. */
#include "tests/plugins/domains/shisen/reference.h"
#include "tests/support/command.h"

TEST(every_form_of_a_board_reads_the_same) {
    static const char *const forms[] = {
        "#2A((:mum nil :plum) (nil nil nil) (:plum :mum nil))",
        "; homework\n(DEFCONSTANT B1\n  #2a((:MUM NIL :PLUM)\n(NIL NIL NIL)\n(:PLUM :MUM NIL)))\n",
        "mum . plum\n. . .\nplum mum nil\n",
        "mum,,plum\r\n,,\r\nplum,mum,\r\n",
        "Mum;;Plum\n.;.;.\nplum;mum;\n",
        "mum\t\tplum\n.\t.\t.\nplum\tmum\t\n"};
    struct fixture *fixture = fixture_open("shisen", SH_SIMD_NONE);
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const sh_problem *problem = fixture_instance(fixture, forms[i]);
        assert_string_equal(fixture_write(fixture, problem->start, SH_STYLE_LINE), forms[0]);
    }
    fixture_close(fixture);
}

static void assert_refused(const char *text, const char *place, const char *cause) {
    command_write("bad.txt", text);
    const struct command *command = command_run("solverhost solve shisen bad.txt");
    assert_int_equal(command->status, 2);
    assert_contains(command->err, place);
    assert_contains(command->err, cause);
}

TEST(a_mistyped_board_is_refused_with_its_line_and_cause) {
    assert_refused("mum mum\ncircle1 cirle1\n", "bad.txt:2:", "did you mean \"circle1\"?");
    assert_refused("#2A((:mum :kumquat))\n", "bad.txt:1:", "no tile \"kumquat\"");
    assert_refused("#2A((:mum :plum :mum)\n(:plum :orchid))\n",
                   "bad.txt:2:", "row 2 has 2 cells, not 3");
    assert_refused("\n#2A((:mum :mum)\n(:plum :plum)\n", "bad.txt:2:", "unbalanced brackets");
}

TEST(a_board_past_32_cells_a_side_is_refused) {
    sh_random random = {1};
    const struct grid wide = grid_deal(&random, 1, 33, 4, 0);
    assert_refused(grid_text(&wide), "bad.txt:1:", "the largest board is 32x32");
    const struct grid tall = grid_deal(&random, 33, 2, 4, 0);
    assert_refused(grid_text(&tall), "bad.txt:33:", "the largest is 32x32");
}

TEST(an_illegal_move_is_explained) {
    static const char *const cases[][2] = {{"((0 0) (0 1))", "mum and plum are not identical"},
                                           {"((0 0) (1 1))", "no path"},
                                           {"0 0 0 2", "no tile at (0 2)"},
                                           {"((0 0) (5 0))", "off the board"},
                                           {"((0 0) (0 0))", "two different tiles"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct command *command = command_run(
            "solverhost verify shisen --instance 'mum plum ./plum mum .' --moves '%s' 2>&1",
            cases[i][0]);
        assert_int_equal(command->status, 1);
        assert_contains(command->out, cases[i][1]);
    }
}

TEST(the_printed_list_of_pairs_replays_to_the_same_score) {
    const struct command *command =
        command_run("solverhost generate 'shisen(rows=4, cols=6)' --count 1 --seed 3 >deal.lisp && "
                    "solverhost solve shisen deal.lisp --format jsonl");
    char score[32];
    snprintf(score, sizeof score, "score %d",
             (int)record_integer(command_record(command, 0), "value"));
    command = command_run("solverhost verify shisen deal.lisp --moves "
                          "\"$(solverhost solve shisen deal.lisp | sed -n 's/^12 moves: //p')\"");
    assert_int_equal(command->status, 0);
    assert_contains(command->out, score);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_a_board_reads_the_same),
        cmocka_unit_test(a_mistyped_board_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_board_past_32_cells_a_side_is_refused),
        cmocka_unit_test(an_illegal_move_is_explained),
        cmocka_unit_test(the_printed_list_of_pairs_replays_to_the_same_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

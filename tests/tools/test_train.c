/* The trainer of Othello's `patterns` heuristic, on a round or two of games. */
#include "tests/support/command.h"

TEST(the_seed_decides_the_weights_and_the_plugin_loads_them) {
    const struct command *command = command_run(
        "mkdir own && cp \"$BUILD\"/plugins/othello-patterns* own && "
        "\"$BUILD/train\" 6 1 7 own/othello-patterns-6.data && \"$BUILD/train\" 6 1 7 same && "
        "\"$BUILD/train\" 6 1 8 other && cmp same own/othello-patterns-6.data && ! cmp -s same "
        "other");
    assert_int_equal(command->status, 0);

    /* Black holds three edges, and wins by a wide margin whatever follows. */
    command =
        command_run("solverhost solve othello --plugin-path own --strategy 'minimax(depth=1)' "
                    "--instance 'xxxxxx/xxoo-x/x-oo-x/x-ox-x/x----x/x----x x' --format jsonl");
    assert_true(record_integer(command_record(command, 0), "extra.estimate") > 0);
}

TEST(bad_arguments_get_the_usage) {
    const struct command *command = command_run("\"$BUILD/train\" 7 1 1 weights");
    assert_int_equal(command->status, 2);
    assert_contains(command->err, "usage: train SIZE ROUNDS SEED FILE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seed_decides_the_weights_and_the_plugin_loads_them),
        cmocka_unit_test(bad_arguments_get_the_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

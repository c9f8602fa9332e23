/* Finding plugins, and surviving files that are none. */
#include "tests/support/command.h"

#define SOLVE "solverhost solve npuzzle --instance 123456078 --format jsonl --strategy astar"

static void compile(const char *name, const char *source) {
    command_write("plugin.c", source);
    command_output(
        "mkdir -p \"$(dirname %s)\"; $CC -shared -fPIC -I\"$SOURCE/include\" plugin.c -o %s", name,
        name);
}

#define HEURISTIC(name, claims)                                                                    \
    "#include <solverhost/heuristic.h>\n"                                                          \
    "static int none(const sh_problem *p, const void *s) { return 0; }\n"                          \
    "SH_PUZZLE_HEURISTIC(none, 0, 0, \"" name "\", " claims ", \"from outside\");\n"

TEST(a_heuristic_dropped_into_a_folder_is_listed_and_runs) {
    compile("$HOME/.local/lib/solverhost/mine.so", HEURISTIC("mine", "SH_ADMISSIBLE"));
    assert_contains(
        command_output(
            "solverhost list heuristics --format jsonl | jq -r 'select(.name == \"mine\").path'"),
        "/.local/lib/solverhost/mine.so");
    assert_string_equal(
        command_output(SOLVE " --heuristic mine | jq -c '[.value, .optimal]'; rm -r ~/.local"),
        "[2,true]");
}

TEST(the_first_plugin_of_a_name_wins_and_the_current_folder_is_not_searched) {
    compile("a/mine.so", HEURISTIC("mine", "0"));
    compile("b/mine.so", HEURISTIC("mine", "SH_ADMISSIBLE"));
    assert_string_equal(command_output("SOLVERHOST_PLUGIN_PATH=b " SOLVE
                                       " --heuristic mine --plugin-path a | jq .optimal"),
                        "false");
    assert_string_equal(
        command_output("SOLVERHOST_PLUGIN_PATH=b:a " SOLVE " --heuristic mine | jq .optimal"),
        "true");
    assert_contains(command_refusal("cd a; SOLVERHOST_PLUGIN_PATH=: " SOLVE " --heuristic mine"),
                    "no heuristic \"mine\"");
    assert_string_equal(command_output(SOLVE " --heuristic a/mine.so | jq -r .heuristic"),
                        "a/mine.so");
}

TEST(each_file_that_is_no_plugin_is_named_and_stops_nothing) {
    command_write("bad/text.so", "not a library\n");
    compile("bad/plain.so", "int nothing;\n");
    compile("bad/newer.so", "#include <solverhost/plugin.h>\nconst sh_plugin solverhost_plugin = "
                            "{SH_MAGIC, SH_ABI_VERSION + 1, sizeof(sh_plugin)};\n");
    compile("bad/lacking.so",
            "#include <solverhost/strategy.h>\nstatic const sh_strategy table = {sizeof table};\n"
            "SH_PLUGIN(.kind = SH_STRATEGY, .name = \"lacking\", .summary = \"s\", "
            ".families = SH_PUZZLES, .table = &table);\n");
    compile("bad/crashing.so", "#include <signal.h>\n__attribute__((constructor)) static void "
                               "f(void) { raise(SIGSEGV); }\n");
    const struct command *command = command_run("solverhost list --plugin-path bad");
    assert_int_equal(command->status, 0);
    assert_contains(command->out, "manhattan");
    assert_contains(command->err, "bad/text.so cannot be used");
    assert_contains(command->err, "solverhost_plugin");
    assert_contains(command->err, "ABI");
    assert_contains(command->err, "\"search\"");
    assert_contains(command->err, "crashes as it is loaded");
    assert_string_equal(command_output(SOLVE " --plugin-path bad | jq .value"), "2");
    assert_contains(command_refusal(SOLVE " --heuristic bad/newer.so"), "ABI");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_heuristic_dropped_into_a_folder_is_listed_and_runs),
        SCRATCH_TEST(the_first_plugin_of_a_name_wins_and_the_current_folder_is_not_searched),
        SCRATCH_TEST(each_file_that_is_no_plugin_is_named_and_stops_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

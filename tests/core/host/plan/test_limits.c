/* Past each limit comes a refusal that names it, with little memory spent. */
#include "tests/support/command.h"

/* AddressSanitizer needs far more address space than any cap allows. */
#ifdef __SANITIZE_ADDRESS__
#define CAPPED ""
#else
#define CAPPED "ulimit -v 262144; "
#endif

static const char *refused(const char *ini) {
    command_write("e.ini", ini);
    return command_refusal(CAPPED "solverhost run e.ini");
}

TEST(an_experiment_file_has_at_most_a_megabyte) {
    assert_contains(command_refusal("truncate -s 2G e.ini; " CAPPED "solverhost run e.ini"),
                    "limit of 1 MB");
}

TEST(expressions_nest_sixteen_deep) {
    assert_contains(command_output("h=zero; for i in {1..15}; do h=\"max($h,zero)\"; done;"
                                   "solverhost solve npuzzle --instance 123456708 --heuristic $h"),
                    "value 1, optimal");
    assert_contains(
        command_refusal("h=zero; for i in {1..999}; do h=\"max($h,zero)\"; done; " CAPPED
                        "solverhost solve npuzzle --instance 123456708 --heuristic $h"),
        "16");
}

TEST(an_instance_file_has_at_most_256_megabytes) {
    assert_contains(
        command_refusal("truncate -s 257M big.txt; " CAPPED "solverhost solve npuzzle big.txt"),
        "limit of 256 MB");
}

TEST(an_instance_file_has_at_most_a_million_instances) {
    assert_contains(command_refusal("yes 123456708 2>/dev/null | head -n 1000001 >many.txt; " CAPPED
                                    "solverhost solve npuzzle many.txt"),
                    "million");
}

TEST(a_huge_sweep_is_counted_and_never_spelt_out) {
    assert_contains(
        command_refusal(
            "v=$(seq -s '|' 1 3000); printf '[e]\\ndomain = npuzzle(scramble=%%s)\\n"
            "generate = 1\\nstrategy = astar(weight=%%s, batch=%%s)\\n' $v $v $v >e.ini; " CAPPED
            "solverhost run e.ini"),
        "limit of 10 million runs");
    assert_contains(refused("[e]\ndomain = npuzzle\ngenerate = 1000000\nrepeats = 11\n"),
                    "limit of 10 million runs");
    assert_contains(refused("[e]\ndomain = connects\nplayer.a = random\nplayer.b = random\n"
                            "player.c = random\ngames = 4000000\n"),
                    "limit of 10 million runs");
}

TEST(boards_have_their_limits) {
    assert_contains(
        command_refusal("seq 0 288 | paste -s >b.txt; " CAPPED "solverhost solve npuzzle b.txt"),
        "16");
    assert_contains(command_refusal("printf 'plum %%.0s' {1..34} >b.txt; " CAPPED
                                    "solverhost solve shisen b.txt"),
                    "32");
    assert_contains(refused("[e]\ndomain = connects(cols=33)\n"), "32");
    assert_contains(refused("[e]\ndomain = othello(size=10)\n"), "8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_experiment_file_has_at_most_a_megabyte),
        SCRATCH_TEST(expressions_nest_sixteen_deep),
        SCRATCH_TEST(an_instance_file_has_at_most_256_megabytes),
        SCRATCH_TEST(an_instance_file_has_at_most_a_million_instances),
        SCRATCH_TEST(a_huge_sweep_is_counted_and_never_spelt_out),
        SCRATCH_TEST(boards_have_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

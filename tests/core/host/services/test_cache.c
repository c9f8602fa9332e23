/* The cache of tables: building once, sharing, and going on when the files let it down. */
#include "tests/support/command.h"
#include "tests/support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TABLE_SIZE = 100000, FILLER = 0x5a, BUILDING_MICROSECONDS = 100000 };

/* Slow, so that processes that start together all ask before it is done. */
static bool build_slowly(void *builds, void *table, size_t size) {
    ++*(int *)builds;
    usleep(BUILDING_MICROSECONDS);
    memset(table, FILLER, size);
    return true;
}

static bool fail_halfway(void *host, void *table, size_t size) {
    memset(table, FILLER, size / 2);
    return sh_fail(host, "this table cannot be built");
}

/* Asks for the table in a new session. Returns how often that built it, or -1 if it is wrong. */
static int count_builds(size_t size) {
    struct fixture *fixture = fixture_open("npuzzle", SH_SIMD_NONE);
    sh_host *host = fixture_host(fixture);
    int builds = 0;
    const uint8_t *table = host->table(host, "sample", size, build_slowly, &builds);
    const bool right = table != NULL && table[0] == FILLER && table[size - 1] == FILLER &&
                       table == host->table(host, "sample", size, build_slowly, &builds);
    fixture_close(fixture);
    return right ? builds : -1;
}

static const char *cached_files(void) {
    return command_run("ls -A \"$SOLVERHOST_CACHE\"")->out;
}

TEST(a_table_is_built_on_first_use_and_leaves_one_file) {
    assert_int_equal(count_builds(TABLE_SIZE), 1);
    assert_int_equal(count_builds(TABLE_SIZE), 0);
    assert_string_equal(cached_files(), "sample.table\n");
}

TEST(processes_that_start_together_build_a_table_once) {
    enum { PROCESSES = 4 };
    for (int i = 0; i < PROCESSES; i++) {
        if (fork() == 0) {
            _exit(count_builds(TABLE_SIZE));
        }
    }
    int builds = 0;
    for (int i = 0, status = 0; i < PROCESSES; i++) {
        assert_true(wait(&status) > 0 && WIFEXITED(status));
        builds += WEXITSTATUS(status);
    }
    assert_int_equal(builds, 1);
}

TEST(even_its_builder_shares_the_file_and_keeps_no_copy) {
    struct fixture *fixture = fixture_open("npuzzle", SH_SIMD_NONE);
    sh_host *host = fixture_host(fixture);
    int builds = 0;
    const void *table = host->table(host, "sample", TABLE_SIZE, build_slowly, &builds);
    const char *mapping =
        command_run("grep '^%tx-' /proc/%d/maps", (uintptr_t)table, getpid())->out;
    assert_contains(mapping, " r--s ");
    assert_contains(mapping, "/sample.table");
    fixture_close(fixture);
}

TEST(a_failed_build_leaves_no_table) {
    struct fixture *fixture = fixture_open("npuzzle", SH_SIMD_NONE);
    sh_host *host = fixture_host(fixture);
    const size_t left = host->memory_left(host);
    assert_null(host->table(host, "sample", TABLE_SIZE, fail_halfway, host));
    assert_false(host->table_is_cached(host, "sample"));
    assert_int_equal(host->memory_left(host), left);
    fixture_close(fixture);
}

TEST(a_table_beyond_the_memory_limit_is_not_built) {
    struct fixture *fixture = fixture_open("npuzzle", SH_SIMD_NONE);
    sh_host *host = fixture_host(fixture);
    int builds = 0;
    assert_null(host->table(host, "sample", host->memory_left(host) + 1, build_slowly, &builds));
    assert_int_equal(builds, 0);
    fixture_close(fixture);
}

/* Solves the hardest 8-puzzle with two tables, and returns what was said on the way. */
static const char *solve_after(const char *preparation) {
    const struct command *run =
        command_run("%s; solverhost solve npuzzle --instance 867254301 --heuristic "
                    "'pdb(groups=5-3)' --format jsonl",
                    preparation);
    assert_int_equal(run->status, 0);
    assert_int_equal(record_integer(command_record(run, 0), "value"), 31);
    return run->err;
}

TEST(a_damaged_cut_or_foreign_file_is_noticed_and_rebuilt) {
#define OVERWRITE(at) "printf '\\377' | dd of=$table bs=1 seek=" at " conv=notrunc status=none"
    static const char *const harms[] = {
        OVERWRITE("1000"),       OVERWRITE("$(($(stat -c %s $table) - 32))"), /* the version */
        "truncate -s -1 $table", "truncate -s 0 $table",
        "echo >>$table",         "cp \"$SOLVERHOST_CACHE\"/*3tiles* $table",
    };
    assert_string_equal(solve_after(":"), "");
    command_run("cp -r \"$SOLVERHOST_CACHE\" sound");
    for (size_t i = 0; i < sizeof harms / sizeof *harms; i++) {
        command_run("table=$(ls \"$SOLVERHOST_CACHE\"/*5tiles*); %s", harms[i]);
        assert_contains(solve_after(":"), "is being rebuilt");
        assert_int_equal(command_run("diff -r sound \"$SOLVERHOST_CACHE\"")->status, 0);
    }
}

TEST(the_remains_of_a_killed_builder_are_cleared_away) {
    command_run("mkdir \"$SOLVERHOST_CACHE\"; cd \"$SOLVERHOST_CACHE\"; "
                "echo half >sample.table.partial; touch sample.table.lock");
    assert_int_equal(count_builds(TABLE_SIZE), 1);
    assert_string_equal(cached_files(), "sample.table\n");
}

/* Permissions do not bind root, but nobody can make a folder inside a file. */
TEST(a_cache_that_cannot_be_written_costs_only_a_warning) {
    assert_contains(solve_after("touch file; export SOLVERHOST_CACHE=file/cache"),
                    "going on from memory");
}

TEST(a_full_cache_costs_only_a_warning_and_keeps_no_part_of_a_table) {
    assert_contains(solve_after("ulimit -f 8"), "going on from memory");
    assert_lacks(cached_files(), ".table\n");
    assert_lacks(cached_files(), ".partial");
}

#define FRESH(test) cmocka_unit_test_setup(test, command_reset)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(a_table_is_built_on_first_use_and_leaves_one_file),
        FRESH(processes_that_start_together_build_a_table_once),
        FRESH(even_its_builder_shares_the_file_and_keeps_no_copy),
        FRESH(a_failed_build_leaves_no_table),
        FRESH(a_table_beyond_the_memory_limit_is_not_built),
        FRESH(a_damaged_cut_or_foreign_file_is_noticed_and_rebuilt),
        FRESH(the_remains_of_a_killed_builder_are_cleared_away),
        FRESH(a_cache_that_cannot_be_written_costs_only_a_warning),
        FRESH(a_full_cache_costs_only_a_warning_and_keeps_no_part_of_a_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

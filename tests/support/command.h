/* End-to-end runs of the real binary, in a scratch folder with its own cache and home. */
#ifndef TESTS_SUPPORT_COMMAND_H
#define TESTS_SUPPORT_COMMAND_H

#include "tests/support/test.h"

#include <jansson.h>

/* What a command did. It lasts until the next one. */
struct command {
    int status; /* the exit code, or 128 plus a signal */
    const char *out;
    const char *err;
    const json_t *records; /* an array of the output's lines that are JSON objects */
};

/* Runs a shell line in the scratch folder. `solverhost` is on its PATH; $SOURCE is the source
 * tree, $BUILD the build folder, $SUITES the published suites, and $TEST_PLUGINS the folder of the
 * plugins from tests/little/. */
SH_PRINTF(1, 2) const struct command *command_run(const char *format, ...);

/* The output of a line that must succeed, without its last line end. */
SH_PRINTF(1, 2) const char *command_output(const char *format, ...);
/* The errors of a line that must be refused: exit code 2, and no output. */
SH_PRINTF(1, 2) const char *command_refusal(const char *format, ...);

/* Writes a file into the scratch folder. */
void command_write(const char *name, const char *text);

/* The record at an index, which must exist. */
const json_t *command_record(const struct command *command, size_t index);

/* Empties the scratch folder: a set-up function for cmocka_unit_test_setup. */
int command_reset(void **state);

#define SCRATCH_TEST(name) cmocka_unit_test_setup(name, command_reset)

/* Makes the scratch folder and sets the environment, once. */
void scratch_prepare(void);
/* An environment variable that `make test` sets. */
const char *test_setting(const char *name);

/* Skips the test, saying why, unless $SUITES holds this file. */
void need_suite(const char *name);

#endif

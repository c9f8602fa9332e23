/* The pages and files that are generated from the product itself. */
#include "tests/support/command.h"

static void assert_current(const char *page, const char *tool) {
    const struct command *command =
        command_run("\"$SOURCE/tools/\"%s | diff -u \"$SOURCE/docs/%s\" -", tool, page);
    if (command->status != 0) {
        fail_msg("docs/%s is out of date; run `make reference`\n%s%s", page, command->out,
                 command->err);
    }
}

TEST(the_option_reference_is_current) {
    assert_current("options.md", "option-reference.sh solverhost");
}

TEST(the_abi_reference_is_current) {
    assert_current("abi.md", "abi-reference.sh");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_option_reference_is_current),
                                       cmocka_unit_test(the_abi_reference_is_current)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Headless Chromium, driven through chromedriver's WebDriver interface. */
#ifndef TESTS_BROWSER_DRIVER_H
#define TESTS_BROWSER_DRIVER_H

#include "tests/support/command.h"

void browser_start(void);
void browser_stop(void);

/* Opens a page of the scratch folder. */
void browser_open(const char *name);
void browser_resize(int width, int height);
/* These act as a person does, on the first element that a CSS selector finds. */
void browser_click(const char *selector);
void browser_type(const char *selector, const char *keys);
/* A script's result, as text. In the script, $(selector) and $$(selector) find elements. */
SH_PRINTF(1, 2) const char *browser_ask(const char *format, ...);
/* The entries of the "browser" or "performance" log since it was last read. */
const json_t *browser_log(const char *type);

#define KEY_END "\ue010"
#define KEY_HOME "\ue011"
#define KEY_LEFT "\ue012"
#define KEY_RIGHT "\ue014"

#endif

#include "cmd/cmd.h"
#include "scene/words.h"

#include <stdarg.h>
#include <stdio.h>

int cmd_fail(const char *format, ...) {
    char line[2048], shown[sizeof line];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "hawser: %s\n", hw_printable(line, shown, sizeof shown));
    return CMD_BAD_INPUT;
}

int cmd_fail_option(const hw_error *error) {
    return cmd_fail("%s: %s", error->field, error->message);
}

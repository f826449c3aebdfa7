#include "host/log.h"

#include "host/json.h"
#include "scene/words.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LINE_BYTES 2048

static const char *take_level(const char **message) {
    static const char *const levels[] = {"error", "warning"};
    for (size_t index = 0; index < sizeof levels / sizeof *levels; index++) {
        size_t size = strlen(levels[index]);
        if (strncmp(*message, levels[index], size) != 0 || strncmp(*message + size, ": ", 2) != 0)
            continue;
        *message += size + 2;
        return levels[index];
    }
    return "info";
}

static void print_json(FILE *out, const char *level, const char *world, const char *message) {
    struct timespec now;
    struct tm parts = {0};
    char when[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    (void)gmtime_r(&now.tv_sec, &parts);
    (void)strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%S", &parts);
    fprintf(out, "{\"time\": \"%s.%03ldZ\", \"level\": \"%s\"", when, now.tv_nsec / 1000000, level);
    if (world) {
        fputs(", \"world\": ", out);
        hw_json_string(out, world);
    }
    fputs(", \"message\": ", out);
    hw_json_string(out, message);
    fputs("}\n", out);
}

void hw_log(hw_log_format format, const char *world, const char *text, ...) {
    if (format == HW_LOG_NOTHING) return;
    char message[LINE_BYTES], shown[LINE_BYTES];
    va_list arguments;
    va_start(arguments, text);
    (void)vsnprintf(message, sizeof message, text, arguments);
    va_end(arguments);
    if (format == HW_LOG_TEXT) {
        fprintf(stderr, "hawser: %s\n", hw_printable(message, shown, sizeof shown));
        return;
    }
    /* One write, so that the lines of two threads do not mix. */
    char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);
    if (!out) return;
    const char *rest = message;
    bool starts_with_name = strncmp(text, "%s ", strlen("%s ")) == 0;
    const char *level = starts_with_name ? "info" : take_level(&rest);
    print_json(out, level, world, rest);
    if (fclose(out) == 0) fwrite(line, 1, size, stderr);
    free(line);
}

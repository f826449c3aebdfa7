#include "cmd/json.h"

#include "host/json.h"

#include <math.h>

void cmd_json_number(FILE *out, double number) {
    if (isfinite(number)) {
        fprintf(out, "%.15g", number == 0 ? 0.0 : number);
    } else {
        fputs("null", out);
    }
}

static void print_numbers(const double *numbers, uint32_t count) {
    putchar('[');
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) fputs(", ", stdout);
        cmd_json_number(stdout, numbers[i]);
    }
    putchar(']');
}

void cmd_json_point(hw_vec3 point) {
    print_numbers((double[]){point.x, point.y, point.z}, 3);
}

void cmd_json_open(const char *separator, const char *key, const char *text) {
    printf("%s{\"%s\": ", separator, key);
    hw_json_string(stdout, text);
}

static void add_key(const char *key) {
    printf(", \"%s\": ", key);
}

void cmd_json_add_text(const char *key, const char *text) {
    add_key(key);
    hw_json_string(stdout, text);
}

void cmd_json_add_number(const char *key, double number) {
    add_key(key);
    cmd_json_number(stdout, number);
}

void cmd_json_add_flag(const char *key, bool flag) {
    add_key(key);
    fputs(flag ? "true" : "false", stdout);
}

void cmd_json_add_numbers(const char *key, const double *numbers, uint32_t count) {
    add_key(key);
    print_numbers(numbers, count);
}

void cmd_json_add_vector(const char *key, hw_vec3 vector) {
    add_key(key);
    cmd_json_point(vector);
}

void cmd_json_add_rotation(hw_quat rotation) {
    cmd_json_add_numbers("rotation", (double[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
}

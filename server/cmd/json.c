#include "cmd/json.h"

#include "host/json.h"

#include <math.h>

void cmd_json_string(FILE *out, const char *text) {
    hw_json_string(out, text);
}

void cmd_json_number(FILE *out, double number) {
    if (isfinite(number)) {
        fprintf(out, "%.15g", number == 0 ? 0.0 : number);
    } else {
        fputs("null", out);
    }
}

void cmd_json_member(FILE *out, const char *key, double number) {
    fprintf(out, ", \"%s\": ", key);
    cmd_json_number(out, number);
}

void cmd_json_vector(FILE *out, hw_vec3 vector) {
    fputc('[', out);
    cmd_json_number(out, vector.x);
    fputs(", ", out);
    cmd_json_number(out, vector.y);
    fputs(", ", out);
    cmd_json_number(out, vector.z);
    fputc(']', out);
}

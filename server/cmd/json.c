#include "cmd/json.h"

#include "scene/words.h"

#include <math.h>

void cmd_json_string(FILE *out, const char *text) {
    fputc('"', out);
    while (*text != '\0') {
        const unsigned char *bytes = (const unsigned char *)text;
        size_t length = hw_utf8_length(text);
        if (length == 0) {
            fputs("\\ufffd", out);
            length = 1;
        } else if (bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0)) {
            fprintf(out, "\\u%04x", bytes[length - 1]);
        } else {
            if (*text == '"' || *text == '\\') fputc('\\', out);
            fwrite(text, 1, length, out);
        }
        text += length;
    }
    fputc('"', out);
}

void cmd_json_number(FILE *out, double number) {
    if (isfinite(number)) {
        fprintf(out, "%.15g", number == 0 ? 0.0 : number);
    } else {
        fputs("null", out);
    }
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

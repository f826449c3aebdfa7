#include "host/json.h"

#include "scene/words.h"

void hw_json_string(FILE *out, const char *text) {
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

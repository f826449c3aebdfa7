#include "cmd/world_name.h"

#include "scene/words.h"

#include <string.h>

cmd_world_name cmd_world_name_of(const char *path) {
    const char *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const char *dot = strrchr(start, '.');
    size_t size = dot && dot != start ? (size_t)(dot - start) : strlen(start);
    if (size > HW_MAX_NAME) {
        size = HW_MAX_NAME;
        while (size > 0 && (start[size] & 0xc0) == 0x80) size--; /* not within a character */
    }
    cmd_world_name name = {0};
    memcpy(name.text, start, size);
    for (char *next = name.text; *next != '\0'; next += hw_utf8_length(next))
        if (hw_utf8_length(next) == 0) *next = '_';
    return name;
}

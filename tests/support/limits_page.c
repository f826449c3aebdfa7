#include "tests/support/limits_page.h"

#include "tests/support/test.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_values(const char *cell, stated_limit *row) {
    char plain[128];
    size_t size = 0;
    for (; *cell != '\0'; cell++)
        if (*cell != ',') plain[size++] = *cell;
    plain[size] = '\0';
    for (char *next = plain; *next != '\0';) {
        if (!isdigit((unsigned char)*next)) {
            next++;
            continue;
        }
        double value = strtod(next, &next);
        if (strncmp(next, " KiB", 4) == 0) value *= 1 << 10;
        if (strncmp(next, " MiB", 4) == 0) value *= 1 << 20;
        if (strstr(plain, "±") != NULL) row->values[row->count++] = -value;
        REQUIRE(row->count < 2);
        row->values[row->count++] = value;
    }
}

size_t limits_page_read(stated_limit *rows, size_t capacity) {
    FILE *page = fopen("docs/limits.md", "r");
    REQUIRE(page != NULL);
    size_t count = 0;
    for (char line[512], cell[128]; fgets(line, sizeof line, page) != NULL;) {
        stated_limit row = {0};
        if (line[0] != '|' || line[1] == '-' || strncmp(line, "| what |", 8) == 0) continue;
        REQUIRE(sscanf(line, "| %95[^|]| %127[^|]", row.what, cell) == 2 && count < capacity);
        row.what[strlen(row.what) - 1] = '\0';
        read_values(cell, &row);
        rows[count++] = row;
    }
    fclose(page);
    return count;
}

/* Any text as a JSON string. */
#ifndef HAWSER_HOST_JSON_H
#define HAWSER_HOST_JSON_H

#include <stdio.h>

/* With its quotes. Broken UTF-8 becomes U+FFFD. */
void hw_json_string(FILE *out, const char *text);

#endif

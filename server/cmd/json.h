/* Writing JSON values to a stream, whose error flag tells of any failure. */
#ifndef HAWSER_CMD_JSON_H
#define HAWSER_CMD_JSON_H

#include <hawser/types.h>

#include <stdio.h>

/* With its quotes. Broken UTF-8 becomes U+FFFD. */
void cmd_json_string(FILE *out, const char *text);

/* To 15 digits, which is a nanometre at the edge of the world. Not finite is null. */
void cmd_json_number(FILE *out, double number);

/* A comma, the key and the number. */
void cmd_json_member(FILE *out, const char *key, double number);

void cmd_json_vector(FILE *out, hw_vec3 vector);

#endif

/* Writing JSON by hand. The stream's error flag tells of any failure. */
#ifndef HAWSER_CMD_JSON_H
#define HAWSER_CMD_JSON_H

#include <hawser/types.h>

#include <stdio.h>

/* To 15 digits, which is a nanometre at the edge of the world. Not finite is null. */
void cmd_json_number(FILE *out, double number);

/* The rest print on standard output. */
void cmd_json_point(hw_vec3 point);

/* Opens an object whose first member is a text, after the separator. */
void cmd_json_open(const char *separator, const char *key, const char *text);

/* Each adds a member to an object that has one already. */
void cmd_json_add_text(const char *key, const char *text);
void cmd_json_add_number(const char *key, double number);
void cmd_json_add_flag(const char *key, bool flag);
void cmd_json_add_numbers(const char *key, const double *numbers, uint32_t count);
void cmd_json_add_vector(const char *key, hw_vec3 vector);
void cmd_json_add_rotation(hw_quat rotation);

#endif

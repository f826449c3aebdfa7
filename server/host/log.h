/* The server's log, on standard error. Any thread may write to it. */
#ifndef HAWSER_HOST_LOG_H
#define HAWSER_HOST_LOG_H

typedef enum hw_log_format { HW_LOG_TEXT, HW_LOG_JSON, HW_LOG_NOTHING } hw_log_format;

/* One line, whatever the text holds. It starts with "error: " or "warning: " to have that level.
 * A name in a leading "%s " gives it none, whatever the name holds.
 * `world` may be NULL; only JSON shows it, so the text should name the world too. */
void hw_log(hw_log_format format, const char *world, const char *text, ...)
    __attribute__((format(printf, 3, 4)));

#endif

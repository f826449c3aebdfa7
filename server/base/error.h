/* Filling in an hw_error. */
#ifndef HAWSER_BASE_ERROR_H
#define HAWSER_BASE_ERROR_H

#include <hawser/types.h>

/* Returns `status`, so that a caller can return the call. `error` and `field` may be NULL. */
hw_status hw_fail(hw_error *error, hw_status status, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

hw_status hw_fail_memory(hw_error *error);

/* For hw_error.field, such as "via[2].mass". */
typedef struct hw_field_name {
    char text[sizeof((hw_error *)0)->field];
} hw_field_name;

hw_field_name hw_member_name(const char *owner, const char *member);
hw_field_name hw_item_name(const char *list, uint32_t index);

/* Returns early from a function that gives an hw_status. */
#define HW_TRY(call)                                                                               \
    do {                                                                                           \
        hw_status tried_status = (call);                                                           \
        if (tried_status != HW_OK) return tried_status;                                            \
    } while (0)

#endif

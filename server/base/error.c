#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

hw_status hw_fail(hw_error *error, hw_status status, const char *field, const char *format, ...) {
    if (error == NULL) return status;
    error->status = status;
    (void)snprintf(error->field, sizeof error->field, "%s", field != NULL ? field : "");
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

hw_status hw_fail_memory(hw_error *error) {
    return hw_fail(error, HW_NO_MEMORY, NULL, "out of memory");
}

hw_field_name hw_member_name(const char *owner, const char *member) {
    hw_field_name name;
    (void)snprintf(name.text, sizeof name.text, "%.28s.%.30s", owner, member);
    return name;
}

hw_field_name hw_item_name(const char *list, uint32_t index) {
    hw_field_name name;
    (void)snprintf(name.text, sizeof name.text, "%.28s[%lu]", list, (unsigned long)index);
    return name;
}

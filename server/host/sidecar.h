/* One HTTP request to a program on this machine's loopback. It blocks, for two seconds at most. */
#ifndef HAWSER_HOST_SIDECAR_H
#define HAWSER_HOST_SIDECAR_H

#include <hawser/types.h>
#include <jansson.h>

/* `body` is JSON, or NULL. HW_IO if nothing answers, and HW_INVALID for any status but 200. The
 * caller frees `reply`, which is NULL if it is not JSON; pass NULL to go without. */
hw_status hw_sidecar_call(uint16_t port, const char *method, const char *path, const char *body,
                          json_t **reply, hw_error *error);

#endif

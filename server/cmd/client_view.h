/* A client's newest snapshot as a view, so that reports read it like any world. */
#ifndef HAWSER_CMD_CLIENT_VIEW_H
#define HAWSER_CMD_CLIENT_VIEW_H

#include "replay/view.h"

#include <hawser/client.h>

/* It has the ropes and props that arrived in that snapshot or rest, and at most one event: the
 * last taken. */
typedef struct cmd_client_view {
    hwc_client *client;
    hw_event event;
    bool has_event;
} cmd_client_view;

hw_view cmd_view_of_client(const cmd_client_view *source);

/* Replaces the view's event with the client's next one, if there is any. */
bool cmd_client_view_take_event(cmd_client_view *source);

#endif

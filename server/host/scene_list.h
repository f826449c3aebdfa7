/* GET /scenes: the names of the worlds, for the viewer to choose among. */
#ifndef HAWSER_HOST_SCENE_LIST_H
#define HAWSER_HOST_SCENE_LIST_H

#include "host/http.h"
#include "host/server.h"

/* Replies with a JSON array, which is empty for a NULL server. */
void hw_scene_list_reply(hw_request *request, const hw_server *server);

#endif

#include "host/scene_list.h"

#include "host/json.h"

#include <stdlib.h>

void hw_scene_list_reply(hw_request *request, const hw_server *server) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        fputc('[', out);
        for (uint32_t index = 0; server && index < hw_server_world_count(server); index++) {
            if (index > 0) fputc(',', out);
            hw_json_string(out, hw_hosted_facts(hw_server_world(server, index)).name);
        }
        fputs("]\n", out);
    }
    if (out && fclose(out) == 0)
        hw_request_reply(request, &(hw_reply){200, "application/json", NULL, text, size});
    else
        hw_request_reply(request, &(hw_reply){.status = 503});
    free(text);
}

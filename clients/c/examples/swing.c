/* Connects to a server, swings the first pin that it finds, and prints the rope's middle.
 *
 *     build/examples/swing [HOST:PORT [SECONDS]] */
#include <hawser/client.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_POINTS = 10001 };

static bool find_pin(const hwc_client *client, hwc_pin *pin, hwc_vec3 *home) {
    hwc_rope_info info;
    for (hwc_rope_id rope = {0}; hwc_rope_next(client, &rope);) {
        if (!hwc_rope_describe(client, rope, &info) || !info.start_pinned) continue;
        *pin = (hwc_pin){.rope = rope, .place = HWC_START};
        return hwc_rope_newest(client, rope, home, 1) > 0;
    }
    return false;
}

static void draw(const hwc_client *client, hwc_rope_id rope, double time, hwc_vec3 *points) {
    uint32_t count = hwc_rope_points(client, rope, points, MAX_POINTS);
    if (count == 0) return;
    hwc_vec3 middle = points[count / 2];
    printf("%5.2f s  middle at %7.3f %7.3f %7.3f\n", time, middle.x, middle.y, middle.z);
}

static void swing(hwc_client *client, double seconds, hwc_vec3 *points) {
    hwc_pin pin;
    hwc_vec3 home;
    while (hwc_poll(client, 0.016) <= HWC_CONNECTED && hwc_get_info(client).snapshots == 0) {
    }
    if (!find_pin(client, &pin, &home)) {
        if (hwc_get_state(client) == HWC_CONNECTED) puts("no rope here starts at a pin");
        return;
    }
    double start = hwc_get_info(client).time, time = 0, drawn = -1;
    while (time < seconds && hwc_poll(client, 0.016) == HWC_CONNECTED) {
        time = hwc_get_info(client).time - start;
        hwc_drag_pin(client, pin, (hwc_vec3){home.x + 0.2 * sin(3 * time), home.y, home.z});
        for (hwc_result result; hwc_next_result(client, &result);) puts(result.reason);
        if (time - drawn < 0.25) continue;
        draw(client, pin.rope, time, points);
        drawn = time;
    }
}

int main(int argc, char **argv) {
    hwc_def def = hwc_default();
    hwc_client *client;
    hwc_error error;
    if (hwc_connect(&def, argc > 1 ? argv[1] : "127.0.0.1:7777", &client, &error) != HWC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    hwc_vec3 *points = malloc(MAX_POINTS * sizeof *points);
    if (points) swing(client, argc > 2 ? strtod(argv[2], NULL) : 5, points);
    bool connected = hwc_get_state(client) == HWC_CONNECTED;
    if (!connected) fprintf(stderr, "%s\n", hwc_reason(client));
    free(points);
    hwc_destroy(client);
    return connected ? 0 : 2;
}

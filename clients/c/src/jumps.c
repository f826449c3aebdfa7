/* Teleports, across which nothing is drawn gliding.
 *
 * An event names only the anchor, while all that hangs from it goes along. So a thing is taken to
 * have jumped if, over a tick with any teleport, it went much further than its speed explains. */
#include "state.h"

#define LEAST_JUMP 0.25 /* m */

void hwc_jumps_note_event(hwc_client *client, const hwc_event *event) {
    hwc_jumps *jumps = &client->jumps;
    if (event->type != HWC_EVENT_TELEPORTED || jumps->ticks[jumps->newest] == event->tick + 1)
        return;
    jumps->newest = (jumps->newest + 1) % HWC_JUMPS;
    jumps->ticks[jumps->newest] = event->tick + 1;
}

static double travel(const hwc_frame *from, const hwc_frame *to) {
    const hwc_vec3 *was = (const hwc_vec3 *)from->cord.points;
    const hwc_vec3 *is = (const hwc_vec3 *)to->cord.points;
    if (!was || !is) return hwc_apart(from->pose.position, to->pose.position);
    return fmax(hwc_apart(was[0], is[0]),
                hwc_apart(was[from->cord.layout.links], is[to->cord.layout.links]));
}

double hwc_jump_between(const hwc_client *client, const hwc_between *at) {
    const hwc_frame *before = at->before, *earlier = at->earlier, *later = at->later;
    uint64_t tick = 0;
    for (int index = 0; index < HWC_JUMPS; index++)
        if (client->jumps.ticks[index] > earlier->tick && client->jumps.ticks[index] <= later->tick)
            tick = client->jumps.ticks[index];
    if (tick == 0) return -1;
    double speed = before && !earlier->rests
                       ? travel(before, earlier) / (double)(earlier->tick - before->tick)
                       : 0;
    double explained = 2 * speed * (double)(later->tick - earlier->tick);
    return travel(earlier, later) > LEAST_JUMP + explained ? (double)(tick - 1) : -1;
}

/* Reading colliders, bodies and the other things that have one pose. */
#include "proto/codec/solid.h"
#include "state.h"

#include <string.h>

#define TRIANGLE_BYTES (3 * sizeof(hwc_vec3))

static const hwc_thing *prop_of(const hwc_client *client, hwc_id id) {
    return id.kind != HWC_ROPE ? hwc_thing_of(client, id) : NULL;
}

static uint32_t triangles_held(const hwc_thing *prop) {
    return (uint32_t)(prop->corners.size / TRIANGLE_BYTES);
}

void hwc_accept_triangles(hwc_client *client, const hawser_Triangles *message) {
    double corners[9 * HW_PIECE_MAX_TRIANGLES];
    uint32_t count = 0;
    hwc_thing *prop = hwc_thing_at(client, message->handle);
    if (!prop || !hw_piece_decode(message->piece.bytes, message->piece.size, corners, &count) ||
        triangles_held(prop) + count > prop->prop.triangles)
        hwc_end(client, HWC_FAILED, "the server sent impossible triangles");
    else if (!hw_queue_push(&prop->corners, corners, count * TRIANGLE_BYTES))
        hwc_end(client, HWC_FAILED, "out of memory");
}

uint32_t hwc_prop_triangles(const hwc_client *client, hwc_id prop, uint32_t first,
                            hwc_vec3 *corners, uint32_t capacity) {
    const hwc_thing *found = prop_of(client, prop);
    if (!found || first >= triangles_held(found) || capacity == 0) return 0;
    uint32_t left = triangles_held(found) - first, count = left < capacity ? left : capacity;
    memcpy(corners, hw_queue_front(&found->corners) + first * TRIANGLE_BYTES,
           count * TRIANGLE_BYTES);
    return count;
}

static hwc_vec3 velocity_of(const hwc_client *client, const hwc_thing *prop) {
    const hwc_frame *newest = hwc_newest_frame(prop);
    if (prop->frame_count < 2 || newest->rests) return (hwc_vec3){0, 0, 0};
    const hwc_frame *before = prop->frames[prop->frame_count - 2];
    double ticks = (double)(newest->tick - before->tick);
    if (before->rests) ticks = fmin(ticks, client->info.tick_rate / client->info.snapshot_rate);
    return hwc_plus((hwc_vec3){0, 0, 0}, client->info.tick_rate / ticks,
                    hwc_minus(newest->pose.position, before->pose.position));
}

bool hwc_prop_describe_sized(const hwc_client *client, hwc_id prop, hwc_prop_info *info,
                             size_t size) {
    const hwc_thing *found = prop_of(client, prop);
    if (!found) return false;
    const hwc_frame *newest = hwc_newest_frame(found);
    hwc_prop_info current = found->prop;
    current.triangles_received = triangles_held(found);
    current.has_pose = newest != NULL;
    current.at_rest = newest && newest->rests;
    current.tick = newest ? newest->tick : 0;
    current.velocity = velocity_of(client, found);
    memcpy(current.name, found->object.name, sizeof current.name);
    hwc_copy_out(info, size, &current, sizeof current);
    return true;
}

uint32_t hwc_prop_parts(const hwc_client *client, hwc_id prop, hwc_part *out, uint32_t capacity) {
    const hwc_thing *found = prop_of(client, prop);
    if (!found) return 0;
    for (uint32_t part = 0; part < found->prop.parts && part < capacity; part++)
        out[part] = found->parts[part];
    return found->prop.parts;
}

/* At a steady rate, by the shorter way. */
static hwc_quat turn_between(hwc_quat from, hwc_quat to, double share) {
    double cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    double angle = acos(fmin(fabs(cosine), 1));
    bool is_tiny = angle < 1e-6;
    double first = is_tiny ? 1 - share : sin((1 - share) * angle) / sin(angle);
    double second = is_tiny ? share : sin(share * angle) / sin(angle);
    if (cosine < 0) first = -first;
    return (hwc_quat){first * from.x + second * to.x, first * from.y + second * to.y,
                      first * from.z + second * to.z, first * from.w + second * to.w};
}

bool hwc_prop_newest(const hwc_client *client, hwc_id prop, hwc_pose *pose) {
    const hwc_thing *found = prop_of(client, prop);
    if (!found || found->frame_count == 0) return false;
    *pose = hwc_newest_frame(found)->pose;
    return true;
}

bool hwc_prop_pose(const hwc_client *client, hwc_id prop, hwc_pose *pose) {
    const hwc_thing *found = prop_of(client, prop);
    hwc_between at;
    if (!found || !hwc_find_between(client, found, &at)) return false;
    *pose = at.later->pose;
    if (!at.earlier) return true;
    const hwc_pose *from = &at.earlier->pose;
    double jump = hwc_jump_between(client, &at);
    if (jump >= 0) {
        if (at.tick <= jump) *pose = *from;
        return true;
    }
    *pose = (hwc_pose){hwc_mix(from->position, pose->position, at.share),
                       turn_between(from->rotation, pose->rotation, at.share)};
    return true;
}

/* Each collider's last few poses: filled from snapshots and rests, and read at any time between. */
#include "state.h"

#include <math.h>
#include <string.h>

/* Keeps them in order of tick. The oldest gives way. */
static void insert(const hwc_client *client, hwc_collider *collider, hwc_key key) {
    hwc_key *keys = collider->keys;
    uint32_t place = collider->key_count;
    while (place > 0 && keys[place - 1].tick > key.tick) place--;
    if (place > 0 && keys[place - 1].tick == key.tick) {
        keys[place - 1].rests |= key.rests;
    } else if (collider->key_count < client->frame_count) {
        memmove(keys + place + 1, keys + place, (collider->key_count++ - place) * sizeof key);
        keys[place] = key;
    } else if (place > 0) {
        memmove(keys, keys + 1, (place - 1) * sizeof key);
        keys[place - 1] = key;
    }
}

bool hwc_accept_poses(const hwc_client *client, hwc_arrival arrival, hw_bytes poses) {
    for (size_t used = 0, size; used < poses.size; used += size) {
        hw_pose pose;
        size = hw_pose_decode(poses.data + used, poses.size - used, &pose);
        if (size == 0 || pose.index >= client->collider_slots) return false;
        hwc_collider *collider = &client->colliders[pose.index];
        if (collider->listing.since > arrival.roster) continue; /* of one that has gone since */
        if (!collider->keys) return false;
        hwc_key key = {.tick = arrival.tick, .rests = arrival.rests, .moving = pose.moving};
        memcpy(&key.pose.position, pose.position, sizeof pose.position);
        memcpy(&key.pose.rotation, pose.rotation, sizeof pose.rotation);
        insert(client, collider, key);
    }
    return true;
}

static double dot(hwc_quat a, hwc_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* At a steady rate, by the shorter way. */
static hwc_quat turn_between(hwc_quat from, hwc_quat to, double share) {
    double cosine = dot(from, to), angle = acos(fmin(fabs(cosine), 1));
    bool is_tiny = angle < 1e-6;
    double first = is_tiny ? 1 - share : sin((1 - share) * angle) / sin(angle);
    double second = is_tiny ? share : sin(share * angle) / sin(angle);
    if (cosine < 0) first = -first;
    return (hwc_quat){first * from.x + second * to.x, first * from.y + second * to.y,
                      first * from.z + second * to.z, first * from.w + second * to.w};
}

static hwc_pose pose_between(const hwc_pose *from, const hwc_pose *to, double share) {
    hwc_vec3 start = from->position, end = to->position;
    return (hwc_pose){{start.x + share * (end.x - start.x), start.y + share * (end.y - start.y),
                       start.z + share * (end.z - start.z)},
                      turn_between(from->rotation, to->rotation, share)};
}

bool hwc_collider_newest(const hwc_client *client, hwc_collider_id collider, hwc_pose *pose) {
    const hwc_collider *found = hwc_collider_of(client, collider);
    if (!found || found->key_count == 0) return false;
    *pose = found->keys[found->key_count - 1].pose;
    return true;
}

bool hwc_collider_pose(const hwc_client *client, hwc_collider_id collider, hwc_pose *pose) {
    const hwc_collider *found = hwc_collider_of(client, collider);
    if (!found || found->key_count == 0) return false;
    const hwc_key *later = &found->keys[found->key_count - 1];
    double tick = hwc_drawn_tick(client, later->tick, later->moving);
    while (later > found->keys && (double)later[-1].tick > tick) later--;
    *pose = later->pose;
    if (later == found->keys) return true;
    const hwc_key *earlier = later - 1;
    double share = hwc_share_between(client, earlier->tick, earlier->rests, later->tick, tick);
    *pose = pose_between(&earlier->pose, &later->pose, share);
    return true;
}

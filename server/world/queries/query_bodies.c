/* Runs a query over the bodies. */
#include "world/queries/query.h"

static hw_touch probe_part(const hw_probe *probe, const hw_convex *part) {
    if (part->radius > 0) {
        hw_vec3 half = vec3_scale(part->axes.y, part->half_sizes.y);
        return hw_probe_capsule(probe, vec3_sub(part->centre, half), vec3_add(part->centre, half),
                                part->radius);
    }
    hw_frame frame = {
        .centre = vec3_to_q32(part->centre),
        .axes = {vec3_to_q32(part->axes.x), vec3_to_q32(part->axes.y), vec3_to_q32(part->axes.z)}};
    return hw_probe_box(probe, &frame, vec3_to_q32(part->half_sizes));
}

static void probe_body(hw_search *search, const hw_body_set *set, const hw_body *body) {
    hw_hit hit = {.object = HW_OBJECT_BODY, .body = hw_body_id_of(set, body)};
    hw_touch nearest = {.distance = HW_MISS};
    hw_mat3 axes = quat_axes(body->motion.rotation);
    for (uint32_t i = 0; i < body->part_count; i++) {
        hw_convex part = hw_convex_placed(&body->parts[i], body->motion.centre, &axes);
        hw_touch touch = probe_part(&search->probe, &part);
        if (!(touch.distance < nearest.distance)) continue;
        nearest = touch;
        hit.part = i;
    }
    hw_search_offer(search, hit, &nearest);
}

void hw_search_bodies(hw_search *search, const hw_body_set *set) {
    for (uint32_t i = 0; i < set->slot_count; i++) {
        const hw_body *body = &set->slots[i];
        if (body->part_count == 0 || (body->build.layers & search->mask) == 0) continue;
        hw_vec3 reach = {body->build.reach, body->build.reach, body->build.reach};
        hw_extents box = {vec3_sub(body->motion.centre, reach),
                          vec3_add(body->motion.centre, reach)};
        if (hw_probe_extents(&search->probe, &box) <= search->limit) probe_body(search, set, body);
    }
}

/* Finds how far along the rope each waypoint and load is, and gives out the links between them. */
#include "base/error.h"
#include "base/memory.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/layout/layout.h"

#include <stdio.h>

/* A place that needs a particle. */
typedef struct station {
    double distance, load;
    hw_waypoint *waypoint; /* NULL for a load that has no position */
    uint32_t particle;
} station;

double hw_leg_length(const hw_waypoint *from) {
    return vec3_distance(from->point.position, from[1].point.position);
}

/* The small addition shares a rope out evenly along a path that goes nowhere. */
static double leg_weight(const hw_waypoint *from) {
    return hw_leg_length(from) + 1e-30;
}

/* Between two waypoints whose distances are known, the rope is shared as the path is. */
static void share_distance(hw_waypoint *first, const hw_waypoint *last) {
    double path = 0, covered = 0;
    for (const hw_waypoint *at = first; at < last; at++) path += leg_weight(at);
    for (hw_waypoint *at = first; at + 1 < last; at++) {
        covered += leg_weight(at);
        at[1].distance = first->distance + (last->distance - first->distance) * covered / path;
    }
}

static hw_status trace_path(hw_layout *layout, const hw_rope_def *def, hw_error *error) {
    hw_waypoint *path = layout->path, *known = path;
    path[0].has_particle = path[def->via_count + 1].has_particle = true;
    path[def->via_count + 1].distance = def->length;
    for (uint32_t i = 0; i < def->via_count; i++) {
        const hw_via *via = &def->via[i];
        hw_waypoint *at = &path[i + 1];
        at->distance = via->distance;
        at->has_particle = via->point.kind != HW_END_FREE || via->point.mass > 0 ||
                           via->distance != 0 || at->corner == HW_CORNER_KEPT;
        if (via->distance == 0) continue;
        if (!(via->distance > known->distance && via->distance < def->length)) {
            char field[32];
            (void)snprintf(field, sizeof field, "via[%lu].distance", (unsigned long)i);
            return hw_fail(error, HW_INVALID, field,
                           "%s must be above %g and below the length of %g m, not %g", field,
                           known->distance, def->length, via->distance);
        }
        share_distance(known, at);
        known = at;
    }
    share_distance(known, &path[def->via_count + 1]);
    return HW_OK;
}

/* Keeps the stations in order. A load joins a station that is too near to have a link between. */
static uint32_t insert_load(station *stations, uint32_t count, const hw_load *load,
                            double nearness) {
    uint32_t after = count - 1;
    while (after > 1 && stations[after - 1].distance >= load->distance) after--;
    double ahead = stations[after].distance - load->distance,
           behind = load->distance - stations[after - 1].distance;
    if (least(ahead, behind) < nearness) {
        stations[ahead < behind ? after : after - 1].load += load->mass;
        return count;
    }
    for (uint32_t i = count; i > after; i--) stations[i] = stations[i - 1];
    stations[after] = (station){.distance = load->distance, .load = load->mass};
    return count + 1;
}

static uint32_t list_stations(const hw_layout *layout, const hw_rope_def *def, station *stations) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->path_count; i++) {
        hw_waypoint *at = &layout->path[i];
        if (at->has_particle) stations[count++] = (station){at->distance, at->point.mass, at, 0};
    }
    for (uint32_t i = 0; i < def->load_count; i++) {
        count = insert_load(stations, count, &def->loads[i],
                            HW_MIN_REST_LENGTH * def->length / def->links);
    }
    return count;
}

/* Each station takes the nearest particle that leaves one for every other station. */
static hw_status assign_particles(station *stations, uint32_t count, const hw_rope_def *def,
                                  hw_error *error) {
    if (count - 1 > def->links) {
        return hw_fail(error, HW_INVALID, "links",
                       "links must be at least %lu, to give each pin and load a particle",
                       (unsigned long)count - 1);
    }
    double link_length = def->length / def->links;
    for (uint32_t i = 1; i < count; i++) {
        const station *before = &stations[i - 1];
        double nearest = stations[i].distance / link_length + 0.5;
        stations[i].particle =
            (uint32_t)least(most(nearest, before->particle + 1), def->links - (count - 1 - i));
        double rest_length =
            (stations[i].distance - before->distance) / (stations[i].particle - before->particle);
        if (rest_length < HW_MIN_REST_LENGTH * link_length * (1 - 1e-9)) {
            return hw_fail(error, HW_INVALID, "via",
                           "via puts pins or loads only %g m of rope apart, at %g m; part them, or "
                           "use more links",
                           stations[i].distance - before->distance, before->distance);
        }
    }
    return HW_OK;
}

static hw_status check_pulleys(const station *stations, uint32_t count, hw_error *error) {
    for (const station *at = stations + 1; at + 1 < stations + count; at++) {
        if (at->load == 0 || at->waypoint == NULL || at->waypoint->point.kind != HW_END_PULLEY)
            continue;
        return hw_fail(error, HW_INVALID, "loads",
                       "loads has one at %g m, where the rope runs through a pulley", at->distance);
    }
    return HW_OK;
}

static void fill_particles(const hw_layout *layout, const station *stations, uint32_t count) {
    for (uint32_t i = 0; i <= layout->links; i++)
        layout->particles[i] = (hw_particle){.held = NULL};
    for (const station *at = stations; at < stations + count; at++) {
        hw_particle *particle = &layout->particles[at->particle];
        particle->distance = at->distance;
        particle->load = at->load;
        if (at->waypoint != NULL) {
            at->waypoint->particle = at->particle;
            if (at->waypoint->point.kind != HW_END_FREE) particle->held = at->waypoint->given;
        }
        uint32_t links = at + 1 < stations + count ? at[1].particle - at->particle : 0;
        for (uint32_t i = 1; i < links; i++) {
            particle[i].distance = at->distance + (at[1].distance - at->distance) * i / links;
        }
    }
}

hw_status hw_layout_divide(hw_layout *layout, const hw_rope_def *def, const hw_allocator *allocator,
                           hw_error *error) {
    HW_TRY(trace_path(layout, def, error));
    station *stations =
        hw_allocate(allocator, layout->path_count + def->load_count, sizeof *stations);
    if (stations == NULL) return hw_fail_memory(error);
    uint32_t count = list_stations(layout, def, stations);
    hw_status status = assign_particles(stations, count, def, error);
    if (status == HW_OK) status = check_pulleys(stations, count, error);
    if (status == HW_OK) fill_particles(layout, stations, count);
    hw_release(allocator, stations);
    return status;
}

/* Places the particles along the path: straight if the rope just reaches, and else hanging.
 *
 * A section runs between two waypoints that have particles, through any number of corners. */
#include "num/vec3.h"
#include "world/layout/layout.h"

static const double length_tolerance = 1e-9;

static hw_vec3 along_leg(const hw_waypoint *from, double share) {
    return vec3_advance(from->point.position,
                        vec3_sub(from[1].point.position, from->point.position), share);
}

static void place_straight(const hw_layout *layout, const hw_waypoint *first,
                           const hw_waypoint *last) {
    const hw_waypoint *leg = first;
    for (uint32_t i = first->particle + 1; i < last->particle; i++) {
        double distance = layout->particles[i].distance;
        while (leg + 1 < last && leg[1].distance < distance) leg++;
        layout->particles[i].position =
            along_leg(leg, (distance - leg->distance) / (leg[1].distance - leg->distance));
    }
}

static bool reaches(const hw_layout *layout, uint32_t from, uint32_t to, double length) {
    double rope = layout->particles[to].distance - layout->particles[from].distance;
    return to > from && rope >= length * (1 - length_tolerance);
}

/* Gives each corner the particle nearest its share of the rope, if whole links reach every leg. */
static bool give_corners_particles(const hw_layout *layout, hw_waypoint *first, hw_waypoint *last) {
    /* First the latest particle for each, from the far end. */
    for (hw_waypoint *corner = last - 1; corner > first; corner--) {
        corner->particle = corner[1].particle;
        while (!reaches(layout, corner->particle, corner[1].particle, hw_leg_length(corner))) {
            if (--corner->particle <= first->particle) return false;
        }
    }
    for (hw_waypoint *corner = first + 1; corner < last; corner++) {
        uint32_t from = corner[-1].particle;
        if (!reaches(layout, from, corner->particle, hw_leg_length(corner - 1))) return false;
        while (reaches(layout, from, corner->particle - 1, hw_leg_length(corner - 1))) {
            const hw_particle *at = &layout->particles[corner->particle];
            if (at->distance + at[-1].distance < 2 * corner->distance) break;
            corner->particle--;
        }
    }
    /* A lone link cannot hang, so it must fit its leg. */
    for (const hw_waypoint *leg = first; leg < last; leg++) {
        const hw_particle *at = &layout->particles[leg->particle];
        bool lone = leg[1].particle == leg->particle + 1;
        if (lone && at[1].distance - at->distance > hw_leg_length(leg) * 1.001) return false;
    }
    return true;
}

/* The share of a leg at which it leaves a sphere. The leg must end outside it. */
static double leaves_sphere(const hw_waypoint *leg, hw_vec3 centre, double radius) {
    hw_vec3 way = vec3_sub(leg[1].point.position, leg->point.position);
    hw_vec3 offset = vec3_sub(leg->point.position, centre);
    double a = vec3_dot(way, way), b = vec3_dot(way, offset),
           c = vec3_dot(offset, offset) - radius * radius;
    return a > 0 ? (__builtin_sqrt(most(b * b - a * c, 0)) - b) / a : 0;
}

/* Steps link by link, cutting the corners, as far as the last leg. Returns the particle there. */
static uint32_t walk_corners(const hw_layout *layout, const hw_waypoint *first,
                             const hw_waypoint *last) {
    const hw_waypoint *leg = first;
    uint32_t index = first->particle;
    for (; index + 2 < last->particle && leg + 1 < last; index++) {
        hw_particle *at = &layout->particles[index];
        double rest_length = at[1].distance - at->distance;
        while (leg < last && vec3_distance(at->position, leg[1].point.position) < rest_length)
            leg++;
        if (leg == last) break;
        at[1].position = along_leg(leg, leaves_sphere(leg, at->position, rest_length));
    }
    return index;
}

static void place_section(const hw_layout *layout, hw_waypoint *first, hw_waypoint *last) {
    double path = 0;
    for (const hw_waypoint *leg = first; leg < last; leg++) path += hw_leg_length(leg);
    layout->particles[first->particle].position = first->point.position;
    layout->particles[last->particle].position = last->point.position;

    if (last->distance - first->distance <= path * (1 + length_tolerance)) {
        place_straight(layout, first, last);
    } else if (give_corners_particles(layout, first, last)) {
        for (const hw_waypoint *leg = first; leg < last; leg++) {
            layout->particles[leg[1].particle].position = leg[1].point.position;
            hw_layout_hang(layout, leg->particle, leg[1].particle);
        }
    } else {
        hw_layout_hang(layout, walk_corners(layout, first, last), last->particle);
    }
}

void hw_layout_place(const hw_layout *layout) {
    hw_waypoint *first = layout->path;
    for (hw_waypoint *last = first + 1; last < layout->path + layout->path_count; last++) {
        if (!last->has_particle) continue;
        place_section(layout, first, last);
        first = last;
    }
}

/* The client's drawing helpers, against circles, helices and cylinders. */
#include "tests/support/solids.h"
#include "tests/support/test.h"

#include <hawser/draw.h>
#include <math.h>

enum {
    POINTS = 49,
    SIDES = 12,
    VERTICES = POINTS * (SIDES + 1) + 2 * SIDES,
    INDICES = 6 * POINTS * SIDES
};

static hw_vec3 plain(hwc_vec3 v) {
    return V(v.x, v.y, v.z);
}

static hw_vec3 axis_of(hwc_quat q, hw_vec3 axis) {
    return solids_rotate((hw_quat){q.x, q.y, q.z, q.w}, axis);
}

/* One turn of radius 1 about y, which rises by `pitch` for each radian. */
static hwc_line helix(hwc_vec3 points[POINTS], double pitch) {
    for (int i = 0; i < POINTS; i++) {
        double angle = 2 * PI * i / (POINTS - 1);
        points[i] = (hwc_vec3){cos(angle), pitch * angle, sin(angle)};
    }
    return (hwc_line){points, NULL, POINTS};
}

TEST(draw, a_smoothed_polygon_lies_on_its_circle) {
    hwc_vec3 points[POINTS], smooth[4 * POINTS];
    hwc_line line = helix(points, 0);
    uint32_t count = hwc_line_smooth(line, 4, smooth, NULL, 4 * POINTS);
    REQUIRE(count == 4 * (POINTS - 1) + 1 && hwc_line_smooth(line, 4, NULL, NULL, 0) == count);
    /* Its chords are 2 mm inside. */
    for (uint32_t i = 0; i < count; i++) CHECK_NEAR(vec3_length(plain(smooth[i])), 1, 2e-5);
    CHECK_VECTOR(plain(smooth[20]), plain(points[5]), 0);
}

TEST(draw, resampling_is_even_in_material) {
    const hwc_vec3 points[] = {{0, 0, 0}, {0.1, 0, 0}, {2, 0, 0}};
    const double materials[] = {7, 7.05, 8};
    hwc_vec3 even[5];
    double at[5];
    REQUIRE(hwc_line_resample((hwc_line){points, materials, 3}, even, at, 5));
    for (int i = 0; i < 5; i++) {
        CHECK_VECTOR(plain(even[i]), V(0.5 * i, 0, 0), 1e-12);
        CHECK_NEAR(at[i], 7 + 0.25 * i, 1e-12);
    }
    CHECK(!hwc_line_resample((hwc_line){points, NULL, 1}, even, NULL, 5));
}

TEST(draw, frames_fall_behind_a_helix_by_its_torsion) {
    hwc_vec3 points[POINTS];
    hwc_quat frames[POINTS];
    hwc_line_frames(helix(points, 0.1), NULL, frames);
    double angles[2];
    for (int i = 0; i < 2; i++) {
        int at = i == 0 ? 1 : POINTS - 2;
        hw_vec3 inward = V(-points[at].x, 0, -points[at].z);
        angles[i] = atan2(vec3_dot(inward, axis_of(frames[at], V(0, 1, 0))),
                          vec3_dot(inward, axis_of(frames[at], V(1, 0, 0))));
    }
    double twist = 2 * PI * (POINTS - 3) / (POINTS - 1) * 0.1 / sqrt(1.01);
    CHECK_PERCENT(fabs(remainder(angles[1] - angles[0], 2 * PI)), twist, 1);
}

TEST(draw, d10_carried_frames_never_flip_through_upright) {
    hwc_quat carried = {0}, frames[3];
    hw_vec3 last = {0};
    for (int degrees = 0; degrees <= 720; degrees += 5) {
        hwc_vec3 tip = {cos(degrees * PI / 180), sin(degrees * PI / 180), 0};
        const hwc_vec3 points[] = {{0, 0, 0}, {0, 0, 0}, tip};
        hwc_line_frames((hwc_line){points, NULL, 3}, &carried, frames);
        CHECK_VECTOR(axis_of(frames[2], V(0, 0, 1)), plain(tip), 1e-9);
        if (degrees > 0) CHECK_VECTOR(axis_of(frames[2], V(1, 0, 0)), last, 1e-9);
        last = axis_of(frames[2], V(1, 0, 0));
    }
}

static hw_vec3 floats(const float v[3]) {
    return V(v[0], v[1], v[2]);
}

TEST(draw, a_tube_is_closed_faces_outward_and_is_textured_by_arc_length) {
    static hwc_vertex vertices[VERTICES];
    static uint32_t indices[INDICES];
    hwc_vec3 points[POINTS];
    hwc_quat frames[POINTS];
    hwc_line line = helix(points, 0.5);
    hwc_tube_def def = hwc_tube_default();
    def.sides = SIDES;
    def.radius = 0.1;
    def.texture_length = 0.5;
    hwc_line_frames(line, NULL, frames);
    REQUIRE(hwc_tube_vertices(&def, line, frames, vertices, VERTICES) == VERTICES);
    double length = 2 * PI * sqrt(1.25), section = SIDES * 0.01 * sin(2 * PI / SIDES) / 2;
    CHECK_PERCENT(vertices[POINTS * (SIDES + 1) - 1].uv[1], length / 0.5, 0.1);
    CHECK(vertices[0].uv[0] == 0 && vertices[SIDES].uv[0] == 1);
    for (int sign = 1; sign >= -1; sign -= 2) {
        def.clockwise = sign < 0;
        uint32_t count = hwc_tube_indices(&def, POINTS, indices, INDICES);
        REQUIRE(count <= INDICES);
        double volume = 0;
        for (const uint32_t *at = indices; at < indices + count; at += 3) {
            hw_vec3 a = floats(vertices[at[0]].position);
            hw_vec3 face = vec3_cross(vec3_sub(floats(vertices[at[1]].position), a),
                                      vec3_sub(floats(vertices[at[2]].position), a));
            CHECK(sign * vec3_dot(face, floats(vertices[at[0]].normal)) > 0.9 * vec3_length(face));
            volume += vec3_dot(a, face) / 6;
        }
        CHECK_PERCENT(volume, sign * section * length, 1);
    }
    def.sides = 2;
    CHECK(hwc_tube_vertices(&def, line, frames, vertices, VERTICES) == 0);
}

TEST(draw, instances_span_their_links_and_are_scaled_by_stretch) {
    const hwc_vec3 points[] = {{1, 0, 0}, {1, -1.5, 0}, {1, -2.5, 0}};
    const double materials[] = {0, 1, 2};
    hwc_line line = {points, materials, 3};
    hwc_quat frames[3];
    hwc_instance links[2];
    float matrix[16];
    hwc_line_frames(line, NULL, frames);
    hwc_line_instances(line, frames, 90, links);
    CHECK_NEAR(links[0].stretch, 1.5, 1e-12);
    CHECK_NEAR(vec3_dot(axis_of(links[0].pose.rotation, V(1, 0, 0)),
                        axis_of(links[1].pose.rotation, V(1, 0, 0))),
               0, 1e-12);
    hwc_instance_matrix(links, 0.5, (hwc_vec3){1, 0, 0}, matrix);
    CHECK_VECTOR(vec3_advance(floats(matrix + 12), floats(matrix + 8), 0.25), V(0, -1.5, 0), 1e-6);
}

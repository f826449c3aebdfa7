#include "tests/fuzz/targets/worlds.h"

#include "base/memory.h"
#include "host/scene_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 4 << 20, MOST_WORK = 2000, MOST_POINTS = 64 };

const hw_scene *fuzz_small_scene(int which) {
    static const char *const names[FUZZ_SCENE_COUNT] = {"plain", "ground", "crane", "vine", "net"};
    static hw_scene *scenes[FUZZ_SCENE_COUNT];
    if (scenes[which] != NULL) return scenes[which];
    char path[64];
    hw_error error;
    snprintf(path, sizeof path, "tests/fuzz/scenes/%s.yaml", names[which]);
    if (hw_scene_load_file(path, &scenes[which], &error) != HW_OK)
        fuzz_fail(__FILE__, __LINE__, error.message);
    return scenes[which];
}

static void *allocate(void *user, size_t size) {
    size_t *used = user;
    void *block = size <= MOST_BYTES - *used ? malloc(size) : NULL;
    if (block != NULL) *used += size;
    return block;
}

static void release(void *user, void *block, size_t size) {
    *(size_t *)user -= size;
    free(block);
}

hw_allocator fuzz_allocator(void) {
    static size_t used;
    return (hw_allocator){allocate, release, &used};
}

hw_world *fuzz_empty_world(const hw_scene *scene, hw_numbers numbers) {
    hw_world_def def = hw_world_default();
    if (scene != NULL) hw_scene_settings(scene, &def);
    def.numbers = numbers;
    def.simd = HW_SIMD_SCALAR;
    def.allocator = fuzz_allocator();
    hw_world *world = NULL;
    FUZZ_ASSERT(hw_world_create(&def, &world, NULL) == HW_OK);
    return world;
}

bool fuzz_is_quick(const hw_world *world) {
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    double work = 1 + hw_body_count(world) + hw_follower_count(world);
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        FUZZ_ASSERT(hw_rope_describe(world, rope, &info) == HW_OK);
        work += (info.links + 1.0) * (1 + info.passes / 8.0);
    }
    return work * settings.substeps <= MOST_WORK;
}

bool fuzz_step(hw_world *world) {
    return fuzz_is_quick(world) && hw_world_step(world) == HW_OK;
}

void fuzz_play_tick(const hw_scene *scene, hw_world *world) {
    hw_report_body report = {.position = {0.1, 1, 1}, .rotation.w = 1, .lateness = 1};
    if (hw_world_tick(world) == 2 && hw_body_find(world, "hero", &report.body))
        FUZZ_ASSERT(hw_body_report(world, report) == HW_OK);
    FUZZ_ASSERT(hw_scene_apply_script(scene, world, NULL) == HW_OK && fuzz_step(world));
}

static bool is_finite(hw_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void read_rope(const hw_world *world, hw_rope_id rope) {
    hw_vec3 points[MOST_POINTS], velocities[MOST_POINTS];
    double tensions[MOST_POINTS], distance;
    uint32_t count = hw_rope_points(world, rope, points, MOST_POINTS);
    FUZZ_ASSERT(hw_rope_velocities(world, rope, velocities, MOST_POINTS) == count);
    for (uint32_t i = 0; i < count && i < MOST_POINTS; i++)
        FUZZ_ASSERT(is_finite(points[i]) && is_finite(velocities[i]));
    count = hw_rope_tensions(world, rope, tensions, MOST_POINTS);
    for (uint32_t i = 0; i < count && i < MOST_POINTS; i++) FUZZ_ASSERT(isfinite(tensions[i]));

    hw_rope_info info;
    FUZZ_ASSERT(hw_rope_describe(world, rope, &info) == HW_OK);
    FUZZ_ASSERT(is_finite(info.start_force) && is_finite(info.end_force));
    FUZZ_ASSERT(isfinite(hw_rope_length(world, rope)));
    hw_winch_info winch;
    hw_support supports[4];
    (void)hw_winch_describe(world, rope, HW_PLACE_START, &winch);
    (void)hw_rope_supports(world, rope, supports, HW_COUNT_OF(supports));
    (void)hw_rope_catenary_error(world, rope, &distance);
}

static void read_body(const hw_world *world, hw_body_id body) {
    hw_body_info info;
    hw_leash leashes[4];
    FUZZ_ASSERT(hw_body_describe(world, body, &info) == HW_OK);
    FUZZ_ASSERT(is_finite(info.position) && isfinite(info.rotation.w));
    FUZZ_ASSERT(is_finite(info.velocity) && is_finite(info.angular_velocity));
    FUZZ_ASSERT(is_finite(info.rope_force) && is_finite(info.contact_force));
    (void)hw_body_leashes(world, body, leashes, HW_COUNT_OF(leashes));
}

static void read_seen_rope(const hw_view *view, hw_rope_id rope) {
    hw_rope_info info;
    hw_vec3 points[MOST_POINTS];
    double tensions[MOST_POINTS];
    hw_cord_buffer buffer = {0};
    hw_cord cord;
    (void)view->describe(view->source, rope, &info);
    (void)view->points(view->source, rope, points, MOST_POINTS);
    (void)view->tensions(view->source, rope, tensions, MOST_POINTS);
    (void)view->cord(view->source, rope, &buffer, &cord);
    hw_cord_buffer_free(&buffer);
}

void fuzz_read_view(const hw_view *view) {
    for (hw_rope_id rope = {0}; view->next(view->source, &rope);) read_seen_rope(view, rope);
    for (hw_ref ref = {0}; hw_view_next_prop(view, &ref);) {
        hw_prop prop;
        hw_part parts[HW_MAX_PARTS];
        hw_vec3 corners[3 * 4];
        FUZZ_ASSERT(view->describe_prop(view->source, ref, &prop));
        FUZZ_ASSERT(is_finite(prop.position) && isfinite(prop.rotation.w));
        view->parts(view->source, ref, parts);
        if (ref.kind == HW_OBJECT_COLLIDER)
            view->triangles(view->source, (hw_collider_id){ref.index, ref.generation}, 0, corners,
                            4);
    }
    for (uint32_t i = 0; i < view->event_count(view->source); i++)
        FUZZ_ASSERT(strlen(view->event(view->source, i)->subject.name) <= HW_MAX_NAME);
}

void fuzz_read_world(hw_world *world) {
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) read_rope(world, rope);
    for (hw_body_id body = {0}; hw_body_next(world, &body);) read_body(world, body);
    FUZZ_ASSERT(isfinite(hw_world_energy(world)));
    hw_view view = hw_view_of_world(world);
    fuzz_read_view(&view);

    hw_query query = hw_query_default();
    query.origin = (hw_vec3){0.5, 4, 0};
    query.direction = (hw_vec3){0, -1, 0};
    hw_hit hit;
    (void)hw_query_ray(world, &query, &hit);
    (void)hw_query_nearest(world, &query, &hit);
}

uint8_t *fuzz_save(const hw_world *world, size_t *size) {
    *size = hw_world_save(world, NULL, 0);
    uint8_t *bytes = malloc(*size);
    FUZZ_ASSERT(bytes != NULL && hw_world_save(world, bytes, *size) == *size);
    return bytes;
}

/* The twin has the widest lanes, so that both kinds of kernel are tried, and compared. */
void fuzz_check_round_trip(hw_world *world) {
    hw_world_def def = hw_world_default();
    def.allocator = fuzz_allocator();
    hw_world *twin = NULL;
    if (hw_world_create(&def, &twin, NULL) != HW_OK) return;
    size_t size = 0;
    uint8_t *bytes = fuzz_save(world, &size);
    hw_status status = hw_world_restore(twin, bytes, size);
    free(bytes);
    if (status != HW_OK && status != HW_NO_MEMORY)
        fuzz_fail(__FILE__, __LINE__, hw_world_error(twin));
    if (status == HW_OK) {
        FUZZ_ASSERT(hw_world_hash(twin) == hw_world_hash(world));
        hw_difference found;
        if (fuzz_step(world) && fuzz_step(twin) && hw_world_diff(world, twin, &found)) {
            fprintf(stderr, "%s, %s: %s, %s\n", found.object, found.field, found.first,
                    found.second);
            fuzz_fail(__FILE__, __LINE__, "a restored world steps differently");
        }
    }
    hw_world_destroy(twin);
}

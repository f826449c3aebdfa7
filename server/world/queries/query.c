/* The door for queries: judges one, and runs it over the colliders, the bodies and the ropes. */
#include "world/queries/query.h"

#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "num/vec3.h"
#include "world/validate.h"

/* m: beyond all that a world can hold, yet nearer than a miss. */
static const double furthest = 1e12;

static hw_status aim(hw_search *search, const hw_query *query, hw_error *error) {
    HW_TRY(hw_check_vector(query->origin, HW_MAX_COORDINATE, "origin", "m", error));
    if (!(query->reach >= 0))
        return hw_fail(error, HW_INVALID, "reach", "reach must be 0 or more, not %g", query->reach);
    search->probe.origin = query->origin;
    search->mask = query->mask;
    search->limit = least(query->reach, furthest);
    if (!search->probe.is_ray) return HW_OK;
    hw_vec3 way = query->direction;
    double length = vec3_length(way);
    if (!(length >= 1e-100 && length <= 1e100))
        return hw_fail(error, HW_INVALID, "direction", "direction must be finite and not zero");
    search->probe.direction = (hw_vec3){way.x / length, way.y / length, way.z / length};
    return HW_OK;
}

static hw_status search_world(hw_world *world, const hw_query *query, hw_search *search) {
    HW_TRY(aim(search, query, &world->error));
    if (query->colliders) hw_search_colliders(search, &world->state.colliders);
    if (query->bodies) hw_search_bodies(search, &world->state.bodies);
    if (query->ropes && !hw_search_ropes(search, world)) return hw_fail_memory(&world->error);
    hw_search_sort(search);
    return HW_OK;
}

static hw_status run(hw_world *world, const hw_query *given, hw_search *search) {
    if (given == NULL || given->size == 0) {
        return hw_fail(&world->error, HW_INVALID, "size",
                       "a query must come from hw_query_default()");
    }
    if (search->capacity != 0 && (search->hits == NULL || search->hit_size < HW_SMALLEST_HIT))
        return hw_fail(&world->error, HW_INVALID, "hits", "there is no room for a hit");
    hw_query query = hw_query_default();
    hw_copy_sized(&query, sizeof query, given, given->size);
    hw_float_mode mode = hw_float_mode_enter();
    hw_status status = search_world(world, &query, search);
    hw_float_mode_leave(mode);
    return status;
}

static hw_status find_first(hw_world *world, const hw_query *query, bool is_ray, hw_hit *hit,
                            size_t size) {
    hw_search search = {
        .probe.is_ray = is_ray, .hits = (uint8_t *)hit, .hit_size = size, .capacity = 1};
    HW_TRY(run(world, query, &search));
    if (search.count != 0) return HW_OK;
    return hw_fail(&world->error, HW_NOT_FOUND, NULL, "there is nothing within reach");
}

hw_status hw_query_ray_sized(hw_world *world, const hw_query *query, hw_hit *hit, size_t size) {
    return find_first(world, query, true, hit, size);
}

hw_status hw_query_nearest_sized(hw_world *world, const hw_query *query, hw_hit *hit, size_t size) {
    return find_first(world, query, false, hit, size);
}

hw_status hw_query_overlap_sized(hw_world *world, const hw_query *query, hw_hit *hits,
                                 uint32_t capacity, uint32_t *count, size_t size) {
    hw_search search = {
        .counts_all = true, .hits = (uint8_t *)hits, .hit_size = size, .capacity = capacity};
    hw_status status = run(world, query, &search);
    if (count != NULL) *count = status == HW_OK ? search.count : 0;
    return status;
}

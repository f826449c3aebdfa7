/* Keeps a query's nearest hits, in an order that does not depend on how they were found. */
#include "base/memory.h"
#include "num/vec3.h"
#include "world/queries/query.h"

static hw_hit hit_at(const hw_search *search, uint32_t index) {
    hw_hit hit = {0};
    hw_copy_sized(&hit, sizeof hit, search->hits + index * search->hit_size, search->hit_size);
    return hit;
}

static void put(const hw_search *search, uint32_t index, hw_hit hit) {
    hw_copy_sized(search->hits + index * search->hit_size, search->hit_size, &hit, sizeof hit);
}

static bool is_before(hw_hit a, hw_hit b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    if (a.object != b.object) return a.object < b.object;
    return a.rope.index + a.collider.index + a.body.index <
           b.rope.index + b.collider.index + b.body.index;
}

static void push(const hw_search *search, uint32_t at, hw_hit hit) {
    for (; at > 0 && is_before(hit_at(search, (at - 1) / 2), hit); at = (at - 1) / 2) {
        put(search, at, hit_at(search, (at - 1) / 2));
    }
    put(search, at, hit);
}

static void replace_furthest(const hw_search *search, uint32_t count, hw_hit hit) {
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && is_before(hit_at(search, child), hit_at(search, child + 1)))
            child++;
        if (!is_before(hit, hit_at(search, child))) break;
        put(search, at, hit_at(search, child));
    }
    put(search, at, hit);
}

void hw_search_offer(hw_search *search, hw_hit hit, const hw_touch *touch) {
    if (!(touch->distance <= search->limit)) return;
    const hw_probe *probe = &search->probe;
    hit.distance = touch->distance;
    hit.normal = touch->normal;
    hit.point = probe->is_ray ? vec3_advance(probe->origin, probe->direction, hit.distance)
                              : vec3_advance(probe->origin, hit.normal, -hit.distance);
    if (search->count < search->capacity) {
        push(search, search->count, hit);
    } else if (search->capacity != 0 && is_before(hit, hit_at(search, 0))) {
        replace_furthest(search, search->capacity, hit);
    }
    search->count++;
    if (!search->counts_all) search->limit = hit.distance;
}

void hw_search_sort(hw_search *search) {
    uint32_t count = search->count < search->capacity ? search->count : search->capacity;
    while (count-- > 1) {
        hw_hit last = hit_at(search, count);
        put(search, count, hit_at(search, 0));
        replace_furthest(search, count, last);
    }
}

/* Reads followers back. Nothing here changes the state. */
#include "base/memory.h"
#include "world/followers/followers.h"

#include <string.h>

const char *hw_snap_name(hw_snap snap) {
    static const char *const names[] = {"none", "particle", "link"};
    return (size_t)snap < HW_COUNT_OF(names) ? names[snap] : NULL;
}

uint32_t hw_follower_count(const hw_world *world) {
    return world->state.followers.count;
}

bool hw_follower_next(const hw_world *world, hw_follower_id *follower) {
    const hw_follower_set *set = &world->state.followers;
    uint64_t index = follower->generation == 0 ? 0 : (uint64_t)follower->index + 1;
    while (index < set->slot_count && !set->slots[index].exists) index++;
    if (index >= set->slot_count) return false;
    *follower = (hw_follower_id){(uint32_t)index, set->slots[index].generation};
    return true;
}

bool hw_follower_find(const hw_world *world, const char *name, hw_follower_id *follower) {
    const hw_follower_set *set = &world->state.followers;
    const hw_follower *found = name != NULL ? hw_follower_named(set, name) : NULL;
    if (found != NULL)
        *follower = (hw_follower_id){(uint32_t)(found - set->slots), found->generation};
    return found != NULL;
}

hw_status hw_follower_describe_sized(const hw_world *world, hw_follower_id follower,
                                     hw_follower_info *info, size_t size) {
    const hw_follower *found = hw_follower_at(&world->state.followers, follower);
    if (found == NULL) return HW_NOT_FOUND;
    hw_follower_info whole = {
        .snap = found->snap,
        .rope = found->rope,
        .reversed = found->reversed,
        .position = found->position,
        .velocity = found->velocity,
        .rotation = found->rotation,
        .sensor = found->sensor,
        .collider = found->collider,
    };
    const hw_rope *rope = hw_state_any_rope(&world->state, found->rope);
    if (rope != NULL) {
        double distance = found->material - rope->material_start;
        whole.distance = within(distance, 0, rope->length);
        whole.stowed = __builtin_fabs(distance - whole.distance) > 1e-6;
    }
    memcpy(whole.name, found->name, sizeof whole.name);
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}

uint32_t hw_follower_sensed(const hw_world *world, hw_follower_id follower, hw_object *out,
                            uint32_t capacity) {
    const hw_follower_set *set = &world->state.followers;
    if (hw_follower_at(set, follower) == NULL) return 0;
    hw_object own = hw_object_of(HW_OBJECT_FOLLOWER, follower.index, follower.generation, NULL);
    uint32_t first = 0, count = 0;
    for (uint32_t end = set->pair_count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (hw_object_compare(&set->pairs[middle].first, &own) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (uint32_t i = first;
         i < set->pair_count && hw_object_compare(&set->pairs[i].first, &own) == 0; i++, count++) {
        if (count < capacity) out[count] = set->pairs[i].second;
    }
    return count;
}

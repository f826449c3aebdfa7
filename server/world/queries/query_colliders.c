/* Runs a query over the colliders, through the broad phase. */
#include "collide/places.h"
#include "num/vec3.h"
#include "world/queries/query.h"

typedef struct collider_search {
    hw_search *search;
    const hw_collider_set *set;
} collider_search;

static hw_touch probe_collider(const hw_search *search, const hw_collider *collider) {
    const hw_probe *probe = &search->probe;
    const hw_frame *frame = &collider->frame;
    if (collider->mesh != NULL) return hw_probe_mesh(probe, collider->mesh, search->limit);
    if (collider->shape.kind == HW_SHAPE_PLANE) return hw_probe_plane(probe, frame);
    if (collider->shape.kind == HW_SHAPE_BOX)
        return hw_probe_box(probe, frame, collider->half_sizes);
    hw_vec3 centre = vec3_from_q32(frame->centre);
    hw_vec3 half = vec3_scale(vec3_from_q32(frame->axes[1]), collider->shape.length / 2);
    return hw_probe_capsule(probe, vec3_sub(centre, half), vec3_add(centre, half),
                            collider->shape.radius);
}

static void visit_collider(void *user, uint32_t index) {
    const collider_search *context = user;
    const hw_collider *collider = &context->set->slots[index];
    const hw_rope *toucher = context->search->toucher;
    bool counts = toucher != NULL ? hw_layers_meet(toucher->layers, toucher->mask, collider->layers,
                                                   collider->mask)
                                  : (collider->layers & context->search->mask) != 0;
    if (!counts) return;
    hw_touch touch = probe_collider(context->search, collider);
    hw_hit hit = {.object = HW_OBJECT_COLLIDER,
                  .collider = hw_collider_id_of(context->set, collider),
                  .part = touch.triangle};
    hw_search_offer(context->search, hit, &touch);
}

static double distance_to(void *user, const hw_bounds *bounds) {
    return hw_probe_bounds(&((const collider_search *)user)->search->probe, bounds);
}

void hw_search_colliders(hw_search *search, const hw_collider_set *set) {
    collider_search context = {search, set};
    for (uint32_t i = 0; i < set->rolls[HW_ROLL_PLANES].count; i++) {
        visit_collider(&context, set->rolls[HW_ROLL_PLANES].indices[i]);
    }
    hw_tree_nearest(&set->tree,
                    &(hw_tree_search){distance_to, visit_collider, &context, &search->limit});
}

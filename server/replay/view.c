#include "replay/view.h"

#include "replay/world_props.h"
#include "world/curves/curve_outline.h"
#include "world/world.h"

uint64_t hw_view_rest_stamp(const hw_view *view, hw_rope_id id) {
    const hw_world *world = view->world != NULL ? view->world(view->source) : NULL;
    const hw_rope *rope = world != NULL ? hw_state_any_rope(&world->state, id) : NULL;
    return rope != NULL && hw_is_curve(rope) ? rope->digest : 0;
}

bool hw_view_next(const hw_view *view, hw_ref *ref) {
    if (ref->kind != HW_OBJECT_ROPE) return view->next_prop(view->source, ref);
    hw_rope_id rope = hw_rope_of(*ref);
    if (!view->next(view->source, &rope)) return false;
    *ref = (hw_ref){HW_OBJECT_ROPE, rope.index, rope.generation};
    return true;
}

bool hw_view_next_prop(const hw_view *view, hw_ref *ref) {
    if (ref->kind == HW_OBJECT_NONE) ref->kind = (hw_object_kind)HW_FIRST_PROP;
    for (; (int)ref->kind < HW_OBJECT_KINDS; *ref = (hw_ref){.kind = ref->kind + 1})
        if (view->next_prop(view->source, ref)) return true;
    return false;
}

static uint64_t world_tick(const void *world) {
    return hw_world_tick(world);
}

static uint64_t world_revision(const void *world) {
    return hw_world_revision(world);
}

static bool world_next(const void *world, hw_rope_id *rope) {
    return hw_rope_next(world, rope);
}

static hw_status world_describe(const void *world, hw_rope_id rope, hw_rope_info *info) {
    return hw_rope_describe(world, rope, info);
}

static uint32_t world_points(const void *world, hw_rope_id rope, hw_vec3 *out, uint32_t capacity) {
    return hw_rope_points(world, rope, out, capacity);
}

static uint32_t world_tensions(const void *world, hw_rope_id rope, double *out, uint32_t capacity) {
    return hw_rope_tensions(world, rope, out, capacity);
}

static bool add_curve(const hw_state *state, hw_rope_id id, uint32_t spans, hw_cord_buffer *buffer,
                      hw_cord *out) {
    if (!hw_cord_buffer_add(buffer, (hw_layout){.links = spans, .is_curve = true}, out))
        return false;
    hw_curve_outline(state, id, (hw_vec3 *)out->points, out->materials);
    for (uint32_t point = 1; point < spans; point++) out->stations[point] = true;
    return true;
}

static bool world_cord(const void *source, hw_rope_id id, hw_cord_buffer *buffer, hw_cord *out) {
    const hw_world *world = source;
    uint32_t holds = hw_curve_outline(&world->state, id, NULL, NULL);
    if (holds > 0) return add_curve(&world->state, id, holds - 1, buffer, out);
    const hw_rope *rope = hw_state_rope(&world->state, id);
    if (!rope || !hw_cord_buffer_add(buffer, (hw_layout){.links = rope->links}, out)) return false;
    hw_rope_points(world, id, (hw_vec3 *)out->points, rope->links + 1);
    hw_rope_rest_lengths(world, id, out->materials + 1, rope->links);
    out->materials[0] = rope->material_start;
    for (uint32_t link = 0; link < rope->links; link++)
        out->materials[link + 1] += out->materials[link];
    out->materials[rope->links] = rope->material_start + rope->length;
    HW_EACH_HOLD(hold, &world->state, rope) {
        const hw_tackle *tackle = hw_hold_tackle(&world->state, hold);
        bool is_inner = hold->particle > 0 && hold->particle < rope->links;
        out->stations[hold->particle] =
            is_inner && (hold->kind == HW_HOLD_PIN || hold->kind == HW_HOLD_BODY ||
                         (tackle && tackle->flow.runs));
    }
    return true;
}

static void world_ties(const void *source, hw_rope_id id, hw_visit_tie visit, void *user) {
    const hw_state *state = &((const hw_world *)source)->state;
    const hw_rope *rope = hw_state_any_rope(state, id);
    if (!rope) return;
    HW_EACH_HOLD(hold, state, rope) {
        uint32_t body = hold->body - 1, collider = hold->collider - 1;
        if (hold->body != 0)
            visit(user, (hw_ref){HW_OBJECT_BODY, body, state->bodies.slots[body].generation});
        if (hold->collider != 0)
            visit(user, (hw_ref){HW_OBJECT_COLLIDER, collider,
                                 state->colliders.slots[collider].generation});
    }
}

static uint32_t world_triangles(const void *world, hw_collider_id collider, uint32_t first,
                                hw_vec3 *corners, uint32_t capacity) {
    return hw_collider_triangles(world, collider, first, corners, capacity);
}

static uint32_t world_event_count(const void *world) {
    return hw_world_event_count(world);
}

static const hw_event *world_event(const void *world, uint32_t index) {
    return hw_world_event(world, index);
}

static uint64_t world_hash(const void *world) {
    return hw_world_hash(world);
}

static const hw_world *world_itself(const void *world) {
    return world;
}

hw_view hw_view_of_world(const hw_world *world) {
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    return (hw_view){
        .source = world,
        .tick_rate = settings.tick_rate,
        .gravity = settings.gravity,
        .tick = world_tick,
        .revision = world_revision,
        .next = world_next,
        .describe = world_describe,
        .points = world_points,
        .tensions = world_tensions,
        .next_prop = hw_world_next_prop,
        .describe_prop = hw_world_describe_prop,
        .triangles = world_triangles,
        .event_count = world_event_count,
        .event = world_event,
        .cord = world_cord,
        .parts = hw_world_prop_parts,
        .ties = world_ties,
        .hash = world_hash,
        .world = world_itself,
    };
}

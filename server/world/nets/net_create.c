/* Makes a net's knots and ropes one by one, and leaves no trace of them if one is refused. */
#include "base/error.h"
#include "base/memory.h"
#include "world/bodies/bodies.h"
#include "world/ends.h"
#include "world/nets/nets.h"
#include "world/slots.h"

#include <stdio.h>

typedef struct crossing {
    hw_end point; /* free until it is pinned or has its knot */
    bool has_knot;
    uint32_t still_ticks; /* of the body that it is pinned to, as they were */
} crossing;

typedef struct weaving {
    hw_world *world;
    const hw_net_def *def;
    hw_weave weave;
    crossing *crossings; /* row by row */
    hw_via *via;
    hw_rope_id *ropes;
    uint32_t rope_count;
    uint32_t rope_slots, body_slots, events; /* that there were before */
} weaving;

static hw_vec3 place_of(const hw_net_def *def, uint32_t row, uint32_t column) {
    return vec3_advance(vec3_advance(def->position, def->across, column / (def->columns - 1.0)),
                        def->down, row / (def->rows - 1.0));
}

static void pin_block(const weaving *loom, const hw_net_pin *pin) {
    const hw_state *state = &loom->world->state;
    for (uint32_t row = pin->first_row; row <= pin->last_row; row++) {
        for (uint32_t column = pin->first_column; column <= pin->last_column; column++) {
            crossing *at = &loom->crossings[row * loom->def->columns + column];
            at->point = pin->in_place
                            ? hw_end_in_place(state, pin->to, place_of(loom->def, row, column))
                            : pin->to;
            if (pin->to.kind == HW_END_BODY)
                at->still_ticks = state->bodies.slots[pin->to.body.index].still_ticks;
        }
    }
}

static bool has_name(const hw_net_def *def) {
    return def->name != NULL && def->name[0] != '\0';
}

static hw_status add_knot(const weaving *loom, uint32_t row, uint32_t column) {
    const hw_net_def *net = loom->def;
    crossing *at = &loom->crossings[row * net->columns + column];
    if (at->point.kind != HW_END_FREE) return HW_OK;
    char name[HW_MAX_NAME + 1] = "";
    if (has_name(net))
        (void)snprintf(name, sizeof name, "%s.%lu.%lu", net->name, (unsigned long)row,
                       (unsigned long)column);
    hw_body_def def = hw_knot_default();
    def.name = name;
    def.position = place_of(net, row, column);
    def.velocity = net->velocity;
    def.gravity_scale = net->gravity_scale;
    def.layers = net->layers;
    def.mask = net->mask;
    HW_TRY(hw_world_create_body(loom->world, &def));
    at->point = hw_end_body(loom->world->created.body, (hw_vec3){0, 0, 0});
    at->has_knot = true;
    return HW_OK;
}

/* Rows and columns each carry half of the cloth that is nearest to them. */
static double linear_density_of(const hw_net_def *def, const hw_weave *weave) {
    if (def->areal_density == 0) return def->linear_density;
    uint32_t lines = weave->is_column ? def->columns : def->rows;
    hw_vec3 own = weave->is_column ? def->down : def->across;
    double width = vec3_length(vec3_cross(def->across, def->down)) / vec3_length(own) *
                   (1 + def->slack) / (lines - 1);
    return def->areal_density * width / (weave->line == 0 || weave->line == lines - 1 ? 4 : 2);
}

static hw_rope_def rope_def_of(const hw_net_def *net, const hw_weave *weave, uint32_t meshes) {
    hw_rope_def def = hw_rope_default();
    def.solver = HW_SOLVER_DIRECT;
    def.links = meshes * net->links;
    def.length = meshes * weave->spacing;
    def.linear_density = linear_density_of(net, weave);
    def.radius = net->radius;
    def.drag = net->drag;
    def.friction = net->friction;
    def.stiffness = net->stiffness;
    def.break_force = net->break_force;
    def.collision = net->collision;
    def.contact_damping = net->contact_damping;
    def.gravity_scale = net->gravity_scale;
    def.drag_coefficient = net->drag_coefficient;
    def.velocity = net->velocity;
    def.layers = net->layers;
    def.mask = net->mask;
    def.touches_ropes = net->touches_ropes;
    return def;
}

static hw_status add_line(weaving *loom, bool is_column, uint32_t line) {
    const hw_net_def *net = loom->def;
    uint32_t meshes = (is_column ? net->rows : net->columns) - 1;
    hw_weave weave = loom->weave;
    weave.is_column = is_column;
    weave.line = line;
    if (is_column) weave.spacing = vec3_length(net->down) * (1 + net->slack) / meshes;
    for (uint32_t i = 0; i <= meshes; i++) {
        uint32_t at = is_column ? i * net->columns + line : line * net->columns + i;
        loom->via[i] = (hw_via){loom->crossings[at].point, i * weave.spacing};
    }
    char name[HW_MAX_NAME + 1] = "";
    if (has_name(net))
        (void)snprintf(name, sizeof name, "%s.%s.%lu", net->name, is_column ? "column" : "row",
                       (unsigned long)line);
    hw_rope_def def = rope_def_of(net, &weave, meshes);
    def.name = name;
    def.start = loom->via[0].point;
    def.end = loom->via[meshes].point;
    def.via = loom->via + 1;
    def.via_count = meshes - 1;
    HW_TRY(hw_world_create_rope(loom->world, &def));

    loom->ropes[loom->rope_count++] = loom->world->created.rope;
    weave.net = (hw_net_id){loom->ropes->index, loom->ropes->generation};
    loom->world->state.ropes[loom->world->created.rope.index].weave = weave;
    return HW_OK;
}

static hw_status weave_all(weaving *loom) {
    const hw_net_def *def = loom->def;
    uint32_t count = def->rows * def->columns;
    for (uint32_t i = 0; i < def->pin_count; i++) pin_block(loom, &def->pins[i]);
    for (uint32_t i = 0; i < count; i++) HW_TRY(add_knot(loom, i / def->columns, i % def->columns));
    for (uint32_t i = 0; i < def->rows; i++) HW_TRY(add_line(loom, false, i));
    for (uint32_t i = 0; i < def->columns; i++) HW_TRY(add_line(loom, true, i));

    hw_net_id id = {loom->ropes->index, loom->ropes->generation};
    for (const crossing *at = loom->crossings; at < loom->crossings + count; at++) {
        if (at->has_knot) loom->world->state.bodies.slots[at->point.body.index].net = id;
    }
    loom->world->created = (hw_created){.net = id};
    return HW_OK;
}

/* An empty slot's generation is state too. */
static uint32_t generation_before(uint32_t generation) {
    return generation == 1 ? UINT32_MAX : generation - 1;
}

static void unravel(const weaving *loom) {
    hw_state *state = &loom->world->state;
    for (const hw_rope_id *id = loom->ropes; id < loom->ropes + loom->rope_count; id++) {
        hw_slots_vacate(state, &state->ropes[id->index], &loom->world->allocator);
        state->ropes[id->index].generation = generation_before(id->generation);
        hw_marks_set(&state->empty_slots, id->index, id->index < loom->rope_slots);
    }
    for (uint32_t i = 0; i < loom->def->rows * loom->def->columns; i++) {
        const crossing *at = &loom->crossings[i];
        if (at->point.kind != HW_END_BODY) continue;
        hw_body *body = &state->bodies.slots[at->point.body.index];
        body->still_ticks = at->still_ticks;
        if (!at->has_knot) continue;
        hw_body_set_vacate(&state->bodies, body);
        body->generation = generation_before(body->generation);
    }
    state->slot_count = loom->rope_slots;
    state->bodies.slot_count = loom->body_slots;
    loom->world->event_count = loom->events;
    loom->world->created = (hw_created){0};
}

hw_status hw_world_create_net(hw_world *world, const hw_net_def *def) {
    const hw_allocator *allocator = &world->allocator;
    weaving loom = {.world = world,
                    .def = def,
                    .rope_slots = world->state.slot_count,
                    .body_slots = world->state.bodies.slot_count,
                    .events = world->event_count};
    HW_TRY(hw_read_net_def(&world->state, def, &loom.weave, &world->error));
    loom.crossings = hw_allocate(allocator, (size_t)def->rows * def->columns, sizeof(crossing));
    loom.via = hw_allocate(allocator, def->rows + def->columns, sizeof(hw_via));
    loom.ropes = hw_allocate(allocator, def->rows + def->columns, sizeof(hw_rope_id));
    hw_status status = HW_NO_MEMORY;
    if (loom.crossings == NULL || loom.via == NULL || loom.ropes == NULL) {
        hw_fail_memory(&world->error);
    } else if ((status = weave_all(&loom)) != HW_OK) {
        unravel(&loom);
    }
    hw_release(allocator, loom.crossings);
    hw_release(allocator, loom.via);
    hw_release(allocator, loom.ropes);
    return status;
}

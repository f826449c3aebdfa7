/* Copies a group of ropes and bodies into an island. The state is only read, so a tick that fails
 * can be tried again. */
#include "collide/pose.h"
#include "world/air.h"
#include "world/bounds.h"
#include "world/colliders/collider_motion.h"
#include "world/colliders/colliders.h"
#include "world/pins.h"
#include "world/riders.h"
#include "world/rigging/slides.h"
#include "world/shapes.h"
#include "world/state_table.h"
#include "world/units.h"
#include "world/world.h"

/* Of a light net that hangs by all its rows, or by all its columns. */
static const double light_strain = 1e-4;

typedef struct loading {
    const hw_world *world;
    const hw_state *state;
    const hw_member *members;
    hw_settings settings; /* with the island's substeps */
    hw_arena *arena;
    hw_island *island;
} loading;

/* What a strand's search for colliders needs. */
typedef struct rope_in_world {
    const hw_state *state;
    const hw_rope *rope;
} rope_in_world;

static void gather(void *user, uint32_t lane, struct hw_gathering *gathering) {
    (void)lane;
    const rope_in_world *at = user;
    at->state->type->gather(at->state, gathering, at->rope);
}

static void blow(void *user, uint32_t lane, const hw_gusting *gusting) {
    (void)lane;
    const rope_in_world *at = user;
    hw_air air = hw_air_now(&at->state->settings);
    at->state->type->blow(at->state, at->rope, &air, gusting);
}

void hw_rescale_cells(const hw_state *state, const hw_strand *strand, double factor) {
    const hw_number_type *type = state->type;
    hw_lane lane = {strand->cells, 1, state->kernel->real_size},
            sums = {strand->sums, 1, lane.real_size};
    for (const hw_series *series = hw_rope_series; series < hw_rope_series + HW_SERIES_COUNT;
         series++) {
        bool is_stiffness = series->extent == HW_PER_LINK && series->index == HW_COLUMN_SIDEWAYS;
        if (series->quantity != HW_SPEED && series->quantity != HW_FORCE && !is_stiffness) continue;
        double scale = series->quantity == HW_SPEED ? factor : factor * factor;
        hw_lane values = hw_series_in(series, lane, sums);
        for (size_t i = 0; i < hw_series_length(series, strand->links); i++)
            type->set(values, i, within(type->get(values, i) * scale, -5e7, 5e7));
    }
    for (size_t cell = HW_TERM_TOP_STEP; cell < HW_TERM_COUNT; cell++)
        type->set(lane, cell, type->get(lane, cell) * factor);
}

/* A rope that is tied inside a body runs through it, for as far as the body reaches. */
double hw_tie_clearance(const hw_body *body, hw_vec3 arm, double radius) {
    /* Reports make a game's body jump, and it would snag on the rope that follows it. */
    if (body->kind == HW_BODY_GAME) return HW_UNLIMITED;
    for (uint32_t i = 0; i < body->part_count; i++) {
        if (hw_convex_distance(&body->parts[i], arm) < -radius)
            return 2 * radius + body->build.reach + vec3_length(arm);
    }
    return 2 * radius;
}

static void load_anchor(const loading *load, const hw_rope *rope, const hw_hold *hold,
                        hw_fastening *fastening) {
    const hw_state *state = load->state;
    if (hold->kind == HW_HOLD_BODY) {
        const hw_body *body = &state->bodies.slots[hold->body - 1];
        fastening->kind = HW_FASTENED_TO_BODY;
        fastening->body =
            &load->island->bodies[load->members[state->slot_count + hold->body - 1].place];
        fastening->arm = vec3_sub(vec3_from_q32(hold->offset), body->own_centre);
        fastening->clearance = hw_tie_clearance(body, fastening->arm, rope->radius);
    } else if (hold->kind == HW_HOLD_HAND) {
        /* Its path has already gone on by this tick. */
        uint32_t before = hold->elapsed > 0 ? hold->elapsed - 1 : 0;
        fastening->kind = HW_FASTENED_TO_HAND;
        fastening->place =
            vec3_from_q32(hw_place_between(hold->from, hold->to, before, hold->duration));
        fastening->travel = vec3_sub(vec3_from_q32(hw_pin_place(hold)), fastening->place);
    } else if (hold->kind == HW_HOLD_LOAD) {
        fastening->kind = HW_FASTENED_LOAD;
    } else if (hold->collider != 0 && hold->gear != 0) {
        const hw_collider *collider = &state->colliders.slots[hold->collider - 1];
        fastening->rotation = hw_quat_of(hw_collider_rotation(collider));
        fastening->turn = vec3_from_q32(collider->frame.turn);
    }
}

static bool load_slide(const loading *load, const hw_slide *slide, hw_fastening *fastening) {
    *fastening =
        (hw_fastening){.kind = HW_FASTENED_LOAD, .particle = slide->particle, .slides = true};
    if (!HW_TAKE(load->arena, fastening->tackle, 1)) return false;
    *fastening->tackle = (hw_tackle){
        .flow = {
            .runs = true, .friction = slide->friction, .drum = HW_UNLIMITED, .rate = slide->rate}};
    return true;
}

static bool load_fastenings(const loading *load, const hw_rope *rope, hw_strand *strand) {
    hw_slide slides[HW_MAX_SLIDES];
    strand->fastening_count = hw_find_slides(load->world, rope, slides);
    const hw_slide *slide = slides, *last_slide = slides + strand->fastening_count;
    HW_EACH_HOLD(hold, load->state, rope) strand->fastening_count++;
    if (!HW_TAKE(load->arena, strand->fastenings, strand->fastening_count)) return false;
    hw_fastening *fastening = strand->fastenings;
    HW_EACH_HOLD(hold, load->state, rope) {
        for (; slide < last_slide && slide->particle < hold->particle; slide++) {
            if (!load_slide(load, slide, fastening++)) return false;
        }
        *fastening = (hw_fastening){
            .particle = hold->particle, .load = hold->load, .rotation = {0, 0, 0, 1}};
        load_anchor(load, rope, hold, fastening);
        if (hold->gear != 0 || hold->kind == HW_HOLD_HAND) {
            if (!HW_TAKE(load->arena, fastening->tackle, 1)) return false;
            *fastening->tackle =
                hold->gear != 0 ? *hw_hold_tackle(load->state, hold) : (hw_tackle){0};
        }
        fastening++;
    }
    for (; slide < last_slide; slide++) {
        if (!load_slide(load, slide, fastening++)) return false;
    }
    return true;
}

/* Of a unit length, in the rope's units. Stiffer threads would take the solve many more steps. */
static double light_compliance(const loading *load, const hw_rope *laden) {
    const hw_weave *weave = &laden->weave;
    if (weave->method != HW_NET_LIGHT || laden->stiffness > 0) return 0;
    double share =
        hw_rope_weight(&load->settings, laden) / (weave->is_column ? weave->columns : weave->rows);
    return least(light_strain * hw_rope_units(&load->settings, laden).force / share,
                 HW_MAX_COMPLIANCE);
}

static bool load_cells(const loading *load, const hw_rope *rope, hw_strand *strand) {
    const hw_state *state = load->state;
    hw_lane from = hw_lane_of(state, rope);
    strand->cells = hw_arena_take(load->arena, hw_cell(strand->capacity + 1, 0), from.real_size);
    strand->sums = hw_arena_take(load->arena, hw_sum_cell(strand->capacity + 1, 0), from.real_size);
    if (strand->cells == NULL || strand->sums == NULL) return false;
    hw_lane to = {strand->cells, 1, from.real_size};
    hw_copy_cells(to, from, hw_cell(rope->links + 1, 0));
    hw_copy_cells((hw_lane){strand->sums, 1, to.real_size}, hw_sums_of(state, rope),
                  hw_sum_cell(rope->links + 1, 0));
    if (load->settings.substeps != state->settings.substeps) {
        hw_rescale_cells(state, strand, (double)state->settings.substeps / load->settings.substeps);
    }
    /* It must be as stiff and as strong as all that could come to hang from it calls for. */
    hw_rope laden = *rope;
    laden.inner_mass += most(load->island->mass - hw_rope_total_mass(rope), 0);
    hw_rope_derive_into(state->type, &load->settings, &laden, to);
    strand->compliance = most(q32_to_double(laden.compliance), light_compliance(load, &laden));
    strand->yield_tension = q32_to_double(laden.yield_tension);
    return true;
}

static void load_weave(const loading *load, const hw_rope *rope, hw_strand *strand) {
    const hw_weave *weave = &rope->weave;
    bool is_retry = load->settings.substeps != load->state->settings.substeps;
    strand->is_light = weave->method == HW_NET_LIGHT && !is_retry;
    strand->is_woven = weave->net.generation != 0;
    strand->is_column = weave->is_column;
    if (weave->areal_density == 0 || rope->first_hold == 0) return;
    strand->sheet_drag = HW_AIR_DENSITY * rope->drag_coefficient / (2 * weave->areal_density);
    strand->input.windy = false;
}

static bool load_strand(const loading *load, const hw_rope *rope, hw_strand *strand) {
    const hw_state *state = load->state;
    hw_units unit = hw_rope_units(&load->settings, rope);
    rope_in_world *at;
    if (!HW_TAKE(load->arena, at, 1)) return false;
    *at = (rope_in_world){state, rope};
    double spare_links =
        least((double)HW_MAX_LINKS - rope->links, (double)HW_MAX_PARTICLES - state->particle_count);
    *strand = (hw_strand){
        .links = rope->links,
        .capacity = load->members[rope - state->ropes].capacity,
        .input = {.windy = hw_air_now(&state->settings).blows,
                  .gather = hw_colliders_exist(state) ? gather : NULL,
                  .blow = state->settings.wind.gusts > 0 ? blow : NULL,
                  .user = at},
        .origin = vec3_from_q32(rope->origin),
        .gravity = hw_rope_gravity(&state->settings, rope),
        .unit_length = unit.length,
        .unit_mass = unit.mass,
        .start_load = rope->start_mass,
        .end_load = rope->end_mass,
        .radius = rope->radius,
        .root_friction = q32_to_double(rope->root_friction),
        .room = least(spare_links * unit.length, HW_MAX_ROPE_LENGTH - rope->length),
        .bending = rope->bending,
        .layers = rope->layers,
        .mask = rope->mask,
        .collision = rope->collision,
        .touches_ropes = rope->touches_ropes,
        .touches_itself = rope->touches_itself,
    };
    load_weave(load, rope, strand);
    strand->bending.max_angle *= HW_RADIANS_PER_DEGREE;
    strand->bending.compliance *= HW_RADIANS_PER_DEGREE;
    return load_cells(load, rope, strand) && load_fastenings(load, rope, strand);
}

static hw_vec3 air_at(const hw_air *air, const hw_body *body) {
    if (!air->blows || body->net.generation == 0) return (hw_vec3){0, 0, 0};
    return vec3_from_q32(
        place_add(air->steady, hw_air_gust(air, vec3_to_q32(body->motion.centre))));
}

bool hw_island_load(const hw_world *world, const hw_group *group, uint32_t parts, hw_arena *arena,
                    hw_island *island) {
    const hw_state *state = &world->state;
    loading load = {world, state, world->islands.members, state->settings, arena, island};
    load.settings.substeps *= parts;
    *island = (hw_island){
        .substeps = load.settings.substeps,
        .h = 1 / (load.settings.tick_rate * load.settings.substeps),
        .mass = 1e-6 + hw_island_curve_mass(world, group),
        .gravity = hw_in_plane(&state->settings, state->settings.gravity),
        .is_flat = state->settings.plane == HW_PLANE_XY,
        .kernel = state->type->strands,
        .find_ground = hw_colliders_exist(state) ? hw_island_find_ground : NULL,
        .user = state,
    };
    HW_EACH_MEMBER(index, &world->islands, group) {
        const hw_rope *rope = hw_member_rope(state, index);
        *(rope != NULL ? &island->strand_count : &island->body_count) += 1;
        island->mass +=
            rope != NULL ? hw_rope_total_mass(rope) : hw_member_body(state, index)->build.mass;
    }
    if (!HW_TAKE(arena, island->strands, island->strand_count) ||
        !HW_TAKE(arena, island->bodies, island->body_count))
        return false;
    hw_air air = hw_air_now(&state->settings);
    hw_strand *strand = island->strands;
    HW_EACH_MEMBER(index, &world->islands, group) {
        const hw_body *body = hw_member_body(state, index);
        if (body == NULL && !load_strand(&load, &state->ropes[index], strand++)) return false;
        if (body == NULL) continue;
        island->bodies[load.members[index].place] =
            (hw_mover){.motion = body->motion,
                       .build = &body->build,
                       .index = hw_body_id_of(&state->bodies, body).index,
                       .air = air_at(&air, body),
                       .parts = body->parts,
                       .part_count = body->part_count,
                       .is_frozen = hw_body_is_frozen(state, body)};
    }
    return hw_island_load_cables(world, group, arena, island);
}

/* Puts a strand's contacts into its island's system, where what they touch can move too. */
#include "solver/island/movers.h"
#include "solver/island/survey.h"
#include "solver/island/typed/rope.h"

/* A contact with a member of the island is this stiff at least, in masses of the whole island. */
static const double least_stiffness = 1e3;
/* A net meets a body at hundreds of points. Any stiffer, they would never agree on their shares. */
static const double woven_stiffness = 0.3;
/* m/s. So stiff a contact undoes an overlap slowly, or a wedged rope would fling its body. */
static const double ease_out_speed = 0.02;

/* The points whose moves, times their shares, give that of the rope against what it touches. */
typedef struct meeting {
    hw_spot spots[4];
    double shares[4];
    int count;
} meeting;

static void add_link_point(meeting *at, const hw_bead *link, double place, double sign) {
    for (int end = 0; end < 2; end++) {
        at->spots[at->count] = link[end].spot;
        at->shares[at->count] = sign * (end == 0 ? 1 - place : place);
        if (at->shares[at->count] != 0) at->count++;
    }
}

static const hw_item *owner_item(const island_rope *rope, const contact *touch) {
    if (touch->plane.owner >= 0) return NULL;
    return &rope->island->survey->items[(uint32_t)-real_to_double(touch->plane.owner) - 1];
}

static void add_owner(meeting *at, const island_rope *rope, uint32_t link, const contact *touch,
                      double sign) {
    const hw_item *item = owner_item(rope, touch);
    if (item == NULL) {
        at->spots[at->count] = hw_spot_fixed(from_cells(touch->plane.surface_move, rope->length));
        at->shares[at->count++] = sign;
        return;
    }
    const hw_bead *own = &rope->strand->beads[link];
    hw_vec3 point =
        vec3_between(own->position, own[1].position, real_to_double(touch->plane.place));
    if (item->body != NULL) {
        point = vec3_sub(point, from_cells(touch->plane.normal, rope->strand->radius));
        at->spots[at->count] =
            hw_mover_spot(item->body, vec3_sub(point, item->body->motion.centre));
        at->shares[at->count++] = sign;
        return;
    }
    const hw_bead *other = &item->strand->beads[item->link];
    double place =
        vec3_dot(vec3_sub(point, other->position), other->direction) / most(other->length, 1e-9);
    add_link_point(at, other, within(place, 0, 1), sign);
}

static meeting meeting_of(const island_rope *rope, uint32_t link, const contact *touch) {
    meeting at;
    at.count = 0;
    add_link_point(&at, &rope->strand->beads[link], real_to_double(touch->plane.place), 1);
    add_owner(&at, rope, link, touch, -1);
    return at;
}

static hw_vec3 move_of(const hw_system *system, const meeting *at) {
    hw_vec3 move = {0, 0, 0};
    for (int i = 0; i < at->count; i++)
        move = vec3_advance(move, hw_spot_move(system, &at->spots[i]), at->shares[i]);
    return move;
}

/* A particle that is a point of a rigid body leaves touching to that body. */
static bool is_part_of_a_body(const hw_bead *link, const contact *touch) {
    return touch->site != ON_LINK && link[touch->site].spot.turn_node != HW_NO_NODE;
}

/* One rope touches for all that share a net's knot. */
static bool is_left_to_another(const hw_strand *strand, uint32_t link, const contact *touch) {
    const hw_fastening *tie = strand->beads[link + (touch->site == ON_SECOND)].fastening;
    return touch->site != ON_LINK && hw_is_net_knot(strand, tie) && tie->body->toucher != strand;
}

/* Whether a point of a net is so near a body's surface that its way out is not in doubt. A soft
 * contact would let the body through. */
static bool has_only_dipped(const island_rope *rope, uint32_t link, const contact *touch) {
    const hw_item *item = owner_item(rope, touch);
    if (!rope->strand->is_woven || item->body == NULL) return false;
    const hw_bead *bead = &rope->strand->beads[link];
    hw_vec3 point =
        vec3_between(bead->position, bead[1].position, real_to_double(touch->plane.place));
    return -hw_convex_distance(item->part, point) <
           least(rope->strand->unit_length, item->body->build->reach / 4);
}

/* A hard contact would make a stopper knot of the particle that is about to enter the body, and
 * hang the body from there. */
static bool is_threaded(const island_rope *rope, const contact *touch) {
    const hw_mover *body = owner_item(rope, touch)->body;
    HW_EACH_FASTENING(fastening, rope->strand) {
        if (fastening->is_threaded && fastening->body == body) return true;
    }
    return false;
}

/* Contacts crowd together there, and stiff ones would wedge the rope. */
static bool is_at_slide(const hw_bead *link) {
    return hw_bead_slides(link) || hw_bead_slides(link + 1);
}

#define EACH_TOUCH(touch, rope, link)                                                              \
    for (contact * (touch) = (rope)->batch.touches[link].contacts;                                 \
         (touch) < (rope)->batch.touches[link].contacts + (rope)->batch.touches[link].count;       \
         (touch)++)

/* The kernel takes each plane to move as its surface does, so that is kept up to date. */
void VARIANT(touches_follow_owners)(island_rope *rope) {
    real hard = real_from_double(most(
        rope->strand->unit_mass /
            ((rope->strand->is_woven ? woven_stiffness : least_stiffness) * rope->island->mass),
        1e-8));
    real most_eased = real_from_double(ease_out_speed * rope->island->h * rope->per_length);
    for (uint32_t link = 0; link < rope->strand->links; link++) {
        EACH_TOUCH(touch, rope, link) {
            contact_plane *plane = &touch->plane;
            if (is_part_of_a_body(&rope->strand->beads[link], touch) ||
                is_left_to_another(rope->strand, link, touch)) {
                touch->exists = touch->active = false;
                touch->push = W(0);
                touch->grip = v_zero();
            }
            if (!touch->exists || owner_item(rope, touch) == NULL) continue;
            meeting at;
            at.count = 0;
            add_owner(&at, rope, link, touch, 1);
            wide3 move = to_cells(move_of(&rope->island->system, &at), rope->per_length);
            plane->goal =
                w_add(plane->goal, v_dot(plane->normal, v_sub(move, plane->surface_move)));
            plane->surface_move = move;
            if (plane->buried != 0 && has_only_dipped(rope, link, touch)) {
                plane->buried = W(0);
                plane->give = hard;
            }
            if (plane->buried == 0 && is_threaded(rope, touch)) {
                plane->buried = W(1);
                plane->friction = touch->push = W(0);
                plane->give = BURIED_GIVE;
            }
            if (plane->buried != 0 || is_at_slide(&rope->strand->beads[link])) continue;
            plane->give = w_min(plane->give, hard);
            plane->goal = w_min(plane->goal, w_add(v_dot(plane->normal, move), most_eased));
        }
    }
}

/* The force along `t` is stiffness (goal - t . the meeting's move). */
typedef struct touch_row {
    hw_vec3 t;
    double goal, stiffness;
} touch_row;

static int rows_of(const island_rope *rope, const contact *touch, touch_row rows[3]) {
    const contact_law *laws = touch->laws;
    int count = touch->grips ? 3 : 1;
    hw_vec3 carried = from_cells(touch->plane.surface_move, rope->length);
    for (int i = 0; i < count; i++) {
        hw_vec3 t = from_cells(laws[i].t, 1);
        rows[i] = (touch_row){t, real_to_double(laws[i].goal) * rope->length - vec3_dot(t, carried),
                              rope->strand->unit_mass / real_to_double(laws[i].soft)};
    }
    return count;
}

void VARIANT(touches_assemble)(island_rope *rope) {
    VARIANT(contacts_weigh)(&rope->batch, true);
    for (uint32_t link = 0; link < rope->strand->links; link++) {
        EACH_TOUCH(touch, rope, link) {
            if (!touch->active) continue;
            meeting at = meeting_of(rope, link, touch);
            touch_row rows[3];
            for (const touch_row *row = rows, *end = rows + rows_of(rope, touch, rows); row < end;
                 row++) {
                hw_gauge gauge;
                hw_gauge_clear(&gauge);
                for (int i = 0; i < at.count; i++)
                    hw_gauge_add_spot(&gauge, &at.spots[i], vec3_scale(row->t, at.shares[i]));
                hw_system_add_gauge(&rope->island->system, &gauge, row->goal, row->stiffness, 0);
            }
        }
    }
}

static void take_force(island_rope *rope, uint32_t link, contact *touch) {
    double push = 0;
    hw_vec3 grip = {0, 0, 0};
    if (touch->active) {
        meeting at = meeting_of(rope, link, touch);
        hw_vec3 move = move_of(&rope->island->system, &at);
        touch_row rows[3];
        for (int i = 0, count = rows_of(rope, touch, rows); i < count; i++) {
            double force = rows[i].stiffness * (rows[i].goal - vec3_dot(rows[i].t, move));
            if (i == 0) push = force;
            if (i > 0) grip = vec3_advance(grip, rows[i].t, force);
        }
    }
    take_forces(rope->batch.terms, touch, to_cell(push * rope->per_force),
                to_cells(grip, rope->per_force), true);
    hw_bead *bead = &rope->strand->beads[link];
    hw_vec3 force = vec3_add(grip, from_cells(touch->plane.normal, push));
    double place = real_to_double(touch->plane.place);
    bead->contact = vec3_advance(bead->contact, force, 1 - place);
    bead[1].contact = vec3_advance(bead[1].contact, force, place);
}

void VARIANT(touches_take_forces)(island_rope *rope) {
    for (uint32_t i = 0; i <= rope->strand->links; i++)
        rope->strand->beads[i].contact = (hw_vec3){0, 0, 0};
    for (uint32_t link = 0; link < rope->strand->links; link++) {
        EACH_TOUCH(touch, rope, link) take_force(rope, link, touch);
    }
    VARIANT(touches_follow_owners)(rope);
}

/* Two stiff contacts that face almost the same way act as a wedge if both are taken up at once. So
 * a link takes up only the one that is crossed furthest. One that is new has borne no force yet. */
static void take_up_fewer(island_rope *rope, uint32_t link, bool is_late) {
    contact *deepest = NULL;
    const work_row *work = &rope->batch.work[link];
    EACH_TOUCH(touch, rope, link) {
        if (!touch->active || touch->push > 0) continue;
        touch->active = false;
        if (deepest == NULL || violation(touch, work) > violation(deepest, work)) deepest = touch;
    }
    if (deepest != NULL && !is_late) deepest->active = true;
}

/* Whether a contact that was left out is crossed so far that the next substep could lose it. */
static bool sinks_in(const island_rope *rope) {
    real depth = w_mul(rope->batch.terms->radius, W(0.5));
    for (uint32_t link = 0; link < rope->strand->links; link++) {
        EACH_TOUCH(touch, rope, link) {
            real allowed = touch->plane.owner < 0 ? rope->batch.terms->tolerance : depth;
            if (touch->exists && touch->plane.buried == 0 &&
                violation(touch, &rope->batch.work[link]) > allowed)
                return true;
        }
    }
    return false;
}

bool VARIANT(touches_review)(island_rope *rope, bool is_late) {
    const hw_island *island = rope->island;
    double weight = island->mass * 9.81 * island->h * island->h * rope->per_force, pull = 0;
    for (uint32_t link = 0; link < rope->strand->links; link++) {
        EACH_TOUCH(touch, rope, link) pull = most(pull, -real_to_double(touch->push));
    }
    rope->contacts_pull = pull > weight;
    rope->contacts_unsure = VARIANT(contacts_review)(&rope->batch, true);
    if (rope->strand->is_light && !rope->contacts_pull && !sinks_in(rope))
        rope->contacts_unsure = false;
    for (uint32_t link = 0; link < rope->strand->links; link++) take_up_fewer(rope, link, is_late);
    return rope->contacts_unsure && (!is_late || pull > 0.01 * weight);
}

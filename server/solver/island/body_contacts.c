/* How a contact between solids acts. It is a stiff spring, whose overlap remembers its force, so
 * nothing else about it is state. */
#include "solver/island/movers.h"

/* In masses of the whole island, which so sinks in by under a micrometre. */
static const double push_stiffness = 1e3, grip_stiffness = 1e5;

static const double easing = 0.3;          /* the share of an overlap that a substep undoes, */
static const double ease_out_speed = 0.5;  /* up to this many m/s */
static const double overlap_slop = 2e-5;   /* m that can wait for the next substep */
static const double unsafe_overlap = 1e-3; /* m that cannot */
static const double slip_speed = 1e-3;     /* m/s, below which a contact is expected to stick */
static const double fling_speed = 0.2;     /* m/s */

static hw_vec3 relative_move(const hw_system *system, const hw_body_contact *contact) {
    return vec3_sub(hw_spot_move(system, &contact->spots[0]),
                    hw_spot_move(system, &contact->spots[1]));
}

static double lighter_mass(const hw_body_contact *contact) {
    double mass = contact->first->build->mass;
    return contact->second != NULL ? least(mass, contact->second->build->mass) : mass;
}

static double weight_of(const hw_island *island, double mass) {
    return mass * 9.81 * island->h * island->h;
}

void hw_body_contact_begin(const hw_island *island, hw_body_contact *contact, double gap) {
    contact->goal = gap > 0 ? -gap : least(-easing * gap, ease_out_speed * island->h);
    hw_vec3 move = relative_move(&island->system, contact),
            slip = vec3_across(move, contact->normal);
    double depth = contact->goal - vec3_dot(move, contact->normal);
    contact->acts = depth > -1e-7 && gap < overlap_slop;
    contact->depth = depth;
    contact->has_pushed = false;
    contact->push =
        within(push_stiffness * island->mass * depth, 0, weight_of(island, island->mass));
    contact->slip = vec3_length(slip);
    contact->slides = contact->slip > slip_speed * island->h;
    contact->heading = vec3_unit(slip, vec3_aside(contact->normal));
    contact->force = (hw_vec3){0, 0, 0};
}

/* The force on the first body is stiffness (goal - move) + drag. */
typedef struct contact_law {
    hw_mat3 stiffness;
    hw_vec3 goal, drag;
} contact_law;

/* Until a solve has found it, a push is a guess, which a heavy neighbour can make so large that its
 * friction would fling the lighter body. */
static bool is_in_doubt(const hw_island *island, const hw_body_contact *contact) {
    double stopping = lighter_mass(contact) * (contact->slip + fling_speed * island->h);
    return contact->slides && !contact->has_pushed && contact->friction * contact->push > stopping;
}

/* Whether its sliding friction is the Coulomb force itself, or else a damper. */
static bool drags(const hw_island *island, const hw_body_contact *contact, bool is_late) {
    return contact->slides && !is_late && !is_in_doubt(island, contact);
}

static contact_law law_of(const hw_island *island, const hw_body_contact *contact, bool is_late) {
    double limit = contact->friction * contact->push, grip = grip_stiffness * island->mass;
    if (contact->friction == 0) grip = 0;
    if (contact->slides) grip = least(grip, limit / most(contact->slip, 1e-15));
    contact_law law = {mat3_axial(contact->normal, push_stiffness * island->mass, grip),
                       vec3_scale(contact->normal, contact->goal),
                       {0, 0, 0}};
    if (drags(island, contact, is_late)) {
        hw_vec3 along = contact->heading;
        law.stiffness = mat3_add(law.stiffness, mat3_outer(vec3_scale(along, -grip), along));
        law.drag = vec3_scale(along, -limit);
    }
    return law;
}

void hw_body_contacts_assemble(hw_island *island, bool is_late) {
    const hw_body_contacts *contacts = island->contacts;
    for (const hw_body_contact *contact = contacts->items;
         contact < contacts->items + contacts->count; contact++) {
        if (!contact->acts) continue;
        contact_law law = law_of(island, contact, is_late);
        hw_system_add_spring(&island->system, &contact->spots[1], &contact->spots[0],
                             &law.stiffness, law.goal);
        if (!drags(island, contact, is_late)) continue;
        hw_gauge drag;
        hw_gauge_clear(&drag);
        hw_gauge_add_spot(&drag, &contact->spots[0], law.drag);
        hw_gauge_add_spot(&drag, &contact->spots[1], vec3_scale(law.drag, -1));
        hw_system_add_gauge(&island->system, &drag, 0, 0, 1);
    }
}

/* Returns whether its friction was far from Coulomb's. */
static bool review_friction(hw_body_contact *contact, hw_vec3 slip, double unnoticed) {
    hw_vec3 grip = vec3_across(contact->force, contact->normal);
    double limit = contact->friction * contact->push, size = vec3_length(grip);
    double allowed = 0.02 * limit + unnoticed;
    if (!contact->slides) {
        if (size <= limit + allowed) return false;
        contact->slides = true;
        contact->heading = vec3_scale(grip, -1 / size);
        contact->slip = (size - limit) / lighter_mass(contact);
        return true;
    }
    if (vec3_dot(slip, contact->heading) <= 0) {
        contact->slides = false;
        return size > unnoticed || limit > unnoticed;
    }
    contact->slip = vec3_length(slip);
    contact->heading = vec3_scale(slip, 1 / contact->slip);
    return vec3_length(vec3_advance(grip, contact->heading, limit)) > 2 * allowed;
}

static bool review(const hw_island *island, hw_body_contact *contact, bool is_late) {
    hw_vec3 move = relative_move(&island->system, contact);
    double depth = contact->goal - vec3_dot(move, contact->normal);
    contact->depth = depth;
    if (!contact->acts) {
        contact->force = (hw_vec3){0, 0, 0};
        if (island->contacts->only_sheds) return false;
        island->contacts->is_unsafe |= depth > unsafe_overlap;
        return depth > (is_late ? unsafe_overlap : overlap_slop);
    }
    contact_law law = law_of(island, contact, is_late);
    contact->force = vec3_add(law.drag, mat3_apply(&law.stiffness, vec3_sub(law.goal, move)));
    double push = vec3_dot(contact->force, contact->normal);
    double unnoticed = 0.002 * weight_of(island, lighter_mass(contact));
    bool was_in_doubt = !is_late && is_in_doubt(island, contact);
    contact->push = most(push, 0);
    contact->acts = push >= 0;
    contact->has_pushed = true;
    island->contacts->is_unsafe |= push < -weight_of(island, lighter_mass(contact));
    bool is_wrong = review_friction(contact, vec3_across(move, contact->normal), unnoticed);
    return is_wrong || was_in_doubt || push < -unnoticed;
}

/* Two points of a pair that are crossed unequally would spin it if both were held at once. */
void hw_body_contacts_take_up(hw_island *island, double least_depth) {
    hw_body_contact *first = island->contacts->items, *end = first + island->contacts->count;
    for (hw_body_contact *next = first; first < end; first = next) {
        double deepest = 0;
        for (; next < end && next->first == first->first && next->second == first->second; next++) {
            if (!next->acts) deepest = most(deepest, next->depth);
        }
        for (hw_body_contact *contact = first; contact < next; contact++)
            contact->acts |= contact->depth > most(0.97 * deepest - overlap_slop, least_depth);
    }
}

bool hw_body_contacts_review(hw_island *island, bool is_late) {
    bool unsure = island->contacts->is_unsafe = false;
    for (uint32_t i = 0; i < island->contacts->count; i++)
        unsure |= review(island, &island->contacts->items[i], is_late);
    if (!island->contacts->only_sheds)
        hw_body_contacts_take_up(island, is_late ? unsafe_overlap : 0);
    return unsure;
}

static void note_force(hw_mover *body, const hw_spot *spot, hw_vec3 force) {
    hw_motion *motion = &body->motion;
    motion->contact_force = vec3_add(motion->contact_force, force);
    motion->rope_force = vec3_sub(motion->rope_force, force);
    motion->rope_torque = vec3_sub(motion->rope_torque, vec3_cross(spot->arm, force));
}

void hw_body_contacts_end(const hw_island *island) {
    double per_force = 1 / (island->h * island->h * island->substeps);
    for (uint32_t i = 0; i < island->contacts->count; i++) {
        const hw_body_contact *contact = &island->contacts->items[i];
        note_force(contact->first, &contact->spots[0], vec3_scale(contact->force, per_force));
        if (contact->second != NULL)
            note_force(contact->second, &contact->spots[1], vec3_scale(contact->force, -per_force));
    }
}

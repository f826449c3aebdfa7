/* Finds where an island's bodies could meet colliders or each other in this substep. */
#include "solver/island/movers.h"
#include "solver/island/survey.h"

typedef struct part_search {
    hw_ground_search ground; /* first, so that add_ground() finds the rest */
    hw_island *island;
    const hw_item *item;
} part_search;

static void add_contact(hw_island *island, hw_body_contact contact, const hw_meeting *meeting) {
    hw_body_contacts *contacts = island->contacts;
    contact.normal = meeting->normal;
    /* In a 2D world only what lies in the plane can push. */
    if (island->is_flat && __builtin_fabs(contact.normal.z) > 0.95) return;
    contact.spots[0] =
        hw_mover_spot(contact.first, vec3_sub(meeting->point, contact.first->motion.centre));
    if (contacts->count == contacts->capacity) {
        contact.first->motion.lost_contacts++;
        return;
    }
    hw_body_contact_begin(island, &contact, meeting->gap);
    contacts->items[contacts->count++] = contact;
}

static void add_ground(hw_ground_search *ground, const hw_ground *found) {
    const part_search *search = (part_search *)ground;
    hw_mover *body = search->item->body;
    hw_body_contact contact = {.first = body,
                               .friction = body->build->root_friction * found->root_friction};
    contact.spots[1] = hw_spot_fixed(found->surface_move);
    add_contact(search->island, contact, &found->meeting);
}

static void meet_part(void *user, const hw_item *other) {
    const part_search *search = user;
    const hw_system *system = &search->island->system;
    hw_mover *first = search->item->body, *second = other->body;
    if (second == NULL || second <= first || !second->build->touches_solids ||
        !hw_layers_meet(first->build->layers, first->build->mask, second->build->layers,
                        second->build->mask)) {
        return;
    }
    double margin = 2 * HW_SURVEY_SLACK +
                    vec3_distance(system->moves[first->node], system->moves[second->node]) +
                    hw_mover_sweep(first, system->moves[first->turn_node]) +
                    hw_mover_sweep(second, system->moves[second->turn_node]);
    hw_meeting found[HW_MAX_MANIFOLD];
    uint32_t count = hw_meet_convex(search->item->part, other->part, margin, found);
    for (uint32_t i = 0; i < count; i++) {
        hw_body_contact contact = {.first = first,
                                   .second = second,
                                   .friction =
                                       first->build->root_friction * second->build->root_friction};
        contact.spots[1] = hw_mover_spot(second, vec3_sub(found[i].point, second->motion.centre));
        add_contact(search->island, contact, &found[i]);
    }
}

void hw_body_contacts_find(hw_island *island) {
    const hw_survey *survey = island->survey;
    island->contacts->count = 0;
    for (uint32_t i = 0; i < survey->part_count; i++) {
        const hw_item *item = &survey->items[i];
        if (!item->body->build->touches_solids) continue;
        part_search search = {
            .ground = {item->body, *item->part,
                       HW_SURVEY_SLACK + hw_mover_travel(&island->system, item->body),
                       island->substep, island->substeps, add_ground, 0},
            .island = island,
            .item = item,
        };
        if (island->find_ground != NULL) island->find_ground(island->user, &search.ground);
        item->body->motion.lost_contacts += search.ground.left_out;
        hw_survey_near(survey, hw_survey_box(survey, i), meet_part, &search);
    }
    hw_body_contacts_take_up(island, 0);
}

/* Bodies and knots in an island: their inertia, and their contacts with colliders and each other.
 */
#ifndef HAWSER_SOLVER_ISLAND_MOVERS_H
#define HAWSER_SOLVER_ISLAND_MOVERS_H

#include "solver/island/island.h"

#define HW_EACH_MOVER(body, island)                                                                \
    for (hw_mover * (body) = (island)->bodies; (body) < (island)->bodies + (island)->body_count;   \
         (body)++)

static inline hw_spot hw_mover_spot(const hw_mover *body, hw_vec3 arm) {
    return (hw_spot){body->node, body->turn_node, arm, {0, 0, 0}};
}

/* The furthest that any of it moves, by what is known of this substep. */
double hw_mover_travel(const hw_system *system, const hw_mover *body);

/* The furthest that a turn takes its surface from where that was. */
double hw_mover_sweep(const hw_mover *body, hw_vec3 turn);
/* How far its turn draws the end of an arm inward. */
hw_vec3 hw_mover_swing_in(const hw_system *system, const hw_mover *body, hw_vec3 arm);

/* The arm from a body's centre is one more link, which tension stiffens sideways. Without that, a
 * light shackle under tonnes explodes. `load` and `trust` are as in hw_bead. */
void hw_mover_weigh_arm(hw_system *system, const hw_mover *body, hw_spot *spot, double load,
                        double trust);

void hw_mover_number(hw_island *island, hw_mover *body);
void hw_mover_begin(hw_island *island, hw_mover *body);
void hw_mover_assemble(hw_system *system, const hw_mover *body);
/* After its contacts have ended. Returns false if the substep has failed. */
bool hw_mover_end(const hw_island *island, hw_mover *body);

typedef struct hw_body_contact {
    hw_mover *first, *second; /* the second is NULL for a collider */
    hw_spot spots[2];
    hw_vec3 normal;
    double goal, friction; /* the least move of the first, against the second, along the normal */

    bool acts, slides;
    bool has_pushed; /* or else `push` is a guess */
    hw_vec3 heading; /* of its slip */
    double slip, push;
    double depth;  /* by which the moves so far would cross it */
    hw_vec3 force; /* on the first */
} hw_body_contact;

typedef struct hw_body_contacts {
    hw_body_contact *items;
    uint32_t count, capacity;
    bool is_unsafe;  /* in the last answer one pulled hard, or one that did not act sank deep */
    bool only_sheds; /* none starts to act */
} hw_body_contacts;

/* After a survey. */
void hw_body_contacts_find(hw_island *island);

/* Guesses how a new contact will act. */
void hw_body_contact_begin(const hw_island *island, hw_body_contact *contact, double gap);
/* Lets the contacts that are crossed furthest act. */
void hw_body_contacts_take_up(hw_island *island, double least_depth);
/* With `is_late`, friction takes a form that cannot add energy, though it settles more slowly. */
void hw_body_contacts_assemble(hw_island *island, bool is_late);
bool hw_body_contacts_review(hw_island *island, bool is_late);
void hw_body_contacts_end(const hw_island *island);

#endif

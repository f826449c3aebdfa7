/* A rope's contacts during a substep. Each is a plane that one point of a link may not cross. */
#ifndef HAWSER_SOLVER_CONTACTS_H
#define HAWSER_SOLVER_CONTACTS_H

#include "solver/rows.h"

enum { MAX_CONTACTS = 6 }; /* on one link, with its far particle */

/* What a search finds. */
typedef struct contact_plane {
    wide place; /* 0 to 1 along the link; at exactly 0 or 1 it is a particle's */
    wide3 normal;
    wide goal; /* the least move along the normal */
    wide3 surface_move;
    wide friction;
    wide buried; /* 1 if the rope's centre is inside the shape, and is only eased out */
    wide give;   /* set when it is added */
} contact_plane;

/* One scalar constraint, after elimination. contact_rows.c defines the letters. */
typedef struct contact_row {
    wide3 t, vi, vj;
    wide per_D, lambda;
} contact_row;

typedef struct contact {
    contact_plane plane;
    wide push;  /* the normal force */
    wide3 grip; /* the force of friction */
    wide push_before;
    wide3 slip; /* over the surface */
    wide speed, expected_slip;
    mask exists, active;
    contact_row rows[3];
    int row_count;
} contact;

typedef struct link_contacts {
    wide3 searched_move; /* of its first particle, when contacts were last searched for */
    mask buried;         /* its first particle */
    wide3 way_out;
    wide way_out_distance;
    wide buried_in; /* the collider */
    int count;      /* the most that any lane has */
    symmetric3 P;
    contact contacts[MAX_CONTACTS];
} link_contacts;

INLINE void select_plane(contact_plane *target, const contact_plane *source, mask where) {
    target->place = w_select(where, source->place, target->place);
    target->normal = v_select(where, source->normal, target->normal);
    target->goal = w_select(where, source->goal, target->goal);
    target->surface_move = v_select(where, source->surface_move, target->surface_move);
    target->friction = w_select(where, source->friction, target->friction);
    target->buried = w_select(where, source->buried, target->buried);
    target->give = w_select(where, source->give, target->give);
}

INLINE wide3 move_at(const work_row *work, wide place) {
    return v_add(v_scale(work->move, w_sub(W(1), place)), v_scale(work[1].move, place));
}

/* How far the moves would take a contact's point through its plane. */
INLINE wide violation(const contact_plane *plane, const work_row *work) {
    return w_sub(plane->goal, v_dot(plane->normal, move_at(work, plane->place)));
}

/* The lanes in which a contact is one of its link's particles'. */
typedef struct contact_owner {
    mask first, second;
} contact_owner;

INLINE contact_owner owner_of(const contact *touch) {
    return (contact_owner){m_without(touch->exists, w_less(W(0), touch->plane.place)),
                           m_without(touch->exists, w_less(touch->plane.place, W(1)))};
}

/* The stages of a substep, in order. */

/* Finds the contacts for last substep's moves, and gives them last substep's forces. */
void VARIANT(contacts_begin)(rope_batch *batch);

void VARIANT(contacts_recall)(const rope_batch *batch, int link);

/* Adds contacts that the present moves could meet, in the chosen lanes. */
void VARIANT(contacts_search)(rope_batch *batch, mask chosen);
void VARIANT(contacts_add)(rope_batch *batch, int link, contact_plane plane, mask found);

/* What the forward sweep hands from one link to the next. */
typedef struct sweep_carry {
    symmetric3 P;
    wide3 carried;
} sweep_carry;

/* Eliminates a link's contacts, once its G and y are known. */
void VARIANT(contacts_forward)(const rope_batch *batch, int link, const sweep_carry *before,
                               sweep_carry *after);

/* Finds their forces, and adds those on the link's particles to the two sums. */
void VARIANT(contacts_backward)(const rope_batch *batch, int link, mask chosen, wide3 *on_first,
                                wide3 *on_second);

/* Lets go of contacts that pull and takes up those that are crossed. Returns the chosen lanes that
 * are too far from the right forces to leave it to the next substep. */
mask VARIANT(contacts_review)(rope_batch *batch, mask chosen);

/* For lanes that ran out of iterations: moves their particles out of the planes that they still
 * cross. That stretches the rope for a moment, but nothing passes through. */
void VARIANT(contacts_enforce)(rope_batch *batch, mask chosen);

/* Keeps the forces for the next substep. */
void VARIANT(contacts_end)(const rope_batch *batch);

#endif

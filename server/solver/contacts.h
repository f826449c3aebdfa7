/* A rope's contacts during a substep. Each is a plane that one point of a link may not cross. */
#ifndef HAWSER_SOLVER_CONTACTS_H
#define HAWSER_SOLVER_CONTACTS_H

#include "solver/rows.h"

/* Where on its link a contact is. Only a rope's first link has contacts on its first particle. */
typedef enum contact_site { ON_FIRST, ON_SECOND, ON_LINK } contact_site;

enum { SITES = ON_LINK + 1, SITE_CONTACTS = 4 };

/* Soft, since the planes that a buried rope meets may oppose each other. */
#define BURIED_GIVE W(4)

/* What a search finds. */
typedef struct contact_plane {
    wide place; /* 0 to 1 along the link */
    wide3 normal;
    wide gap;  /* to the plane, at the start of the substep */
    wide goal; /* the least move along the normal */
    wide3 surface_move;
    wide friction;
    wide buried; /* 1 if the rope's centre is inside the shape, and is only eased out */
    wide owner;  /* as in a piece */
    wide give;   /* set when it is added */
} contact_plane;

/* The force along t is (goal - t . move) / soft. */
typedef struct contact_law {
    wide3 t;
    wide goal, soft;
} contact_law;

/* A contact's three rows, after elimination. contact_rows.c defines the letters. */
typedef struct contact_rows {
    wide lambda[3];
    wide l10, l20, l21;
    wide3 uj[3];
    /* These only for a contact on a link that has another after it. */
    wide3 ui[3];
    wide D[3], rho[3];
} contact_rows;

/* A slot, whose site is the same in every lane. Which slots a lane uses depends on its batch mates,
 * but their order within a site does not. So results may depend on that order alone. */
typedef struct contact {
    contact_site site;
    mask exists, active;
    mask acts, grips; /* in this iteration */
    contact_plane plane;
    wide push;  /* the normal force */
    wide3 grip; /* the force of friction */
    wide push_before;
    contact_law laws[3]; /* for the normal, and two for friction */
    contact_rows rows;
} contact;

typedef struct link_contacts {
    contact *contacts;
    int count;
    int acting_count[SITES];
    contact *acting[SITES][SITE_CONTACTS]; /* in this iteration, in any lane */
    mask buried;                           /* its first particle */
    mask wanted;                           /* the lanes that the search is for */
    wide drift;          /* the most that an end has moved since its contacts were found afresh */
    wide3 searched_move; /* of that particle, when contacts were last searched for */
    wide3 way_out;
    wide way_out_distance;
    wide buried_in; /* the collider */
    symmetric3 P;
} link_contacts;

#define EACH_CONTACT(touch, touches)                                                               \
    for (contact * (touch) = (touches)->contacts, *touch##_end = (touch) + (touches)->count;       \
         (touch) < touch##_end; (touch)++)

INLINE void select_plane(contact_plane *target, const contact_plane *source, mask where) {
    target->place = w_select(where, source->place, target->place);
    target->normal = v_select(where, source->normal, target->normal);
    target->gap = w_select(where, source->gap, target->gap);
    target->goal = w_select(where, source->goal, target->goal);
    target->surface_move = v_select(where, source->surface_move, target->surface_move);
    target->friction = w_select(where, source->friction, target->friction);
    target->buried = w_select(where, source->buried, target->buried);
    target->owner = w_select(where, source->owner, target->owner);
    target->give = w_select(where, source->give, target->give);
}

INLINE wide3 move_at(const work_row *work, wide place) {
    return v_add(v_scale(work->move, w_sub(W(1), place)), v_scale(work[1].move, place));
}

INLINE wide3 move_of_contact(const contact *touch, const work_row *work) {
    return touch->site == ON_LINK ? move_at(work, touch->plane.place) : work[touch->site].move;
}

INLINE wide3 slip_of(const contact *touch, const work_row *work) {
    wide3 relative = v_sub(move_of_contact(touch, work), touch->plane.surface_move);
    return v_across(relative, touch->plane.normal);
}

/* How far the moves would take a contact's point through its plane. */
INLINE wide violation(const contact *touch, const work_row *work) {
    return w_sub(touch->plane.goal, v_dot(touch->plane.normal, move_of_contact(touch, work)));
}

/* How much of an overlap may remain after this substep. It eases out, or the rope would be flung.
 * A gap or an overlap too small to matter is kept, or its rounding would shake the rope. */
INLINE wide overlap_kept(const rope_terms *terms, wide gap) {
    wide overlap = w_sub(W(0), gap), ignored = w_mul(terms->tolerance, W(0.2));
    wide eased = w_mul(W(0.3), w_max(w_sub(overlap, ignored), W(0)));
    return w_max(w_sub(overlap, w_min(eased, terms->ease_out)), w_sub(W(0), ignored));
}

/* For a surface that stands still. */
INLINE wide goal_for_gap(const rope_terms *terms, wide gap) {
    return w_sub(w_sub(W(0), gap), overlap_kept(terms, gap));
}

INLINE void take_forces(const rope_terms *terms, contact *touch, wide push, wide3 grip,
                        mask chosen) {
    /* Pinched between two colliders, a force would otherwise grow for ever. */
    touch->push_before = touch->push;
    touch->push = w_select(chosen, w_clamp(push, terms->max_push), touch->push);
    touch->grip = v_select(chosen, v_clamp(grip, terms->max_push), touch->grip);
}

/* The memory for a tick's contacts and nearby pieces, and its layout. */
size_t VARIANT(contacts_size)(int links);
void VARIANT(contacts_open)(rope_batch *batch, void *memory, int links);

/* The stages of a substep, in order. */

/* Finds the contacts for last substep's moves, and gives them last substep's forces. */
void VARIANT(contacts_begin)(rope_batch *batch);

/* Empties the links whose contacts must be found afresh, and wants a search for them. Moves the
 * others' on by a substep. Returns the lanes that want one. */
mask VARIANT(contacts_carry_over)(rope_batch *batch);
void VARIANT(contacts_recall)(const rope_batch *batch, int link, mask chosen);

/* Adds contacts that the present moves could meet, to the chosen lanes' links that want them. */
void VARIANT(contacts_search)(rope_batch *batch, mask chosen);
void VARIANT(contacts_add)(rope_batch *batch, int link, contact_site site, contact_plane *plane,
                           mask found);

/* Before each iteration: lists the contacts that act in the chosen lanes, and gives them laws. */
void VARIANT(contacts_weigh)(const rope_batch *batch, mask chosen);

/* Eliminates the contacts of one of a link's particles, given what the sweep carries to it. */
void VARIANT(particle_forward)(const rope_batch *batch, int link, contact_site site,
                               sweep_carry *carry);

/* The same for those on the link itself, once its G and y are known. They come before those of its
 * second particle. */
void VARIANT(link_forward)(const rope_batch *batch, int link, const sweep_carry *before,
                           sweep_carry *after);

/* Lets go of contacts that pull and takes up those that are crossed. Returns the chosen lanes that
 * are too far from the right forces to leave it to the next substep. */
mask VARIANT(contacts_review)(rope_batch *batch, mask chosen);

/* For lanes that ran out of iterations: moves their particles out of the planes that they still
 * cross. That stretches the rope for a moment, but nothing passes through. */
void VARIANT(contacts_enforce)(rope_batch *batch, mask chosen);

/* Keeps the forces for the next substep. */
void VARIANT(contacts_end)(const rope_batch *batch);

#endif

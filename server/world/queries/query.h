/* A query under way: what it looks for, and the nearest hits so far. */
#ifndef HAWSER_WORLD_QUERY_H
#define HAWSER_WORLD_QUERY_H

#include "collide/probe.h"
#include "world/world.h"

#include <hawser/query.h>

/* The members of the first hw_hit, which every caller has. */
#define HW_SMALLEST_HIT (offsetof(hw_hit, part) + sizeof(uint32_t))

typedef struct hw_search {
    hw_probe probe;
    uint32_t mask;
    const hw_rope *toucher; /* if not NULL, the colliders that it touches, in place of `mask` */
    double limit;           /* m: nothing further can count */
    bool counts_all;        /* or else the limit closes in on the nearest hit */
    uint32_t count;

    /* A heap with the furthest first, in the caller's memory. */
    uint8_t *hits;
    size_t hit_size;
    uint32_t capacity;
} hw_search;

/* Completes a hit from its touch, and keeps it if it is among the nearest. */
void hw_search_offer(hw_search *search, hw_hit hit, const hw_touch *touch);

/* Puts the hits in order, nearest first. */
void hw_search_sort(hw_search *search);

void hw_search_colliders(hw_search *search, const hw_collider_set *set);
void hw_search_bodies(hw_search *search, const hw_body_set *set);

/* To be called once a command has moved a body, and with it the curves that are tied to it. */
void hw_queries_follow_body(hw_world *world, const hw_body *body);

/* False if memory runs out. */
bool hw_search_ropes(hw_search *search, hw_world *world);

#endif

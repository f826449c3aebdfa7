#include "solver/island/survey.h"

#include "base/memory.h"
#include "solver/island/movers.h"

static uint32_t leaves_for(uint32_t count) {
    uint32_t leaves = 1;
    while (leaves < count) leaves *= 2;
    return leaves;
}

hw_survey *hw_survey_open(const hw_island *island, uint32_t most_nodes, hw_arena *arena) {
    hw_survey *survey;
    if (!HW_TAKE(arena, survey, 1)) return NULL;
    *survey = (hw_survey){0};
    uint32_t links = 0;
    HW_EACH_MOVER(body, island) survey->part_count += body->part_count;
    HW_EACH_STRAND(strand, island) {
        if (strand->collision == HW_COLLISION_NONE) continue;
        survey->has_links |=
            strand->touches_itself || (strand->touches_ropes && island->strand_count > 1);
        links += strand->capacity;
    }
    uint32_t count = survey->part_count + (survey->has_links ? links : 0);
    bool fits = HW_TAKE(arena, survey->items, count) &&
                HW_TAKE(arena, survey->parts, survey->part_count) &&
                HW_TAKE(arena, survey->boxes, 2 * (size_t)leaves_for(count)) &&
                HW_TAKE(arena, survey->moves, most_nodes);
    return fits ? survey : NULL;
}

hw_extents hw_link_sweep(const hw_strand *strand, uint32_t link) {
    const hw_bead *bead = &strand->beads[link];
    hw_extents box = {bead->position, bead->position};
    hw_extents_include(&box, vec3_add(bead->position, bead->move));
    hw_extents_include(&box, bead[1].position);
    hw_extents_include(&box, vec3_add(bead[1].position, bead[1].move));
    return hw_extents_widened(box, strand->radius + HW_SURVEY_SLACK);
}

static void list_parts(const hw_island *island, hw_survey *survey) {
    HW_EACH_MOVER(body, island) {
        for (uint32_t i = 0; i < body->part_count; i++) {
            hw_convex *part = &survey->parts[survey->count];
            *part = hw_convex_placed(&body->parts[i], body->motion.centre, &body->axes);
            survey->items[survey->count++] = (hw_item){.body = body, .part = part};
        }
    }
}

static void list_links(const hw_island *island, hw_survey *survey) {
    HW_EACH_STRAND(strand, island) {
        for (uint32_t i = 0; strand->collision != HW_COLLISION_NONE && i < strand->links; i++)
            survey->items[survey->count++] = (hw_item){.strand = strand, .link = i};
    }
}

static hw_extents sweep_of(const hw_island *island, const hw_item *item) {
    if (item->body == NULL) return hw_link_sweep(item->strand, item->link);
    return hw_extents_widened(hw_extents_around(item->part->centre, hw_convex_extent(item->part)),
                              HW_SURVEY_SLACK + hw_mover_travel(&island->system, item->body));
}

void hw_survey_make(hw_island *island) {
    static const hw_extents nowhere = {{1e300, 1e300, 1e300}, {-1e300, -1e300, -1e300}};
    hw_survey *survey = island->survey;
    survey->count = 0;
    list_parts(island, survey);
    if (survey->has_links) list_links(island, survey);
    survey->leaves = leaves_for(survey->count);
    for (uint32_t i = 0; i < survey->leaves; i++)
        survey->boxes[survey->leaves + i] =
            i < survey->count ? sweep_of(island, &survey->items[i]) : nowhere;
    for (size_t i = survey->leaves - 1; i > 0; i--) {
        const hw_extents *first = &survey->boxes[2 * i], *second = first + 1;
        survey->boxes[i] =
            (hw_extents){vec3_least(first->low, second->low), vec3_most(first->high, second->high)};
    }
    hw_copy_items(survey->moves, island->system.moves, island->system.node_count, sizeof(hw_vec3));
}

static double change_of(const hw_island *island, uint32_t node) {
    return node != HW_NO_NODE
               ? vec3_distance(island->system.moves[node], island->survey->moves[node])
               : 0;
}

bool hw_survey_is_stale(const hw_island *island) {
    HW_EACH_MOVER(body, island) {
        if (body->part_count == 0) continue;
        hw_vec3 turn =
            vec3_sub(island->system.moves[body->turn_node], island->survey->moves[body->turn_node]);
        if (change_of(island, body->node) + hw_mover_sweep(body, turn) > HW_SURVEY_SLACK)
            return true;
    }
    HW_EACH_STRAND(strand, island) {
        for (uint32_t i = 0; island->survey->has_links && i <= strand->links; i++) {
            if (change_of(island, strand->beads[i].spot.node) > HW_SURVEY_SLACK) return true;
        }
    }
    return false;
}

void hw_survey_near(const hw_survey *survey, const hw_extents *box,
                    void (*visit)(void *user, const hw_item *item), void *user) {
    for (uint32_t at = 1; at != 0;) {
        if (hw_extents_meet(&survey->boxes[at], box)) {
            if (at < survey->leaves) {
                at *= 2;
                continue;
            }
            visit(user, &survey->items[at - survey->leaves]);
        }
        /* Up past every second child, and on to the next. */
        while (at & 1) at /= 2;
        if (at != 0) at++;
    }
}

/* Rope that is tied straight along a body's face would have to stretch to get clear of it. */
static bool is_lashed(const hw_strand *strand, const hw_fastening *tie, uint32_t particle) {
    const hw_fastening *next = tie + 1;
    if (next == strand->fastenings + strand->fastening_count || next->body != tie->body ||
        particle < tie->particle || particle > next->particle)
        return false;
    double rope = strand->beads[next->particle].distance - strand->beads[tie->particle].distance;
    return rope < 1.01 * vec3_distance(tie->arm, next->arm);
}

bool hw_bead_may_touch(const hw_strand *strand, uint32_t particle, const hw_mover *body) {
    HW_EACH_FASTENING(fastening, strand) {
        if (fastening->body != body) continue;
        double way = strand->beads[particle].distance - strand->beads[fastening->particle].distance;
        if (__builtin_fabs(way) < fastening->clearance || is_lashed(strand, fastening, particle))
            return false;
    }
    return true;
}

/* The held particles within a way along the rope of a link: the nearest before it, and after. */
static void holds_near(const hw_strand *strand, uint32_t link, double way,
                       const hw_bead *found[2]) {
    for (int side = 0; side < 2; side++) {
        const hw_bead *own = &strand->beads[link + side], *bead = own;
        const hw_bead *last = side == 0 ? strand->beads : strand->beads + strand->links;
        while (bead->fastening == NULL && bead != last &&
               __builtin_fabs(bead->distance - own->distance) < way)
            bead += side == 0 ? -1 : 1;
        bool is_near =
            bead->fastening != NULL && __builtin_fabs(bead->distance - own->distance) < way;
        found[side] = is_near && bead->fastening->kind != HW_FASTENED_LOAD ? bead : NULL;
    }
}

bool hw_links_may_touch(const hw_strand *strand, uint32_t link, const hw_item *other) {
    double width = strand->radius + other->strand->radius;
    if (other->strand == strand) {
        double way = strand->beads[other->link].distance - strand->beads[link + 1].distance;
        /* Any nearer along the rope, the two are one bend of it. */
        if (!strand->touches_itself || way < 1.6 * width) return false;
    } else if (other->strand < strand || !(strand->touches_ropes || other->strand->touches_ropes) ||
               !hw_layers_meet(strand->layers, strand->mask, other->strand->layers,
                               other->strand->mask)) {
        return false;
    }
    const hw_bead *own[2], *others[2];
    holds_near(strand, link, 6 * width, own);
    holds_near(other->strand, other->link, 6 * width, others);
    for (int i = 0; i < 4; i++) {
        const hw_bead *first = own[i / 2], *second = others[i % 2];
        if (first != NULL && second != NULL &&
            vec3_distance(first->position, second->position) < 1.5 * width)
            return false;
    }
    return true;
}

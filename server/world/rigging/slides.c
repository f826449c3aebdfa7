#include "world/rigging/slides.h"

#include "proto/curve/elementary.h"
#include "world/holds.h"
#include "world/overlap.h"
#include "world/readout.h"

/* Radians between two links. A rope runs over gentler bends by itself. */
static const double sharp_bend = 0.6;
/* The particles beside a sharp one belong to its wrap if they are bent by this much. */
static const double slight_bend = 0.15;
static const double straight_cosine = 0.99; /* of a bend just under that */
static const double least_load = 30;        /* link weights */
static const double least_end_load = 5;     /* link masses */
static const double least_rate = 0.02;      /* m/s */
/* By which the ratio of the tensions must exceed what friction holds, for a slide to start. */
static const double starting_margin = 1.03;
/* Links in a substep. A bend that moves faster is in an impact, and may be gone within the tick. */
static const double fastest_wrap = 0.2;
/* Seconds. A slide that ended with each moment's slack would jam at the jerk that follows. */
static const double lingering = 0.3;

typedef struct slide_search {
    const hw_state *state;
    const hw_islands *islands; /* NULL to look at every body */
    const hw_rope *rope;
    hw_reading reading;
    double least_tension;
    hw_slide *slides;
    uint32_t count;
    bool lingers;
    bool slips; /* at some wrap; the others must then be free to follow, as their friction lets */
} slide_search;

static hw_vec3 vector_at(const slide_search *search, uint32_t row, hw_column column) {
    return hw_reading_vector(&search->reading, hw_cell(row, column), 1);
}

static double tension_at(const slide_search *search, uint32_t link) {
    return search->reading.type->get(search->reading.lane, hw_cell(link, HW_COLUMN_TENSION));
}

static double bend_at(const slide_search *search, uint32_t particle) {
    hw_vec3 before = vector_at(search, particle - 1, HW_COLUMN_DIRECTION),
            after = vector_at(search, particle, HW_COLUMN_DIRECTION);
    if (vec3_dot(before, after) > straight_cosine) return 0;
    return hw_atan2(vec3_length(vec3_cross(before, after)), vec3_dot(before, after));
}

static bool is_bent(const slide_search *search, uint32_t particle) {
    return bend_at(search, particle) > slight_bend &&
           hw_hold_at(search->state, search->rope, particle) == NULL;
}

/* Where these particles, or the links beside them, bear hardest; or else their middle. */
static bool find_bearing(const slide_search *search, uint32_t first, uint32_t last,
                         hw_vec3 *point) {
    const hw_reading *reading = &search->reading;
    hw_reading sums = hw_read_sums(search->state, search->rope);
    double hardest = 0;
    *point = hw_reading_offset(reading, (first + last) / 2);
    for (uint32_t link = first - 1; link <= last; link++) {
        double on_link =
            vec3_length(hw_reading_vector(&sums, hw_sum_cell(link, HW_SUM_ON_LINK), 1));
        double on_particle =
            link >= first
                ? vec3_length(hw_reading_vector(&sums, hw_sum_cell(link, HW_SUM_ON_PARTICLE), 1))
                : 0;
        if (most(on_link, on_particle) <= hardest) continue;
        hardest = most(on_link, on_particle);
        double place = sums.type->get(sums.lane, hw_sum_cell(link, HW_SUM_PLACE));
        *point =
            vec3_between(hw_reading_offset(reading, link), hw_reading_offset(reading, link + 1),
                         on_link > on_particle ? place : 0);
    }
    *point = vec3_add(*point, reading->origin);
    return hardest > search->least_tension / 2;
}

/* Of what is there; or else -1. */
static double friction_at(const slide_search *search, hw_vec3 point) {
    const hw_rope *rope = search->rope;
    double reach = 1.5 * rope->radius + (search->lingers ? 0.25 * rope->unit_length : 1e-3);
    hw_convex ball = hw_ball_at(point, reach);
    hw_overlap overlap = search->islands != NULL
                             ? hw_deepest_overlap_in(search->islands, search->state, rope, ball)
                             : hw_deepest_overlap(search->state, rope, ball);
    if (overlap.meeting.gap == 0) return -1;
    return overlap.root_friction * q32_to_double(rope->root_friction);
}

static double speed_along(const slide_search *search, uint32_t particle, uint32_t link) {
    return vec3_dot(vector_at(search, particle, HW_COLUMN_STEP),
                    vector_at(search, link, HW_COLUMN_DIRECTION)) *
           search->reading.unit.speed;
}

/* A taut link grows by what flows into it. */
static double growth_of(const slide_search *search, uint32_t link) {
    return speed_along(search, link + 1, link) - speed_along(search, link, link);
}

/* The particles from `first` to `last` are all bent. */
static void judge_wrap(slide_search *search, uint32_t first, uint32_t last) {
    if (last - first >= HW_MAX_SLIDES - search->count) return;
    double angle = 0, sharpest = 0, slowest = HW_UNLIMITED, fastest = 0;
    for (uint32_t particle = first; particle <= last; particle++) {
        double bend = bend_at(search, particle);
        double step = vec3_length(vector_at(search, particle, HW_COLUMN_STEP));
        angle += bend;
        sharpest = most(sharpest, bend);
        slowest = least(slowest, step);
        fastest = most(fastest, step);
    }
    /* A particle that has just run into a sliding wrap still has the rope's speed. */
    if ((search->lingers ? slowest : fastest) > fastest_wrap) return;
    if (sharpest <= (search->lingers ? 2 * slight_bend : sharp_bend)) return;
    double before = tension_at(search, first - 1), after = tension_at(search, last);
    hw_vec3 point;
    bool is_loaded =
        find_bearing(search, first, last, &point) && most(before, after) >= search->least_tension;
    double friction = is_loaded || search->lingers ? friction_at(search, point) : -1;
    if (friction < 0) return;

    double coming = speed_along(search, first - 1, first - 1),
           going = speed_along(search, last + 1, last);
    bool runs = least(coming, going) > least_rate || most(coming, going) < -least_rate;
    /* The capstan law: the tension grows by the same factor in each radian. */
    double per_radian = least(friction, 30 / angle), ratio = 1 + hw_expm1(per_radian * angle);
    search->slips |= is_loaded && (runs || most(before, after) >=
                                               starting_margin * ratio * least(before, after));
    double rate = -growth_of(search, first - 1), sign = after > before ? 1 : -1;
    double share = (after > before ? 1 : ratio) / (1 + ratio);
    for (uint32_t particle = first; particle <= last; particle++) {
        double change = share * hw_expm1(sign * per_radian * bend_at(search, particle));
        search->slides[search->count++] = (hw_slide){particle, rate, sign * change};
        share += change;
        rate -= growth_of(search, particle);
    }
}

/* A bare end gives way before its rope can jam. */
static bool is_drawn_at_both_ends(const hw_state *state, const hw_rope *rope) {
    double heavy = least_end_load * rope->unit_length * rope->linear_density;
    return (rope->start_mass >= heavy || hw_hold_at(state, rope, 0) != NULL) &&
           (rope->end_mass >= heavy || hw_hold_at(state, rope, rope->links) != NULL);
}

/* Most loaded ropes are straight, and this tells so at a fraction of the search's cost. */
static bool has_a_bend(const hw_state *state, const hw_rope *rope) {
    enum { RUN = 64 };
    hw_vec3 ways[RUN];
    for (uint32_t first = 0; first + 1 < rope->links; first += RUN - 1) {
        uint32_t count = rope->links - first < RUN ? rope->links - first : RUN;
        hw_lane lane = hw_lane_from(hw_lane_of(state, rope), (size_t)first * HW_COLUMN_COUNT);
        state->type->get_vectors(lane, HW_COLUMN_DIRECTION, (hw_vec3){0, 0, 0}, 1, ways, count);
        for (uint32_t i = 1; i < count; i++) {
            if (vec3_dot(ways[i - 1], ways[i]) <= straight_cosine) return true;
        }
    }
    return false;
}

static slide_search search_rope(const hw_islands *islands, const hw_state *state,
                                const hw_rope *rope, hw_slide *slides) {
    slide_search search = {.state = state,
                           .islands = islands,
                           .rope = rope,
                           .slides = slides,
                           .lingers = rope->sliding_ticks != 0};
    if (rope->links < 2 || rope->collision != HW_COLLISION_ACCURATE) return search;
    hw_lane lane = hw_lane_of(state, rope);
    search.least_tension = least_load * state->type->get(lane, HW_TERM_LINK_WEIGHT);
    double at_start = state->type->get(lane, hw_cell(0, HW_COLUMN_TENSION));
    double at_end = state->type->get(lane, hw_cell(rope->links - 1, HW_COLUMN_TENSION));
    if (!search.lingers && most(at_start, at_end) < search.least_tension) return search;
    if (!is_drawn_at_both_ends(state, rope) || !has_a_bend(state, rope)) return search;

    search.reading = hw_read_rope(state, rope);
    for (uint32_t first = 1; first < rope->links; first++) {
        if (!is_bent(&search, first)) continue;
        uint32_t last = first;
        while (last + 1 < rope->links && is_bent(&search, last + 1)) last++;
        judge_wrap(&search, first, last);
        first = last + 1;
    }
    return search;
}

static bool slips(const hw_state *state, const hw_rope *rope) {
    if (rope->solver != HW_SOLVER_DIRECT || hw_rope_is_asleep(rope) || !hw_solids_exist(state))
        return false;
    hw_slide slides[HW_MAX_SLIDES];
    return search_rope(NULL, state, rope, slides).slips;
}

bool hw_rope_slides(const hw_state *state, const hw_rope *rope) {
    return rope->sliding_ticks != 0 || slips(state, rope);
}

void hw_slides_begin_tick(const hw_state *state, hw_rope *rope) {
    uint32_t ticks = 1 + (uint32_t)(lingering * state->settings.tick_rate);
    if (slips(state, rope)) {
        rope->sliding_ticks = ticks;
    } else if (rope->sliding_ticks != 0) {
        rope->sliding_ticks = (uint32_t)least(rope->sliding_ticks, ticks) - 1;
    }
}

uint32_t hw_find_slides(const hw_world *world, const hw_rope *rope,
                        hw_slide slides[HW_MAX_SLIDES]) {
    return rope->sliding_ticks != 0
               ? search_rope(&world->islands, &world->state, rope, slides).count
               : 0;
}

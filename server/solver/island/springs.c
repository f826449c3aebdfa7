/* A hold that draws its particle by a spring with a capped force: a hand, or a soft tie to a body.
 */
#include "solver/island/movers.h"
#include "solver/island/strand.h"

/* m/s at which it closes a gap, at most. A light rope would else be cracked like a whip. */
static const double closing_speed = 15;

/* It aims this far under its cap, so that an answer that is near enough is not over it. */
static const double cap_margin = 1.002;

typedef struct anchor {
    hw_vec3 place;
    hw_spot spot;
} anchor;

static anchor anchor_of(const hw_island *island, const hw_fastening *fastening) {
    if (fastening->kind == HW_FASTENED_TO_HAND) {
        hw_vec3 move = vec3_scale(fastening->travel, 1.0 / island->substeps);
        return (anchor){vec3_advance(fastening->place, move, island->substep), hw_spot_fixed(move)};
    }
    const hw_mover *body = fastening->body;
    hw_vec3 arm = mat3_apply_transposed(&body->axes, fastening->arm);
    return (anchor){vec3_add(body->motion.centre, arm), hw_mover_spot(body, arm)};
}

static double full_stiffness(const hw_island *island, const hw_spring *spring) {
    return (spring->stiffness * island->h + spring->damping) * island->h;
}

/* From the particle's move to the one that costs no force. */
static double miss_of(const hw_island *island, const hw_strand *strand,
                      const hw_fastening *fastening) {
    anchor at = anchor_of(island, fastening);
    hw_vec3 goal = vec3_add(hw_spot_move(&island->system, &at.spot), fastening->spring_goal);
    return vec3_distance(goal, strand->beads[fastening->particle].move);
}

static double cap_of(const hw_island *island, const hw_spring *spring) {
    double force = spring->max_force > 0 ? spring->max_force : HW_UNLIMITED;
    return force * island->h * island->h / cap_margin;
}

/* A spring that is just soft enough to give the capped force can only take energy out. */
static double capped_stiffness(const hw_island *island, const hw_spring *spring, double miss) {
    return least(full_stiffness(island, spring), cap_of(island, spring) / most(miss, 1e-12));
}

void hw_spring_begin(const hw_island *island, const hw_strand *strand, hw_fastening *fastening) {
    const hw_spring *spring = &fastening->tackle->spring;
    anchor at = anchor_of(island, fastening);
    hw_vec3 gap = vec3_sub(at.place, strand->beads[fastening->particle].position);
    double share =
        spring->stiffness * island->h * island->h / most(full_stiffness(island, spring), 1e-30);
    /* A hand's own move counts towards the limit too, but a fast hand must still catch up. */
    hw_vec3 own = fastening->kind == HW_FASTENED_TO_HAND ? at.spot.fixed : (hw_vec3){0, 0, 0};
    fastening->spring_goal =
        vec3_sub(vec3_limited(vec3_advance(own, gap, share),
                              most(closing_speed * island->h, 1.25 * vec3_length(own))),
                 own);
    if (island->is_flat) fastening->spring_goal.z = 0;
    fastening->tried_stiffness = fastening->tried_miss = 0;
    fastening->most_stiffness = HW_UNLIMITED;
    fastening->spring_stiffness =
        capped_stiffness(island, spring, miss_of(island, strand, fastening));
}

void hw_spring_assemble(hw_island *island, const hw_strand *strand, const hw_fastening *fastening) {
    anchor at = anchor_of(island, fastening);
    hw_mat3 stiffness = mat3_diagonal(fastening->spring_stiffness);
    hw_system_add_spring(&island->system, &at.spot, &strand->beads[fastening->particle].spot,
                         &stiffness, fastening->spring_goal);
}

/* A softer spring misses by more, so scaling it by its excess alone can take many iterations. The
 * inverse of the miss is about linear in the stiffness, and two tries give that line. */
static double extrapolated_stiffness(const hw_fastening *fastening, double miss, double cap) {
    double stiffness = fastening->spring_stiffness, change = fastening->tried_stiffness - stiffness;
    if (change <= 0 || miss <= fastening->tried_miss || fastening->tried_miss == 0)
        return HW_UNLIMITED;
    double slope = (1 / fastening->tried_miss - 1 / miss) / change;
    double without_spring = 1 / miss - slope * stiffness;
    return slope * cap < 1 ? without_spring * cap / (1 - slope * cap) : 0;
}

bool hw_spring_review(const hw_island *island, const hw_strand *strand, hw_fastening *fastening) {
    const hw_spring *spring = &fastening->tackle->spring;
    double assumed = fastening->spring_stiffness, miss = miss_of(island, strand, fastening);
    double right = least(capped_stiffness(island, spring, miss), fastening->most_stiffness);
    double next = right;
    bool is_over = assumed > cap_margin * right;
    if (is_over) {
        next = within(extrapolated_stiffness(fastening, miss, cap_of(island, spring)), right / 8,
                      right);
        fastening->most_stiffness = right;
    }
    fastening->tried_stiffness = assumed;
    fastening->tried_miss = miss;
    fastening->spring_stiffness = next;
    return is_over || assumed < 0.8 * right;
}

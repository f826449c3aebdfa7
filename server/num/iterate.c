/* The preconditioner is the incomplete factor (P + L) P⁻¹ (P + U) of A = L + D + U, which has A's
 * own blocks but for its pivots P. So one sweep each way applies both it and A (Eisenstat's way):
 *
 *   (P + L)⁻¹ A (P + U)⁻¹ p = t + (P + L)⁻¹ (p + (D - 2P) t),  with t = (P + U)⁻¹ p */
#include "num/iterate.h"

typedef struct hw_iterate_node {
    hw_mat3 pivot, inverse, rest; /* the last is D - 2P */
    hw_vec3 solution, residual, weighed, way, back, image;
} node;

bool hw_iteration_open(hw_iteration *iteration, hw_arena *arena) {
    return HW_TAKE(arena, iteration->blocks, iteration->block_count) &&
           HW_TAKE(arena, iteration->work, iteration->nodes);
}

static bool is_positive(const hw_mat3 *m) {
    return m->x.x > 0 && m->x.x * m->y.y > m->x.y * m->x.y &&
           vec3_dot(m->x, vec3_cross(m->y, m->z)) > 0;
}

static void factor(const hw_iteration *system) {
    const hw_off_diagonal *at = system->blocks, *end = at + system->block_count;
    for (uint32_t i = 0; i < system->nodes; i++) system->work[i].pivot = system->diagonal[i];
    for (uint32_t i = 0; i < system->nodes; i++) {
        node *own = &system->work[i];
        if (!is_positive(&own->pivot)) own->pivot = system->diagonal[i];
        own->inverse = mat3_inverse(own->pivot);
        own->rest = mat3_add(system->diagonal[i], mat3_scale(own->pivot, -2));
        for (; at < end && at->low == i; at++) {
            hw_mat3 taken =
                mat3_multiply(mat3_transpose(at->block), mat3_multiply(own->inverse, at->block));
            system->work[at->high].pivot =
                mat3_add(system->work[at->high].pivot, mat3_scale(taken, -1));
        }
    }
}

/* Turns each `image` into (P + L)⁻¹ of them. */
static void sweep_forward(const hw_iteration *system) {
    const hw_off_diagonal *at = system->blocks, *end = at + system->block_count;
    for (uint32_t i = 0; i < system->nodes; i++) {
        node *own = &system->work[i];
        hw_vec3 image = own->image = mat3_apply(&own->inverse, own->image);
        for (; at < end && at->low == i; at++) {
            hw_vec3 *later = &system->work[at->high].image;
            *later = vec3_sub(*later, mat3_apply_transposed(&at->block, image));
        }
    }
}

/* Takes a new way, finds its t, and leaves the forward sweep its input. */
static void sweep_back(const hw_iteration *system, double kept) {
    const hw_off_diagonal *at = system->blocks + system->block_count;
    for (uint32_t i = system->nodes; i-- > 0;) {
        node *own = &system->work[i];
        hw_vec3 sum = own->way = vec3_advance(own->weighed, own->way, kept);
        for (; at > system->blocks && at[-1].low == i; at--)
            sum = vec3_sub(sum, mat3_apply(&at[-1].block, system->work[at[-1].high].back));
        own->back = mat3_apply(&own->inverse, sum);
        own->image = vec3_add(own->way, mat3_apply(&own->rest, own->back));
    }
}

/* Goes this far along the way, and returns the square of what is left. */
static double advance(const hw_iteration *system, double stride) {
    double square = 0;
    for (node *own = system->work; own < system->work + system->nodes; own++) {
        own->solution = vec3_advance(own->solution, own->back, stride);
        own->residual = vec3_advance(own->residual, vec3_add(own->image, own->back), -stride);
        own->weighed = mat3_apply(&own->pivot, own->residual);
        square += vec3_dot(own->weighed, own->residual);
    }
    return square;
}

static double curvature(const hw_iteration *system) {
    double sum = 0;
    for (const node *own = system->work; own < system->work + system->nodes; own++)
        sum += vec3_dot(own->way, vec3_add(own->image, own->back));
    return sum;
}

bool hw_iterate(const hw_iteration *iteration, hw_vec3 *values, double tolerance,
                uint32_t most_steps) {
    node *work = iteration->work;
    factor(iteration);
    for (uint32_t i = 0; i < iteration->nodes; i++) work[i].image = values[i];
    sweep_forward(iteration);
    for (node *own = work; own < work + iteration->nodes; own++) {
        own->residual = own->image;
        own->solution = own->way = own->back = (hw_vec3){0, 0, 0};
    }
    double square = advance(iteration, 0), enough = square * tolerance * tolerance, kept = 0;
    for (uint32_t step = 0; !(square <= enough); step++) {
        if (step == most_steps) return false;
        sweep_back(iteration, kept);
        sweep_forward(iteration);
        double before = square;
        square = advance(iteration, before / curvature(iteration));
        kept = square / before;
    }
    for (uint32_t i = 0; i < iteration->nodes; i++) values[i] = work[i].solution;
    return true;
}

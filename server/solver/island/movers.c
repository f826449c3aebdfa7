/* A body's own part in a substep: where it would go if nothing held it, and taking its move. */
#include "solver/island/movers.h"

/* Radians in a substep. Beyond it, the turn of an arm is far from what the solve assumes. */
static const double most_turn = 0.8;
/* The same for a turn that leaves its shape where it is, as when a ball or a pole rolls. */
static const double most_roll = 2.7;

static bool is_ball(const hw_mover *body) {
    return body->part_count == 1 && vec3_length(body->parts->half_sizes) == 0;
}

/* Zero unless it is long and thin. */
static hw_vec3 long_axis_of(const hw_mover *body) {
    const hw_mat3 *inertia = &body->build->inertia;
    double x = inertia->x.x, y = inertia->y.y, z = inertia->z.z, thin = 0.3;
    if (x < thin * least(y, z)) return body->axes.x;
    if (y < thin * least(x, z)) return body->axes.y;
    return z < thin * least(x, y) ? body->axes.z : (hw_vec3){0, 0, 0};
}

/* A thin body rolls about its length and then tips. Taken as one turn, a fast roll would throw its
 * ends about. */
typedef struct split_turn {
    hw_vec3 roll, tip;
} split_turn;

static split_turn split(const hw_mover *body, hw_vec3 turn) {
    hw_vec3 tip = vec3_across(turn, body->long_axis);
    return (split_turn){vec3_sub(turn, tip), tip};
}

static hw_vec3 within_limits(const hw_mover *body, hw_vec3 turn) {
    split_turn parts = split(body, turn);
    bool is_round = body->part_count == 1 && body->parts->radius > 0;
    return vec3_add(vec3_limited(parts.roll, is_round ? most_roll : most_turn),
                    vec3_limited(parts.tip, is_ball(body) ? most_roll : most_turn));
}

static hw_quat rotation_by(hw_vec3 turn) {
    hw_quat third = quat_small_turn(vec3_scale(turn, 1.0 / 3));
    return quat_then(quat_then(third, third), third);
}

hw_vec3 hw_mover_swing_in(const hw_system *system, const hw_mover *body, hw_vec3 arm) {
    if (body->turn_node == HW_NO_NODE) return (hw_vec3){0, 0, 0};
    split_turn parts = split(body, system->moves[body->turn_node]);
    hw_vec3 rolled = vec3_cross(parts.roll, arm), tipped = vec3_cross(parts.tip, arm);
    return vec3_advance(vec3_cross(parts.tip, vec3_advance(rolled, tipped, 0.5)),
                        vec3_cross(parts.roll, rolled), 0.5);
}

double hw_mover_sweep(const hw_mover *body, hw_vec3 turn) {
    if (is_ball(body)) return 0;
    if (body->part_count == 1 && body->parts->radius > 0) turn = split(body, turn).tip;
    return vec3_length(turn) * body->build->reach;
}

double hw_mover_travel(const hw_system *system, const hw_mover *body) {
    double travel = vec3_length(system->moves[body->node]);
    if (body->turn_node == HW_NO_NODE) return travel;
    return travel + hw_mover_sweep(body, system->moves[body->turn_node]);
}

void hw_mover_weigh_arm(hw_system *system, const hw_mover *body, hw_spot *spot, double load,
                        double trust) {
    double length = vec3_length(spot->arm);
    if (spot->turn_node == HW_NO_NODE || length == 0) return;
    hw_mat3 stiffness = mat3_axial(vec3_scale(spot->arm, 1 / length), 0, load * length);
    hw_system_add_inertia(system, body->turn_node, stiffness, vec3_scale(body->free_turn, trust));
    spot->fixed = vec3_scale(hw_mover_swing_in(system, body, spot->arm), trust);
}

void hw_mover_number(hw_island *island, hw_mover *body) {
    unsigned locks = body->is_frozen ? 7U : body->build->locks | (island->is_flat ? 3U : 0U);
    double moves = body->is_frozen ? 0 : 1;
    body->node =
        hw_system_add_node(&island->system, (hw_vec3){moves, moves, island->is_flat ? 0 : moves});
    body->turn_node = HW_NO_NODE;
    if (body->build->is_knot) return;
    hw_vec3 freedom = {locks & 1 ? 0 : 1, locks & 2 ? 0 : 1, locks & 4 ? 0 : 1};
    body->turn_node = hw_system_add_node(&island->system, freedom);
}

static hw_vec3 where_free(const hw_system *system, uint32_t node, hw_vec3 move) {
    hw_vec3 freedom = system->freedom[node];
    return (hw_vec3){move.x * freedom.x, move.y * freedom.y, move.z * freedom.z};
}

static hw_mat3 inertia_at(const hw_mover *body, hw_mat3 axes) {
    return mat3_multiply(mat3_transpose(axes), mat3_multiply(body->build->inertia, axes));
}

static hw_vec3 with_no_more_energy(hw_vec3 turn, const hw_mat3 *inertia, double before) {
    double after = vec3_dot(turn, mat3_apply(inertia, turn));
    return after > before ? vec3_scale(turn, __builtin_sqrt(before / after)) : turn;
}

/* The turn that keeps its angular momentum as its axes turn. The midpoint rule keeps its energy. */
static hw_vec3 tumble(const hw_mover *body, const hw_mat3 *inverse, hw_vec3 turn) {
    hw_vec3 next = turn;
    for (int i = 0; i < 4; i++) {
        hw_vec3 middle = vec3_between(turn, next, 0.5);
        next = vec3_add(
            turn, mat3_apply(inverse, vec3_cross(mat3_apply(&body->inertia, middle), middle)));
    }
    return with_no_more_energy(next, &body->inertia,
                               vec3_dot(turn, mat3_apply(&body->inertia, turn)));
}

/* The same for a thin body, whose roll is too fast for that rule: once it has turned. */
static hw_vec3 tumble_thin(const hw_mover *body, hw_vec3 turn) {
    hw_mat3 inertia = inertia_at(body, quat_axes(body->motion.rotation)),
            inverse = mat3_inverse(inertia);
    hw_vec3 momentum = mat3_apply(&body->inertia, turn);
    return with_no_more_energy(mat3_apply(&inverse, momentum), &inertia, vec3_dot(turn, momentum));
}

static bool is_thin(const hw_mover *body) {
    return vec3_dot(body->long_axis, body->long_axis) > 0;
}

void hw_mover_begin(hw_island *island, hw_mover *body) {
    hw_system *system = &island->system;
    const hw_build *build = body->build;
    double h = island->h;
    hw_vec3 move = where_free(system, body->node, vec3_scale(body->motion.velocity, h));
    hw_vec3 acceleration = vec3_scale(island->gravity, build->gravity_scale);
    if (build->mass > 0) acceleration = vec3_advance(acceleration, build->force, 1 / build->mass);
    system->moves[body->node] = move;
    body->free_move =
        vec3_advance(vec3_scale(move, most(1 - build->drag * h, 0)), acceleration, h * h);
    body->axes = quat_axes(body->motion.rotation);
    if (body->turn_node == HW_NO_NODE) return;

    body->inertia = inertia_at(body, body->axes);
    hw_mat3 inverse = mat3_inverse(body->inertia);
    hw_vec3 turn = where_free(system, body->turn_node, vec3_scale(body->motion.spin, h));
    hw_vec3 freedom = system->freedom[body->turn_node];
    body->long_axis = vec3_scale(long_axis_of(body), freedom.x * freedom.y * freedom.z);
    turn = within_limits(body, turn);
    system->moves[body->turn_node] = turn;
    if (!is_thin(body)) turn = tumble(body, &inverse, turn);
    turn = vec3_scale(turn, most(1 - build->angular_drag * h, 0));
    body->free_turn = vec3_advance(turn, mat3_apply(&inverse, build->torque), h * h);
}

void hw_mover_assemble(hw_system *system, const hw_mover *body) {
    hw_system_add_inertia(system, body->node, mat3_diagonal(most(body->build->mass, 1e-12)),
                          body->free_move);
    if (body->turn_node != HW_NO_NODE)
        hw_system_add_inertia(system, body->turn_node, body->inertia, body->free_turn);
}

/* Whatever changed its motion, and is not a contact with a solid, came from ropes. */
bool hw_mover_end(const hw_island *island, hw_mover *body) {
    const hw_system *system = &island->system;
    hw_motion *motion = &body->motion;
    double h = island->h, per_force = 1 / (h * h * island->substeps);
    hw_vec3 move = system->moves[body->node];
    double speed = vec3_length(move) / h;
    if (!(speed < 100 * HW_MAX_SPEED)) return false;

    hw_vec3 change = where_free(system, body->node, vec3_sub(move, body->free_move));
    motion->rope_force = vec3_advance(motion->rope_force, change, body->build->mass * per_force);
    move = vec3_scale(move, HW_MAX_SPEED / most(speed, HW_MAX_SPEED));
    motion->centre = vec3_add(motion->centre, move);
    motion->velocity = vec3_scale(move, 1 / h);
    if (body->turn_node == HW_NO_NODE) return true;

    hw_vec3 turn = system->moves[body->turn_node];
    if (!(vec3_length(turn) < 1e6) ||
        hw_mover_sweep(body, turn) > 2 * most_turn * body->build->reach)
        return false;
    hw_vec3 torque = mat3_apply(&body->inertia, vec3_sub(turn, body->free_turn));
    motion->rope_torque =
        where_free(system, body->turn_node, vec3_advance(motion->rope_torque, torque, per_force));
    turn = within_limits(body, turn);
    split_turn parts = split(body, turn);
    motion->rotation = quat_normal(
        quat_then(quat_then(motion->rotation, rotation_by(parts.roll)), rotation_by(parts.tip)));
    motion->spin = vec3_scale(is_thin(body) ? tumble_thin(body, turn) : turn, 1 / h);
    return true;
}

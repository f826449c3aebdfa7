#include "world/state_table.h"

#include "world/command_table.h"
#include "world/nets/net_table.h"

static const hw_field place_fields[] = {
    {HW_NAMED_FIELD("x", 1, Q32, q32_vec3, axis[0])},
    {HW_NAMED_FIELD("y", 2, Q32, q32_vec3, axis[1])},
    {HW_NAMED_FIELD("z", 3, Q32, q32_vec3, axis[2])},
    {0},
};

const hw_field hw_settings_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_settings, numbers)},
    {HW_FIELD(2, UNSIGNED, hw_settings, tick)},
    {HW_FIELD(3, DOUBLE, hw_settings, tick_rate)},
    {HW_FIELD(4, UNSIGNED, hw_settings, substeps)},
    {HW_FIELD(5, UNSIGNED, hw_settings, solver)},
    {HW_FIELD(6, UNSIGNED, hw_settings, passes)},
    {HW_FIELD(7, UNSIGNED, hw_settings, plane)},
    {HW_FIELD(8, STRUCT, hw_settings, gravity), .members = hw_vec3_fields},
    {HW_FIELD(9, STRUCT, hw_settings, wind), .members = hw_wind_fields},
    {HW_FIELD(10, FLAG, hw_settings, sleep)},
    {HW_FIELD(11, FLAG, hw_settings, has_stepped)},
    {0},
};

const hw_field hw_rope_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_rope, generation)},
    {HW_FIELD(2, UNSIGNED, hw_rope, links)},
    {HW_FIELD(3, TEXT, hw_rope, name)},
    {HW_FIELD(4, UNSIGNED, hw_rope, solver)},
    {HW_FIELD(5, UNSIGNED, hw_rope, passes)},
    {HW_FIELD(6, DOUBLE, hw_rope, length)},
    {HW_FIELD(7, DOUBLE, hw_rope, linear_density)},
    {HW_FIELD(8, DOUBLE, hw_rope, radius)},
    {HW_FIELD(9, DOUBLE, hw_rope, drag)},
    {HW_FIELD(10, DOUBLE, hw_rope, friction)},
    {HW_FIELD(11, DOUBLE, hw_rope, stiffness)},
    {HW_FIELD(12, DOUBLE, hw_rope, max_tension)},
    {HW_FIELD(13, DOUBLE, hw_rope, start_mass)},
    {HW_FIELD(14, DOUBLE, hw_rope, end_mass)},
    {HW_FIELD(15, DOUBLE, hw_rope, inner_mass)},
    {HW_FIELD(16, STRUCT, hw_rope, origin), .members = place_fields},
    {HW_FIELD(17, UNSIGNED, hw_rope, collision)},
    {HW_FIELD(18, UNSIGNED, hw_rope, layers)},
    {HW_FIELD(19, UNSIGNED, hw_rope, mask)},
    {HW_FIELD(20, DOUBLE, hw_rope, contact_damping)},
    {HW_FIELD(21, UNSIGNED, hw_rope, still_ticks)},
    {HW_FIELD(22, DOUBLE, hw_rope, unit_length)},
    {HW_FIELD(23, DOUBLE, hw_rope, material_start)},
    {HW_FIELD(24, DOUBLE, hw_rope, gravity_scale)},
    {HW_FIELD(25, DOUBLE, hw_rope, drag_coefficient)},
    {HW_FIELD(30, DOUBLE, hw_rope, break_force)},
    {HW_FIELD(31, UNSIGNED, hw_rope, overloaded_ticks)},
    {HW_FIELD(32, DOUBLE, hw_rope, start_burn)},
    {HW_FIELD(33, DOUBLE, hw_rope, end_burn)},
    {HW_FIELD(40, STRUCT, hw_rope, bending), .members = hw_bending_fields},
    {HW_FIELD(41, FLAG, hw_rope, touches_ropes)},
    {HW_FIELD(42, FLAG, hw_rope, touches_itself)},
    {HW_FIELD(43, FLAG, hw_rope, paused)},
    {HW_FIELD(44, UNSIGNED, hw_rope, sliding_ticks)},
    {HW_FIELD(45, UNSIGNED, hw_rope, retries)},
    {HW_FIELD(70, UNSIGNED, hw_rope, curve_links)},
    {HW_FIELD(71, DOUBLE, hw_rope, pull_threshold)},
    {HW_FIELD(72, STRUCT, hw_rope, weave), .members = hw_weave_fields},
    {HW_FIELD(50, FLAG, hw_rope, contact_events)},
    {0},
};

const hw_field hw_hold_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_hold, particle)},
    {HW_FIELD(2, Q32, hw_hold, distance)},
    {HW_FIELD(3, STRUCT, hw_hold, from), .members = place_fields},
    {HW_FIELD(4, STRUCT, hw_hold, to), .members = place_fields},
    {HW_FIELD(5, UNSIGNED, hw_hold, elapsed)},
    {HW_FIELD(6, UNSIGNED, hw_hold, duration)},
    {HW_FIELD(7, UNSIGNED, hw_hold, collider)},
    {HW_FIELD(8, STRUCT, hw_hold, offset), .members = place_fields},
    {HW_FIELD(60, UNSIGNED, hw_hold, pulley)},
    {HW_FIELD(9, UNSIGNED, hw_hold, kind)},
    {HW_FIELD(10, UNSIGNED, hw_hold, body)},
    {HW_FIELD(11, DOUBLE, hw_hold, load)},
    {HW_FIELD(70, DOUBLE, hw_hold, pull)},
    {0},
};

static const hw_field flow_fields[] = {
    {HW_FIELD(1, FLAG, hw_flow, runs)},           {HW_FIELD(2, DOUBLE, hw_flow, speed)},
    {HW_FIELD(3, DOUBLE, hw_flow, acceleration)}, {HW_FIELD(4, DOUBLE, hw_flow, max_force)},
    {HW_FIELD(5, DOUBLE, hw_flow, friction)},     {HW_FIELD(6, DOUBLE, hw_flow, drum)},
    {HW_FIELD(7, DOUBLE, hw_flow, driven_rate)},  {HW_FIELD(8, DOUBLE, hw_flow, rate)},
    {HW_FIELD(9, FLAG, hw_flow, is_blocked)},     {0},
};

static const hw_field spring_fields[] = {
    {HW_FIELD(1, DOUBLE, hw_spring, stiffness)},
    {HW_FIELD(2, DOUBLE, hw_spring, damping)},
    {HW_FIELD(3, DOUBLE, hw_spring, max_force)},
    {0},
};

static const hw_field range_fields[] = {
    {HW_FIELD(1, FLAG, hw_angle_range, on)},
    {HW_FIELD(2, DOUBLE, hw_angle_range, low)},
    {HW_FIELD(3, DOUBLE, hw_angle_range, high)},
    {0},
};

static const hw_field swivel_fields[] = {
    {HW_FIELD(1, FLAG, hw_swivel, clamped)},
    {HW_FIELD(2, STRUCT, hw_swivel, frame), .members = hw_quat_fields},
    {HW_FIELD(3, STRUCT, hw_swivel, swing_x), .members = range_fields},
    {HW_FIELD(4, STRUCT, hw_swivel, swing_z), .members = range_fields},
    {HW_FIELD(5, STRUCT, hw_swivel, twist), .members = range_fields},
    {HW_FIELD(6, DOUBLE, hw_swivel, twisted)},
    {0},
};

const hw_field hw_gear_fields[] = {
    {HW_NAMED_FIELD("flow", 1, STRUCT, hw_gear, tackle.flow), .members = flow_fields},
    {HW_NAMED_FIELD("spring", 2, STRUCT, hw_gear, tackle.spring), .members = spring_fields},
    {HW_NAMED_FIELD("swivel", 3, STRUCT, hw_gear, tackle.swivel), .members = swivel_fields},
    {HW_NAMED_FIELD("force", 4, STRUCT, hw_gear, tackle.force), .members = hw_vec3_fields},
    {HW_FIELD(5, UNSIGNED, hw_gear, grab)},
    {HW_FIELD(6, FLAG, hw_gear, is_winch)},
    {HW_FIELD(7, FLAG, hw_gear, was_blocked)},
    {0},
};

static const hw_field drag_fields[] = {
    {HW_FIELD(1, STRUCT, hw_drag, body), .members = hw_body_id_fields},
    {HW_FIELD(2, STRUCT, hw_drag, offset), .members = hw_vec3_fields},
    {HW_FIELD(3, STRUCT, hw_drag, hand), .members = hw_vec3_fields},
    {HW_FIELD(4, STRUCT, hw_drag, spring), .members = spring_fields},
    {HW_FIELD(5, STRUCT, hw_drag, force), .members = hw_vec3_fields},
    {0},
};

const hw_field hw_grab_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_grab, generation)},
    {HW_FIELD(2, FLAG, hw_grab, exists)},
    {HW_FIELD(3, UNSIGNED, hw_grab, kind)},
    {HW_FIELD(4, TEXT, hw_grab, name)},
    {HW_FIELD(5, UNSIGNED, hw_grab, holder)},
    {HW_FIELD(6, STRUCT, hw_grab, from), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_grab, to), .members = hw_vec3_fields},
    {HW_FIELD(8, UNSIGNED, hw_grab, elapsed)},
    {HW_FIELD(9, UNSIGNED, hw_grab, duration)},
    {HW_FIELD(10, DOUBLE, hw_grab, max_speed)},
    {HW_FIELD(11, STRUCT, hw_grab, drag), .members = drag_fields},
    {0},
};

static const hw_field path_fields[] = {
    {HW_FIELD(1, STRUCT, hw_collider_path, from), .members = place_fields},
    {HW_FIELD(2, STRUCT, hw_collider_path, to), .members = place_fields},
    {HW_FIELD(3, UNSIGNED, hw_collider_path, elapsed)},
    {HW_FIELD(4, UNSIGNED, hw_collider_path, duration)},
    {0},
};

static const hw_field rotation_fields[] = {
    {HW_NAMED_FIELD("x", 1, Q32, hw_rotation, vector.axis[0])},
    {HW_NAMED_FIELD("y", 2, Q32, hw_rotation, vector.axis[1])},
    {HW_NAMED_FIELD("z", 3, Q32, hw_rotation, vector.axis[2])},
    {HW_FIELD(4, Q32, hw_rotation, w)},
    {0},
};

static const hw_field spin_fields[] = {
    {HW_FIELD(1, STRUCT, hw_collider_spin, axis), .members = place_fields},
    {HW_FIELD(2, Q32, hw_collider_spin, degrees)},
    {HW_FIELD(3, UNSIGNED, hw_collider_spin, elapsed)},
    {HW_FIELD(4, UNSIGNED, hw_collider_spin, duration)},
    {0},
};

const hw_field hw_collider_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_collider, generation)},
    {HW_FIELD(2, TEXT, hw_collider, name)},
    {HW_FIELD(3, STRUCT, hw_collider, shape), .members = hw_shape_fields},
    {HW_FIELD(4, DOUBLE, hw_collider, friction)},
    {HW_FIELD(5, UNSIGNED, hw_collider, layers)},
    {HW_FIELD(6, UNSIGNED, hw_collider, mask)},
    {HW_FIELD(7, STRUCT, hw_collider, path), .members = path_fields},
    {HW_FIELD(8, STRUCT, hw_collider, rotation), .members = rotation_fields},
    {HW_FIELD(9, STRUCT, hw_collider, spin), .members = spin_fields},
    {0},
};

const hw_field hw_mesh_fields[] = {
    {HW_ARRAY_FIELD(1, PACKED64, hw_mesh_source, vertices, vertex_count)},
    {HW_ARRAY_FIELD(2, PACKED32, hw_mesh_source, indices, index_count)},
    {HW_ARRAY_FIELD(3, PACKED64, hw_mesh_source, heights, height_count)},
    {HW_FIELD(4, UNSIGNED, hw_mesh_source, columns)},
    {0},
};

/* Finite, and with room to be squared in float. */
#define ANY -1e18, 1e18
#define NOT_NEGATIVE 0, 1e18
#define SUM(name) (HW_COLUMN_COUNT + HW_SUM_##name)

const hw_series hw_rope_series[HW_SERIES_COUNT] = {
    {"position.x", 16, HW_PER_PARTICLE, HW_COLUMN_POSITION, HW_PLACE, ANY},
    {"position.y", 17, HW_PER_PARTICLE, HW_COLUMN_POSITION + 1, HW_PLACE, ANY},
    {"position.z", 18, HW_PER_PARTICLE, HW_COLUMN_POSITION + 2, HW_PLACE, ANY},
    {"velocity.x", 19, HW_PER_PARTICLE, HW_COLUMN_STEP, HW_SPEED, ANY},
    {"velocity.y", 20, HW_PER_PARTICLE, HW_COLUMN_STEP + 1, HW_SPEED, ANY},
    {"velocity.z", 21, HW_PER_PARTICLE, HW_COLUMN_STEP + 2, HW_SPEED, ANY},
    {"inverse_mass", 22, HW_PER_PARTICLE, HW_COLUMN_INVERSE_MASS, HW_PLAIN, 0, 1e3},
    {"direction.x", 23, HW_PER_LINK, HW_COLUMN_DIRECTION, HW_PLAIN, ANY},
    {"direction.y", 24, HW_PER_LINK, HW_COLUMN_DIRECTION + 1, HW_PLAIN, ANY},
    {"direction.z", 25, HW_PER_LINK, HW_COLUMN_DIRECTION + 2, HW_PLAIN, ANY},
    {"rest_length", 26, HW_PER_LINK, HW_COLUMN_REST_LENGTH, HW_LENGTH, 1e-3, 1e5},
    {"compliance", 27, HW_PER_LINK, HW_COLUMN_COMPLIANCE, HW_PLAIN, NOT_NEGATIVE},
    {"tension", 28, HW_PER_LINK, HW_COLUMN_TENSION, HW_FORCE, ANY},
    {"sideways_stiffness", 29, HW_PER_LINK, HW_COLUMN_SIDEWAYS, HW_PLAIN, NOT_NEGATIVE},
    {"slack", 30, HW_PER_LINK, HW_COLUMN_SLACK, HW_PLAIN, 0, 1},
    {"particle_contact.x", 38, HW_PER_PARTICLE, SUM(ON_PARTICLE), HW_FORCE, ANY},
    {"particle_contact.y", 39, HW_PER_PARTICLE, SUM(ON_PARTICLE) + 1, HW_FORCE, ANY},
    {"particle_contact.z", 40, HW_PER_PARTICLE, SUM(ON_PARTICLE) + 2, HW_FORCE, ANY},
    {"link_contact.x", 41, HW_PER_LINK, SUM(ON_LINK), HW_FORCE, ANY},
    {"link_contact.y", 42, HW_PER_LINK, SUM(ON_LINK) + 1, HW_FORCE, ANY},
    {"link_contact.z", 43, HW_PER_LINK, SUM(ON_LINK) + 2, HW_FORCE, ANY},
    {"contact_place", 45, HW_PER_LINK, SUM(PLACE), HW_PLAIN, ANY},
    {"start_force.x", 31, HW_PER_ROPE, HW_TERM_START_FORCE, HW_FORCE, ANY},
    {"start_force.y", 32, HW_PER_ROPE, HW_TERM_START_FORCE + 1, HW_FORCE, ANY},
    {"start_force.z", 33, HW_PER_ROPE, HW_TERM_START_FORCE + 2, HW_FORCE, ANY},
    {"end_force.x", 34, HW_PER_ROPE, HW_TERM_END_FORCE, HW_FORCE, ANY},
    {"end_force.y", 35, HW_PER_ROPE, HW_TERM_END_FORCE + 1, HW_FORCE, ANY},
    {"end_force.z", 36, HW_PER_ROPE, HW_TERM_END_FORCE + 2, HW_FORCE, ANY},
    {"recoveries", 37, HW_PER_ROPE, HW_TERM_RECOVERIES, HW_PLAIN, 0, 1e7},
    {"lost_contacts", 44, HW_PER_ROPE, HW_TERM_LOST_CONTACTS, HW_PLAIN, 0, 1e7},
};

uint32_t hw_series_length(const hw_series *series, uint32_t links) {
    return series->extent == HW_PER_ROPE ? 1 : links + (series->extent == HW_PER_PARTICLE);
}

hw_lane hw_series_in(const hw_series *series, hw_lane cells, hw_lane sums) {
    if (series->extent == HW_PER_ROPE) return hw_lane_from(cells, series->index);
    bool is_sum = hw_series_is_sum(series);
    hw_lane lane = is_sum ? hw_lane_from(sums, series->index - HW_COLUMN_COUNT)
                          : hw_lane_from(cells, hw_cell(0, series->index));
    lane.stride *= is_sum ? HW_SUM_COUNT : HW_COLUMN_COUNT;
    return lane;
}

hw_lane hw_series_of(const hw_series *series, const hw_state *state, const hw_rope *rope) {
    return hw_series_in(series, hw_lane_of(state, rope), hw_sums_of(state, rope));
}

/* What a player may do: only what the scene allows, within its reach, force and speed. */
#include "base/error.h"
#include "session/state.h"
#include "session/trail.h"

#include <math.h>

#define LONGEST_PUSH 1.0    /* s */
#define SHORTEST_PIECE 0.01 /* m */

void hw_player_walk(hw_peer *peer) {
    const hw_session *session = peer->session;
    if (!peer->has_focus) return;
    double stride = session->limits.max_speed / session->view.tick_rate;
    peer->stand = peer->has_stand ? hw_toward(peer->stand, peer->focus, stride) : peer->focus;
    peer->has_stand = true;
}

static hw_status find_own_body(const hw_peer *peer, hw_body_id *body, hw_error *error) {
    if (!peer->pass.body[0])
        return hw_fail(error, HW_FORBIDDEN, NULL, "this player's token names no body of its own");
    if (hw_body_find(peer->session->helm.world, peer->pass.body, body)) return HW_OK;
    return hw_fail(error, HW_NOT_FOUND, NULL, "this player's body \"%s\" does not exist",
                   peer->pass.body);
}

static hw_status require_own_body(const hw_peer *peer, hw_body_id body, hw_error *error) {
    hw_body_id own = {0};
    HW_TRY(find_own_body(peer, &own, error));
    if (own.index == body.index && own.generation == body.generation) return HW_OK;
    return hw_fail(error, HW_FORBIDDEN, NULL, "a player may do that only with its own body");
}

static hw_status find_stand(const hw_peer *peer, hw_vec3 *stand, hw_error *error) {
    *stand = peer->stand;
    if (!peer->pass.body[0] && peer->has_stand) return HW_OK;
    if (!peer->pass.body[0])
        return hw_fail(error, HW_FORBIDDEN, NULL,
                       "a player's reach is measured from its body or its point of interest, and "
                       "this one has neither");
    hw_body_id body = {0};
    hw_body_info info;
    HW_TRY(find_own_body(peer, &body, error));
    (void)hw_body_describe(peer->session->helm.world, body, &info);
    *stand = info.position;
    return HW_OK;
}

static hw_status require_reach(const hw_peer *peer, hw_vec3 point, hw_sighting seen,
                               hw_error *error) {
    double reach = peer->session->limits.reach;
    if (reach == 0) return HW_OK;
    hw_vec3 stand;
    HW_TRY(find_stand(peer, &stand, error));
    double distance = hw_distance(stand, point);
    if (seen.exists) distance = fmin(distance, hw_distance(stand, seen.point));
    if (distance <= reach) return HW_OK;
    return hw_fail(error, HW_FORBIDDEN, NULL, "it is %.2f m away, and a player reaches %g m",
                   distance, reach);
}

static hw_status require_leave(const hw_peer *peer, hw_player_action action, const char *name,
                               hw_error *error) {
    if (hw_scene_lets_players(peer->session->scene, action, name)) return HW_OK;
    return hw_fail(error, HW_FORBIDDEN, NULL, "the scene does not let players %s \"%s\"",
                   hw_player_action_name(action), name);
}

/* With no `distance`, any point of the rope will do. */
static hw_status require_rope(hw_peer *peer, hw_player_action action, hw_rope_id rope,
                              hw_place place, const double *distance, hw_sighting seen,
                              hw_error *error) {
    hw_session *session = peer->session;
    hw_rope_info info;
    if (hw_rope_describe(session->helm.world, rope, &info) != HW_OK)
        return hw_fail(error, HW_NOT_FOUND, "rope", "that rope does not exist");
    HW_TRY(require_leave(peer, action, info.name, error));
    if (!distance || session->limits.reach == 0) return HW_OK;
    hw_cord cord;
    hw_vec3 point;
    session->cord.count = 0;
    if (!session->view.cord(session->view.source, rope, &session->cord, &cord) ||
        (cord.layout.is_curve &&
         !hw_cord_buffer_hang(&session->cord, 0, cord.layout, &info, session->view.gravity, &cord)))
        return hw_fail_memory(error);
    double along = place == HW_PLACE_START ? 0
                   : place == HW_PLACE_END ? info.rest_length
                                           : *distance;
    if (!hw_cord_locate(&cord, info.material_start + along, &point))
        return hw_fail(error, HW_INVALID, "distance", "distance must be from 0 to %g m, not %g",
                       info.rest_length, along);
    return require_reach(peer, point, seen, error);
}

/* For the values where 0 means no limit. What is wrong stays so, for the world to refuse. */
static void cap(double *value, double most) {
    if (*value == 0 || *value > most) *value = most;
}

static void clamp(double *value, double most) {
    if (fabs(*value) > most) *value = copysign(most, *value);
}

/* The point that is held lies on the body, so that no offset reaches further than the player. */
static hw_status require_body(const hw_peer *peer, hw_grab_def *grab, hw_error *error) {
    hw_body_info info;
    if (hw_body_describe(peer->session->helm.world, grab->body, &info) != HW_OK)
        return hw_fail(error, HW_NOT_FOUND, "body", "that body does not exist");
    double size = info.reach + hw_distance(info.position, info.centre);
    grab->offset = hw_toward((hw_vec3){0}, grab->offset, size);
    if (grab->rope.generation != 0) return require_own_body(peer, grab->body, error);
    HW_TRY(require_leave(peer, HW_PLAYER_GRAB, info.name, error));
    hw_vec3 stand = info.position;
    if (peer->session->limits.reach > 0) HW_TRY(find_stand(peer, &stand, error));
    return require_reach(peer, hw_toward(info.position, stand, size), (hw_sighting){0}, error);
}

static hw_status judge_grab(hw_peer *peer, hw_grab_def *grab, hw_sighting seen, hw_error *error) {
    const hw_player_limits *limits = &peer->session->limits;
    bool has_body = grab->body.generation != 0, is_hanging = has_body && grab->rope.generation != 0;
    if (has_body) HW_TRY(require_body(peer, grab, error));
    if (is_hanging || !has_body)
        HW_TRY(require_rope(peer, HW_PLAYER_GRAB, grab->rope, grab->place,
                            is_hanging && grab->nearest ? NULL : &grab->distance, seen, error));
    if (peer->grip_count >= limits->hands)
        return hw_fail(error, HW_LIMIT, NULL, "a player has %u hands", (unsigned)limits->hands);
    grab->name = NULL;
    grab->stiffness = grab->damping = 0;
    cap(&grab->max_speed, limits->max_speed);
    if (!is_hanging) cap(&grab->max_force, limits->max_force);
    if (is_hanging && grab->nearest && limits->reach > 0) cap(&grab->reach, limits->reach);
    return HW_OK;
}

static hw_status require_own_grab(const hw_peer *peer, hw_grab_id grab, hw_error *error) {
    if (hw_grips_hold(peer, grab)) return HW_OK;
    return hw_fail(error, HW_FORBIDDEN, NULL, "that grab is not this player's");
}

static hw_status judge_move(const hw_peer *peer, hw_move_grab *move, hw_error *error) {
    double reach = peer->session->limits.reach;
    HW_TRY(require_own_grab(peer, move->grab, error));
    if (reach == 0) return HW_OK;
    hw_vec3 stand;
    HW_TRY(find_stand(peer, &stand, error));
    move->to = hw_toward(stand, move->to, reach);
    return HW_OK;
}

static hw_status judge_slide(const hw_peer *peer, hw_slide_grab *slide, hw_error *error) {
    const hw_player_limits *limits = &peer->session->limits;
    clamp(&slide->speed, limits->max_speed);
    if (!slide->freely && slide->speed != 0) cap(&slide->force, limits->max_force);
    return require_own_grab(peer, slide->grab, error);
}

static hw_status judge_push(const hw_peer *peer, hw_push_body *push, hw_error *error) {
    HW_TRY(require_own_body(peer, push->body, error));
    HW_TRY(require_leave(peer, HW_PLAYER_PUSH, peer->pass.body, error));
    const hw_vec3 zero = {0};
    if (push->at_offset || hw_distance(push->impulse, zero) != 0 ||
        hw_distance(push->angular_impulse, zero) != 0 || hw_distance(push->torque, zero) != 0)
        return hw_fail(error, HW_FORBIDDEN, NULL, "a player pushes with a plain force alone");
    push->force = hw_toward(zero, push->force, peer->session->limits.max_force);
    clamp(&push->over, LONGEST_PUSH);
    return HW_OK;
}

static hw_status require_winch(hw_peer *peer, hw_rope_id rope, hw_place end, hw_error *error) {
    return require_rope(peer, HW_PLAYER_REEL, rope, end, &(double){0}, (hw_sighting){0}, error);
}

static hw_status judge_reel(hw_peer *peer, hw_reel *reel, hw_error *error) {
    const hw_player_limits *limits = &peer->session->limits;
    clamp(&reel->speed, limits->max_speed);
    if (reel->speed != 0) cap(&reel->max_force, limits->max_force);
    return require_winch(peer, reel->rope, reel->end, error);
}

/* Slivers would let one player fill the world with ropes. */
static hw_status judge_cut(hw_peer *peer, hw_cut *cut, hw_sighting seen, hw_error *error) {
    cut->name = NULL; /* the scene's leave goes by names */
    HW_TRY(
        require_rope(peer, HW_PLAYER_CUT, cut->rope, HW_PLACE_ALONG, &cut->distance, seen, error));
    hw_rope_info info;
    (void)hw_rope_describe(peer->session->helm.world, cut->rope, &info);
    double piece = fmin(cut->distance, info.rest_length - cut->distance);
    double least = fmax(2 * info.radius, SHORTEST_PIECE);
    if (!(piece > 0 && piece < least)) return HW_OK;
    return hw_fail(error, HW_LIMIT, "distance", "a player cuts no piece shorter than %g m", least);
}

hw_status hw_player_judge(hw_peer *peer, hw_command *command, hw_sighting seen, hw_error *error) {
    switch (command->type) {
    case HW_COMMAND_GRAB: return judge_grab(peer, &command->as.grab, seen, error);
    case HW_COMMAND_MOVE_GRAB: return judge_move(peer, &command->as.move_grab, error);
    case HW_COMMAND_SLIDE_GRAB: return judge_slide(peer, &command->as.slide_grab, error);
    case HW_COMMAND_RELEASE_GRAB:
        return require_own_grab(peer, command->as.release_grab.grab, error);
    case HW_COMMAND_PUSH_BODY: return judge_push(peer, &command->as.push_body, error);
    case HW_COMMAND_REEL: return judge_reel(peer, &command->as.reel, error);
    case HW_COMMAND_BRAKE:
        return require_winch(peer, command->as.brake.rope, command->as.brake.end, error);
    case HW_COMMAND_LOCK_WINCH:
        return require_winch(peer, command->as.lock_winch.rope, command->as.lock_winch.end, error);
    case HW_COMMAND_CUT: return judge_cut(peer, &command->as.cut, seen, error);
    default:
        return hw_fail(error, HW_FORBIDDEN, NULL, "only a host may send %s",
                       hw_command_name(command->type));
    }
}

/* The server brings a player's commands within its limits. These name the same limits themselves,
 * so that both ends apply the very same command. */
#include "climber.h"

#include <math.h>

#define CLIMBING_SPEED 1.5 /* m/s */
#define SWING_FORCE 400.0  /* N */
#define SWING_TIME 0.3     /* s */

/* Of the ropes, the one with a particle nearest to the body. */
static hw_rope_id nearest_rope(const hw_world *world, hw_body_id body, double *distance) {
    hw_body_info info;
    hw_rope_id nearest = {0};
    *distance = INFINITY;
    if (hw_body_describe(world, body, &info) != HW_OK) return nearest;
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_vec3 points[256];
        uint32_t count = hw_rope_points(world, rope, points, 256);
        for (uint32_t index = 0; index < count && index < 256; index++) {
            double apart =
                hypot(points[index].x - info.position.x, points[index].y - info.position.y);
            if (apart < *distance) *distance = apart, nearest = rope;
        }
    }
    return nearest;
}

static bool take_hold(predictor *game, hw_body_id body) {
    hwc_info info = hwc_get_info(game->client);
    double distance;
    hw_command command = hw_command_default(HW_COMMAND_GRAB);
    command.as.grab = (hw_grab_def){.holder = info.client_id,
                                    .rope = nearest_rope(game->predicted, body, &distance),
                                    .nearest = true,
                                    .body = body,
                                    .reach = info.reach,
                                    .max_speed = info.max_speed};
    return (info.reach == 0 || distance <= info.reach) && predictor_send(game, command);
}

/* A rope starts at its top. */
static bool climb(predictor *game, double speed) {
    hwc_info info = hwc_get_info(game->client);
    hw_command command = hw_command_default(HW_COMMAND_SLIDE_GRAB);
    command.as.slide_grab.speed = -speed * fmin(CLIMBING_SPEED, info.max_speed);
    command.as.slide_grab.force = speed != 0 ? info.max_force : 0;
    return predictor_send(game, command);
}

static bool swing(predictor *game, hw_body_id body, double way) {
    hw_command command = hw_command_default(HW_COMMAND_PUSH_BODY);
    double force = fmin(SWING_FORCE, hwc_get_info(game->client).max_force);
    command.as.push_body = (hw_push_body){.body = body, .force.x = way * force, .over = SWING_TIME};
    return predictor_send(game, command);
}

bool climber_press(predictor *game, hw_body_id body, int key) {
    bool holds = predictor_grab(game).generation != 0;
    switch (key) {
    case ' ':
        return holds ? predictor_send(game, hw_command_default(HW_COMMAND_RELEASE_GRAB))
                     : take_hold(game, body);
    case 'w': return holds && climb(game, 1);
    case 's': return holds && climb(game, -1);
    case 'x': return holds && climb(game, 0);
    case 'a': return swing(game, body, -1);
    case 'd': return swing(game, body, 1);
    default: return false;
    }
}

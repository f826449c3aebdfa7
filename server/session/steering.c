#include "session/steering.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

#define LEAD_IN 0.25        /* s for a pin to reach the start of a stream */
#define LONGEST_MOVE 3600.0 /* s that a move may be stretched to */
#define SHORT_MOVE 8        /* ticks */
#define ROUNDING 1e-3       /* of a tick, that rounding errors may add to a move */
#define SMALL_HEAP 0.25     /* s of input that may arrive at once without the pin being eased */
#define LONGEST_RAMP 2.0    /* s */
#define STRAY 1e-3          /* m that an eased pin may be off its path, ... */
#define STRAY_SHARE 0.1     /* ... and this much of a tick's travel */
#define STALL_FADING 2.0    /* ticks a tick: a heap of requests takes a while to come in */

static bool is_same_pin(const hw_move_pin *first, const hw_move_pin *second) {
    return first->rope.index == second->rope.index &&
           first->rope.generation == second->rope.generation && first->place == second->place &&
           (first->place != HW_PLACE_ALONG || first->distance == second->distance);
}

/* `velocity`, in metres a tick, may be NULL. */
static hw_status locate_pin(hw_helm *helm, const hw_move_pin *move, hw_vec3 *at, hw_vec3 *velocity,
                            hw_error *error) {
    hw_rope_info info;
    *at = move->to; /* without such a rope, the world refuses the move and says why */
    if (hw_rope_describe(helm->world, move->rope, &info) != HW_OK) return HW_OK;
    uint32_t particle = move->place == HW_PLACE_END ? info.links : 0;
    if (move->place == HW_PLACE_ALONG) {
        if (!hw_reserve(NULL, &helm->lengths, &helm->length_capacity, info.links, sizeof(double)))
            return hw_fail_memory(error);
        hw_rope_rest_lengths(helm->world, move->rope, helm->lengths, info.links);
        for (double left = move->distance; particle < info.links; particle++) {
            if (left <= helm->lengths[particle] / 2) break;
            left -= helm->lengths[particle];
        }
    }
    if (!hw_reserve(NULL, &helm->points, &helm->point_capacity, particle + 1, sizeof(hw_vec3)))
        return hw_fail_memory(error);
    hw_rope_points(helm->world, move->rope, helm->points, particle + 1);
    *at = helm->points[particle];
    if (!velocity) return HW_OK;
    hw_rope_velocities(helm->world, move->rope, helm->points, particle + 1);
    *velocity = hw_between((hw_vec3){0, 0, 0}, helm->points[particle], 1 / helm->tick_rate);
    return HW_OK;
}

/* A move that is being worked out. The course is a copy until the world has taken the move. */
typedef struct plan {
    hw_course course;
    uint32_t index;
    hw_vec3 pin;
} plan;

static hw_status begin_plan(hw_steering *steering, hw_helm *helm, const hw_move_pin *move,
                            plan *out, hw_error *error) {
    uint64_t tick = hw_world_tick(helm->world);
    *out = (plan){.index = steering->course_count};
    HW_TRY(locate_pin(helm, move, &out->pin, NULL, error));
    out->course = (hw_course){
        .move.to = out->pin, .from = out->pin, .ticks = 1, .room = {out->pin, out->pin}};
    for (uint32_t index = 0; index < steering->course_count; index++) {
        const hw_course *course = &steering->courses[index];
        if (course->arrival <= tick && course->easing.ramp == 0) {
            out->index = index;
        } else if (is_same_pin(&course->move, move)) {
            out->index = index;
            out->course = *course;
            return HW_OK;
        }
    }
    if (out->index == HW_MAX_MOVING_PINS)
        return hw_fail(error, HW_LIMIT, NULL, "a client may have at most %d pins under way",
                       HW_MAX_MOVING_PINS);
    bool has_room = hw_reserve(NULL, &steering->courses, &steering->course_capacity, out->index + 1,
                               sizeof(hw_course));
    return has_room ? HW_OK : hw_fail_memory(error);
}

/* Lengthens a move that would be too fast, and returns its ticks. Rounding those up would lose
 * ground at every tick to input that comes every frame. So such a move goes at full speed for whole
 * ticks, and leaves the last bit to the next move, or to hw_steering_finish(). */
static double slow_down(plan *planned, hw_move_pin *move, double tick_rate) {
    hw_course *course = &planned->course;
    course->stops_short = false;
    /* A wrong `over` stays as it is, for the world to refuse. */
    if (!(course->top_speed > 0 && move->over >= 0)) return course->ticks;
    double needed = hw_distance(planned->pin, move->to) / course->top_speed;
    needed = fmin(needed, LONGEST_MOVE * tick_rate);
    double ticks = ceil(needed - ROUNDING);
    if (ticks <= course->ticks) return course->ticks;
    if (course->ticks <= SHORT_MOVE && ticks > needed) {
        course->stops_short = true;
        move->to = hw_between(planned->pin, move->to, --ticks / needed);
    }
    move->over = ticks / tick_rate;
    return ticks;
}

/* The world takes a distance that misses a pin by up to a link, where locate_pin() may find the
 * particle next to it. Call it after that function, which leaves the rest lengths at hand. */
static bool is_located_exactly(const hw_helm *helm, const hw_move_pin *move) {
    hw_rope_info info;
    if (hw_rope_describe(helm->world, move->rope, &info) != HW_OK) return false;
    if (move->place != HW_PLACE_ALONG) return true;
    double left = move->distance, slack = 1e-3 * info.rest_length / info.links;
    for (uint32_t link = 0; link < info.links && left > slack; link++) left -= helm->lengths[link];
    return fabs(left) <= slack;
}

/* The longer the input was held up, the more gently the pin rejoins it. */
static hw_status ease_after_heap(hw_helm *helm, hw_course *course, double heap, hw_error *error) {
    hw_easing *easing = &course->easing;
    if (heap <= fmax(SMALL_HEAP * helm->tick_rate, 2) || !(course->top_speed > 0)) return HW_OK;
    if (easing->ramp == 0)
        HW_TRY(locate_pin(helm, &course->move, &easing->pin, &easing->velocity, error));
    if (!is_located_exactly(helm, &course->move)) return HW_OK;
    easing->ramp = fmax(easing->ramp, fmin(heap, fmax(LONGEST_RAMP * helm->tick_rate, 2)));
    return HW_OK;
}

/* The world judges the move as it is. For an eased pin, hw_steering_finish() then replaces it. */
static hw_status carry_out(hw_steering *steering, hw_helm *helm, plan *planned, hw_command *command,
                           double heap, hw_error *error) {
    hw_course *course = &planned->course;
    course->move = command->as.move_pin;
    course->began = hw_world_tick(helm->world);
    hw_bounds_include(&course->room, course->move.to);
    HW_TRY(ease_after_heap(helm, course, heap, error));
    double ticks = slow_down(planned, &command->as.move_pin, helm->tick_rate);
    hw_status status = hw_world_apply(helm->world, command, NULL);
    if (status != HW_OK) return hw_fail(error, status, NULL, "%s", hw_world_error(helm->world));
    course->arrival = hw_world_tick(helm->world) + (uint64_t)ticks + course->stops_short;
    steering->courses[planned->index] = *course;
    if (planned->index == steering->course_count) steering->course_count++;
    return HW_OK;
}

/* Whether the pin is still where this client left it, and not where a script or another took it. */
static bool is_a_tick_away(hw_helm *helm, const hw_course *course) {
    hw_vec3 pin;
    hw_rope_info info;
    if (hw_rope_describe(helm->world, course->move.rope, &info) != HW_OK ||
        locate_pin(helm, &course->move, &pin, NULL, NULL) != HW_OK)
        return false;
    double doubt = course->move.place == HW_PLACE_ALONG ? 2 * info.rest_length / info.links : 0;
    return hw_distance(pin, course->move.to) <= 2 * course->top_speed + doubt;
}

static void send_pin(hw_helm *helm, const hw_course *course, hw_vec3 to, double ticks) {
    hw_command command = hw_command_default(HW_COMMAND_MOVE_PIN);
    command.as.move_pin = course->move;
    command.as.move_pin.to = to;
    command.as.move_pin.over = ticks / helm->tick_rate;
    (void)hw_world_apply(helm->world, &command, NULL);
}

static void end_easing(hw_helm *helm, hw_course *course, hw_vec3 pin) {
    uint64_t tick = hw_world_tick(helm->world);
    double needed = ceil(hw_distance(pin, course->move.to) / course->top_speed - ROUNDING);
    double ticks = fmax(fmin(needed, LONGEST_MOVE * helm->tick_rate),
                        fmax(course->ticks - (double)(tick - course->began), 1));
    send_pin(helm, course, course->move.to, ticks);
    course->arrival = tick + (uint64_t)ticks;
    course->easing.ramp = 0;
}

/* A pin that a script or another client has taken elsewhere is theirs. */
static void ease(hw_helm *helm, hw_course *course) {
    uint64_t tick = hw_world_tick(helm->world);
    hw_easing *easing = &course->easing;
    hw_vec3 pin;
    course->stops_short = false;
    if (locate_pin(helm, &course->move, &pin, NULL, NULL) != HW_OK ||
        hw_distance(pin, easing->pin) > STRAY + STRAY_SHARE * course->top_speed) {
        easing->ramp = 0;
        if (course->began != tick) course->arrival = tick;
        return;
    }
    double share = fmin((double)(tick + 1 - course->began) / course->ticks, 1);
    hw_vec3 hand = hw_between(course->from, course->move.to, share);
    hw_easing_step(easing, hand, course->top_speed, &course->room);
    if (easing->ramp > 0)
        send_pin(helm, course, easing->pin, 1);
    else
        end_easing(helm, course, pin);
}

void hw_steering_let_go(hw_steering *steering, hw_helm *helm) {
    for (uint32_t index = 0; index < steering->course_count; index++) {
        hw_course *course = &steering->courses[index];
        if (course->easing.ramp > 0) end_easing(helm, course, course->easing.pin);
    }
}

void hw_steering_finish(hw_steering *steering, hw_helm *helm) {
    for (uint32_t index = 0; index < steering->course_count; index++) {
        hw_course *course = &steering->courses[index];
        if (course->easing.ramp > 0) ease(helm, course);
        if (!course->stops_short || hw_world_tick(helm->world) + 1 != course->arrival) continue;
        course->stops_short = false;
        if (is_a_tick_away(helm, course)) send_pin(helm, course, course->move.to, 1);
    }
}

/* Where the pin would be at the client's `stamp`, had every move applied on time. */
static hw_vec3 position_on_time(const hw_course *course, uint64_t stamp) {
    double elapsed = stamp > course->stamp ? (double)(stamp - course->stamp) : 0;
    double share = fmin(elapsed / HW_STAMPS_PER_TICK / course->ticks, 1);
    return hw_between(course->from, course->move.to, share);
}

void hw_helm_note_stall(hw_helm *helm, double ticks) {
    double longest = LONGEST_RAMP * helm->tick_rate;
    helm->stall = fmax(helm->stall - STALL_FADING, fmin(fmax(ticks, 0), longest));
}

hw_status hw_steer_command(hw_steering *steering, hw_helm *helm, hw_command *command,
                           uint64_t stamp, hw_error *error) {
    const hw_move_pin *move = &command->as.move_pin;
    plan planned;
    HW_TRY(begin_plan(steering, helm, move, &planned, error));
    hw_course *course = &planned.course;
    course->from = position_on_time(course, stamp);
    course->stamp = stamp;
    course->ticks = fmax(1, round(move->over * helm->tick_rate));
    course->top_speed =
        fmax(course->top_speed, hw_distance(course->from, move->to) / course->ticks);
    return carry_out(steering, helm, &planned, command, helm->stall, error);
}

hw_status hw_steer_stream(hw_steering *steering, hw_helm *helm, hw_stream *stream,
                          hw_error *error) {
    plan planned;
    HW_TRY(begin_plan(steering, helm, &stream->move, &planned, error));
    hw_course *course = &planned.course;
    double gap = hw_distance(course->move.to, stream->from);
    double lead_in_speed = gap / (stream->lead_in + LEAD_IN * helm->tick_rate);
    course->top_speed = fmax(course->top_speed, fmax(stream->top_speed, lead_in_speed));
    course->from = stream->move.to;
    course->stamp = stream->stamp;
    course->ticks = 1;
    hw_bounds_include(&course->room, stream->bounds.low);
    hw_bounds_include(&course->room, stream->bounds.high);
    stream->bounds = (hw_bounds){stream->move.to, stream->move.to};

    hw_command command = hw_command_default(HW_COMMAND_MOVE_PIN);
    command.as.move_pin = stream->move;
    command.as.move_pin.over = 1 / helm->tick_rate;
    stream->top_speed = 0;
    HW_TRY(carry_out(steering, helm, &planned, &command, stream->heap, error));
    stream->from = stream->move.to;
    stream->lead_in = 0;
    return HW_OK;
}

void hw_steering_free(hw_steering *steering) {
    hw_release(NULL, steering->courses);
}

void hw_helm_free(hw_helm *helm) {
    hw_release(NULL, helm->points);
    hw_release(NULL, helm->lengths);
}

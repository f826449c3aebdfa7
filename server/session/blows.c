/* Keeps a client's impulses from piling up into one tick.
 *
 * Each blow uses up the time since the last on the client's own clock, from a credit that the
 * world's ticks fill. So blows that come in time, or a little late, all apply. Of those that a long
 * hold-up has heaped up, only as many do as the world has had time for. Times are in ticks. */
#include "base/error.h"
#include "session/state.h"

#include <math.h>

#define MOST_CREDIT 1.0 /* s */
#define MOST_COST 0.5   /* s */
#define REFILL 1.03     /* above 1, for a client whose clock runs fast */
#define LONG_STALL 0.25 /* s */

static bool is_blow(const hw_command *command) {
    const hw_push_body *push = &command->as.push_body;
    const hw_vec3 zero = {0};
    if (command->type == HW_COMMAND_PUSH_BODY)
        return hw_distance(push->impulse, zero) + hw_distance(push->angular_impulse, zero) > 0;
    return command->type == HW_COMMAND_IMPULSE || command->type == HW_COMMAND_EXPLODE;
}

/* After a stall the credit is only the world's time since the last blow, and for one at most. */
void hw_blows_note_stall(hw_blows *blows, double ticks, double tick_rate) {
    if (ticks <= LONG_STALL * tick_rate) return;
    double left = fmin(blows->stamp != 0 ? blows->quiet : INFINITY, MOST_COST * tick_rate);
    blows->used = fmax(blows->used, MOST_CREDIT * tick_rate - left);
}

void hw_blows_refill(hw_blows *blows) {
    blows->used = fmax(blows->used - REFILL, 0);
    blows->quiet++;
}

/* Blows of one stamp were meant together, and share their fate. */
hw_status hw_blows_admit(hw_blows *blows, const hw_command *command, uint64_t stamp,
                         double tick_rate, hw_error *error) {
    if (!is_blow(command)) return HW_OK;
    if (stamp > blows->stamp) {
        double gap = (double)(stamp - blows->stamp) / HW_STAMPS_PER_TICK;
        double used = blows->used + fmin(gap, MOST_COST * tick_rate);
        blows->is_refusing = used > MOST_CREDIT * tick_rate;
        if (!blows->is_refusing) blows->used = used, blows->quiet = 0;
        blows->stamp = stamp;
    }
    if (!blows->is_refusing) return HW_OK;
    return hw_fail(error, HW_LIMIT, NULL,
                   "this blow was held up with others, and they would all have struck at once");
}

#include "predictor.h"

#include <math.h>

#define MARGIN 3      /* ticks for jitter, by which a command aims to be early */
#define MOST_DRIFT 20 /* ticks beyond which the clock jumps */

hw_grab_id predictor_grab(const predictor *self) {
    hw_grab_info info;
    for (hw_grab_id grab = {0}; hw_grab_next(self->predicted, &grab);)
        if (hw_grab_describe(self->predicted, grab, &info) == HW_OK &&
            info.holder == hwc_get_info(self->client).client_id)
            return grab;
    return (hw_grab_id){0};
}

static hw_grab_id *grab_in(hw_command *command) {
    switch (command->type) {
    case HW_COMMAND_MOVE_GRAB: return &command->as.move_grab.grab;
    case HW_COMMAND_SLIDE_GRAB: return &command->as.slide_grab.grab;
    case HW_COMMAND_RELEASE_GRAB: return &command->as.release_grab.grab;
    default: return NULL;
    }
}

/* The server may number a grab otherwise, so it is named there by the request that made it. */
bool predictor_send(predictor *self, hw_command command) {
    uint8_t bytes[512];
    size_t size = hw_command_encode(&command, bytes, sizeof bytes);
    predictor_input input = {.command = command, .tick = self->tick};
    if (self->input_count == PREDICTOR_INPUTS || size > sizeof bytes ||
        hwc_send_command_at(self->client, self->tick, grab_in(&command) ? self->hand : 0, bytes,
                            size, &input.request) != HWC_OK)
        return false;
    if (command.type == HW_COMMAND_GRAB) self->hand = input.request;
    self->inputs[self->input_count++] = input;
    return true;
}

/* A result comes before the step that holds its command. */
static void take_results(predictor *self) {
    for (hwc_result result; hwc_next_result(self->client, &result);) {
        for (uint32_t index = 0; index < self->input_count; index++) {
            predictor_input *input = &self->inputs[index];
            if (input->request != result.request) continue;
            input->is_answered = true;
            input->tick = result.status == HWC_OK ? result.tick : 0;
        }
    }
}

static bool take_steps(predictor *self, bool *has_world) {
    for (hwc_step step; hwc_next_step(self->client, &step);) {
        if (step.checkpoint) {
            if (hw_world_restore(self->confirmed, step.checkpoint, step.checkpoint_size) != HW_OK)
                return false;
            *has_world = true;
            continue;
        }
        const uint8_t *bytes;
        for (size_t size; hwc_next_command(self->client, &bytes, &size);)
            (void)hw_world_apply_encoded(self->confirmed, bytes, size, NULL);
        hw_world_step(self->confirmed);
        if (hw_world_hash(self->confirmed) != step.hash)
            return hwc_follow(self->client, true) == HWC_OK;
        uint64_t *guess = &self->guesses[step.tick % PREDICTOR_DEPTH];
        self->corrections += *guess != 0 && *guess != step.hash;
        *guess = 0;
    }
    return true;
}

static void forget_confirmed(predictor *self) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < self->input_count; index++) {
        const predictor_input *input = &self->inputs[index];
        if (!input->is_answered || input->tick >= hw_world_tick(self->confirmed))
            self->inputs[kept++] = *input;
    }
    self->input_count = kept;
}

/* A tick a frame, but for a rare frame of two or of none that keeps the lead at a round trip. */
static void move_clock(predictor *self) {
    hwc_info info = hwc_get_info(self->client);
    double wanted = (info.time + info.delay + info.round_trip) * info.tick_rate + MARGIN;
    double ahead = (double)self->tick + 1 - wanted;
    if (fabs(ahead) > MOST_DRIFT)
        self->tick = (uint64_t)fmax(wanted, 0);
    else
        self->tick += ahead < -1 ? 2 : ahead > MARGIN ? 0 : 1;
    uint64_t least = hw_world_tick(self->confirmed), most = least + PREDICTOR_DEPTH - 1;
    self->tick = self->tick < least ? least : self->tick > most ? most : self->tick;
}

/* A command that is overdue is still on its way, and is taken to arrive next. */
static void run_ahead(predictor *self) {
    uint32_t next = 0;
    for (uint64_t tick; (tick = hw_world_tick(self->predicted)) < self->tick;) {
        for (; next < self->input_count && self->inputs[next].tick <= tick; next++) {
            hw_command command = self->inputs[next].command;
            if (grab_in(&command)) *grab_in(&command) = predictor_grab(self);
            (void)hw_world_apply(self->predicted, &command, NULL);
        }
        hw_world_step(self->predicted);
        uint64_t *guess = &self->guesses[(tick + 1) % PREDICTOR_DEPTH];
        if (*guess == 0) *guess = hw_world_hash(self->predicted);
    }
}

/* Any world will do, because the checkpoint brings the settings. */
static bool make_world(hw_world **world) {
    hw_world_def def = hw_world_default();
    return hw_world_create(&def, world, NULL) == HW_OK;
}

const char *predictor_advance(predictor *self) {
    hwc_info info = hwc_get_info(self->client);
    if (hwc_get_state(self->client) != HWC_CONNECTED || info.snapshots == 0) return NULL;
    if (info.simulation_version != hw_simulation_version())
        return "the server has another version of the simulation";
    if (!self->confirmed) {
        if (hwc_follow(self->client, true) != HWC_OK) return hwc_reason(self->client);
        if (!make_world(&self->confirmed) ||
            hw_savepoint_create(self->confirmed, &self->savepoint) != HW_OK)
            return "out of memory";
    }
    bool has_world = self->predicted != NULL;
    take_results(self);
    if (!take_steps(self, &has_world)) return "the server's world cannot be followed";
    if (!has_world) return NULL;
    if ((!self->predicted && !make_world(&self->predicted)) ||
        hw_savepoint_save(self->savepoint, self->confirmed) != HW_OK ||
        hw_savepoint_restore(self->savepoint, self->predicted) != HW_OK)
        return "out of memory";
    forget_confirmed(self);
    move_clock(self);
    run_ahead(self);
    return NULL;
}

void predictor_free(predictor *self) {
    hw_savepoint_destroy(self->savepoint);
    hw_world_destroy(self->confirmed);
    hw_world_destroy(self->predicted);
}

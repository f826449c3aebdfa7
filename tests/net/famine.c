/* Whichever allocation fails, a connection goes on whole, or ends and says why. */
#include "tests/support/famine.h"

#include "tests/fuzz/targets/link.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

typedef struct visit {
    fuzz_stage stage;
    fuzz_link link;
    hw_peer *peer;
} visit;

static void tell_server(void *user, const uint8_t *bytes, size_t size) {
    visit *self = user;
    CHECK(hw_peer_receive(self->peer, bytes, size, self->link.now));
}

static bool has_ended(const visit *self) {
    return hw_peer_fault(self->peer) != NULL || hwc_get_state(self->link.client) > HWC_CONNECTED;
}

static bool sees_every_rope(const visit *self) {
    uint32_t count = 0;
    hwc_vec3 point;
    for (hwc_rope_id rope = {0}; hwc_rope_next(self->link.client, &rope);)
        count += hwc_rope_points(self->link.client, rope, &point, 1) > 1;
    return count == hw_rope_count(self->stage.world);
}

static void stay(visit *self) {
    enum { FAMINE_TICKS = 12, GAME_FRAMES = 8, MOST_TICKS = 150 };
    for (int tick = 0; tick < MOST_TICKS && !has_ended(self); tick++) {
        if (tick == FAMINE_TICKS) famine_end();
        if (tick > FAMINE_TICKS && self->link.frames > GAME_FRAMES && sees_every_rope(self)) return;
        fuzz_stage_tick(&self->stage, self->link.now);
        fuzz_link_frame(&self->link);
    }
    const char *fault = hw_peer_fault(self->peer);
    CHECK(has_ended(self));
    CHECK_CONTAINS(fault != NULL ? fault : hwc_reason(self->link.client), "memory");
}

static void pay_visit(void *which) {
    visit self = {.link = {.hear = tell_server, .user = &self}};
    famine_resume();
    if (fuzz_stage_open(&self.stage, *(int *)which))
        self.peer = hw_session_join(self.stage.session, &(hw_pass){.role = hawser_Role_HOST}, false,
                                    fuzz_link_say, &self.link);
    if (self.peer != NULL && fuzz_link_open(&self.link)) {
        stay(&self);
    } else {
        CHECK(famine_has_struck());
    }
    famine_pause();
    fuzz_link_close(&self.link);
    if (self.peer != NULL) hw_session_leave(self.stage.session, self.peer);
    if (self.stage.world != NULL) CHECK(hw_world_step(self.stage.world) == HW_OK);
    fuzz_stage_close(&self.stage);
}

TEST(famine, in_a_session_or_its_client) {
    for (int which = FUZZ_GROUND; which <= FUZZ_CRANE; which++) {
        (void)fuzz_small_scene(which);
        CHECK(famine_each(pay_visit, &which, which == FUZZ_GROUND) > 50);
    }
}

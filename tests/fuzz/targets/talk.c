/* After authentication: a server that hears anything from a client, and a client that hears
 * anything from a server. The seeds are the two halves of a real conversation. */
#include "tests/fuzz/targets/link.h"

#include <stdlib.h>

enum { SCENE = 4, ROLE = 5 /* with which it joins afresh */ };
enum { MOST_TICKS = 24, SEED_TICKS = 11, ACK_TAG = 1, CHUNK_TAG = 2 };

typedef struct party {
    hw_reliable channel;
    hw_peer *peer;
    hw_time now;
} party;

static void hear(void *user, const uint8_t *bytes, size_t size) {
    party *self = user;
    fuzz_channel_hear(&self->channel, self->now, bytes, size);
}

static void tell_server(void *user, const uint8_t *bytes, size_t size) {
    party *self = user;
    if (self->peer == NULL || size > HW_MAX_PAYLOAD) return;
    uint8_t *copy = fuzz_copy((hw_reader){bytes, size, false});
    (void)hw_peer_receive(self->peer, copy, size, self->now);
    free(copy);
}

static hw_peer *join(fuzz_stage *stage, uint64_t role, hw_send_payload send, void *user) {
    hw_pass pass = {.client_id = 1, .role = (hawser_Role)(role % 3)};
    if (stage->scene == fuzz_small_scene(FUZZ_CRANE)) memcpy(pass.body, "hero", sizeof "hero");
    hw_peer *peer = hw_session_join(stage->session, &pass, false, send, user);
    FUZZ_ASSERT(peer != NULL);
    return peer;
}

static void leave(fuzz_stage *stage, party *self) {
    if (self->peer != NULL) hw_session_leave(stage->session, self->peer);
    hw_reliable_free(&self->channel);
    *self = (party){.now = self->now};
}

static bool run_session(const uint8_t *bytes, size_t size) {
    hw_reader input = {bytes, size, false};
    hw_wire_field field;
    fuzz_stage stage;
    if (!hw_read_field(&input, &field) || field.tag != SCENE) return false;
    FUZZ_ASSERT(fuzz_stage_open(&stage, (int)(field.value % FUZZ_SCENE_COUNT)));
    party self = {0};
    for (int ticks = 0; ticks < MOST_TICKS && hw_read_field(&input, &field);) {
        if (field.tag == ROLE) {
            leave(&stage, &self);
            self.peer = join(&stage, field.value, hear, &self);
        }
        if (field.tag == FUZZ_PACKET) tell_server(&self, field.content.bytes, field.content.size);
        if (field.tag == FUZZ_MESSAGE) fuzz_channel_write(&self.channel, field.content);
        if (field.tag != FUZZ_TICK) continue;
        fuzz_channel_flush(&self.channel, self.now, tell_server, &self);
        self.now += FUZZ_TICK_TIME * (hw_time)(1 + field.value % 1000);
        fuzz_stage_tick(&stage, self.now);
        ticks++;
    }
    bool is_served = self.peer != NULL && !hw_peer_fault(self.peer) && self.channel.expected > 1;
    leave(&stage, &self);
    fuzz_read_world(stage.world);
    fuzz_stage_close(&stage);
    return is_served;
}

static bool run_client(const uint8_t *bytes, size_t size) {
    party self = {0};
    fuzz_link link = {.hear = hear, .user = &self};
    FUZZ_ASSERT(fuzz_link_open(&link));
    hw_reader input = {bytes, size, false};
    hw_wire_field field;
    for (int ticks = 0; ticks < MOST_TICKS && hw_read_field(&input, &field);) {
        if (field.tag == FUZZ_PACKET) fuzz_link_say(&link, field.content.bytes, field.content.size);
        if (field.tag == FUZZ_MESSAGE) {
            fuzz_channel_write(&self.channel, field.content);
            fuzz_channel_flush(&self.channel, self.now, fuzz_link_say, &link);
        }
        if (field.tag != FUZZ_TICK) continue;
        fuzz_channel_flush(&self.channel, self.now, fuzz_link_say, &link);
        link.now += FUZZ_TICK_TIME * (hw_time)(field.value % 1000);
        fuzz_link_frame(&link);
        self.now = link.now;
        ticks++;
    }
    hwc_info info = hwc_get_info(link.client);
    bool is_served = hwc_get_state(link.client) == HWC_CONNECTED && info.snapshots > 0 &&
                     info.bad_datagrams == 0;
    fuzz_link_close(&link);
    hw_reliable_free(&self.channel);
    return is_served;
}

/* Writes down what one end says, with its stream's chunks joined into messages again. */
typedef struct tap {
    hw_queue input;
    hw_reliable channel;
} tap;

static void overhear(tap *self, const uint8_t *bytes, size_t size) {
    hw_queue rest = {0};
    hw_reader fields = {bytes, size, false};
    const uint8_t *start = bytes;
    for (hw_wire_field field; hw_read_field(&fields, &field); start = fields.bytes)
        if (field.tag != ACK_TAG && field.tag != CHUNK_TAG)
            FUZZ_ASSERT(hw_queue_push(&rest, start, (size_t)(fields.bytes - start)));

    hawser_Packet packet = {0};
    FUZZ_ASSERT(hw_message_decode(hawser_Packet_fields, &packet, bytes, size));
    packet.has_ack = false;
    FUZZ_ASSERT(hw_reliable_accept(&self->channel, 0, &packet));
    while (hw_reliable_read(&self->channel, SIZE_MAX / 2, &bytes, &size) == HW_READ_MESSAGE)
        fuzz_add_bytes(&self->input, FUZZ_MESSAGE, bytes, size);
    if (rest.size > 0) fuzz_add_bytes(&self->input, FUZZ_PACKET, hw_queue_front(&rest), rest.size);
    hw_queue_free(&rest);
}

typedef struct conversation {
    fuzz_link link;
    hw_peer *peer;
    tap up, down;
} conversation;

static void pass_up(void *user, const uint8_t *bytes, size_t size) {
    conversation *self = user;
    overhear(&self->up, bytes, size);
    FUZZ_ASSERT(hw_peer_receive(self->peer, bytes, size, self->link.now));
}

static void pass_down(void *user, const uint8_t *bytes, size_t size) {
    conversation *self = user;
    overhear(&self->down, bytes, size);
    fuzz_link_say(&self->link, bytes, size);
}

static void emit_half(fuzz_emit *emit, int which, hawser_Role role, bool is_up) {
    fuzz_stage stage;
    conversation self = {.link = {.hear = pass_up, .user = &self}};
    fuzz_add_number(&self.up.input, SCENE, (uint64_t)which);
    fuzz_add_number(&self.up.input, ROLE, role);
    FUZZ_ASSERT(fuzz_stage_open(&stage, which));
    self.peer = join(&stage, role, pass_down, &self);
    FUZZ_ASSERT(fuzz_link_open(&self.link));
    for (int tick = 0; tick < SEED_TICKS; tick++) {
        fuzz_add_number(&self.up.input, FUZZ_TICK, 0);
        fuzz_stage_tick(&stage, self.link.now);
        fuzz_add_number(&self.down.input, FUZZ_TICK, 0);
        fuzz_link_frame(&self.link);
    }
    fuzz_link_close(&self.link);
    hw_session_leave(stage.session, self.peer);
    fuzz_stage_close(&stage);
    fuzz_emit_and_free(emit, is_up ? &self.up.input : &self.down.input);
    hw_queue_free(is_up ? &self.down.input : &self.up.input);
    hw_reliable_free(&self.up.channel);
    hw_reliable_free(&self.down.channel);
}

static void emit_halves(fuzz_emit *emit, bool is_up) {
    for (int which = 0; which < FUZZ_SCENE_COUNT; which++)
        emit_half(emit, which, hawser_Role_HOST, is_up);
    emit_half(emit, FUZZ_CRANE, hawser_Role_PLAYER, is_up);
    emit_half(emit, FUZZ_PLAIN, hawser_Role_PLAYER, is_up);
    emit_half(emit, FUZZ_PLAIN, hawser_Role_VIEWER, is_up);
}

static void make_client_talk(fuzz_emit *emit) {
    emit_halves(emit, true);
}

static void make_server_talk(fuzz_emit *emit) {
    emit_halves(emit, false);
}

const fuzz_target fuzz_session = {"session", false, run_session, make_client_talk};
const fuzz_target fuzz_client = {"client", false, run_client, make_server_talk};

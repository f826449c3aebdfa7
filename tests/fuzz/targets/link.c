#include "tests/fuzz/targets/link.h"

#include "tests/fuzz/targets/game.h"

const hw_address fuzz_server_address = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = 7777};
const hw_address fuzz_client_address = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = 5000};

void fuzz_issue_token(const uint8_t user_data[HW_USER_DATA_BYTES], uint8_t bytes[HW_TOKEN_BYTES]) {
    hw_token token = {.protocol_id = HW_PROTOCOL_ID,
                      .created = FUZZ_UNIX_TIME,
                      .expires = FUZZ_UNIX_TIME + 60,
                      .terms = {.timeout = 15, .server_count = 1, .servers = {fuzz_server_address}},
                      .client_id = 1};
    memcpy(token.user_data, user_data, HW_USER_DATA_BYTES);
    FUZZ_ASSERT(hw_token_issue(&token, HW_KNOWN_KEY, bytes));
}

void fuzz_post(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    (void)to;
    fuzz_mail *mail = user;
    FUZZ_ASSERT(size <= HW_MAX_DATAGRAM);
    if (mail->count == FUZZ_MOST_IN_FLIGHT) return;
    memcpy(mail->bytes[mail->count], bytes, size);
    mail->sizes[mail->count++] = (uint16_t)size;
}

static void joined(void *user, uint32_t slot, const hw_address *address, uint64_t client_id,
                   const uint8_t *user_data) {
    (void)user, (void)slot, (void)address, (void)client_id, (void)user_data;
}

static void parted(void *user, uint32_t slot, hw_parting why) {
    (void)user, (void)slot, (void)why;
}

static void heard(void *user, uint32_t slot, const uint8_t *bytes, size_t size) {
    (void)slot;
    fuzz_link *link = user;
    link->hear(link->user, bytes, size);
}

static void send_up(void *user, const hwc_address *to, const uint8_t *bytes, size_t size) {
    (void)to;
    fuzz_link *link = user;
    (void)hw_listener_receive(link->listener, &fuzz_client_address, bytes, size, link->now,
                              FUZZ_UNIX_TIME);
}

static void poll_client(fuzz_link *link) {
    const hwc_address server = {HW_IPV4, {127, 0, 0, 1}, fuzz_server_address.port};
    for (uint32_t i = 0; i < link->down.count; i++)
        hwc_receive(link->client, &server, link->down.bytes[i], link->down.sizes[i], link->now);
    link->down.count = 0;
    (void)hwc_update(link->client, link->now);
}

bool fuzz_link_open(fuzz_link *link) {
    link->listener = hw_listener_create(&(hw_listener_def){.protocol_id = HW_PROTOCOL_ID,
                                                           .key = HW_KNOWN_KEY,
                                                           .max_clients = 1,
                                                           .user = link,
                                                           .send = fuzz_post,
                                                           .joined = joined,
                                                           .payload = heard,
                                                           .parted = parted});
    uint8_t token[HW_TOKEN_BYTES];
    fuzz_issue_token((uint8_t[HW_USER_DATA_BYTES]){0}, token);
    hwc_def def = hwc_default();
    def.token = token;
    def.delay = 0.04;
    def.wishes = (hwc_wishes){.radius = 2, .tension = true, .grabs = true, .contacts = true};
    if (link->listener == NULL || hwc_create(&def, send_up, link, 0, &link->client, NULL) != HWC_OK)
        return false;
    for (int round = 0; round < 3; round++) poll_client(link);
    return true;
}

void fuzz_link_close(fuzz_link *link) {
    hwc_destroy(link->client);
    hw_listener_destroy(link->listener);
}

void fuzz_link_say(void *user, const uint8_t *bytes, size_t size) {
    if (size > 0 && size <= HW_MAX_PAYLOAD)
        hw_listener_send(((fuzz_link *)user)->listener, 0, bytes, size);
}

void fuzz_link_frame(fuzz_link *link) {
    link->now += FUZZ_TICK_TIME;
    poll_client(link);
    fuzz_game_read(link->client);
    if (hwc_get_info(link->client).snapshots > 0)
        fuzz_game_act(link->client, link->frames++, &link->hand);
}

void fuzz_channel_flush(hw_reliable *channel, hw_time now, hw_send_payload send, void *user) {
    for (hawser_Packet packet = {0}; hw_reliable_fill(channel, now, &packet);) {
        uint8_t payload[HW_MAX_PAYLOAD];
        send(user, payload,
             hw_message_encode(hawser_Packet_fields, &packet, payload, sizeof payload));
    }
}

void fuzz_channel_hear(hw_reliable *channel, hw_time now, const uint8_t *bytes, size_t size) {
    hawser_Packet packet = {0};
    FUZZ_ASSERT(hw_message_decode(hawser_Packet_fields, &packet, bytes, size));
    (void)hw_reliable_accept(channel, now, &packet);
    while (hw_reliable_read(channel, SIZE_MAX / 2, &bytes, &size) == HW_READ_MESSAGE) continue;
}

void fuzz_channel_write(hw_reliable *channel, hw_reader message) {
    uint8_t *room = hw_reliable_reserve(channel, message.size);
    FUZZ_ASSERT(room != NULL);
    if (message.size > 0) memcpy(room, message.bytes, message.size);
}

bool fuzz_stage_open(fuzz_stage *stage, int which) {
    *stage = (fuzz_stage){.scene = fuzz_small_scene(which)};
    hw_world_def settings = hw_world_default();
    hw_scene_settings(stage->scene, &settings);
    settings.simd = HW_SIMD_SCALAR;
    settings.allocator = fuzz_allocator();
    if (hw_world_create(&settings, &stage->world, NULL) != HW_OK ||
        hw_scene_populate(stage->scene, stage->world, NULL) != HW_OK)
        return false;
    hw_session_def def = {.name = "w",
                          .view = hw_view_of_world(stage->world),
                          .world = stage->world,
                          .scene = stage->scene,
                          .snapshot_rate = 25};
    return hw_session_create(&def, &stage->session, NULL) == HW_OK;
}

void fuzz_stage_tick(fuzz_stage *stage, hw_time now) {
    hw_session_apply_input(stage->session, now);
    if (fuzz_is_quick(stage->world)) {
        (void)hw_scene_apply_script(stage->scene, stage->world, NULL);
        (void)hw_world_step(stage->world);
        hw_session_publish(stage->session, 0);
    }
    hw_session_flush(stage->session, now);
}

void fuzz_stage_close(fuzz_stage *stage) {
    if (stage->session != NULL) hw_session_destroy(stage->session);
    hw_world_destroy(stage->world);
}

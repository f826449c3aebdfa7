/* Grabbing and cutting ropes as they are drawn, and drawing a held rope at its hand. */
#include "state.h"

#define SETTLING 0.1 /* s that the server's own hand takes to catch up */
#define FADING                                                                                     \
    3.0 /* times the lateness in which a lead fades; it starts ahead by what that costs */

/* A distance beyond the drawn rope goes as it is, for the server to judge. */
static hawser_Request aim(const hwc_client *client, hwc_rope_id rope, double distance) {
    const hwc_thing *found = hwc_rope_of(client, rope);
    const hwc_drawing *drawing = found ? hwc_draw(client, found) : NULL;
    if (!drawing || !(distance >= 0) ||
        drawing->materials[0] + distance > drawing->materials[drawing->count - 1])
        return (hawser_Request){0};
    return (hawser_Request){.has_sight = true,
                            .sight = {hwc_whole(hwc_drawn_tick(client, found) + 0.5),
                                      drawing->materials[0] + distance}};
}

hwc_status hwc_cut(hwc_client *client, hwc_rope_id rope, double distance, uint64_t *request) {
    hawser_Command command = {.which_action = hawser_Command_cut_tag,
                              .action.cut = {.has_rope = true,
                                             .rope = {rope.index, rope.generation},
                                             .distance = distance}};
    return hwc_request(client, aim(client, rope, distance), &command, request);
}

static hwc_hand *hand_of(hwc_client *client, uint64_t request) {
    for (int index = 0; index < HWC_MAX_HANDS; index++)
        if (client->hands[index].request == request) return &client->hands[index];
    return NULL;
}

hwc_status hwc_hang_body(hwc_client *client, hwc_id body, hwc_vec3 offset, hwc_rope_id rope,
                         double distance, uint64_t *hand) {
    if (body.generation != 0 && body.kind != HWC_BODY)
        return hwc_fail(&client->error, HWC_INVALID, "that id is no body's");
    bool has_rope = rope.generation != 0;
    hawser_Command command = {
        .which_action = hawser_Command_grab_tag,
        .action.grab = {.has_rope = has_rope,
                        .rope = {rope.index, rope.generation},
                        .place = has_rope ? hawser_Place_PLACE_ALONG : hawser_Place_PLACE_START,
                        .distance = distance,
                        .has_body = body.generation != 0,
                        .body = {body.index, body.generation},
                        .has_offset = true,
                        .offset = hwc_vector_out(offset)}};
    hawser_Request request = aim(client, rope, distance);
    HWC_TRY(hwc_request(client, request, &command, hand));
    hwc_hand *vacant = hand_of(client, 0);
    if (vacant && request.has_sight && body.generation == 0)
        *vacant = (hwc_hand){
            .request = client->last_request, .rope = rope, .material = request.sight.material};
    return HWC_OK;
}

hwc_status hwc_grab_rope(hwc_client *client, hwc_rope_id rope, double distance, uint64_t *hand) {
    return hwc_hang_body(client, (hwc_id){0}, (hwc_vec3){0, 0, 0}, rope, distance, hand);
}

hwc_status hwc_grab_body(hwc_client *client, hwc_id body, hwc_vec3 offset, uint64_t *hand) {
    return hwc_hang_body(client, body, offset, (hwc_rope_id){0}, 0, hand);
}

static hwc_status check_hand(hwc_client *client, uint64_t hand) {
    HWC_TRY(hwc_require_connection(client));
    if (hand != 0 && hand <= client->last_request) return HWC_OK;
    return hwc_fail(&client->error, HWC_INVALID, "a hand is the id of a request that took hold");
}

hwc_status hwc_drag_hand(hwc_client *client, uint64_t hand, hwc_vec3 to) {
    HWC_TRY(check_hand(client, hand));
    HWC_TRY(hwc_drag_to(client, &(hawser_Target){.hand = hand},
                        (hawser_Sample){.position = hwc_vector_out(to)}));
    hwc_hand *own = hand_of(client, hand);
    if (!own) return HWC_OK;
    const hwc_thing *rope = own->has_target ? NULL : hwc_rope_of(client, own->rope);
    const hwc_drawing *drawing = rope ? hwc_draw(client, rope) : NULL;
    if (drawing)
        own->target =
            hwc_point_at(drawing->points, drawing->materials, drawing->count, own->material);
    if (drawing || own->has_target) own->lead += exp(1 / FADING) * hwc_apart(own->target, to);
    own->target = to;
    own->has_target = true;
    return HWC_OK;
}

hwc_status hwc_slide_hand(hwc_client *client, uint64_t hand, double speed, uint64_t *request) {
    HWC_TRY(check_hand(client, hand));
    hawser_Command command = {.which_action = hawser_Command_slide_grab_tag,
                              .action.slide_grab.speed = speed};
    HWC_TRY(hwc_request(client, (hawser_Request){.hand = hand}, &command, request));
    if (hand_of(client, hand)) hand_of(client, hand)->has_slid = true;
    return HWC_OK;
}

hwc_status hwc_release_hand(hwc_client *client, uint64_t hand, uint64_t *request) {
    HWC_TRY(check_hand(client, hand));
    hawser_Command command = {.which_action = hawser_Command_release_grab_tag};
    HWC_TRY(hwc_request(client, (hawser_Request){.hand = hand}, &command, request));
    hwc_drag_stop(client, hand);
    if (hand_of(client, hand)) *hand_of(client, hand) = (hwc_hand){0};
    return HWC_OK;
}

void hwc_hands_note_result(hwc_client *client, const hwc_result *result) {
    hwc_hand *hand = result->request != 0 ? hand_of(client, result->request) : NULL;
    if (hand) hand->grab = result->created;
    if (hand && result->status != HWC_OK) *hand = (hwc_hand){0};
}

void hwc_hands_note_event(hwc_client *client, const hwc_event *event) {
    if (event->type != HWC_EVENT_RELEASED) return;
    hwc_id grab = event->subject.id.kind == HWC_GRAB ? event->subject.id : event->other.id;
    for (hwc_hand *hand = client->hands; hand < client->hands + HWC_MAX_HANDS; hand++)
        if (hand->grab.index == grab.index && hand->grab.generation == grab.generation)
            *hand = (hwc_hand){0};
}

/* For a world that has gone to another time. A grab that is unanswered applies to the new one. */
void hwc_hands_let_go(hwc_client *client) {
    for (hwc_hand *hand = client->hands; hand < client->hands + HWC_MAX_HANDS; hand++)
        if (hand->grab.generation != 0) *hand = (hwc_hand){0};
}

/* The lead fades once the drawn rope has had time to show the move. So a rope that the server does
 * not let follow, as when it is taut, is soon drawn where it truly is. */
void hwc_hands_update(hwc_client *client) {
    double elapsed = (double)(client->now - client->updated) / (double)HW_SECOND;
    double lateness = hwc_get_info(client).round_trip + hwc_timeline_delay(&client->timeline);
    for (hwc_hand *hand = client->hands; hand < client->hands + HWC_MAX_HANDS; hand++)
        if (hand->lead > 0) hand->lead *= exp(-elapsed / (FADING * (lateness + SETTLING)));
}

static bool is_on(const hwc_client *client, const hwc_hand *hand, const hwc_thing *rope) {
    for (; rope; rope = hwc_parent_of(client, rope))
        if (rope->object.id.index == hand->rope.index &&
            rope->object.id.generation == hand->rope.generation)
            return true;
    return false;
}

/* From the point at `first` outwards. The shift fades to nothing at whatever next holds the rope.
 */
static void shift_side(hwc_drawing *drawing, int64_t first, int step, bool is_pinned,
                       double material, hwc_vec3 shift) {
    int64_t last = first, end = step > 0 ? (int64_t)drawing->count - 1 : 0;
    while (last != end && !drawing->stations[last]) last += step;
    double length = drawing->materials[last] - material;
    bool is_held = last != end || is_pinned;
    for (int64_t point = first; point != last + step; point += step) {
        double way = length != 0 ? (drawing->materials[point] - material) / length : 1;
        drawing->points[point] = hwc_plus(drawing->points[point], is_held ? 1 - way : 1, shift);
    }
}

void hwc_hands_bend(const hwc_client *client, const hwc_thing *rope, hwc_drawing *drawing) {
    for (const hwc_hand *hand = client->hands; hand < client->hands + HWC_MAX_HANDS; hand++) {
        if (!(hand->lead > 0) || client->def.newest_only || !is_on(client, hand, rope)) continue;
        const double *materials = drawing->materials;
        double material =
            hand->has_slid ? hwc_nearest_material(drawing, hand->target) : hand->material;
        if (!(material >= materials[0] && material <= materials[drawing->count - 1])) continue;
        hwc_vec3 held = hwc_point_at(drawing->points, materials, drawing->count, material);
        double apart = hwc_apart(held, hand->target);
        hwc_vec3 shift = hwc_minus(
            hwc_mix(held, hand->target, apart > hand->lead ? hand->lead / apart : 1), held);
        uint32_t after = 1;
        while (after + 1 < drawing->count && materials[after] < material) after++;
        shift_side(drawing, after - 1, -1, rope->rope.start != hawser_End_Kind_FREE, material,
                   shift);
        shift_side(drawing, after, 1, rope->rope.end != hawser_End_Kind_FREE, material, shift);
    }
}

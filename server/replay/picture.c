#include "replay/picture.h"

#include "base/error.h"
#include "base/memory.h"
#include "recording.pb.h"
#include "replay/recorded_points.h"
#include "replay/shown.h"

#include <math.h>
#include <string.h>

#define LENGTH_ERROR 0x1p-15 /* m, of one that a snapshot gives */

/* A tick may remove everything and make as much again. */
enum { MOST_EVENTS = 2 * (HW_MAX_ROPES + HW_MAX_COLLIDERS) };

void hw_picture_init(hw_picture *picture, const hw_allocator *allocator) {
    *picture = (hw_picture){.allocator = allocator,
                            .rope_list.allocator = allocator,
                            .snapshot.allocator = allocator,
                            .cords.allocator = allocator};
    hw_pictured_props_init(&picture->props, allocator);
}

void hw_picture_free(hw_picture *picture) {
    hw_byte_buffer_free(&picture->rope_list);
    hw_byte_buffer_free(&picture->snapshot);
    hw_release(picture->allocator, picture->ropes);
    hw_cord_buffer_free(&picture->cords);
    hw_release(picture->allocator, picture->events);
    hw_pictured_props_free(&picture->props);
}

static hw_status emptied_on_failure(hw_picture *picture, hw_status status) {
    if (status == HW_OK) return HW_OK;
    picture->rope_list.size = picture->snapshot.size = 0;
    picture->rope_count = picture->point_count = picture->event_count = 0;
    picture->revision++;
    hw_pictured_props_clear(&picture->props);
    return status;
}

static bool is_size(double value) {
    return isfinite(value) && value >= 0;
}

static bool can_come_next(const hw_picture *picture, const hawser_RecordedRope *rope) {
    uint32_t count = picture->rope_count;
    return (count == 0 || rope->index > picture->ropes[count - 1].id.index) &&
           rope->index < HW_MAX_ROPES && rope->generation > 0 && rope->links > 0 &&
           rope->links <= HW_MAX_LINKS && picture->point_count + rope->links < HW_MAX_PARTICLES &&
           is_size(rope->rest_length) && is_size(rope->linear_density) && is_size(rope->radius);
}

static hw_end_kind kind_of(hawser_End_Kind kind) {
    return (uint32_t)kind <= _hawser_End_Kind_MAX ? (hw_end_kind)kind : HW_END_FREE;
}

/* A later release may know more solvers and kinds of end: its ropes still show. */
static hw_rope_info info_of(const hawser_RecordedRope *rope) {
    bool is_known_solver = (uint32_t)rope->solver <= _hawser_Solver_MAX;
    hw_rope_info info = {
        .size = sizeof info,
        .links = rope->links,
        .rest_length = rope->rest_length,
        .linear_density = rope->linear_density,
        .radius = rope->radius,
        .solver = is_known_solver ? (hw_solver)rope->solver : HW_SOLVER_DEFAULT,
        .passes = rope->passes,
        .start_kind = kind_of(rope->start_kind),
        .end_kind = kind_of(rope->end_kind),
        .gravity_scale = rope->rises ? -1 : 1,
    };
    memcpy(info.name, rope->name, sizeof info.name);
    return info;
}

static hw_status read_ropes(hw_picture *picture, hw_slice list, hw_error *error) {
    if (hw_slice_equal(list, hw_slice_of(&picture->rope_list))) return HW_OK;
    if (!hw_byte_buffer_set(&picture->rope_list, list)) return hw_fail_memory(error);
    picture->revision++;
    picture->rope_count = picture->point_count = 0;
    while (list.size > 0) {
        hawser_RecordedRope rope = hawser_RecordedRope_init_zero;
        if (!hw_list_take_message(&list, hawser_RecordedRope_fields, &rope) ||
            !can_come_next(picture, &rope))
            return hw_fail(error, HW_DAMAGED, NULL, "its rope list is malformed");
        if (!hw_reserve(picture->allocator, &picture->ropes, &picture->rope_capacity,
                        picture->rope_count + 1, sizeof *picture->ropes))
            return hw_fail_memory(error);
        picture->ropes[picture->rope_count++] =
            (hw_pictured_rope){.id = {rope.index, rope.generation}, .info = info_of(&rope)};
        picture->point_count += rope.links + 1;
    }
    return HW_OK;
}

static hw_status read_events(hw_picture *picture, hw_slice list, hw_error *error) {
    picture->event_count = 0;
    while (list.size > 0) {
        hawser_ShownEvent recorded = hawser_ShownEvent_init_zero;
        if (!hw_list_take_message(&list, hawser_ShownEvent_fields, &recorded))
            return hw_fail(error, HW_DAMAGED, NULL, "an event is malformed");
        if (hw_event_name((hw_event_type)recorded.type) == NULL) continue;
        if (picture->event_count == MOST_EVENTS) continue;
        if (!hw_reserve(picture->allocator, &picture->events, &picture->event_capacity,
                        picture->event_count + 1, sizeof *picture->events))
            return hw_fail_memory(error);
        picture->events[picture->event_count++] = hw_shown_event(&recorded);
    }
    return HW_OK;
}

static hw_status read_frame(hw_picture *picture, const hw_frame *frame, hw_error *error) {
    if (frame->ropes.bytes != NULL) HW_TRY(read_ropes(picture, frame->ropes, error));
    if (frame->snapshot.bytes != NULL) {
        picture->has_points = false;
        picture->snapshot_tick = frame->tick;
        if (!hw_byte_buffer_set(&picture->snapshot, frame->snapshot)) return hw_fail_memory(error);
    }
    HW_TRY(hw_pictured_props_update(&picture->props, frame, error));
    return read_events(picture, frame->events, error);
}

hw_status hw_picture_update(hw_picture *picture, const hw_frame *frame, hw_error *error) {
    return emptied_on_failure(picture, read_frame(picture, frame, error));
}

/* A curve's drawn points follow its own in the buffer. */
static bool hang(hw_picture *picture, const hw_pictured_rope *rope, hw_vec3 gravity) {
    hw_cord hung;
    return hw_cord_buffer_hang(&picture->cords, rope->first_point, rope->layout, &rope->info,
                               gravity, &hung);
}

/* A winch changes a rope's links and length while the list stays as it is. */
static hw_status read_points(hw_picture *picture, hw_vec3 gravity, hw_error *error) {
    hw_slice snapshot = hw_slice_of(&picture->snapshot);
    picture->cords.count = 0;
    for (uint32_t i = 0; i < picture->rope_count; i++) {
        hw_pictured_rope *rope = &picture->ropes[i];
        hw_cord cord;
        rope->first_point = picture->cords.count;
        hw_status status = hw_snapshot_take_rope(&snapshot, i, &picture->cords, &cord);
        if (status == HW_NO_MEMORY) return hw_fail_memory(error);
        if (status != HW_OK) return hw_fail(error, status, NULL, "a snapshot is malformed");
        rope->layout = cord.layout;
        rope->info.mode = cord.layout.is_curve ? HW_MODE_CATENARY : HW_MODE_SIMULATED;
        if (!cord.layout.is_curve || rope->info.links < cord.layout.links)
            rope->info.links = cord.layout.links;
        rope->info.material_start = cord.materials[0];
        double length = cord.materials[cord.layout.links] - cord.materials[0];
        if (fabs(length - rope->info.rest_length) > LENGTH_ERROR) rope->info.rest_length = length;
        if (cord.layout.is_curve && !hang(picture, rope, gravity)) return hw_fail_memory(error);
    }
    picture->has_points = true;
    return HW_OK;
}

hw_status hw_picture_decode_points(hw_picture *picture, hw_vec3 gravity, hw_error *error) {
    hw_status status = picture->has_points ? HW_OK : read_points(picture, gravity, error);
    if (status == HW_OK) status = hw_pictured_props_decode(&picture->props, error);
    return emptied_on_failure(picture, status);
}

static uint32_t count_below(const hw_picture *picture, uint64_t index) {
    uint32_t low = 0, high = picture->rope_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (picture->ropes[middle].id.index < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool hw_picture_next(const hw_picture *picture, hw_rope_id *rope) {
    uint32_t place = rope->generation == 0 ? 0 : count_below(picture, (uint64_t)rope->index + 1);
    if (place == picture->rope_count) return false;
    *rope = picture->ropes[place].id;
    return true;
}

const hw_pictured_rope *hw_picture_find(const hw_picture *picture, hw_rope_id rope) {
    uint32_t place = count_below(picture, rope.index);
    if (place == picture->rope_count) return NULL;
    const hw_pictured_rope *found = &picture->ropes[place];
    return found->id.index == rope.index && found->id.generation == rope.generation ? found : NULL;
}

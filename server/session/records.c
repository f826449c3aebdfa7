/* Encoding what a survey found. */
#include "base/memory.h"
#include "session/survey.h"

#include <string.h>

bool hw_record_take(hw_bytes *records, unsigned channels, hw_record *record) {
    while (records->size > 0) {
        memcpy(&record->head, records->data, sizeof record->head);
        record->bytes = records->data + sizeof record->head;
        size_t size = sizeof record->head + record->head.size;
        *records = (hw_bytes){records->data + size, records->size - size};
        if ((record->head.channel & ~channels) == 0) return true;
    }
    return false;
}

static bool add(hw_queue *codes, uint8_t kind, uint8_t channel, const uint8_t *bytes, size_t size) {
    hw_record_head head = {(uint16_t)size, kind, channel};
    uint8_t *room = hw_queue_extend(codes, sizeof head + size);
    if (!room) return false;
    memcpy(room, &head, sizeof head);
    memcpy(room + sizeof head, bytes, size);
    return true;
}

static bool add_tensions(hw_survey *survey, const hw_view *view, hw_rope_id rope, uint32_t handle) {
    hw_rope_info info = {.size = sizeof info};
    uint32_t links = view->tensions(view->source, rope, NULL, 0), total = links + 2;
    if (links == 0 || view->describe(view->source, rope, &info) != HW_OK) return true;
    if (!hw_reserve(NULL, &survey->tensions, &survey->tension_capacity, total, sizeof(double)))
        return false;
    view->tensions(view->source, rope, survey->tensions + 1, links);
    survey->tensions[0] = hw_distance(info.start_force, (hw_vec3){0});
    survey->tensions[links + 1] = hw_distance(info.end_force, (hw_vec3){0});
    for (uint32_t next = 0; next < total;) {
        uint8_t bytes[HW_RECORD_MAX_BYTES];
        size_t size = hw_tensions_encode(survey->tensions, total, handle, &next, bytes);
        if (!add(&survey->codes, HW_TENSIONS, HW_CHANNEL_TENSION, bytes, size)) return false;
    }
    return true;
}

bool hw_survey_encode(hw_survey *survey, const hw_roster *roster, const hw_view *view,
                      const hw_mover *mover, uint32_t grid_bits, bool is_homed, unsigned channels) {
    const hw_thing *thing = &roster->things[mover->handle];
    if (thing->ref.kind != HW_OBJECT_ROPE)
        return add(&survey->codes, HW_POSES,
                   thing->ref.kind == HW_OBJECT_GRAB ? HW_CHANNEL_GRABS : 0, mover->pose.bytes,
                   mover->pose.size);
    hw_cord cord = hw_cord_buffer_at(&survey->cords, mover->first_point, mover->layout);
    bool is_plain = hw_cord_is_plain(&cord, thing->plain);
    for (uint32_t next = 0; next <= cord.layout.links;) {
        uint8_t bytes[HW_RECORD_MAX_BYTES];
        size_t size = hw_cord_encode_homed(&cord, is_homed ? &thing->home : NULL, mover->handle,
                                           is_plain, grid_bits, &next, bytes);
        if (!add(&survey->codes, HW_SPANS, 0, bytes, size)) return false;
    }
    return !(channels & HW_CHANNEL_TENSION) ||
           add_tensions(survey, view, hw_rope_of(thing->ref), mover->handle);
}

hw_bytes hw_survey_records(hw_survey *survey, const hw_roster *roster, const hw_view *view,
                           uint32_t leader, uint32_t grid_bits, bool is_homed) {
    hw_mover *first = &survey->movers[leader];
    if (first->codes[is_homed][grid_bits].size == 0) {
        size_t offset = survey->codes.size;
        uint32_t member = leader;
        do {
            const hw_mover *mover = &survey->movers[member];
            if (!hw_survey_encode(survey, roster, view, mover, grid_bits, is_homed,
                                  survey->channels))
                return (hw_bytes){0};
            member = mover->next;
        } while (member != 0);
        first->codes[is_homed][grid_bits].offset = (uint32_t)offset;
        first->codes[is_homed][grid_bits].size = (uint32_t)(survey->codes.size - offset);
    }
    return (hw_bytes){hw_queue_front(&survey->codes) + first->codes[is_homed][grid_bits].offset,
                      first->codes[is_homed][grid_bits].size};
}

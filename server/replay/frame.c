#include "replay/frame.h"

#include "recording.pb.h"

#include <pb_decode.h>
#include <pb_encode.h>

/* Fields are coded one by one, so that large ones are neither copied nor given a fixed bound. */
static hw_slice *slice_with_tag(hw_frame *frame, uint32_t tag) {
    switch (tag) {
    case hawser_Frame_header_tag: return &frame->header;
    case hawser_Frame_origin_tag: return &frame->origin;
    case hawser_Frame_early_commands_tag: return &frame->early_commands;
    case hawser_Frame_late_commands_tag: return &frame->late_commands;
    case hawser_Frame_state_tag: return &frame->state;
    case hawser_Frame_ropes_tag: return &frame->ropes;
    case hawser_Frame_snapshot_tag: return &frame->snapshot;
    case hawser_Frame_events_tag: return &frame->events;
    case hawser_Frame_props_tag: return &frame->props;
    case hawser_Frame_triangles_tag: return &frame->triangles;
    case hawser_Frame_poses_tag: return &frame->poses;
    default: return NULL;
    }
}

static bool encode(pb_ostream_t *stream, hw_frame frame) {
    bool ok = pb_encode_tag(stream, PB_WT_VARINT, hawser_Frame_tick_tag) &&
              pb_encode_varint(stream, frame.tick) &&
              pb_encode_tag(stream, PB_WT_64BIT, hawser_Frame_hash_tag) &&
              pb_encode_fixed64(stream, &frame.hash);
    for (uint32_t tag = hawser_Frame_header_tag; ok && slice_with_tag(&frame, tag) != NULL; tag++) {
        const hw_slice *slice = slice_with_tag(&frame, tag);
        if (slice->bytes == NULL) continue;
        ok = pb_encode_tag(stream, PB_WT_STRING, tag) &&
             pb_encode_string(stream, slice->bytes, slice->size);
    }
    return ok;
}

bool hw_frame_add(hw_byte_buffer *list, const hw_frame *frame) {
    pb_ostream_t measure = PB_OSTREAM_SIZING;
    if (!encode(&measure, *frame)) return false;
    uint8_t *item = hw_list_add(list, measure.bytes_written);
    if (item == NULL) return false;
    pb_ostream_t stream = pb_ostream_from_buffer(item, measure.bytes_written);
    return encode(&stream, *frame);
}

static bool decode_field(pb_istream_t *stream, hw_slice item, hw_frame *frame) {
    pb_wire_type_t type = PB_WT_VARINT;
    uint32_t tag = 0, size = 0;
    bool at_end = false;
    if (!pb_decode_tag(stream, &type, &tag, &at_end)) return false;
    if (tag == hawser_Frame_tick_tag)
        return type == PB_WT_VARINT && pb_decode_varint(stream, &frame->tick);
    if (tag == hawser_Frame_hash_tag)
        return type == PB_WT_64BIT && pb_decode_fixed64(stream, &frame->hash);

    hw_slice *slice = slice_with_tag(frame, tag);
    if (slice == NULL) return pb_skip_field(stream, type);
    if (type != PB_WT_STRING || !pb_decode_varint32(stream, &size)) return false;
    *slice = (hw_slice){item.bytes + (item.size - stream->bytes_left), size};
    return pb_read(stream, NULL, size);
}

bool hw_frame_take(hw_slice *list, hw_frame *frame) {
    hw_slice item;
    if (!hw_list_take(list, &item)) return false;
    *frame = (hw_frame){0};
    pb_istream_t stream = pb_istream_from_buffer(item.bytes, item.size);
    while (stream.bytes_left > 0)
        if (!decode_field(&stream, item, frame)) return false;
    return true;
}

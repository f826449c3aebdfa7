#include "replay/frame_reader.h"

#include "base/error.h"
#include "base/memory.h"
#include "recording.pb.h"

#include <inttypes.h>
#include <pb_decode.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double lowest_tick_rate = 1e-3, highest_tick_rate = 1e6;

void hw_frame_reader_notify(const hw_frame_reader *reader, hw_notice kind, const char *format,
                            ...) {
    if (reader->def.notice == NULL) return;
    char message[768];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reader->def.notice(reader->def.user, kind, message);
}

static void lose_step(hw_frame_reader *reader) {
    reader->chunk.frames = (hw_slice){0};
    reader->is_in_step = false;
}

void hw_frame_reader_reject(hw_frame_reader *reader, const char *reason) {
    const hw_chunk *chunk = &reader->chunk;
    reader->info.damaged_chunks++;
    if (chunk->condition == HW_CHUNK_BAD_HEAD) {
        hw_frame_reader_notify(reader, HW_NOTICE_DAMAGED,
                               "the chunk at bytes %" PRIu64 " to %" PRIu64 " is damaged: %s",
                               chunk->offset, reader->chunks.offset - 1, reason);
    } else {
        hw_frame_reader_notify(reader, HW_NOTICE_DAMAGED,
                               "chunk %u (byte %" PRIu64 ", ticks %" PRIu64 " to %" PRIu64
                               ") is damaged: %s",
                               chunk->head.number, chunk->offset, chunk->head.first_tick,
                               chunk->head.last_tick, reason);
    }
    lose_step(reader);
}

static void reach_end(hw_frame_reader *reader, bool is_cut_off) {
    reader->is_at_end = true;
    if (!is_cut_off) return;
    reader->info.cut_off = true;
    hw_frame_reader_notify(reader, HW_NOTICE_CUT_OFF,
                           "the recording is cut off: it plays to its last whole chunk, which "
                           "ends at tick %" PRIu64,
                           reader->info.tick);
}

static void read_end_marker(hw_frame_reader *reader) {
    hw_frame frame;
    reader->is_after_end_marker = true;
    if (reader->is_in_step && hw_frame_take(&reader->chunk.frames, &frame) &&
        frame.tick == reader->info.tick && frame.hash == reader->info.hash)
        reader->closing = frame;
    lose_step(reader);
}

static void enter_whole_chunk(hw_frame_reader *reader, uint32_t expected_number) {
    const hw_chunk_head *head = &reader->chunk.head;
    if (reader->is_in_step && head->number > expected_number) {
        reader->info.damaged_chunks++;
        reader->is_in_step = false;
        hw_frame_reader_notify(reader, HW_NOTICE_DAMAGED,
                               "the recording is damaged: chunk %u is missing at byte %" PRIu64,
                               expected_number, reader->chunk.offset);
    }
    if (head->kind == HW_CHUNK_END) {
        read_end_marker(reader);
    } else if (head->kind == HW_CHUNK_MORE && !reader->is_in_step) {
        if (reader->info.damaged_chunks == 0)
            hw_frame_reader_reject(reader, "no checkpoint comes before it");
        lose_step(reader);
    }
}

/* The start of another chunk would be a recording that went on, and was then cut off. */
static bool is_stray(const hw_frame_reader *reader) {
    const hw_chunk *chunk = &reader->chunk;
    uint64_t size = reader->chunks.source.size;
    return reader->is_after_end_marker && reader->chunks.offset == size &&
           (chunk->condition == HW_CHUNK_BAD_HEAD || size - chunk->offset < HW_CHUNK_HEAD_SIZE);
}

static void reject_stray_bytes(hw_frame_reader *reader) {
    reader->info.damaged_chunks++;
    hw_frame_reader_notify(reader, HW_NOTICE_DAMAGED,
                           "the recording has stray bytes after its end marker, from byte %" PRIu64,
                           reader->chunk.offset);
}

static hw_status read_chunk(hw_frame_reader *reader, hw_error *error) {
    uint32_t expected_number = reader->chunk.head.number + 1;
    HW_TRY(hw_chunk_reader_next(&reader->chunks, &reader->chunk, error));
    reader->info.bytes_read = reader->chunks.offset;
    if (reader->chunk.condition == HW_CHUNK_NONE) {
        reach_end(reader, !reader->is_after_end_marker);
        return HW_OK;
    }
    if (is_stray(reader)) {
        reject_stray_bytes(reader);
        return HW_OK;
    }
    reader->closing = (hw_frame){0};
    reader->is_after_end_marker = false;
    switch (reader->chunk.condition) {
    case HW_CHUNK_WHOLE: enter_whole_chunk(reader, expected_number); break;
    case HW_CHUNK_BAD_HEAD: hw_frame_reader_reject(reader, "its head is unreadable"); break;
    case HW_CHUNK_BAD_BODY:
        reader->is_after_end_marker = reader->chunk.head.kind == HW_CHUNK_END;
        hw_frame_reader_reject(reader, "it does not match its checksum");
        break;
    default: reach_end(reader, true); break;
    }
    return HW_OK;
}

/* The simulation version may change along a recording, as when a newer release goes on with it. */
static bool read_header(hw_slice bytes, hw_frame_reader *reader) {
    hw_replay_info *info = &reader->info;
    hawser_RecordingHeader header = hawser_RecordingHeader_init_zero;
    pb_istream_t stream = pb_istream_from_buffer(bytes.bytes, bytes.size);
    if (!pb_decode(&stream, hawser_RecordingHeader_fields, &header)) return false;
    if (header.numbers > HW_NUMBERS_FIXED) return false;
    if (!(header.tick_rate >= lowest_tick_rate && header.tick_rate <= highest_tick_rate))
        return false;
    if (info->tick_rate != 0 &&
        (header.tick_rate != info->tick_rate || (hw_numbers)header.numbers != info->numbers))
        return false;
    info->format_version = header.format_version;
    info->simulation_version = header.simulation_version;
    info->numbers = (hw_numbers)header.numbers;
    info->tick_rate = header.tick_rate;
    reader->gravity = (hw_vec3){header.gravity.x, header.gravity.y, header.gravity.z};
    memcpy(info->name, header.name, sizeof info->name);
    return true;
}

/* Gives what is wrong with the chunk's next frame, or NULL. */
static const char *take_frame(hw_frame_reader *reader) {
    hw_frame *frame = &reader->frame;
    const hw_chunk_head *head = &reader->chunk.head;
    if (!hw_frame_take(&reader->chunk.frames, frame)) return "a frame is malformed";
    if (frame->tick < head->first_tick || frame->tick > head->last_tick ||
        frame->tick == UINT64_MAX || (reader->has_tick && frame->tick <= reader->info.tick))
        return "its ticks are out of order";
    reader->follows = reader->is_in_step && frame->tick == reader->info.tick + 1;
    if (frame->ropes.bytes != NULL && frame->snapshot.bytes == NULL)
        return "a rope list has no snapshot";
    if (frame->header.bytes == NULL) return reader->follows ? NULL : "it lacks a checkpoint";
    if (frame->state.bytes == NULL || frame->ropes.bytes == NULL) return "it lacks a checkpoint";
    return read_header(frame->header, reader) ? NULL : "its header is malformed";
}

static void accept_frame(hw_frame_reader *reader) {
    if (reader->has_tick && !reader->follows) {
        reader->info.gaps += reader->is_in_step;
        hw_frame_reader_notify(reader, HW_NOTICE_GAP,
                               "after tick %" PRIu64 ", %splay resumes at the checkpoint of tick "
                               "%" PRIu64,
                               reader->info.tick,
                               reader->is_in_step ? "the recorder left ticks out; " : "",
                               reader->frame.tick);
    }
    reader->has_tick = reader->is_in_step = true;
    reader->info.tick = reader->frame.tick;
    reader->info.hash = reader->frame.hash;
}

hw_status hw_frame_reader_next(hw_frame_reader *reader, hw_error *error) {
    while (!reader->is_at_end) {
        if (reader->chunk.frames.size == 0) {
            HW_TRY(read_chunk(reader, error));
            continue;
        }
        const char *fault = take_frame(reader);
        if (fault == NULL) {
            accept_frame(reader);
            return HW_OK;
        }
        hw_frame_reader_reject(reader, fault);
    }
    reader->frame = (hw_frame){0};
    return hw_fail(error, HW_NOT_FOUND, NULL, "the recording ends at tick %" PRIu64,
                   reader->info.tick);
}

hw_status hw_frame_reader_seek(hw_frame_reader *reader, uint64_t tick, hw_error *error) {
    lose_step(reader);
    reader->frame = reader->closing = (hw_frame){0};
    reader->has_tick = reader->is_after_end_marker = reader->is_at_end = false;
    return hw_chunk_reader_seek(&reader->chunks, tick, error);
}

/* Learns the header. Play will come this way again, so for now nothing is told or counted. */
static hw_status peek_at_first_frame(hw_frame_reader *reader, hw_error *error) {
    hw_replay_def def = reader->def;
    reader->def.notice = NULL;
    hw_status status = hw_frame_reader_next(reader, error);
    reader->def = def;
    if (status == HW_NOT_FOUND) {
        const char *reason = "it holds no ticks";
        if (reader->info.cut_off) reason = "it is cut off before its first whole chunk";
        if (reader->info.damaged_chunks > 0) reason = "it is damaged, and no checkpoint is whole";
        return hw_fail(error, HW_DAMAGED, NULL, "%s", reason);
    }
    HW_TRY(status);
    reader->info.first_tick = reader->info.tick;
    reader->info.damaged_chunks = reader->info.bytes_read = 0;
    return hw_frame_reader_seek(reader, 0, error);
}

hw_status hw_frame_reader_open(hw_frame_reader *reader, const hw_replay_def *def, hw_error *error) {
    *reader = (hw_frame_reader){.def = hw_replay_default(), .info.size = sizeof reader->info};
    hw_copy_sized(&reader->def, sizeof reader->def, def, def->size);
    HW_TRY(
        hw_chunk_reader_open(&reader->chunks, reader->def.source, &reader->def.allocator, error));
    return peek_at_first_frame(reader, error);
}

void hw_frame_reader_free(hw_frame_reader *reader) {
    hw_chunk_reader_free(&reader->chunks);
}

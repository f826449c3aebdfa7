/* Deciding what each tick's frame holds, and passing it on to be written. */
#include "base/error.h"
#include "base/memory.h"
#include "recording.pb.h"
#include "replay/capture.h"
#include "replay/chunk_writer.h"
#include "replay/recorded_props.h"

#include <hawser/command.h>
#include <inttypes.h>
#include <pb_encode.h>
#include <string.h>

static const double longest_seconds = 3600;

struct hw_recorder {
    /* Fixed at creation. */
    hw_recorder_def def;
    uint64_t chunk_ticks, checkpoint_ticks, snapshot_ticks;
    uint8_t header[hawser_RecordingHeader_size];
    size_t header_size;

    /* The world's thread's. */
    hw_world *world;
    hw_byte_buffer origin, early_commands, late_commands;
    bool has_frame, has_lost_commands;
    uint64_t tick; /* of the last frame, or else of the origin */
    uint64_t hash, revision, key_tick;
    size_t state_size;
    hw_recorded_props props;
    hw_capture *own_capture;

    /* The writing thread's. */
    hw_chunk_writer chunks;
    hw_byte_buffer snapshot;
    hw_error failure;
};

void hw_recorder_def_init(hw_recorder_def *def, size_t size) {
    /* A chunk is under a second, so that with the time to write it a crash loses at most one. */
    const hw_recorder_def defaults = {
        .chunk_seconds = 0.8, .checkpoint_seconds = 4, .snapshot_rate = 20};
    memset(def, 0, size);
    hw_copy_sized(def, size, &defaults, sizeof defaults);
}

static void gather_command(void *user, const hw_command *command) {
    hw_recorder *recorder = user;
    if (command->tick - recorder->tick > 1) recorder->has_lost_commands = true;
    if (recorder->has_lost_commands) return;
    hw_byte_buffer *list =
        command->tick == recorder->tick ? &recorder->early_commands : &recorder->late_commands;
    size_t size = hw_command_encode(command, NULL, 0);
    uint8_t *item = hw_list_add(list, size);
    if (item == NULL || hw_command_encode(command, item, size) != size)
        recorder->has_lost_commands = true;
}

static hw_status check_def(const hw_recorder_def *def, hw_error *error) {
    if (def->sink.write == NULL) return hw_fail(error, HW_INVALID, "sink", "there is no sink");
    if (!(def->chunk_seconds > 0 && def->chunk_seconds <= longest_seconds))
        return hw_fail(error, HW_INVALID, "chunk_seconds",
                       "chunk_seconds must be above 0 and at most %g", longest_seconds);
    if (!(def->checkpoint_seconds > 0 && def->checkpoint_seconds <= longest_seconds))
        return hw_fail(error, HW_INVALID, "checkpoint_seconds",
                       "checkpoint_seconds must be above 0 and at most %g", longest_seconds);
    if (!(def->snapshot_rate >= 1 / longest_seconds))
        return hw_fail(error, HW_INVALID, "snapshot_rate", "snapshot_rate must be at least %g",
                       1 / longest_seconds);
    return HW_OK;
}

static uint64_t whole_ticks(double ticks) {
    return ticks < 1 ? 1 : (uint64_t)(ticks + 0.5);
}

static void copy_whole_characters(char *target, size_t capacity, const char *text) {
    size_t length = strlen(text);
    if (length >= capacity) {
        length = capacity - 1;
        while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) length--;
    }
    memcpy(target, text, length);
    target[length] = '\0';
}

static bool take_settings(hw_recorder *recorder) {
    hw_world_def settings = hw_world_default();
    hw_world_settings(recorder->world, &settings);
    recorder->chunk_ticks = whole_ticks(recorder->def.chunk_seconds * settings.tick_rate);
    recorder->checkpoint_ticks = whole_ticks(recorder->def.checkpoint_seconds * settings.tick_rate);
    recorder->snapshot_ticks = whole_ticks(settings.tick_rate / recorder->def.snapshot_rate);

    hawser_RecordingHeader header = {.format_version = HW_RECORDING_FORMAT,
                                     .simulation_version = hw_simulation_version(),
                                     .numbers = settings.numbers,
                                     .tick_rate = settings.tick_rate,
                                     .release = HW_VERSION,
                                     .has_gravity = true,
                                     .gravity = hw_show_vector(settings.gravity)};
    if (recorder->def.name != NULL)
        copy_whole_characters(header.name, sizeof header.name, recorder->def.name);
    pb_ostream_t stream = pb_ostream_from_buffer(recorder->header, sizeof recorder->header);
    bool ok = pb_encode(&stream, hawser_RecordingHeader_fields, &header);
    recorder->header_size = stream.bytes_written;
    return ok;
}

static hw_status start(hw_recorder *recorder, hw_error *error) {
    const hw_allocator *allocator = &recorder->def.allocator;
    recorder->origin = recorder->early_commands = recorder->late_commands = recorder->snapshot =
        (hw_byte_buffer){.allocator = allocator};
    hw_recorded_props_init(&recorder->props, allocator);
    hw_chunk_writer_init(&recorder->chunks, recorder->def.sink, allocator);
    recorder->tick = hw_world_tick(recorder->world);
    recorder->own_capture = hw_capture_create(recorder);
    if (recorder->own_capture == NULL || !take_settings(recorder) ||
        !hw_byte_buffer_set_state(&recorder->origin, recorder->world))
        return hw_fail_memory(error);
    hw_status status = hw_world_add_observer(recorder->world, gather_command, recorder);
    if (status == HW_OK) return HW_OK;
    return hw_fail(error, status, NULL, "%s", hw_world_error(recorder->world));
}

hw_status hw_recorder_create(hw_world *world, const hw_recorder_def *def, hw_recorder **recorder,
                             hw_error *error) {
    *recorder = NULL;
    if (def == NULL || def->size == 0)
        return hw_fail(error, HW_INVALID, "size", "expected a def from hw_recorder_default()");
    hw_recorder_def whole = hw_recorder_default();
    hw_copy_sized(&whole, sizeof whole, def, def->size);
    HW_TRY(check_def(&whole, error));
    hw_recorder *created = hw_allocate(&whole.allocator, 1, sizeof *created);
    if (created == NULL) return hw_fail_memory(error);
    created->def = whole;
    created->world = world;
    hw_status status = start(created, error);
    if (status == HW_OK) *recorder = created;
    if (status != HW_OK) hw_recorder_destroy(created);
    return status;
}

void hw_recorder_destroy(hw_recorder *recorder) {
    if (recorder == NULL) return;
    hw_world_remove_observer(recorder->world, gather_command, recorder);
    hw_capture_destroy(recorder->own_capture);
    hw_recorded_props_free(&recorder->props);
    hw_chunk_writer_free(&recorder->chunks);
    hw_byte_buffer_free(&recorder->origin);
    hw_byte_buffer_free(&recorder->early_commands);
    hw_byte_buffer_free(&recorder->late_commands);
    hw_byte_buffer_free(&recorder->snapshot);
    hw_allocator allocator = recorder->def.allocator;
    hw_release(&allocator, recorder);
}

hw_capture *hw_capture_create(const hw_recorder *recorder) {
    return hw_capture_allocate(&recorder->def.allocator);
}

static bool copy_unless_empty(const hw_byte_buffer *from, hw_byte_buffer *to, hw_slice *slice) {
    if (from->size == 0) return true;
    if (!hw_byte_buffer_set(to, hw_slice_of(from))) return false;
    *slice = hw_slice_of(to);
    return true;
}

/* What leads from the last frame, or from the origin, to this one. */
static bool capture_history(const hw_recorder *recorder, hw_capture *capture) {
    hw_frame *frame = &capture->frame;
    if (frame->tick == recorder->tick && recorder->early_commands.size == 0) return true;
    return copy_unless_empty(&recorder->origin, &capture->origin, &frame->origin) &&
           copy_unless_empty(&recorder->early_commands, &capture->early_commands,
                             &frame->early_commands) &&
           copy_unless_empty(&recorder->late_commands, &capture->late_commands,
                             &frame->late_commands);
}

static bool capture_world(hw_recorder *recorder, hw_capture *capture, bool is_key) {
    const hw_world *world = recorder->world;
    bool with_state = is_key || recorder->def.every_state;
    bool with_ropes = is_key || hw_world_revision(world) != recorder->revision;
    bool with_points = with_ropes || capture->frame.tick % recorder->snapshot_ticks == 0;
    if (is_key) capture->frame.header = (hw_slice){recorder->header, recorder->header_size};
    return (!with_state || hw_capture_state(capture, world, recorder->state_size)) &&
           (!with_ropes || hw_capture_ropes(capture, world)) &&
           (!with_points || hw_capture_points(capture, world)) &&
           hw_capture_events(capture, world) &&
           (!with_points || hw_capture_props(capture, world, &recorder->props));
}

static void remember_frame(hw_recorder *recorder, const hw_frame *frame) {
    recorder->has_frame = true;
    recorder->has_lost_commands = false;
    recorder->tick = frame->tick;
    recorder->hash = frame->hash;
    recorder->revision = hw_world_revision(recorder->world);
    if (frame->header.bytes != NULL) recorder->key_tick = frame->tick;
    if (frame->state.bytes != NULL) recorder->state_size = frame->state.size;
    recorder->early_commands.size = recorder->late_commands.size = 0;
    hw_byte_buffer_free(&recorder->origin);
}

hw_status hw_recorder_capture(hw_recorder *recorder, hw_capture *capture, hw_error *error) {
    hw_capture_begin(capture, recorder->world);
    uint64_t tick = capture->frame.tick;
    if (tick < recorder->tick + recorder->has_frame)
        return hw_fail(error, HW_INVALID, NULL,
                       "tick %" PRIu64 " cannot be recorded after tick %" PRIu64, tick,
                       recorder->tick);

    /* A frame that followed without its commands would read as a desync; a gap does not. */
    bool follows = tick - recorder->tick <= 1;
    if (follows && recorder->has_lost_commands) return hw_fail_memory(error);
    if (!follows) hw_recorded_props_forget(&recorder->props);
    bool is_key =
        !follows || !recorder->has_frame || tick - recorder->key_tick >= recorder->checkpoint_ticks;
    if ((follows && !capture_history(recorder, capture)) ||
        !capture_world(recorder, capture, is_key))
        return hw_fail_memory(error);

    remember_frame(recorder, &capture->frame);
    capture->has_frame = true;
    capture->ends_chunk = (tick - recorder->key_tick + 1) % recorder->chunk_ticks == 0;
    return HW_OK;
}

/* The last state gives a diff one more checkpoint to fall back on, however short the recording. */
void hw_recorder_capture_end(hw_recorder *recorder, hw_capture *capture) {
    hw_capture_begin(capture, recorder->world);
    capture->ends_recording = true;
    capture->has_frame = recorder->has_frame && capture->frame.tick == recorder->tick &&
                         capture->frame.hash == recorder->hash &&
                         hw_capture_state(capture, recorder->world, recorder->state_size) &&
                         hw_capture_points(capture, recorder->world) &&
                         hw_capture_props(capture, recorder->world, &recorder->props);
}

static hw_status write_capture(hw_recorder *recorder, const hw_capture *capture, hw_error *error) {
    hw_frame frame = capture->frame;
    if (capture->has_frame && capture->has_points) {
        if (!hw_point_set_encode(&capture->points, &recorder->snapshot))
            return hw_fail_memory(error);
        frame.snapshot = hw_slice_of(&recorder->snapshot);
    }
    if (capture->ends_recording)
        return hw_chunk_writer_end(&recorder->chunks, capture->has_frame ? &frame : NULL, error);
    if (capture->has_frame) HW_TRY(hw_chunk_writer_add(&recorder->chunks, &frame, error));
    return capture->ends_chunk ? hw_chunk_writer_flush(&recorder->chunks, error) : HW_OK;
}

hw_status hw_recorder_write(hw_recorder *recorder, const hw_capture *capture, hw_error *error) {
    hw_error *failure = &recorder->failure;
    if (failure->status == HW_OK && write_capture(recorder, capture, failure) == HW_OK) {
        if (capture->ends_recording) hw_fail(failure, HW_INVALID, NULL, "the recording has ended");
        return HW_OK;
    }
    if (error != NULL) *error = *failure;
    return failure->status;
}

hw_status hw_recorder_record(hw_recorder *recorder, hw_error *error) {
    HW_TRY(hw_recorder_capture(recorder, recorder->own_capture, error));
    return hw_recorder_write(recorder, recorder->own_capture, error);
}

hw_status hw_recorder_finish(hw_recorder *recorder, hw_error *error) {
    hw_recorder_capture_end(recorder, recorder->own_capture);
    return hw_recorder_write(recorder, recorder->own_capture, error);
}

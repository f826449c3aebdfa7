#include "session/stream.h"

#include <math.h>

double hw_distance(hw_vec3 first, hw_vec3 second) {
    double x = first.x - second.x, y = first.y - second.y, z = first.z - second.z;
    return sqrt(x * x + y * y + z * z);
}

void hw_bounds_include(hw_bounds *bounds, hw_vec3 point) {
    hw_vec3 low = bounds->low, high = bounds->high;
    bounds->low = (hw_vec3){fmin(low.x, point.x), fmin(low.y, point.y), fmin(low.z, point.z)};
    bounds->high = (hw_vec3){fmax(high.x, point.x), fmax(high.y, point.y), fmax(high.z, point.z)};
}

bool hw_target_is_sound(const hawser_Target *target) {
    bool sound = target->slot < HW_TARGET_SLOTS && target->samples_count > 0 &&
                 (unsigned)target->place <= HW_PLACE_ALONG && isfinite(target->distance);
    for (pb_size_t index = 0; index < target->samples_count; index++) {
        const hawser_Sample *sample = &target->samples[index];
        sound = sound && sample->stamp >= target->started && isfinite(sample->position.x) &&
                isfinite(sample->position.y) && isfinite(sample->position.z);
    }
    return sound;
}

static hw_vec3 position_of(const hawser_Sample *sample) {
    return (hw_vec3){sample->position.x, sample->position.y, sample->position.z};
}

/* The stream's first samples may have been lost, so the time that they took counts too. */
static hw_stream open_stream(const hawser_Target *target) {
    const hawser_Sample *first = &target->samples[0];
    return (hw_stream){.move = {.rope = {target->rope.index, target->rope.generation},
                                .place = (hw_place)target->place,
                                .distance = target->distance,
                                .to = position_of(first)},
                       .started = target->started,
                       .stamp = first->stamp,
                       .from = position_of(first),
                       .lead_in = (double)(first->stamp - target->started) / HW_STAMPS_PER_TICK,
                       .bounds = {position_of(first), position_of(first)},
                       .open = true,
                       .pending = true};
}

void hw_stream_accept(hw_stream *stream, const hawser_Target *target) {
    if (!stream->open || target->started > stream->started) *stream = open_stream(target);
    if (target->started < stream->started) return;
    stream->owes_ack = true;
    for (pb_size_t index = 0; index < target->samples_count; index++) {
        const hawser_Sample *sample = &target->samples[index];
        if (sample->stamp <= stream->stamp) continue;
        double ticks = (double)(sample->stamp - stream->stamp) / HW_STAMPS_PER_TICK;
        double moved = hw_distance(stream->move.to, position_of(sample));
        stream->top_speed = fmax(stream->top_speed, moved / ticks);
        stream->pending = stream->pending || moved > 0;
        stream->move.to = position_of(sample);
        stream->stamp = sample->stamp;
        stream->heap += ticks;
        hw_bounds_include(&stream->bounds, stream->move.to);
    }
}

#include "session/stream.h"

#include <math.h>

double hw_distance(hw_vec3 first, hw_vec3 second) {
    double x = first.x - second.x, y = first.y - second.y, z = first.z - second.z;
    return sqrt(x * x + y * y + z * z);
}

hw_vec3 hw_between(hw_vec3 from, hw_vec3 to, double share) {
    return (hw_vec3){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                     from.z + share * (to.z - from.z)};
}

hw_vec3 hw_toward(hw_vec3 from, hw_vec3 to, double most) {
    double distance = hw_distance(from, to);
    return distance <= most ? to : hw_between(from, to, most / distance);
}

static void widen(double *low, double *high, double value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

void hw_bounds_include(hw_bounds *bounds, hw_vec3 point) {
    widen(&bounds->low.x, &bounds->high.x, point.x);
    widen(&bounds->low.y, &bounds->high.y, point.y);
    widen(&bounds->low.z, &bounds->high.z, point.z);
}

static hw_vec3 position_of(const hawser_Sample *sample) {
    return (hw_vec3){sample->position.x, sample->position.y, sample->position.z};
}

/* The stream's first samples may have been lost, so the time that they took counts too. */
hw_stream hw_stream_open(const hawser_Target *target, const hawser_Sample *first) {
    return (hw_stream){.move = {.rope = {target->rope.index, target->rope.generation},
                                .place = (hw_place)target->place,
                                .distance = target->distance,
                                .to = position_of(first)},
                       .stamp = first->stamp,
                       .from = position_of(first),
                       .lead_in = (double)(first->stamp - target->started) / HW_STAMPS_PER_TICK,
                       .bounds = {position_of(first), position_of(first)},
                       .pending = true};
}

void hw_stream_add(hw_stream *stream, const hawser_Sample *sample) {
    if (sample->stamp <= stream->stamp) return;
    double ticks = (double)(sample->stamp - stream->stamp) / HW_STAMPS_PER_TICK;
    double moved = hw_distance(stream->move.to, position_of(sample));
    stream->top_speed = fmax(stream->top_speed, moved / ticks);
    stream->pending = stream->pending || moved > 0;
    stream->move.to = position_of(sample);
    stream->stamp = sample->stamp;
    stream->heap += ticks;
    hw_bounds_include(&stream->bounds, stream->move.to);
}

#include "session/feed.h"

#include "replay/shown.h"

#include <math.h>

#define DEEPEST 0.25                          /* s; more than that is a heap */
#define WATCH 2.0                             /* s over which the least depth is found */
#define MARGIN (HW_STAMPS_PER_TICK / 2)       /* that is kept beyond the need */
#define CATCHING_UP (HW_STAMPS_PER_TICK / 25) /* in a tick */

static void play_sample(hw_feed *feed, const hawser_Sample *sample) {
    if (feed->played.stamp == 0) feed->stream = hw_stream_open(&feed->target, sample);
    hw_stream_add(&feed->stream, sample);
    feed->played = *sample;
    feed->idle = 0;
}

static void play_first(hw_feed *feed) {
    play_sample(feed, &feed->waiting[feed->first]);
    feed->first = (feed->first + 1) % HW_FEED_SAMPLES;
    feed->count--;
}

void hw_feed_accept(hw_feed *feed, const hawser_Target *target) {
    if (!feed->is_open || target->started > feed->target.started)
        *feed = (hw_feed){.target = *target, .is_open = true};
    if (target->started < feed->target.started) return;
    feed->owes_ack = true;
    for (pb_size_t index = 0; index < target->samples_count; index++) {
        if (target->samples[index].stamp <= feed->newest) continue;
        if (feed->count == HW_FEED_SAMPLES) play_first(feed);
        feed->waiting[(feed->first + feed->count++) % HW_FEED_SAMPLES] = target->samples[index];
        feed->newest = target->samples[index].stamp;
    }
}

static hawser_Vec3 vector_between(hawser_Vec3 from, hawser_Vec3 to, double share) {
    return hw_show_vector(hw_between(hw_shown_vector(from), hw_shown_vector(to), share));
}

/* The world normalises the rotation. */
static hawser_Sample sample_between(const hawser_Sample *from, const hawser_Sample *to,
                                    uint64_t stamp) {
    double share = (double)(stamp - from->stamp) / (double)(to->stamp - from->stamp);
    hawser_Quat a = from->rotation, b = to->rotation;
    double kept = copysign(1 - share, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    hawser_Sample sample = share < 0.5 ? *from : *to;
    sample.stamp = stamp;
    sample.position = vector_between(from->position, to->position, share);
    sample.rotation = (hawser_Quat){kept * a.x + share * b.x, kept * a.y + share * b.y,
                                    kept * a.z + share * b.z, kept * a.w + share * b.w};
    sample.velocity = vector_between(from->velocity, to->velocity, share);
    sample.angular_velocity = vector_between(from->angular_velocity, to->angular_velocity, share);
    return sample;
}

static void watch_depth(hw_feed *feed, double tick_rate) {
    uint64_t depth = feed->newest - feed->played.stamp;
    if (feed->watched++ == 0 || depth < feed->least_depth) feed->least_depth = depth;
    if (depth == 0) feed->excess = 0;
    if (feed->watched < WATCH * tick_rate) return;
    feed->excess = feed->least_depth > MARGIN ? feed->least_depth - MARGIN : 0;
    feed->watched = 0;
}

/* A body that feels the ropes is played by the forces that it shows, and not by its clock. A state
 * between two of the engine's steps, or at a lateness that wavers, would shake it. */
static void play_body(hw_feed *feed, uint64_t age, uint64_t tick, double tick_rate) {
    if (feed->lateness < age || (double)(feed->lateness - age) > DEEPEST * tick_rate)
        feed->lateness = age;
    uint64_t depth = feed->lateness - age;
    if (feed->watched++ == 0 || depth < feed->least_depth) feed->least_depth = depth;
    if (feed->watched >= WATCH * tick_rate) {
        feed->lateness -= feed->least_depth >= 2;
        feed->watched = 0;
    }
    while (feed->count > 0 && feed->waiting[feed->first].felt + feed->lateness <= tick)
        play_first(feed);
}

void hw_feed_repeat_pulls(hw_feed *feed, hawser_Pull *pull) {
    if (pull->tick != feed->pulled_at + 1) feed->pull_count = 0;
    pull->earlier_forces_count = pull->earlier_torques_count = (pb_size_t)feed->pull_count;
    for (size_t age = 0; age < HW_EARLIER_PULLS; age++) {
        pull->earlier_forces[age] = feed->forces[age];
        pull->earlier_torques[age] = feed->torques[age];
        feed->forces[age] = age > 0 ? pull->earlier_forces[age - 1] : pull->force;
        feed->torques[age] = age > 0 ? pull->earlier_torques[age - 1] : pull->torque;
    }
    feed->pull_count += feed->pull_count < HW_EARLIER_PULLS;
    feed->pulled_at = pull->tick;
}

void hw_feed_play(hw_feed *feed, uint64_t tick, double tick_rate) {
    feed->idle += feed->idle < UINT32_MAX;
    if (feed->count == 0) return;
    uint64_t felt = feed->waiting[(feed->first + feed->count - 1) % HW_FEED_SAMPLES].felt;
    if (feed->target.has_body && felt != 0 && felt <= tick) {
        /* What is left from before a restore would never be due. */
        while (feed->waiting[feed->first].felt > felt) play_first(feed);
        play_body(feed, tick - felt, tick, tick_rate);
        return;
    }
    if (feed->played.stamp == 0) play_first(feed);
    uint64_t haste = feed->excess < CATCHING_UP ? feed->excess : CATCHING_UP;
    uint64_t depth = feed->newest - feed->played.stamp, step = HW_STAMPS_PER_TICK + haste;
    feed->excess -= haste;
    bool is_heap = (double)depth > fmax(DEEPEST * tick_rate, 2) * HW_STAMPS_PER_TICK;
    uint64_t until = feed->played.stamp + (is_heap || depth < step ? depth : step);
    while (feed->count > 0 && feed->waiting[feed->first].stamp <= until) play_first(feed);
    if (feed->played.stamp < until) {
        hawser_Sample between = sample_between(&feed->played, &feed->waiting[feed->first], until);
        play_sample(feed, &between);
    }
    watch_depth(feed, tick_rate);
}

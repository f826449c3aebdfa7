#include "world/air.h"

#include "base/hash.h"
#include "base/memory.h"
#include "num/vec3.h"
#include "world/units.h"

/* Gusts are sums of random ripples that travel through the world. A ripple takes a fresh value
 * at each whole number of `position . per_metre + time * per_second`, both in 256ths. */
static const struct ripple {
    int per_metre[3];
    int per_second;
    q32 weight;
} ripples[] = {
    {{-23, 5, 13}, 131, Q32(0.5)},
    {{17, -31, -59}, 277, Q32(0.3)},
    {{-113, 71, 43}, 563, Q32(0.2)},
};

hw_air hw_air_now(const hw_settings *settings) {
    const hw_wind *wind = &settings->wind;
    hw_vec3 steady = hw_in_plane(settings, wind->velocity);
    return (hw_air){
        .blows = wind->gusts > 0 || vec3_dot(steady, steady) > 0,
        .steady = vec3_to_q32(steady),
        .gusts =
            vec3_to_q32(hw_in_plane(settings, (hw_vec3){wind->gusts, wind->gusts, wind->gusts})),
        .seed = hw_hash_finish(wind->seed),
        .time = settings->tick * (uint64_t)(hw_q32_from_double(1 / settings->tick_rate) >> 8),
    };
}

/* Twenty of a hash's bits, as a value from -1 to 1. */
static q32 random_value(uint64_t hash, int axis) {
    return (q32)(hash >> (20 * axis) & 0xfffff) * 8192 - Q32_ONE;
}

q32_vec3 hw_air_velocity(const hw_air *air, q32_vec3 place) {
    q32_vec3 velocity = air->steady;
    if (air->gusts.axis[0] == 0) return velocity;
    for (size_t i = 0; i < HW_COUNT_OF(ripples); i++) {
        uint64_t phase = air->time * (uint64_t)ripples[i].per_second;
        for (int axis = 0; axis < 3; axis++) {
            phase += (uint64_t)(place.axis[axis] >> 8) * (uint64_t)ripples[i].per_metre[axis];
        }
        uint32_t whole = (uint32_t)(phase >> 32);
        uint64_t before = hw_hash_finish(hw_hash_word(air->seed + i, whole));
        uint64_t after = hw_hash_finish(hw_hash_word(air->seed + i, (uint32_t)(whole + 1)));
        q32 part = (uint32_t)phase;
        q32 eased = q32_multiply(q32_multiply(part, part), 3 * Q32_ONE - 2 * part);
        for (int axis = 0; axis < 3; axis++) {
            q32 from = random_value(before, axis), to = random_value(after, axis);
            q32 strength = q32_multiply(ripples[i].weight, air->gusts.axis[axis]);
            velocity.axis[axis] += q32_multiply(strength, from + q32_multiply(to - from, eased));
        }
    }
    return velocity;
}

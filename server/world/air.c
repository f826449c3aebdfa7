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
    int tenths; /* its weight */
} ripples[] = {
    {{-23, 5, 13}, 131, 5},
    {{17, -31, -59}, 277, 3},
    {{-113, 71, 43}, 563, 2},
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

/* Few enough bits that every product fits in 64, even at the strongest gusts. */
enum { VALUE_ONE = 1 << 19, SHARE_BITS = 24, SHARE_ONE = 1 << SHARE_BITS };

/* Twenty of a hash's bits, as a value from -1 to 1. */
static int64_t random_value(uint64_t hash, int axis) {
    return (int64_t)(hash >> (20 * axis) & 0xfffff) - VALUE_ONE;
}

static void add_ripple(const hw_air *air, size_t index, q32_vec3 place, int64_t sums[3]) {
    const struct ripple *ripple = &ripples[index];
    uint64_t phase = air->time * (uint64_t)ripple->per_second;
    for (int axis = 0; axis < 3; axis++)
        phase += (uint64_t)(place.axis[axis] >> 8) * (uint64_t)ripple->per_metre[axis];
    uint32_t whole = (uint32_t)(phase >> 32);
    uint64_t before = hw_hash_finish(hw_hash_word(air->seed + index, whole));
    uint64_t after = hw_hash_finish(hw_hash_word(air->seed + index, (uint32_t)(whole + 1)));
    int64_t part = (uint32_t)phase >> (32 - SHARE_BITS);
    int64_t eased = (part * part >> SHARE_BITS) * (3 * (int64_t)SHARE_ONE - 2 * part) >> SHARE_BITS;
    int64_t of_after = eased * ripple->tenths, of_before = (SHARE_ONE - eased) * ripple->tenths;
    for (int axis = 0; axis < 3; axis++)
        sums[axis] += of_before * random_value(before, axis) + of_after * random_value(after, axis);
}

q32_vec3 hw_air_gust(const hw_air *air, q32_vec3 place) {
    int64_t sums[3] = {0, 0, 0};
    for (size_t i = 0; i < HW_COUNT_OF(ripples); i++) add_ripple(air, i, place, sums);
    q32_vec3 velocity;
    for (int axis = 0; axis < 3; axis++) {
        int64_t value = sums[axis] / (10 * (int64_t)SHARE_ONE);
        velocity.axis[axis] = air->gusts.axis[axis] * value / VALUE_ONE;
    }
    return velocity;
}

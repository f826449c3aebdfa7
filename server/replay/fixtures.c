#include "replay/fixtures.h"

#include "world/curves/curves.h"
#include "world/world.h"

#include <math.h>

#define DIGEST_FACTOR 0x9e3779b97f4a7c15u
#define STEPS_PER_METRE 64.0 /* coarse, so that the rounding of a reeled rope changes no digest */

static void add(hawser_ShownRope *shown, hawser_Fixture fixture) {
    if (shown->fixtures_count < sizeof shown->fixtures / sizeof *shown->fixtures)
        shown->fixtures[shown->fixtures_count++] = fixture;
}

static void add_end(hawser_ShownRope *shown, hawser_Place place, double mass, double burn) {
    if (mass > 0) add(shown, (hawser_Fixture){hawser_Fixture_Kind_LOAD, place, 0, mass});
    if (burn > 0) add(shown, (hawser_Fixture){hawser_Fixture_Kind_FIRE, place, 0, 0});
}

void hw_show_fixtures(const hw_world *world, hw_rope_id id, hawser_ShownRope *shown) {
    const hw_rope *rope = world ? hw_state_rope(&world->state, id) : NULL;
    if (world && !rope) rope = hw_state_curve(&world->state, id);
    shown->fixtures_count = 0;
    shown->solver = rope ? (hawser_Solver)rope->solver : hawser_Solver_SOLVER_DEFAULT;
    shown->passes = rope && rope->solver != HW_SOLVER_DIRECT ? rope->passes : 0;
    if (!rope) return;
    add_end(shown, hawser_Place_PLACE_START, rope->start_mass, rope->start_burn);
    add_end(shown, hawser_Place_PLACE_END, rope->end_mass, rope->end_burn);
    uint32_t last = rope->links > 0 ? rope->links : rope->curve_links;
    HW_EACH_HOLD(hold, &world->state, rope) {
        if (hold->particle == 0 || hold->particle == last) continue;
        const hw_tackle *tackle = hw_hold_tackle(&world->state, hold);
        bool is_pin = hold->kind == HW_HOLD_PIN && !hold->pulley && !(tackle && tackle->flow.runs);
        if (is_pin || hold->load > 0)
            add(shown,
                (hawser_Fixture){is_pin ? hawser_Fixture_Kind_PIN : hawser_Fixture_Kind_LOAD,
                                 hawser_Place_PLACE_ALONG,
                                 rope->material_start + q32_to_double(hold->distance), hold->load});
    }
}

static uint64_t mix(uint64_t digest, double value) {
    return (digest + (uint64_t)llround(value * STEPS_PER_METRE) + 1) * DIGEST_FACTOR;
}

uint64_t hw_digest_fixtures(const hw_world *world, hw_rope_id id) {
    hawser_ShownRope shown; /* not zeroed, since this runs for each rope of each survey */
    hw_show_fixtures(world, id, &shown);
    uint64_t digest = mix(mix(0, shown.solver), shown.passes);
    for (pb_size_t index = 0; index < shown.fixtures_count; index++) {
        const hawser_Fixture *fixture = &shown.fixtures[index];
        digest = mix(mix(digest, fixture->kind), fixture->place);
        digest = mix(mix(digest, fixture->material), fixture->mass);
    }
    return digest;
}

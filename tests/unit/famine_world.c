/* Whichever allocation fails, the call says so, and the world can go on. */
#include "tests/fuzz/targets/worlds.h"
#include "tests/support/famine.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef struct life {
    const hw_scene *scene;
    hw_world_def settings;
    hw_queue orders; /* a field for each command, and a number for each step */
    uint64_t hash, events, types;
} life;

static void note_command(void *user, const hw_command *command) {
    life *self = user;
    uint8_t bytes[4096];
    fuzz_add_bytes(&self->orders, 1, bytes, hw_command_encode(command, bytes, sizeof bytes));
    self->types |= (uint64_t)1 << command->type;
}

static life live(int which, hw_numbers numbers) {
    life self = {.scene = fuzz_small_scene(which), .settings = hw_world_default()};
    hw_scene_settings(self.scene, &self.settings);
    self.settings.numbers = numbers;
    hw_world *world = rig_world_from(self.settings);
    REQUIRE(hw_world_add_observer(world, note_command, &self) == HW_OK);
    REQUIRE(hw_scene_populate(self.scene, world, NULL) == HW_OK);
    for (int tick = 0; tick < FUZZ_TICKS; tick++) {
        fuzz_play_tick(self.scene, world);
        fuzz_add_number(&self.orders, 2, 0);
        self.events += hw_world_event_count(world);
    }
    self.hash = hw_world_hash(world);
    hw_world_destroy(world);
    return self;
}

static bool is_starved(hw_status status, const char *message) {
    if (status == HW_OK) return false;
    CHECK(status == HW_NO_MEMORY && famine_has_struck());
    CHECK_CONTAINS(message, "out of memory");
    famine_end();
    return true;
}

/* That a call which is starved changes nothing, and goes through when it is tried again. */
#define INSIST(world, call)                                                                        \
    do {                                                                                           \
        uint64_t before = hw_world_hash(world);                                                    \
        hw_status outcome = (call);                                                                \
        if (!is_starved(outcome, hw_world_error(world))) break;                                    \
        CHECK(hw_world_hash(world) == before);                                                     \
        CHECK((call) == HW_OK);                                                                    \
    } while (0)

static void relive(void *user) {
    const life *self = user;
    famine_resume();
    hw_world *world = NULL;
    hw_error error;
    if (is_starved(hw_world_create(&self->settings, &world, &error), error.message)) return;
    hw_reader orders = {hw_queue_front(&self->orders), self->orders.size, false};
    uint64_t events = 0;
    bool is_whole = true;
    for (hw_wire_field order; is_whole && hw_read_field(&orders, &order);) {
        if (order.tag == 1) {
            INSIST(world,
                   hw_world_apply_encoded(world, order.content.bytes, order.content.size, NULL));
        } else {
            hw_status status = hw_world_step(world);
            is_whole = !is_starved(status, hw_world_error(world));
            events += hw_world_event_count(world);
        }
    }
    famine_pause();
    if (is_whole) CHECK(hw_world_hash(world) == self->hash && events == self->events);
    if (!is_whole) {
        fuzz_read_world(world);
        fuzz_check_round_trip(world);
        CHECK(hw_world_step(world) == HW_OK);
    }
    hw_world_destroy(world);
}

TEST_BOTH(famine, in_any_command_or_step) {
    uint64_t types = 0;
    for (int which = 0; which < FUZZ_SCENE_COUNT; which++) {
        life self = live(which, numbers);
        CHECK(famine_each(relive, &self, numbers == HW_NUMBERS_FIXED) > 10);
        hw_queue_free(&self.orders);
        types |= self.types;
    }
    /* A new kind of command needs a line in one of tests/fuzz/scenes. */
    for (int type = 0; type < 64; type++)
        CHECK((hw_command_name((hw_command_type)type) != NULL) == (types >> type & 1));
}

static hw_world *world_in_play(int which, hw_numbers numbers) {
    const hw_scene *scene = fuzz_small_scene(which % FUZZ_SCENE_COUNT);
    hw_world *world = fuzz_empty_world(scene, numbers);
    REQUIRE(hw_scene_populate(scene, world, NULL) == HW_OK);
    fuzz_play_tick(scene, world);
    return world;
}

typedef struct pair {
    hw_world *source;
    uint8_t *bytes, *other_bytes;
    size_t size, other_size;
} pair;

/* Each copy lands on the state of another scene. */
static void copy_about(void *user) {
    const pair *self = user;
    hw_world *world = fuzz_empty_world(NULL, HW_NUMBERS_FLOAT);
    hw_savepoint *savepoint = NULL;
    REQUIRE(hw_world_restore(world, self->other_bytes, self->other_size) == HW_OK);
    famine_resume();
    INSIST(world, hw_savepoint_create(world, &savepoint));
    INSIST(world, hw_world_restore(world, self->bytes, self->size));
    INSIST(world, hw_savepoint_save(savepoint, world));
    INSIST(world, hw_world_restore(world, self->other_bytes, self->other_size));
    INSIST(world, hw_savepoint_restore(savepoint, world));
    hw_query query = hw_query_default();
    hw_hit hit;
    INSIST(world, hw_query_nearest(world, &query, &hit));
    famine_pause();
    CHECK(hw_world_step(world) == HW_OK && hw_world_hash(world) == hw_world_hash(self->source));
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(world);
}

TEST_BOTH(famine, in_a_restore_a_savepoint_or_a_query) {
    for (int which = 0; which < FUZZ_SCENE_COUNT; which++) {
        hw_world *other = world_in_play(which + 1, numbers);
        pair self = {.source = world_in_play(which, numbers)};
        self.bytes = fuzz_save(self.source, &self.size);
        self.other_bytes = fuzz_save(other, &self.other_size);
        hw_world_step(self.source);
        CHECK(famine_each(copy_about, &self, numbers == HW_NUMBERS_FIXED) > 10);
        free(self.bytes);
        free(self.other_bytes);
        hw_world_destroy(self.source);
        hw_world_destroy(other);
    }
}

static uint32_t things_in(const hw_world *world) {
    return hw_rope_count(world) + hw_collider_count(world) + hw_body_count(world) +
           hw_pulley_count(world) + hw_follower_count(world);
}

static void load_scene(void *def) {
    hw_world *created = NULL, *world = rig_world(HW_NUMBERS_FLOAT);
    hw_scene *scene = NULL;
    hw_error error;
    hw_world_step(world);
    famine_resume();
    if (!is_starved(hw_scene_load(def, &scene, &error), error.message) &&
        !is_starved(hw_scene_create_world(scene, NULL, &created, &error), error.message)) {
        if (is_starved(hw_scene_populate(scene, world, &error), error.message)) {
            CHECK(things_in(world) == 0);
            CHECK(hw_scene_populate(scene, world, NULL) == HW_OK);
        }
        CHECK(things_in(world) == things_in(created));
    }
    hw_world_destroy(created);
    hw_world_destroy(world);
    hw_scene_destroy(scene);
}

static void starve_loading(const uint8_t *text, size_t size) {
    hw_scene_def def = hw_scene_default();
    def.text = text;
    def.text_size = size;
    def.files.read = fuzz_give_mesh;
    CHECK(famine_each(load_scene, &def, true) > 3);
}

TEST(famine, in_loading_a_scene) {
    fuzz_scene.make_seeds(starve_loading);
}

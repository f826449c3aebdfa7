/* Scenes and meshes: what loads must also run. */
#include "base/memory.h"
#include "scene/obj.h"
#include "tests/fuzz/targets/worlds.h"

static const char mesh_seed[] =
    "# a square\r\nv -1 0 -1\nv 1 0 -1 1\nv 1 0.1 1\nv -1 0 1e0\nv 0 0 0\n"
    "vn 0 1 0\ng a\nf 1/1/1 2//1 \\\n 3 -1 -2\nf 1 1 2\n";

hw_status fuzz_give_mesh(void *user, const char *path, void **bytes, size_t *size,
                         hw_error *error) {
    (void)user, (void)path, (void)error;
    *bytes = (void *)mesh_seed;
    *size = strlen(mesh_seed);
    return HW_OK;
}

static void note_warning(void *user, const char *message) {
    (void)user;
    fuzz_check_message(message);
}

static void play(const hw_scene *scene, hw_world *world) {
    hw_scene_warnings(scene, world, note_warning, NULL);
    for (int tick = 0; tick < FUZZ_TICKS; tick++) {
        hw_error error;
        if (hw_scene_apply_script(scene, world, &error) != HW_OK) fuzz_check_message(error.message);
        if (!fuzz_step(world)) break;
    }
    fuzz_read_world(world);
    fuzz_check_round_trip(world);
}

static bool run_scene(const uint8_t *bytes, size_t size) {
    hw_scene_def def = hw_scene_default();
    def.text = bytes;
    def.text_size = size;
    def.allocator = fuzz_allocator();
    def.files.read = fuzz_give_mesh;
    hw_scene *scene = NULL;
    hw_world *world = NULL;
    hw_error error;
    hw_status status = hw_scene_load(&def, &scene, &error);
    if (status == HW_OK) {
        hw_world_def settings = hw_world_default();
        hw_scene_settings(scene, &settings);
        settings.simd = HW_SIMD_SCALAR;
        status = hw_scene_create_world(scene, &settings, &world, &error);
    }
    if (status == HW_OK) play(scene, world);
    if (status != HW_OK) fuzz_check_message(error.message);
    hw_world_destroy(world);
    hw_scene_destroy(scene);
    return status == HW_OK;
}

static void make_scenes(fuzz_emit *emit) {
    static const char json[] =
        "{\"colliders\": [{\"name\": \"\\ud83e\\udea2\",\n\t\"mesh\": \"m\"}]}";
    static const char wide[] = "\xff\xfe{\0}";
    emit((const uint8_t *)json, strlen(json));
    emit((const uint8_t *)wide, sizeof wide);
    fuzz_emit_files(emit, "tests/fuzz/scenes/*.yaml");
}

static void drop_rope_across(hw_world *world) {
    hw_rope_def rope = hw_rope_default();
    rope.length = 2;
    rope.links = 4;
    rope.start = hw_end_free((hw_vec3){-1, 0.05, 0});
    rope.end = hw_end_free((hw_vec3){1, 0.05, 0});
    rope.velocity.y = -3;
    if (hw_rope_create(world, &rope, NULL) != HW_OK) return;
    (void)fuzz_step(world);
    fuzz_read_world(world);
    fuzz_check_round_trip(world);
}

static bool run_mesh(const uint8_t *bytes, size_t size) {
    hw_allocator allocator = fuzz_allocator();
    hw_world *world = fuzz_empty_world(NULL, size % 2 ? HW_NUMBERS_FIXED : HW_NUMBERS_FLOAT);
    hw_collider_def def = hw_collider_default();
    def.shape = hw_shape_mesh();
    hw_error error;
    hw_status status = hw_obj_read("m", (const char *)bytes, size, &allocator, &def, &error);
    if (status == HW_OK) status = hw_collider_create(world, &def, NULL);
    if (status == HW_OK) drop_rope_across(world);
    hw_release(&allocator, (void *)def.vertices);
    hw_release(&allocator, (void *)def.indices);
    hw_world_destroy(world);
    return status == HW_OK;
}

static void make_meshes(fuzz_emit *emit) {
    emit((const uint8_t *)mesh_seed, strlen(mesh_seed));
    fuzz_emit_files(emit, "configs/scenes/meshes/*.obj");
}

const fuzz_target fuzz_scene = {"scene", true, run_scene, make_scenes};
const fuzz_target fuzz_mesh = {"mesh", true, run_mesh, make_meshes};

/* A game that links the installed libraries, and has names of its own that they use inside. */
#include <hawser/client.h>
#include <hawser/hawser.h>
#include <hawser/scene.h>

#include <stdio.h>
#include <string.h>

const int hw_allocate = 0, pb_encode = 0;

int main(void) {
    hw_scene_def def = hw_scene_default();
    def.text = "ropes: [{name: hoist, start: {pin: [0, 10, 0]}, end: {at: [0, 5, 0], mass: 100}}]";
    def.text_size = strlen(def.text);
    hw_scene *scene;
    hw_world *world;
    if (hw_scene_load(&def, &scene, NULL) != HW_OK) return 1;
    if (hw_scene_create_world(scene, NULL, &world, NULL) != HW_OK) return 1;
    for (int tick = 0; tick < 60; tick++) hw_world_step(world);

    hw_rope_id hoist;
    hw_rope_info info;
    uint8_t key[HWC_KEY_BYTES];
    if (!hw_rope_find(world, "hoist", &hoist) || hw_rope_describe(world, hoist, &info) != HW_OK)
        return 1;
    printf("the pin bears %.1f N\n", -info.start_force.y);
    hw_world_destroy(world);
    hw_scene_destroy(scene);
    return hwc_key_make(key, NULL) == HWC_OK ? 0 : 1;
}

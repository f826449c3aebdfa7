/* Runs scenes in both number types, writes them out as cases, and prints their hashes.
 *
 * Usage: cross-export CASES SCENE... */
#include "host/scene_file.h"
#include "host/whole_file.h"
#include "scene/model.h"
#include "tests/cross/cases.h"

#include <hawser/hawser.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_SECONDS = 4, MOST_SECONDS = 30 };

static void require(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "cross-export: %s\n", message);
    exit(1);
}

static void write_record(FILE *out, enum record_tag tag, uint64_t number, const void *bytes,
                         uint64_t size) {
    uint8_t header[RECORD_HEADER_SIZE] = {(uint8_t)tag};
    for (int i = 0; i < 8; i++) {
        header[1 + i] = (uint8_t)(size >> 8 * i);
        header[9 + i] = (uint8_t)(number >> 8 * i);
    }
    fwrite(header, 1, sizeof header, out);
    fwrite(bytes, 1, size, out);
}

static void write_checkpoint(FILE *out, enum record_tag tag, uint64_t trail,
                             const hw_world *world) {
    size_t size = hw_world_save(world, NULL, 0);
    uint8_t *bytes = malloc(size);
    require(bytes != NULL, "out of memory");
    write_record(out, tag, trail, bytes, hw_world_save(world, bytes, size));
    free(bytes);
}

static void write_command(void *out, const hw_command *command) {
    size_t size = hw_command_encode(command, NULL, 0);
    uint8_t *bytes = malloc(size);
    require(bytes != NULL, "out of memory");
    write_record(out, RECORD_COMMAND, 0, bytes, hw_command_encode(command, bytes, size));
    free(bytes);
}

/* Long enough to see what the script's last command does. */
static uint64_t ticks_for(const hw_scene *scene) {
    double seconds = scene->cue_count > 0 ? scene->cues[scene->cue_count - 1].at + 1 : 0;
    seconds = fmin(fmax(seconds, LEAST_SECONDS), MOST_SECONDS);
    return (uint64_t)ceil(seconds * scene->settings.tick_rate);
}

static void write_case(FILE *out, const hw_scene *scene, hw_numbers numbers, const char *label) {
    hw_world_def def = hw_world_default();
    hw_scene_settings(scene, &def);
    def.numbers = numbers;
    hw_world *world = NULL;
    hw_error error;
    require(hw_world_create(&def, &world, &error) == HW_OK, error.message);
    write_record(out, RECORD_CASE, 0, label, strlen(label) + 1);
    write_checkpoint(out, RECORD_START, 0, world);
    require(hw_world_add_observer(world, write_command, out) == HW_OK, "no room for an observer");
    require(hw_scene_populate(scene, world, &error) == HW_OK, error.message);

    uint64_t ticks = ticks_for(scene), trail = 0;
    for (uint64_t tick = 0; tick < ticks; tick++) {
        /* Off the round times at which scripts act, so as to fall inside a move. */
        if (tick == ticks * 3 / 7) write_checkpoint(out, RECORD_MIDDLE, trail, world);
        require(hw_scene_apply_script(scene, world, &error) == HW_OK, error.message);
        hw_world_step(world);
        write_record(out, RECORD_STEP, hw_world_hash(world), "", 0);
        trail = extend_trail(trail, hw_world_hash(world));
    }
    write_record(out, RECORD_END, 0, "", 0);
    printf(CASE_LINE_FORMAT, label, ticks, hw_world_hash(world), trail);
    hw_world_destroy(world);
}

static void write_scene(FILE *out, const char *path) {
    hw_error error;
    char *text = NULL;
    size_t size = 0;
    hw_scene *scene = NULL;
    require(hw_scene_load_file(path, &scene, &error) == HW_OK, error.message);
    require(hw_read_whole_file(path, HW_MAX_SCENE_BYTES, &text, &size, &error) == HW_OK,
            error.message);

    uint64_t checksum = 0;
    for (size_t i = 0; i < size; i++) checksum = extend_trail(checksum, (uint8_t)text[i]);
    const char *slash = strrchr(path, '/');
    for (hw_numbers numbers = 0; hw_numbers_name(numbers) != NULL; numbers++) {
        char label[CASE_LINE_SIZE / 2];
        (void)snprintf(label, sizeof label, "%s %s %08" PRIx32, slash != NULL ? slash + 1 : path,
                       hw_numbers_name(numbers), (uint32_t)checksum);
        write_case(out, scene, numbers, label);
    }
    hw_scene_destroy(scene);
    free(text);
}

int main(int argc, char **argv) {
    require(argc > 2, "usage: cross-export CASES SCENE...");
    FILE *out = fopen(argv[1], "wb");
    require(out != NULL, "cannot create the file of cases");
    printf(
        "# Written by `make pin-hashes`: scene, numbers, checksum of its text, ticks, last hash,\n"
        "# and a digest of every tick's hash.\nsimulation-version %" PRIu32 "\n",
        hw_simulation_version());
    for (int i = 2; i < argc; i++) write_scene(out, argv[i]);
    require(!ferror(out) && fclose(out) == 0 && fflush(stdout) == 0, "cannot write");
    return 0;
}

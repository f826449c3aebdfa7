/* Asks the scene parser about one value at a time, for derive.py.
 *
 * Each line of input is a depth and a scene in JSON. The value in question is reached through the
 * last member of that many maps. Those maps may lack their required keys, because the linker puts
 * the functions below in front of the parser's. Each line of output says what became of it. */
#include "scene/read.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef hw_status map_reader(hw_reading *, const hw_value *, const hw_key *, void *);
typedef hw_status word_reader(hw_reading *, const hw_value *, const char *const *, int *);
map_reader real_read_map __asm__("__real_hw_read_map"), read_map __asm__("__wrap_hw_read_map");
word_reader real_read_word __asm__("__real_hw_read_word"), read_word __asm__("__wrap_hw_read_word");

static enum { ON_THE_WAY, ASIDE, AT_THE_VALUE } place;
static long maps_left;
static json_t *answer;

static hw_status note_keys(const hw_key *keys) {
    json_t *table = json_object();
    for (const hw_key *key = keys; key->name != NULL; key++)
        json_object_set_new(table, key->name, json_boolean(key->required));
    json_object_set_new(answer, "keys", table);
    json_object_set_new(answer, "table", json_sprintf("%p", (const void *)keys));
    return HW_INVALID;
}

hw_status read_map(hw_reading *reading, const hw_value *map, const hw_key *keys, void *target) {
    if (place == AT_THE_VALUE && map->node->kind == HW_NODE_MAP) return note_keys(keys);
    if (place != ON_THE_WAY) return real_read_map(reading, map, keys, target);

    const char *name = "", *last = "";
    for (hw_value member = {0}; hw_value_next_member(map, &member, &name);) last = name;
    for (const hw_key *key = keys; key->name != NULL; key++) {
        hw_value member;
        if (!hw_value_find(map, key->name, &member)) continue;
        bool is_last = strcmp(key->name, last) == 0;
        place = !is_last ? ASIDE : --maps_left == 0 ? AT_THE_VALUE : ON_THE_WAY;
        bool is_asked = place == AT_THE_VALUE;
        hw_status status = key->read(reading, &member, (char *)target + key->offset);

        /* A name that the scene lacks, or a file, is of the right kind all the same. */
        bool fits = status == HW_OK || status == HW_NOT_FOUND || status == HW_UNSUPPORTED;
        if (is_asked) json_object_set_new(answer, "fits", json_boolean(fits));
        if (is_last) break;
    }
    return HW_INVALID;
}

hw_status read_word(hw_reading *reading, const hw_value *value, const char *const *words,
                    int *index) {
    if (place == AT_THE_VALUE) {
        json_t *list = json_array();
        for (size_t i = 0; words[i] != NULL; i++)
            json_array_append_new(list, json_string(words[i]));
        json_object_set_new(answer, "words", list);
    }
    return real_read_word(reading, value, words, index);
}

int main(void) {
    for (char line[4096]; fgets(line, sizeof line, stdin) != NULL;) {
        char *text = NULL;
        maps_left = strtol(line, &text, 10);
        place = maps_left == 0 ? AT_THE_VALUE : ON_THE_WAY;
        answer = json_object();

        hw_scene_def def = hw_scene_default();
        def.text = text;
        def.text_size = strlen(text);
        hw_scene *scene = NULL;
        hw_error error;
        hw_scene_load(&def, &scene, &error);
        hw_scene_destroy(scene);

        json_dumpf(answer, stdout, 0);
        json_decref(answer);
        if (putchar('\n') == EOF || fflush(stdout) != 0) return 1;
    }
    return 0;
}

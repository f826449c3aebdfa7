#include "cmd/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/key_file.h"
#include "cmd/world_name.h"
#include "host/origins.h"
#include "host/udp.h"
#include "host/whole_file.h"
#include "scene/read.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CONFIG_BYTES = 1 << 20, NAME_BYTES = 64 };

typedef struct config {
    hw_reading reading; /* first, so that each leads to the other */
    const char *path;
    const cmd_usage *usage;
    bool *given;
    cmd_settings *settings;
} config;

static void name_after(const cmd_option *option, const char *prefix, char name[NAME_BYTES]) {
    (void)snprintf(name, NAME_BYTES, "%s%s", prefix, option->name + strlen("--"));
    for (char *next = name; *next != '\0'; next++) {
        if (*next == '-') *next = '_';
        if (prefix[0] != '\0') *next = (char)toupper((unsigned char)*next);
    }
}

static bool read_switch(const char *text, bool *value, hw_error *error) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t index = 0; index < HW_COUNT_OF(words); index++) {
        *value = index % 2 == 1;
        if (strcasecmp(text, words[index]) == 0) return true;
    }
    hw_fail(error, HW_INVALID, NULL, "expected true or false, got \"%s\"", text);
    return false;
}

bool cmd_read_environment(const cmd_usage *usage, bool given[CMD_MAX_OPTIONS],
                          cmd_settings *settings) {
    for (size_t index = 0; index < usage->option_count; index++) {
        const cmd_option *option = &usage->options[index];
        char name[NAME_BYTES];
        name_after(option, "HAWSER_", name);
        const char *text = getenv(name);
        if (given[index] || !text || text[0] == '\0') continue;
        given[index] = true;
        settings->places[index].option = option->name;
        memcpy(settings->places[index].text, name, sizeof name);
        hw_error error;
        if (option->flag ? read_switch(text, option->flag, &error)
                         : cmd_option_take(option, text, &error))
            continue;
        cmd_fail("%s: %s", name, error.message);
        return false;
    }
    return true;
}

typedef enum path_use { ANY_PATH, SCENE_FILE, SECRET_FILE } path_use;

static bool is_readable_file(const char *path) {
    struct stat facts;
    if (access(path, R_OK) != 0 || stat(path, &facts) != 0) return false;
    errno = EISDIR;
    return !S_ISDIR(facts.st_mode);
}

static hw_status read_path(config *self, const hw_value *value, path_use use, char **path) {
    const char *text = hw_value_text(value), *slash = strrchr(self->path, '/');
    hw_error *error = self->reading.error;
    if (text[0] == '\0' || value->node->kind == HW_NODE_NULL)
        return hw_value_expected(value, error, "a path");
    if (text[0] == '~')
        return hw_value_fail(value, error, HW_INVALID,
                             "only a shell expands ~; write the path out");
    int folder_size = slash && text[0] != '/' ? (int)(slash + 1 - self->path) : 0;
    if (asprintf(path, "%.*s%s", folder_size, self->path, text) < 0) {
        *path = NULL;
        return hw_fail_memory(error);
    }
    if (use == ANY_PATH || is_readable_file(*path)) return HW_OK;
    const char *shown = use == SECRET_FILE ? cmd_secret_path_shown(text) : text;
    return hw_value_fail(value, error, HW_NOT_FOUND, "cannot read %s: %s",
                         shown == text ? *path : shown, strerror(errno));
}

/* A text, or a list of them, which becomes one text with commas. */
static hw_status read_origins(const hw_value *value, char **joined, hw_error *error) {
    bool is_list = value->node->kind == HW_NODE_LIST;
    hw_value item = is_list ? (hw_value){0} : *value;
    for (bool has_more = !is_list || hw_value_next_item(value, &item); has_more;
         has_more = is_list && hw_value_next_item(value, &item)) {
        const char *text = hw_value_text(&item), *fault = hw_origins_check(text);
        if (text[0] == '\0') return hw_value_expected(&item, error, "a URL");
        if (fault) return hw_value_fail(&item, error, HW_INVALID, "%s", fault);
        char *longer = NULL;
        if (asprintf(&longer, "%s%s%s", *joined ? *joined : "", *joined ? "," : "", text) < 0)
            return hw_fail_memory(error);
        free(*joined);
        *joined = longer;
    }
    return HW_OK;
}

static hw_status read_text(config *self, const hw_value *value, const cmd_option *option,
                           bool is_used, char **text) {
    hw_error *error = self->reading.error, cause;
    hw_address address;
    bool is_file = strcmp(option->value, "FILE") == 0;
    if (is_file || strcmp(option->value, "DIR") == 0)
        return read_path(self, value, is_file && is_used ? SECRET_FILE : ANY_PATH, text);
    if (strcmp(option->value, "URL,...") == 0) return read_origins(value, text, error);
    if (hw_value_text(value)[0] == '\0') return hw_value_expected(value, error, option->value);
    if (strcmp(option->value, "HOST:PORT") == 0 &&
        hw_udp_resolve(hw_value_text(value), &address, &cause) != HW_OK)
        return hw_value_fail(value, error, HW_INVALID, "%s", cause.message);
    *text = strdup(hw_value_text(value));
    return *text ? HW_OK : hw_fail_memory(error);
}

static void note_place(cmd_setting_place *place, const cmd_option *option, const hw_value *value) {
    place->option = option->name;
    (void)snprintf(place->text, sizeof place->text, "%s:%" PRIu32 ":%" PRIu32 ": %s",
                   value->document->name, value->mark.line, value->mark.column, value->path);
}

static hw_status read_option(hw_reading *reading, const hw_value *value, void *target) {
    config *self = (config *)reading;
    cmd_option option = *(const cmd_option *)target;
    size_t index = (size_t)((const cmd_option *)target - self->usage->options);
    bool is_used = !self->given[index], flag = false;
    self->given[index] = true;
    if (is_used) note_place(&self->settings->places[index], &option, value);
    if (option.flag) return hw_read_bool(reading, value, is_used ? option.flag : &flag);
    if (option.text) {
        HW_TRY(read_text(self, value, &option, is_used, &self->settings->texts[index]));
        if (is_used) *option.text = self->settings->texts[index];
        return HW_OK;
    }
    double number = 0;
    if (option.choice && value->node->kind != HW_NODE_TEXT)
        return hw_value_expected(value, reading->error, option.value);
    if (!option.choice) HW_TRY(hw_read_number(reading, value, &number));
    uint64_t count = 0;
    int choice = 0;
    if (!is_used && option.number) option.number = &number;
    if (!is_used && option.count) option.count = &count;
    if (!is_used && option.choice) option.choice = &choice;
    hw_error cause;
    if (cmd_option_take(&option, hw_value_text(value), &cause)) return HW_OK;
    return hw_value_fail(value, reading->error, HW_INVALID, "%s", cause.message);
}

static hw_status read_scene(hw_reading *reading, const hw_value *value, void *target) {
    config *self = (config *)reading;
    char **path = target;
    *path = NULL;
    HW_TRY(read_path(self, value, SCENE_FILE, path));
    cmd_world_name name = cmd_world_name_of(*path);
    for (char **earlier = self->settings->scenes; earlier < path; earlier++) {
        if (strcmp(cmd_world_name_of(*earlier).text, name.text) == 0)
            return hw_value_fail(value, reading->error, HW_INVALID,
                                 "two worlds are named \"%s\", each after its file", name.text);
    }
    return HW_OK;
}

static hw_status read_scenes(hw_reading *reading, const hw_value *value, void *target) {
    (void)target;
    cmd_settings *settings = ((config *)reading)->settings;
    return hw_read_list(reading, value, read_scene, sizeof(char *), &settings->scenes,
                        &settings->scene_count);
}

static hw_status read_keys(config *self, const hw_document *document) {
    char names[CMD_MAX_OPTIONS][NAME_BYTES];
    hw_key keys[CMD_MAX_OPTIONS + 2] = {{"scenes", read_scenes, 0, false}};
    size_t count = 1;
    for (size_t index = 0; index < self->usage->option_count; index++) {
        const cmd_option *option = &self->usage->options[index];
        if (strcmp(option->name, CMD_CONFIG_OPTION) == 0) continue;
        name_after(option, "", names[index]);
        keys[count++] = (hw_key){names[index], read_option, index * sizeof *option, false};
    }
    hw_value root = hw_value_root(document);
    return hw_read_map(&self->reading, &root, keys, (void *)self->usage->options);
}

bool cmd_read_config(const char *path, const cmd_usage *usage, bool given[CMD_MAX_OPTIONS],
                     cmd_settings *settings) {
    hw_error error;
    hw_scene_def def = hw_scene_default();
    char *text = NULL;
    if (hw_read_whole_file(path, MOST_CONFIG_BYTES, &text, &def.text_size, &error) != HW_OK) {
        cmd_fail(CMD_CONFIG_OPTION ": %s: %s", path, error.message);
        return false;
    }
    def.name = path;
    def.text = text;
    hw_document document;
    config self = {{.error = &error}, path, usage, given, settings};
    hw_status status = hw_document_parse(&document, &def, &error);
    if (status == HW_OK) status = read_keys(&self, &document);
    if (document.is_empty) status = HW_OK;
    hw_document_free(&document);
    free(text);
    if (status != HW_OK) cmd_fail("%s", error.message);
    return status == HW_OK;
}

const char *cmd_setting_place_of(const cmd_settings *settings, const char *option) {
    for (size_t index = 0; index < CMD_MAX_OPTIONS; index++) {
        const cmd_setting_place *place = &settings->places[index];
        if (place->option && strcmp(place->option, option) == 0) return place->text;
    }
    return NULL;
}

int cmd_fail_setting(const cmd_settings *settings, const hw_error *error) {
    const char *place = cmd_setting_place_of(settings, error->field);
    return place ? cmd_fail("%s: %s", place, error->message) : cmd_fail_option(error);
}

void cmd_settings_free(cmd_settings *settings) {
    for (size_t index = 0; index < CMD_MAX_OPTIONS; index++) free(settings->texts[index]);
    for (uint32_t index = 0; index < settings->scene_count; index++) free(settings->scenes[index]);
    hw_release(NULL, settings->scenes);
}

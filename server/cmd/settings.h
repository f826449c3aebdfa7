/* Options that were not given as flags, from the environment and then from a config file.
 *
 * The option --max-clients is the variable HAWSER_MAX_CLIENTS, and the key max_clients. */
#ifndef HAWSER_CMD_SETTINGS_H
#define HAWSER_CMD_SETTINGS_H

#include "cmd/options.h"

#define CMD_CONFIG_OPTION "--config"

/* Where an option that was no flag got its value. */
typedef struct cmd_setting_place {
    const char *option;
    char text[256]; /* such as "HAWSER_HTTP" or "server.yaml:3:1: http" */
} cmd_setting_place;

/* All zero to start with. It owns the texts that it has put into the options. */
typedef struct cmd_settings {
    char *texts[CMD_MAX_OPTIONS];
    cmd_setting_place places[CMD_MAX_OPTIONS];
    char **scenes;
    uint32_t scene_count;
} cmd_settings;

/* Each marks in `given` what it sets, and gives false once it has printed why not. */
bool cmd_read_environment(const cmd_usage *usage, bool given[CMD_MAX_OPTIONS],
                          cmd_settings *settings);

/* The whole file is checked, what is overridden too. Its paths start from its own folder. */
bool cmd_read_config(const char *path, const cmd_usage *usage, bool given[CMD_MAX_OPTIONS],
                     cmd_settings *settings);

/* The variable or the line that set an option; NULL for a flag or a default. */
const char *cmd_setting_place_of(const cmd_settings *settings, const char *option);

/* As cmd_fail_option(), but it names the variable or the line that set the option. */
int cmd_fail_setting(const cmd_settings *settings, const hw_error *error);

void cmd_settings_free(cmd_settings *settings);

#endif

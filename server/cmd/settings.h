/* Options that were not given as flags, from the environment and then from a config file.
 *
 * The option --max-clients is the variable HAWSER_MAX_CLIENTS, and the key max_clients. */
#ifndef HAWSER_CMD_SETTINGS_H
#define HAWSER_CMD_SETTINGS_H

#include "cmd/options.h"

#define CMD_CONFIG_OPTION "--config"

/* All zero to start with. It owns the texts that it has put into the options. */
typedef struct cmd_settings {
    char *texts[CMD_MAX_OPTIONS];
    char **scenes;
    uint32_t scene_count;
} cmd_settings;

/* Each marks in `given` what it sets, and gives false once it has printed why not. */
bool cmd_read_environment(const cmd_usage *usage, bool given[CMD_MAX_OPTIONS]);

/* The whole file is checked, what is overridden too. Its paths start from its own folder. */
bool cmd_read_config(const char *path, const cmd_usage *usage, bool given[CMD_MAX_OPTIONS],
                     cmd_settings *settings);

void cmd_settings_free(cmd_settings *settings);

#endif

#include "cmd/options.h"

#include "base/error.h"
#include "cmd/cmd.h"
#include "scene/decimal.h"
#include "scene/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 26 };

static void print_option(const char *name, const char *value, const char *help) {
    int width = printf("  %s%s%s", name, value != NULL ? " " : "", value != NULL ? value : "");
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", help);
}

static void print_help(const cmd_usage *usage, const char *command) {
    printf("Usage: hawser %s", command);
    if (usage->operands != NULL) printf(" %s", usage->operands);
    for (size_t i = 0; i < usage->option_count; i++) {
        const cmd_option *option = &usage->options[i];
        if (option->required) printf(" %s %s", option->name, option->value);
    }
    printf(" [OPTIONS]\n\n%s\n\nOptions:\n", usage->about);
    for (size_t i = 0; i < usage->option_count; i++) {
        print_option(usage->options[i].name, usage->options[i].value, usage->options[i].help);
    }
    print_option("--help", NULL, "print this");
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) return true;
    }
    return false;
}

static hw_status store_choice(const cmd_option *option, const char *text, hw_error *error) {
    const char *word = option->value;
    for (int position = 0; *word != '\0'; position++) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(word, text, length) == 0) {
            *option->choice = position;
            return HW_OK;
        }
        word += length + (word[length] == '|');
    }
    return hw_fail(error, HW_INVALID, NULL, "expected one of %s, got \"%s\"", option->value, text);
}

static hw_status store_amount(const cmd_option *option, const char *text, hw_error *error) {
    double number = 0;
    bool valid = hw_parse_decimal(text, &number) && isfinite(number) && number >= option->min &&
                 (option->max == 0 || number <= option->max);
    if (valid && option->number != NULL) {
        *option->number = number;
        return HW_OK;
    }
    if (valid && hw_parse_count(text, option->count)) return HW_OK;

    const char *kind = option->number != NULL ? "a number" : "a whole number";
    if (option->max == 0) {
        return hw_fail(error, HW_INVALID, NULL, "expected %s of at least %.15g, got \"%s\"", kind,
                       option->min, text);
    }
    return hw_fail(error, HW_INVALID, NULL, "expected %s from %.15g to %.15g, got \"%s\"", kind,
                   option->min, option->max, text);
}

bool cmd_option_take(const cmd_option *option, const char *text, hw_error *error) {
    if (option->choice != NULL) return store_choice(option, text, error) == HW_OK;
    if (option->text == NULL) return store_amount(option, text, error) == HW_OK;
    *option->text = text;
    return true;
}

static int store(const cmd_option *option, const char *text) {
    if (option->flag != NULL) {
        if (text != NULL) return cmd_fail("%s takes no value, got \"%s\"", option->name, text);
        *option->flag = true;
        return CMD_OK;
    }
    if (text == NULL || *text == '\0') {
        return cmd_fail("%s needs a value: %s %s", option->name, option->name, option->value);
    }
    hw_error error;
    if (cmd_option_take(option, text, &error)) return CMD_OK;
    return cmd_fail("%s: %s", option->name, error.message);
}

static const cmd_option *find_option(const cmd_usage *usage, const char *command,
                                     const char *argument) {
    char name[128];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    hw_nearest nearest = {.typed = name};
    for (size_t i = 0; i < usage->option_count; i++) {
        if (strcmp(name, usage->options[i].name) == 0) return &usage->options[i];
        hw_nearest_offer(&nearest, usage->options[i].name);
    }
    hw_nearest_offer(&nearest, "--help");
    if (nearest.best == NULL) {
        cmd_fail("unknown option %s; see hawser %s --help", name, command);
    } else {
        cmd_fail("unknown option %s; did you mean %s? See hawser %s --help", name, nearest.best,
                 command);
    }
    return NULL;
}

static int check_complete(const cmd_usage *usage, const char *command,
                          const cmd_arguments *arguments, const bool *given) {
    if (arguments->operand_count < usage->min_operands) {
        return cmd_fail("%s needs %s; see hawser %s --help", command, usage->operands, command);
    }
    if (arguments->operand_count > usage->max_operands) {
        return cmd_fail("unexpected argument \"%s\"; see hawser %s --help",
                        arguments->operands[usage->max_operands], command);
    }
    for (size_t i = 0; i < usage->option_count; i++) {
        const cmd_option *option = &usage->options[i];
        if (option->required && !given[i]) {
            return cmd_fail("%s needs %s %s", command, option->name, option->value);
        }
    }
    return CMD_OK;
}

static int parse(const cmd_usage *usage, int argc, char **argv, cmd_arguments *arguments) {
    bool *given = arguments->given, options_ended = false;
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || argv[i][1] == '\0') {
            arguments->operands[arguments->operand_count++] = argv[i];
            continue;
        }
        options_ended = strcmp(argv[i], "--") == 0;
        if (options_ended) continue;

        const cmd_option *option = find_option(usage, argv[0], argv[i]);
        if (option == NULL) return CMD_BAD_INPUT;
        if (given[option - usage->options]) return cmd_fail("%s is given twice", option->name);
        given[option - usage->options] = true;

        const char *value = strchr(argv[i], '=');
        if (value != NULL) {
            value++;
        } else if (option->flag == NULL && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0) {
            value = argv[++i];
        }
        if (store(option, value) != CMD_OK) return CMD_BAD_INPUT;
    }
    return check_complete(usage, argv[0], arguments, given);
}

bool cmd_parse(const cmd_usage *usage, int argc, char **argv, cmd_arguments *arguments) {
    *arguments = (cmd_arguments){.operands = argv + 1};
    if (asks_for_help(argc, argv)) {
        print_help(usage, argv[0]);
        return false;
    }
    arguments->exit_status = parse(usage, argc, argv, arguments);
    return arguments->exit_status == CMD_OK;
}

/* Parsing a subcommand's arguments from a table, which also gives its --help. */
#ifndef HAWSER_CMD_OPTIONS_H
#define HAWSER_CMD_OPTIONS_H

#include <hawser/types.h>

/* Exactly one target is set. It keeps its value unless the option is given. */
typedef struct cmd_option {
    const char *name;  /* with its dashes */
    const char *value; /* what help calls the value; for a choice the words, as "float|fixed" */
    const char *help;

    bool *flag;
    const char **text;
    double *number;
    uint64_t *count;
    int *choice; /* gets the word's position in `value` */

    double min, max; /* of a number or a count; a max of 0 is no bound */
    bool required;
} cmd_option;

enum { CMD_MAX_OPTIONS = 64 };

typedef struct cmd_usage {
    const char *operands; /* as help shows them, such as "SCENE..."; may be NULL */
    const char *about;
    int min_operands, max_operands;
    const cmd_option *options;
    size_t option_count;
} cmd_usage;

typedef struct cmd_arguments {
    char **operands; /* in order; they point into argv, which is rearranged */
    int operand_count;
    int exit_status;             /* what to return when cmd_parse() gives false */
    bool given[CMD_MAX_OPTIONS]; /* of each option, in order */
} cmd_arguments;

/* argv[0] is the subcommand's name. False once it has printed the help or an error. */
bool cmd_parse(const cmd_usage *usage, int argc, char **argv, cmd_arguments *arguments);

/* Stores the value of an option that is no flag. The message leaves out its name. */
bool cmd_option_take(const cmd_option *option, const char *text, hw_error *error);

#endif

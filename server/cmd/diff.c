/* hawser diff: says where two recordings or checkpoints part. */
#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/json.h"
#include "cmd/open_world.h"
#include "host/disk_file.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

typedef struct diff {
    char **paths;
    hw_comparison result;
    hw_difference difference;
} diff;

static const char *const parting_words[] = {
    [HW_PARTING_NONE] = "none",
    [HW_PARTING_COMMANDS] = "commands",
    [HW_PARTING_ARITHMETIC] = "arithmetic",
    [HW_PARTING_EARLIER] = "earlier",
    [HW_PARTING_NUMBERS] = "numbers",
    [HW_PARTING_VERSIONS] = "versions",
};

/* Names and paths are the user's text. */
__attribute__((format(printf, 1, 2))) static void print_line(const char *format, ...) {
    char line[HW_MAX_PATH + 512], shown[2 * sizeof line];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    puts(hw_printable(line, shown, sizeof shown));
}

static void print_commands(const diff *self) {
    const hw_comparison *result = &self->result;
    print_line("The commands parted first, at tick %" PRIu64 ":", result->command_tick);
    for (int i = 0; i < 2; i++) print_line("  %s: %s", self->paths[i], result->command[i]);
    if (strcmp(result->command[0], result->command[1]) == 0)
        print_line("  They differ in a value that this release does not know.");
}

static void print_cause(const diff *self) {
    const hw_comparison *result = &self->result;
    switch (result->parting) {
    case HW_PARTING_COMMANDS: print_commands(self); break;
    case HW_PARTING_ARITHMETIC:
        print_line("The arithmetic parted first: the same state and input gave different results.");
        for (int i = 0; i < 2; i++)
            print_line("  %s: %s on this machine", self->paths[i],
                       result->reproduced[i] ? "reproduced" : "not reproduced");
        break;
    case HW_PARTING_EARLIER:
        print_line("%s", result->tick == 0
                             ? "They start from different worlds."
                             : "The tick before is not in both, so they may have parted earlier.");
        break;
    case HW_PARTING_NUMBERS:
        print_line("Their number types differ, %s and %s, so they never agree bit for bit.",
                   hw_numbers_name(result->numbers[0]), hw_numbers_name(result->numbers[1]));
        break;
    default: break;
    }
}

static void print_difference(const diff *self) {
    const hw_comparison *result = &self->result;
    const hw_difference *found = &self->difference;
    if (!result->has_difference) {
        print_line("No field can be named: this machine can reach no state of both at or after "
                   "that tick. Record with --record-state.");
        return;
    }
    if (result->difference_tick != result->tick)
        print_line("This machine cannot reproduce both at that tick, so the next checkpoints are "
                   "compared instead; --record-state would keep every tick.");
    print_line("At tick %" PRIu64 ": %s, %s", result->difference_tick, found->object, found->field);
    print_line("  %s: %s", self->paths[0], found->first);
    print_line("  %s: %s", self->paths[1], found->second);
    if (found->ulps != 0)
        print_line("  %" PRIu64 " ulp%s apart", found->ulps, found->ulps == 1 ? "" : "s");
}

static void print_agreement(const diff *self) {
    const hw_comparison *result = &self->result;
    if (result->simulation_version[0] != result->simulation_version[1])
        print_line("Their simulation versions are %" PRIu32 " and %" PRIu32 ", whose hashes need "
                   "not agree.",
                   result->simulation_version[0], result->simulation_version[1]);
    if (result->parting == HW_PARTING_COMMANDS) {
        print_commands(self);
        print_line("No state is known to differ.");
    } else if (result->parting == HW_PARTING_VERSIONS) {
        print_line("Their commands are the same, and their states cannot be compared.");
    } else {
        print_line("They are the same at every tick that both hold, %" PRIu64 " in all.",
                   result->ticks_compared);
    }
    if (result->first_tick[0] == result->first_tick[1] &&
        result->last_tick[0] == result->last_tick[1])
        return;
    for (int i = 0; i < 2; i++)
        print_line("  %s: ticks %" PRIu64 " to %" PRIu64, self->paths[i], result->first_tick[i],
                   result->last_tick[i]);
}

static void print_text(const diff *self) {
    if (!self->result.states_differ) {
        print_agreement(self);
        return;
    }
    print_line("The states first differ at tick %" PRIu64 ".", self->result.tick);
    print_cause(self);
    if (self->result.parting != HW_PARTING_NUMBERS) print_difference(self);
}

static void print_json_side(const diff *self, int side) {
    const hw_comparison *result = &self->result;
    printf(", \"%s\": {\"simulation_version\": %" PRIu32, side == 0 ? "a" : "b",
           result->simulation_version[side]);
    cmd_json_add_text("file", self->paths[side]);
    cmd_json_add_text("numbers", hw_numbers_name(result->numbers[side]));
    printf(", \"first_tick\": %" PRIu64, result->first_tick[side]);
    if (result->states_differ) {
        printf(", \"hash\": \"%016" PRIx64 "\", \"reproduced\": %s", result->hash[side],
               result->reproduced[side] ? "true" : "false");
    } else {
        printf(", \"last_tick\": %" PRIu64, result->last_tick[side]);
    }
    if (result->parting == HW_PARTING_COMMANDS) cmd_json_add_text("command", result->command[side]);
    if (result->has_difference)
        cmd_json_add_text("value", side == 0 ? self->difference.first : self->difference.second);
    printf(", \"damaged_chunks\": %" PRIu64 "}", result->damaged_chunks[side]);
}

static void print_json(const diff *self) {
    const hw_comparison *result = &self->result;
    printf("{\"same\": %s, \"cause\": \"%s\", \"ticks_compared\": %" PRIu64,
           result->parting == HW_PARTING_NONE ? "true" : "false", parting_words[result->parting],
           result->ticks_compared);
    if (result->states_differ) printf(", \"tick\": %" PRIu64, result->tick);
    if (result->parting == HW_PARTING_COMMANDS)
        printf(", \"command_tick\": %" PRIu64, result->command_tick);
    if (result->has_difference) {
        printf(", \"field_tick\": %" PRIu64, result->difference_tick);
        cmd_json_add_text("object", self->difference.object);
        cmd_json_add_text("field", self->difference.field);
        printf(", \"ulps\": %" PRIu64, self->difference.ulps);
    }
    for (int side = 0; side < 2; side++) print_json_side(self, side);
    puts("}");
}

static int exit_status(const hw_comparison *result) {
    if (result->parting == HW_PARTING_VERSIONS) return CMD_BAD_INPUT;
    if (result->parting != HW_PARTING_NONE) return CMD_CHECK_FAILED;
    return result->damaged_chunks[0] + result->damaged_chunks[1] > 0 ? CMD_BAD_INPUT : CMD_OK;
}

static void tell(void *path, hw_notice kind, const char *message) {
    (void)kind;
    (void)cmd_fail("%s: %s", (const char *)path, message);
}

static int compare_files(diff *self, const hw_world_def *settings, hw_disk_file files[2]) {
    hw_replay_def defs[2];
    hw_error error;
    for (int i = 0; i < 2; i++) {
        defs[i] = hw_replay_default();
        defs[i].simd = settings->simd;
        defs[i].jobs = settings->jobs;
        defs[i].notice = tell;
        defs[i].user = self->paths[i];
        if (hw_disk_file_open(&files[i], self->paths[i], &defs[i].source, &error) != HW_OK)
            return cmd_fail("%s: %s", self->paths[i], error.message);
    }
    if (hw_compare(&defs[0], &defs[1], &self->result, &self->difference, &error) == HW_OK)
        return CMD_OK;
    if (error.field[0] == '\0') return cmd_fail("%s", error.message);
    return cmd_fail("%s: %s", self->paths[strcmp(error.field, "second") == 0], error.message);
}

int cmd_diff(int argc, char **argv) {
    bool json = false;
    cmd_world_options world_options = cmd_world_options_default();
    const cmd_option options[] = {
        {"--json", NULL, "print one JSON object", .flag = &json},
        cmd_simd_option(&world_options),
        cmd_threads_option(&world_options),
    };
    const cmd_usage usage = {
        .operands = "A B",
        .about = "Names the first tick, object and field in which two recordings or checkpoints "
                 "differ.\nExit status: 0 the same, 1 they differ, 2 they cannot be compared.",
        .min_operands = 2,
        .max_operands = 2,
        .options = options,
        .option_count = HW_COUNT_OF(options),
    };
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    hw_world_def settings = hw_world_default();
    hw_pool *pool = NULL;
    if (!cmd_apply_world_options(&world_options, &settings, &pool)) return CMD_BAD_INPUT;

    diff self = {.paths = arguments.operands};
    hw_disk_file files[2] = {{.descriptor = -1}, {.descriptor = -1}};
    int status = compare_files(&self, &settings, files);
    for (int i = 0; i < 2; i++) (void)hw_disk_file_close(&files[i]);
    hw_pool_destroy(pool);
    if (status != CMD_OK) return status;
    (json ? print_json : print_text)(&self);
    return exit_status(&self.result);
}

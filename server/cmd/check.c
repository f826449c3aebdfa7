/* hawser check: builds each scene and rehearses its script, without stepping. */
#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/open_world.h"
#include "scene/words.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

static void print_verdict(const char *path, const hw_world *world) {
    uint64_t particles = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        particles += hw_rope_points(world, rope, NULL, 0);
    }
    uint32_t ropes = hw_rope_count(world);
    char shown[1024];
    printf("%s: ok, %" PRIu32 " rope%s, %" PRIu64 " particles",
           hw_printable(path, shown, sizeof shown), ropes, ropes == 1 ? "" : "s", particles);
    uint32_t colliders = hw_collider_count(world);
    if (colliders > 0) printf(", %" PRIu32 " collider%s", colliders, colliders == 1 ? "" : "s");
    uint32_t bodies = 0, pulleys = hw_pulley_count(world);
    for (hw_body_id body = {0}; hw_body_next(world, &body);) {
        bodies += hw_body_parts(world, body, NULL, 0) != 0;
    }
    uint32_t knots = hw_body_count(world) - bodies;
    if (bodies > 0) printf(", %" PRIu32 " %s", bodies, bodies == 1 ? "body" : "bodies");
    if (knots > 0) printf(", %" PRIu32 " knot%s", knots, knots == 1 ? "" : "s");
    if (pulleys > 0) printf(", %" PRIu32 " pulley%s", pulleys, pulleys == 1 ? "" : "s");
    putchar('\n');
}

int cmd_check(int argc, char **argv) {
    cmd_world_options world_options = cmd_world_options_default();
    const cmd_option options[] = {cmd_numbers_option(&world_options)};
    const cmd_usage usage = {
        .operands = "SCENE...",
        .about = "Validates scenes, scripts included, and names the first mistake in each.",
        .min_operands = 1,
        .max_operands = INT_MAX,
        .options = options,
        .option_count = HW_COUNT_OF(options),
    };
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;

    int status = CMD_OK;
    for (int i = 0; i < arguments.operand_count; i++) {
        cmd_world opened;
        if (cmd_world_open(&opened, arguments.operands[i], &world_options)) {
            print_verdict(arguments.operands[i], opened.world);
            cmd_world_close(&opened);
        } else {
            status = CMD_BAD_INPUT;
        }
    }
    return status;
}

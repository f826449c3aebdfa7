#include "scene/totals.h"

#include "scene/edits.h"
#include "scene/entries.h"

#include <inttypes.h>

static const struct {
    const char *what;
    uint32_t limit;
} limits[HW_TOTAL_COUNT] = {
    [HW_TOTAL_ROPES] = {"ropes", HW_MAX_ROPES},
    [HW_TOTAL_PARTICLES] = {"particles", HW_MAX_PARTICLES},
    [HW_TOTAL_WAYPOINTS] = {"via points, loads and pins of nets", HW_MAX_PARTICLES},
    [HW_TOTAL_COLLIDERS] = {"colliders", HW_MAX_COLLIDERS},
    [HW_TOTAL_TRIANGLES] = {"triangles", HW_MAX_TRIANGLES},
    [HW_TOTAL_VERTICES] = {"vertices", 3 * HW_MAX_TRIANGLES},
    [HW_TOTAL_BODIES] = {"bodies and knots", HW_MAX_BODIES},
    [HW_TOTAL_PARTS] = {"parts of bodies", HW_MAX_SCENE_PARTS},
    [HW_TOTAL_PULLEYS] = {"pulleys", HW_MAX_PULLEYS},
    [HW_TOTAL_FOLLOWERS] = {"followers", HW_MAX_FOLLOWERS},
};

hw_status hw_count(hw_reading *reading, const hw_scene_entry *entry, hw_total total,
                   uint64_t each) {
    uint64_t added = hw_entry_copies(entry) * (each < INT32_MAX ? each : INT32_MAX);
    if ((reading->totals[total] += added) <= limits[total].limit) return HW_OK;

    hw_value repeat, culprit = entry->value;
    if (hw_value_find(&entry->value, "repeat", &repeat)) hw_value_find(&repeat, "count", &culprit);
    return hw_value_fail(&culprit, reading->error, HW_LIMIT,
                         "expected at most %" PRIu32 " %s in a world, and this makes %" PRIu64,
                         limits[total].limit, limits[total].what, reading->totals[total]);
}

typedef struct census {
    uint64_t things, particles;
} census;

static uint64_t particles_of(const hw_world *world, const char *name) {
    hw_rope_id rope;
    return name != NULL && hw_rope_find(world, name, &rope) ? hw_rope_points(world, rope, NULL, 0)
                                                            : 0;
}

static uint64_t work_of_creation(const hw_scene_cue *cue) {
    const hw_scene_rope *rope = (const void *)cue->created;
    const hw_scene_net *net = (const void *)cue->created;
    const hw_scene_collider *collider = (const void *)cue->created;
    switch (cue->command.type) {
    case HW_COMMAND_CREATE_ROPE:
        return (uint64_t)rope->def.links + rope->def.via_count + rope->def.load_count;
    case HW_COMMAND_CREATE_NET:
        return 4ULL * (uint16_t)net->def.rows * (uint16_t)net->def.columns *
               (uint16_t)net->def.links;
    case HW_COMMAND_CREATE_COLLIDER:
        return (uint64_t)collider->def.index_count + collider->def.vertex_count +
               collider->def.height_count;
    default: return 1;
    }
}

/* How many things and particles a command may look at. */
static uint64_t work_of(const hw_scene_cue *cue, const hw_world *world, census all) {
    if (cue->created != NULL) return work_of_creation(cue);
    switch (cue->command.type) {
    case HW_COMMAND_EXPLODE: return all.things + all.particles;
    case HW_COMMAND_TELEPORT:
        return all.things +
               (cue->command.as.teleport.whole ? all.particles : particles_of(world, cue->rope));
    case HW_COMMAND_REMOVE_NET:
    case HW_COMMAND_REMOVE_PULLEY: return all.things;
    case HW_COMMAND_REMOVE_BODY:
    case HW_COMMAND_REMOVE_COLLIDER: return hw_pulley_count(world);
    case HW_COMMAND_SET_ROPE:
        return particles_of(world, cue->rope) + (cue->command.as.set_rope.links <= HW_MAX_LINKS
                                                     ? cue->command.as.set_rope.links
                                                     : 0);
    default: return hw_is_edit_command(cue->command.type) ? particles_of(world, cue->rope) : 0;
    }
}

hw_status hw_check_script_work(const hw_scene *scene, const hw_world *world, hw_error *error) {
    census all = {(uint64_t)hw_rope_count(world) + hw_body_count(world) + hw_pulley_count(world),
                  0};
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);)
        all.particles += hw_rope_points(world, rope, NULL, 0);

    uint64_t work = 0;
    for (uint32_t i = 0; i < scene->cue_count; i++) {
        if ((work += work_of(&scene->cues[i], world, all)) <= HW_MAX_SCRIPT_WORK) continue;
        return hw_value_fail(&scene->cues[i].value, error, HW_LIMIT,
                             "expected a script that works on at most %d particles and things in "
                             "all, and its first %" PRIu32 " commands pass that",
                             HW_MAX_SCRIPT_WORK, i + 1);
    }
    return HW_OK;
}

#include "world/command_defs.h"

#include "base/memory.h"

#include <string.h>

#define EACH_DEF(X)                                                                                \
    X(ROPE, rope)                                                                                  \
    X(COLLIDER, collider) X(BODY, body) X(PULLEY, pulley) X(FOLLOWER, follower) X(NET, net)

uint32_t hw_command_def_size(hw_command_type type) {
#define SIZE(KIND, kind) [HW_COMMAND_CREATE_##KIND] = sizeof(hw_##kind##_def),
    static const uint32_t sizes[] = {EACH_DEF(SIZE)};
    return (size_t)type < HW_COUNT_OF(sizes) ? sizes[type] : 0;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

void hw_command_init(hw_command *command, size_t size, hw_command_type type) {
    hw_command defaults;
    memset(&defaults, 0, sizeof defaults);
    defaults.type = type;
    defaults.tick = HW_TICK_NOW;
    /* The caller's def is no larger than what its command leaves for it. */
    size_t room = smaller(size - offsetof(hw_command, as), hw_command_def_size(type));
#define INIT(KIND, kind)                                                                           \
    if (type == HW_COMMAND_CREATE_##KIND) hw_##kind##_def_init(&defaults.as.create_##kind, room);
    EACH_DEF(INIT)
    memset(command, 0, size);
    hw_copy_sized(command, size, &defaults, sizeof defaults);
}

void hw_command_take_def(hw_command *command, const void *def) {
    uint32_t size = 0;
    if (def != NULL) memcpy(&size, def, sizeof size);
    if (size != 0) {
        hw_copy_sized(&command->as, hw_command_def_size(command->type), def, size);
    } else {
        memcpy(&command->as, &size, sizeof size);
    }
}

hw_command hw_command_complete(const hw_command *command) {
    hw_command given = hw_command_default(command->type);
    hw_copy_sized(&given, sizeof given, command, command->size);
    if (hw_command_def_size(given.type) == 0) return given;
    hw_command complete = hw_command_default(given.type);
    complete.tick = given.tick;
    hw_command_take_def(&complete, &given.as);
    return complete;
}

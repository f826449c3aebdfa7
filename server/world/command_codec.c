/* Commands as bytes: the Command message of command.proto. */
#include "base/error.h"
#include "base/memory.h"
#include "world/command_defs.h"
#include "world/command_table.h"
#include "world/world.h"

/* An action's tag is its type plus this one. */
enum { TICK_TAG = 1 };

size_t hw_command_encode(const hw_command *command, uint8_t *bytes, size_t capacity) {
    hw_command whole = hw_command_complete(command);
    const hw_field *fields = hw_command_fields(whole.type);
    if (fields == NULL) return 0;
    hw_writer writer = {.capacity = capacity};
    writer.bytes = bytes;
    if (whole.tick != HW_TICK_NOW) hw_write_varint(&writer, TICK_TAG, whole.tick);
    hw_fields_write_nested(&writer, whole.type + TICK_TAG, fields, &whole.as);
    return writer.size;
}

static void release_members(hw_command *command, const hw_allocator *allocator) {
    const hw_field *fields = hw_command_fields(command->type);
    if (fields != NULL) hw_fields_release(fields, &command->as, allocator);
}

/* Release the members whatever the result. */
static hw_status decode(hw_reader reader, const hw_allocator *allocator, hw_command *command,
                        hw_error *error) {
    hw_command_init(command, sizeof *command, 0);
    hw_reader action = {0};
    for (hw_wire_field field; hw_read_field(&reader, &field);) {
        if (field.tag == TICK_TAG) {
            reader.damaged = field.type != HW_WIRE_VARINT;
            command->tick = field.value;
        } else if (field.tag <= UINT8_MAX && hw_command_fields(field.tag - TICK_TAG) != NULL) {
            reader.damaged = field.type != HW_WIRE_BYTES;
            command->type = field.tag - TICK_TAG;
            action = field.content;
        }
    }
    if (reader.damaged)
        return hw_fail(error, HW_DAMAGED, NULL, "the command is cut off or damaged");
    const hw_field *fields = hw_command_fields(command->type);
    if (fields == NULL)
        return hw_fail(error, HW_UNSUPPORTED, NULL,
                       "the command is not one that this release knows");
    /* Whatever its kind, a def starts with its size. */
    command->as.create_rope.size = hw_command_def_size(command->type);
    return hw_fields_read(action, fields, &command->as, allocator, error);
}

hw_status hw_command_decode(const uint8_t *bytes, size_t size, const hw_allocator *allocator,
                            hw_command **command, hw_error *error) {
    *command = hw_allocate(allocator, 1, sizeof **command);
    if (*command == NULL) return hw_fail_memory(error);
    hw_status status =
        decode((hw_reader){.bytes = bytes, .size = size}, allocator, *command, error);
    if (status != HW_OK) {
        hw_command_free(*command, allocator);
        *command = NULL;
    }
    return status;
}

void hw_command_free(hw_command *command, const hw_allocator *allocator) {
    if (command == NULL) return;
    release_members(command, allocator);
    hw_release(allocator, command);
}

hw_status hw_world_apply_encoded(hw_world *world, const uint8_t *bytes, size_t size,
                                 hw_rope_id *created) {
    if (created != NULL) *created = (hw_rope_id){0};
    world->created = (hw_created){0};
    hw_command command;
    hw_status status = decode((hw_reader){.bytes = bytes, .size = size}, &world->allocator,
                              &command, &world->error);
    if (status == HW_OK) status = hw_world_apply(world, &command, created);
    release_members(&command, &world->allocator);
    return status;
}

#include "replay/command_text.h"

#include "scene/decimal.h"
#include "scene/words.h"
#include "world/command_table.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 512, PATH_SIZE = 96 };

typedef struct line {
    char text[LINE_SIZE];
    const char *separator; /* before the next member */
} line;

__attribute__((format(printf, 2, 3))) static void say(line *out, const char *format, ...) {
    size_t used = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(out->text + used, sizeof out->text - used, format, arguments);
    va_end(arguments);
}

static void begin_member(line *out, const char *path) {
    say(out, "%s %s ", out->separator, path);
    out->separator = ",";
}

/* With all its digits only where fewer would make two numbers look alike. */
static void say_double(line *out, uint64_t bits) {
    double value = 0, read = 0;
    memcpy(&value, &bits, sizeof value);
    char brief[32];
    (void)snprintf(brief, sizeof brief, "%.15g", value);
    say(out, "%.*g", hw_parse_decimal(brief, &read) && read == value ? 15 : 17, value);
}

static void say_number(line *out, hw_field_kind kind, uint64_t bits) {
    if (kind == HW_FIELD_DOUBLE || kind == HW_FIELD_PACKED64) {
        say_double(out, bits);
    } else if (kind == HW_FIELD_FLAG) {
        say(out, bits != 0 ? "true" : "false");
    } else {
        say(out, "%" PRIu64, bits);
    }
}

static const void *member_of(const hw_field *field, const void *object) {
    return (const char *)object + field->offset;
}

static const char *text_of(const hw_field *field, const void *object) {
    const char *text = member_of(field, object);
    if (field->kind == HW_FIELD_TEXT_POINTER) memcpy(&text, member_of(field, object), sizeof text);
    return text != NULL ? text : "";
}

static bool is_struct_from(const hw_field *field, const char *first_member) {
    return field->kind == HW_FIELD_STRUCT && strcmp(field->members->name, first_member) == 0;
}

static bool have_same_numbers(const hw_field *members, const void *own, const void *other) {
    for (const hw_field *member = members; member->kind != HW_FIELD_END; member++) {
        if (hw_field_bits(member, own) != hw_field_bits(member, other)) return false;
    }
    return true;
}

static void say_vector(line *out, const hw_field *axes, const void *vector) {
    for (const hw_field *axis = axes; axis->kind != HW_FIELD_END; axis++) {
        say(out, axis == axes ? "[" : ", ");
        say_double(out, hw_field_bits(axis, vector));
    }
    say(out, "]");
}

static void say_id(line *out, const hw_field *members, const void *id) {
    uint64_t index = hw_field_bits(&members[0], id), generation = hw_field_bits(&members[1], id);
    if (generation == 0) say(out, "none");
    if (generation > 0) say(out, "%" PRIu64, index);
    if (generation > 1) say(out, " (generation %" PRIu64 ")", generation);
}

/* Of a mesh, only the count or else the first number that differs. */
static void say_packed(line *out, const hw_field *field, const char *path, const void *own,
                       const void *other) {
    size_t count = hw_packed_count(field, own);
    if (count != hw_packed_count(field, other)) {
        begin_member(out, path);
        say(out, "(%" PRIu32 ")", hw_list_length(field, own));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (hw_packed_bits(field, own, i) == hw_packed_bits(field, other, i)) continue;
        begin_member(out, path);
        say(out, "(%" PRIu32 ") with ", hw_list_length(field, own));
        say_number(out, field->kind, hw_packed_bits(field, own, i));
        say(out, " in item %zu", i / (count / hw_list_length(field, own)));
        return;
    }
}

static void say_members(line *out, const hw_field *fields, const char *above, const void *own,
                        const void *other);

static void say_list(line *out, const hw_field *field, const char *path, const void *own,
                     const void *other) {
    uint32_t count = hw_list_length(field, own);
    if (count != hw_list_length(field, other)) {
        begin_member(out, path);
        say(out, "(%" PRIu32 ")", count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        char item[PATH_SIZE];
        (void)snprintf(item, sizeof item, "%.64s[%" PRIu32 "]", path, i);
        say_members(out, field->members, item, hw_list_item(field, own, i),
                    hw_list_item(field, other, i));
    }
}

static void say_struct(line *out, const hw_field *field, const char *path, const void *own,
                       const void *other) {
    bool is_id = is_struct_from(field, "index");
    if (!is_id && !is_struct_from(field, "x")) {
        say_members(out, field->members, path, own, other);
    } else if (!have_same_numbers(field->members, own, other)) {
        begin_member(out, path);
        (is_id ? say_id : say_vector)(out, field->members, own);
    }
}

static void say_member(line *out, const hw_field *field, const char *path, const void *own,
                       const void *other) {
    if (field->kind == HW_FIELD_STRUCT) {
        say_struct(out, field, path, member_of(field, own), member_of(field, other));
    } else if (field->kind == HW_FIELD_LIST) {
        say_list(out, field, path, own, other);
    } else if (hw_field_is_packed(field)) {
        say_packed(out, field, path, own, other);
    } else if (field->kind == HW_FIELD_TEXT || field->kind == HW_FIELD_TEXT_POINTER) {
        if (strcmp(text_of(field, own), text_of(field, other)) == 0) return;
        begin_member(out, path);
        say(out, "\"%s\"", text_of(field, own));
    } else if (hw_field_bits(field, own) != hw_field_bits(field, other)) {
        begin_member(out, path);
        say_number(out, field->kind, hw_field_bits(field, own));
    }
}

static void say_members(line *out, const hw_field *fields, const char *above, const void *own,
                        const void *other) {
    for (const hw_field *field = fields; field->kind != HW_FIELD_END; field++) {
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "%.64s.%s", above, field->name);
        say_member(out, field, path, own, other);
    }
}

void hw_command_text(const hw_command *command, const hw_command *other, char *text,
                     size_t capacity) {
    hw_command zero;
    memset(&zero, 0, sizeof zero);
    bool is_alike = other != NULL && other->type == command->type;
    line out = {.separator = ":"};
    say(&out, "%s", hw_command_name(command->type));
    if (is_alike && other->tick != command->tick) say(&out, " at tick %" PRIu64, command->tick);
    for (const hw_field *field = hw_command_fields(command->type); field->kind != HW_FIELD_END;
         field++) {
        bool is_subject = field->kind == HW_FIELD_TEXT_POINTER || is_struct_from(field, "index");
        say_member(&out, field, field->name, &command->as,
                   is_alike && !is_subject ? &other->as : &zero.as);
    }
    hw_printable(out.text, text, capacity);
}

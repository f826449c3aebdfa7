/* Finds the first field in which two worlds differ, and puts both values into words. */
#include "base/memory.h"
#include "world/followers/follower_table.h"
#include "world/readout.h"
#include "world/state_table.h"
#include "world/world.h"

#include <hawser/checkpoint.h>
#include <stdio.h>

#define PRINT(text, ...) (void)snprintf(text, sizeof(text), __VA_ARGS__)

typedef struct value_text {
    char text[sizeof((hw_difference *)0)->first];
} value_text;

static bool report(hw_difference *found, const value_text values[2], uint64_t ulps) {
    PRINT(found->first, "%s", values[0].text);
    PRINT(found->second, "%s", values[1].text);
    found->ulps = ulps;
    return true;
}

static uint64_t ranks_apart(int64_t a, int64_t b) {
    return a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
}

/* Returns the value's rank, or 0 if it has none. */
static int64_t describe_member(const hw_field *field, const void *object, value_text *value) {
    if (field->kind == HW_FIELD_TEXT) {
        PRINT(value->text, "\"%.63s\"", (const char *)object + field->offset);
        return 0;
    }
    uint64_t bits = hw_field_bits(field, object);
    if (field->kind == HW_FIELD_Q32) {
        PRINT(value->text, "%.10f", q32_to_double((q32)bits));
        return (int64_t)bits;
    }
    if (field->kind == HW_FIELD_DOUBLE) {
        double number;
        memcpy(&number, &bits, sizeof number);
        PRINT(value->text, "%.17g", number);
        return bits >> 63 != 0 ? -(int64_t)(bits & INT64_MAX) - 1 : (int64_t)bits;
    }
    PRINT(value->text, "%llu", (unsigned long long)bits);
    return 0;
}

/* Numbers of 8 bytes are Q32.32 here. */
static bool packed_differs(const hw_field *field, const void *a, const void *b,
                           hw_difference *found) {
    const size_t counts[2] = {hw_packed_count(field, a), hw_packed_count(field, b)};
    value_text values[2];
    if (counts[0] != counts[1]) {
        PRINT(found->field, "%s", field->name);
        for (int side = 0; side < 2; side++)
            PRINT(values[side].text, "%lu numbers", (unsigned long)counts[side]);
        return report(found, values, 0);
    }
    const hw_field number = {.kind = field->kind == HW_FIELD_PACKED64 ? HW_FIELD_Q32
                                                                      : HW_FIELD_UNSIGNED,
                             .size = sizeof(uint64_t)};
    size_t per_item = field->size == sizeof(q32_vec3) ? 3 : 1;
    for (size_t i = 0; i < counts[0]; i++) {
        const uint64_t bits[2] = {hw_packed_bits(field, a, i), hw_packed_bits(field, b, i)};
        if (bits[0] == bits[1]) continue;
        static const char *const axes[] = {".x", ".y", ".z"};
        PRINT(found->field, "%.8s[%lu]%s", field->name, (unsigned long)(uint32_t)(i / per_item),
              per_item == 3 ? axes[i % 3] : "");
        int64_t first = describe_member(&number, &bits[0], &values[0]),
                second = describe_member(&number, &bits[1], &values[1]);
        return report(found, values, ranks_apart(first, second));
    }
    return false;
}

/* Puts the name of what holds the field before the field's own. */
static void name_owner(hw_difference *found, const char *owner) {
    char path[2 * sizeof found->field];
    PRINT(path, "%.31s.%s", owner, found->field);
    PRINT(found->field, "%.31s", path);
}

static bool members_differ(const hw_field *fields, const void *a, const void *b,
                           hw_difference *found);

static bool lists_differ(const hw_field *field, const void *a, const void *b,
                         hw_difference *found) {
    const uint32_t counts[2] = {hw_list_length(field, a), hw_list_length(field, b)};
    for (uint32_t i = 0; i < counts[0] && i < counts[1]; i++) {
        if (!members_differ(field->members, hw_list_item(field, a, i), hw_list_item(field, b, i),
                            found))
            continue;
        char item[sizeof found->field];
        PRINT(item, "%.16s[%lu]", field->name, (unsigned long)i);
        name_owner(found, item);
        return true;
    }
    if (counts[0] == counts[1]) return false;
    value_text values[2];
    for (int side = 0; side < 2; side++)
        PRINT(values[side].text, "%lu entries", (unsigned long)counts[side]);
    PRINT(found->field, "%s", field->name);
    return report(found, values, 0);
}

static bool members_differ(const hw_field *fields, const void *a, const void *b,
                           hw_difference *found) {
    for (const hw_field *field = fields; field->kind != HW_FIELD_END; field++) {
        const char *in_a = (const char *)a + field->offset, *in_b = (const char *)b + field->offset;
        if (hw_field_is_packed(field)) {
            if (packed_differs(field, a, b, found)) return true;
            continue;
        }
        if (field->kind == HW_FIELD_LIST) {
            if (lists_differ(field, a, b, found)) return true;
            continue;
        }
        if (field->kind == HW_FIELD_STRUCT) {
            if (!members_differ(field->members, in_a, in_b, found)) continue;
            name_owner(found, field->name);
            return true;
        }
        if (field->kind == HW_FIELD_TEXT ? strcmp(in_a, in_b) == 0
                                         : memcmp(in_a, in_b, field->size) == 0)
            continue;
        value_text values[2];
        int64_t first = describe_member(field, a, &values[0]),
                second = describe_member(field, b, &values[1]);
        PRINT(found->field, "%s", field->name);
        return report(found, values, ranks_apart(first, second));
    }
    return false;
}

static void describe_cell(const hw_reading *reading, const hw_series *series, size_t cell,
                          value_text *value) {
    static const char *const symbols[] = {"", " m", " m", " m/s", " N"};
    const double units[] = {1, reading->unit.length, reading->unit.length, reading->unit.speed,
                            reading->unit.force};
    const double origin[] = {reading->origin.x, reading->origin.y, reading->origin.z};
    double number = reading->type->get(reading->lane, cell) * units[series->quantity];
    if (series->quantity == HW_PLACE) number += origin[series->index - HW_COLUMN_POSITION];
    PRINT(value->text, "%.13g%s (bits %0*llx)", number, symbols[series->quantity],
          (int)(2 * reading->lane.real_size),
          (unsigned long long)hw_cell_bits(reading->lane, cell));
}

static void name_part(hw_difference *found, const char *part, uint32_t index) {
    size_t used = strlen(found->object);
    (void)snprintf(found->object + used, sizeof found->object - used, ", %s %lu", part,
                   (unsigned long)index);
}

/* The readings' lanes are those of the series. */
static bool series_differs(const hw_reading readings[2], const hw_series *series, uint32_t links,
                           hw_difference *found) {
    for (uint32_t cell = 0; cell < hw_series_length(series, links); cell++) {
        if (hw_cell_bits(readings[0].lane, cell) == hw_cell_bits(readings[1].lane, cell)) continue;
        if (series->extent != HW_PER_ROPE)
            name_part(found, series->extent == HW_PER_LINK ? "link" : "particle", cell);
        PRINT(found->field, "%s", series->name);
        value_text values[2];
        describe_cell(&readings[0], series, cell, &values[0]);
        describe_cell(&readings[1], series, cell, &values[1]);
        int64_t (*rank)(hw_lane, size_t) = readings->type->rank;
        return report(found, values,
                      ranks_apart(rank(readings[0].lane, cell), rank(readings[1].lane, cell)));
    }
    return false;
}

static bool presence_differs(bool in_first, bool in_second, hw_difference *found) {
    if (in_first == in_second) return false;
    PRINT(found->field, "exists");
    PRINT(found->first, "%s", in_first ? "yes" : "no");
    PRINT(found->second, "%s", in_second ? "yes" : "no");
    return true;
}

static bool hold_differs(const hw_state *const states[2], const hw_hold *a, const hw_hold *b,
                         hw_difference *found) {
    if (a == NULL || b == NULL) return presence_differs(a != NULL, b != NULL, found);
    if (members_differ(hw_hold_fields, a, b, found)) return true;
    if (presence_differs(a->gear != 0, b->gear != 0, found)) {
        PRINT(found->field, "gear");
        return true;
    }
    return a->gear != 0 && members_differ(hw_gear_fields, &states[0]->gears[a->gear - 1],
                                          &states[1]->gears[b->gear - 1], found);
}

static bool holds_differ(const hw_state *const states[2], const hw_rope *const ropes[2],
                         hw_difference *found) {
    const hw_hold *a = hw_state_hold(states[0], ropes[0]->first_hold),
                  *b = hw_state_hold(states[1], ropes[1]->first_hold);
    for (uint32_t index = 0; a != NULL || b != NULL; index++) {
        if (hold_differs(states, a, b, found)) {
            static const char *const kinds[] = {"pin", "tie", "hand", "load"};
            name_part(found, kinds[(a != NULL ? a : b)->kind], index);
            return true;
        }
        a = hw_state_hold(states[0], a->next);
        b = hw_state_hold(states[1], b->next);
    }
    return false;
}

static void name_object(hw_difference *found, const char *kind, const char *name, uint32_t index) {
    if (name[0] != '\0') {
        PRINT(found->object, "%s \"%s\"", kind, name);
    } else {
        PRINT(found->object, "%s %lu", kind, (unsigned long)index);
    }
}

static bool colliders_differ(const hw_state *const states[2], uint32_t index,
                             hw_difference *found) {
    static const hw_collider never_used;
    const hw_collider_set *first = &states[0]->colliders, *second = &states[1]->colliders;
    const hw_collider *a = index < first->slot_count ? &first->slots[index] : &never_used;
    const hw_collider *b = index < second->slot_count ? &second->slots[index] : &never_used;
    bool differ = presence_differs(a->shape.kind != 0, b->shape.kind != 0, found) ||
                  members_differ(hw_collider_fields, a, b, found) ||
                  (a->mesh != b->mesh &&
                   members_differ(hw_mesh_fields, &a->mesh->source, &b->mesh->source, found));
    if (differ) name_object(found, "collider", (a->shape.kind != 0 ? a : b)->name, index);
    return differ;
}

/* An array of records that each have `exists` and a name. */
typedef struct slot_list {
    const char *records;
    uint32_t count;
    size_t stride, exists_offset, name_offset;
} slot_list;

#define SLOTS(type, set)                                                                           \
    ((slot_list){(const char *)(set).slots, (set).slot_count, sizeof(type),                        \
                 offsetof(type, exists), offsetof(type, name)})

static bool records_differ(const char *kind, const hw_field *fields, slot_list first,
                           slot_list second, hw_difference *found) {
    static const union {
        hw_body body;
        hw_pulley pulley;
        hw_grab grab;
    } never_used;
    for (uint32_t i = 0; i < first.count || i < second.count; i++) {
        const char *a =
            i < first.count ? first.records + i * first.stride : (const char *)&never_used;
        const char *b =
            i < second.count ? second.records + i * first.stride : (const char *)&never_used;
        bool in_first = a[first.exists_offset] != 0;
        if (presence_differs(in_first, b[first.exists_offset] != 0, found) ||
            members_differ(fields, a, b, found)) {
            name_object(found, kind, (in_first ? a : b) + first.name_offset, i);
            return true;
        }
    }
    return false;
}

#define RECORDS_DIFFER(kind, set, states, found)                                                   \
    records_differ(#kind, hw_##kind##_fields, SLOTS(hw_##kind, (states)[0]->set),                  \
                   SLOTS(hw_##kind, (states)[1]->set), found)

static bool followers_differ(const hw_follower_set *first, const hw_follower_set *second,
                             hw_difference *found) {
    static const hw_follower never_used;
    for (uint32_t i = 0; i < first->slot_count || i < second->slot_count; i++) {
        const hw_follower *a = i < first->slot_count ? &first->slots[i] : &never_used;
        const hw_follower *b = i < second->slot_count ? &second->slots[i] : &never_used;
        name_object(found, "follower", (a->exists ? a : b)->name, i);
        if (presence_differs(a->exists, b->exists, found) ||
            members_differ(hw_follower_fields, a, b, found))
            return true;
    }
    for (uint32_t i = 0; i < first->pair_count || i < second->pair_count; i++) {
        name_object(found, "pair", "", i);
        if (presence_differs(i < first->pair_count, i < second->pair_count, found) ||
            members_differ(hw_pair_fields, &first->pairs[i], &second->pairs[i], found))
            return true;
    }
    return false;
}

static bool slots_differ(const hw_state *const states[2], uint32_t index, hw_difference *found) {
    static const hw_rope never_used;
    const hw_rope *ropes[2];
    for (int side = 0; side < 2; side++) {
        ropes[side] = index < states[side]->slot_count ? &states[side]->ropes[index] : &never_used;
    }
    name_object(found, "rope", ropes[hw_link_count(ropes[0]) != 0 ? 0 : 1]->name, index);
    if (presence_differs(hw_link_count(ropes[0]) != 0, hw_link_count(ropes[1]) != 0, found) ||
        members_differ(hw_rope_fields, ropes[0], ropes[1], found))
        return true;
    if (holds_differ(states, ropes, found)) return true;
    if (ropes[0]->links == 0) return false;

    hw_reading readings[2] = {hw_read_rope(states[0], ropes[0]), hw_read_rope(states[1], ropes[1])};
    for (int i = 0; i < HW_SERIES_COUNT; i++) {
        for (int side = 0; side < 2; side++)
            readings[side].lane = hw_series_of(&hw_rope_series[i], states[side], ropes[side]);
        if (series_differs(readings, &hw_rope_series[i], ropes[0]->links, found)) return true;
    }
    return false;
}

bool hw_world_diff_sized(const hw_world *first, const hw_world *second, hw_difference *difference,
                         size_t size) {
    const hw_state *const states[2] = {&first->state, &second->state};
    hw_difference found = {.object = "world"};
    bool differ =
        members_differ(hw_settings_fields, &states[0]->settings, &states[1]->settings, &found);
    /* Colliders come first, because they move ropes and ropes do not move them. */
    for (uint32_t i = 0;
         !differ && (i < states[0]->colliders.slot_count || i < states[1]->colliders.slot_count);
         i++) {
        differ = colliders_differ(states, i, &found);
    }
    differ = differ || RECORDS_DIFFER(grab, grabs, states, &found);
    differ = differ || RECORDS_DIFFER(pulley, pulleys, states, &found) ||
             RECORDS_DIFFER(body, bodies, states, &found);
    for (uint32_t i = 0; !differ && (i < states[0]->slot_count || i < states[1]->slot_count); i++) {
        differ = slots_differ(states, i, &found);
    }
    differ = differ || followers_differ(&states[0]->followers, &states[1]->followers, &found);
    if (differ && difference != NULL) hw_copy_sized(difference, size, &found, sizeof found);
    return differ;
}

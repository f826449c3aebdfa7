#include "replay/pictured_props.h"

#include "base/error.h"
#include "base/memory.h"
#include "replay/shown.h"

#include <math.h>
#include <string.h>

void hw_pictured_props_init(hw_pictured_props *props, const hw_allocator *allocator) {
    *props = (hw_pictured_props){
        .allocator = allocator, .list.allocator = allocator, .triangles.allocator = allocator};
}

void hw_pictured_props_clear(hw_pictured_props *props) {
    props->list.size = props->triangles.size = 0;
    props->count = props->part_count = props->triangle_count = 0;
    props->revision++;
}

void hw_pictured_props_free(hw_pictured_props *props) {
    hw_byte_buffer_free(&props->list);
    hw_byte_buffer_free(&props->triangles);
    hw_release(props->allocator, props->items);
    hw_release(props->allocator, props->parts);
    hw_release(props->allocator, props->corners);
}

static uint64_t rank_of(hw_ref ref) {
    return ((uint64_t)ref.kind << 32) + ref.index;
}

static uint32_t count_below(const hw_pictured_props *props, uint64_t rank) {
    uint32_t low = 0, high = props->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rank_of(props->items[middle].ref) < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool can_come_next(const hw_pictured_props *props, hw_ref ref,
                          const hawser_ShownProp *shown) {
    double sum = shown->radius;
    for (pb_size_t index = 0; index < shown->parts_count; index++) {
        const hawser_ShownPart *part = &shown->parts[index];
        sum += part->radius + part->length + part->size.x + part->size.y + part->size.z;
    }
    return count_below(props, rank_of(ref)) == props->count && ref.index < HW_MAX_COLLIDERS &&
           ref.generation > 0 && shown->triangles <= HW_MAX_TRIANGLES - props->triangle_count &&
           isfinite(sum);
}

static bool add(hw_pictured_props *props, hw_ref ref, const hawser_Listing *listing) {
    const hawser_ShownProp *shown = &listing->prop;
    if (!hw_reserve(props->allocator, &props->items, &props->capacity, props->count + 1,
                    sizeof *props->items) ||
        !hw_reserve(props->allocator, &props->parts, &props->part_capacity,
                    (size_t)props->part_count + shown->parts_count, sizeof *props->parts))
        return false;
    props->items[props->count++] =
        (hw_pictured_prop){ref, hw_shown_prop(listing), props->part_count, props->triangle_count};
    for (pb_size_t index = 0; index < shown->parts_count; index++)
        props->parts[props->part_count++] = hw_shown_part(&shown->parts[index]);
    props->triangle_count += shown->triangles;
    return true;
}

static hw_status read_list(hw_pictured_props *props, hw_slice list, hw_error *error) {
    if (hw_slice_equal(list, hw_slice_of(&props->list))) return HW_OK;
    if (!hw_byte_buffer_set(&props->list, list)) return hw_fail_memory(error);
    uint32_t former_triangles = props->triangle_count;
    props->revision++;
    props->count = props->part_count = props->triangle_count = 0;
    while (list.size > 0) {
        hawser_Listing listing = {0};
        bool is_read = hw_list_take_message(&list, hawser_Listing_fields, &listing);
        hw_ref ref = {(hw_object_kind)listing.object.kind, listing.object.index,
                      listing.object.generation};
        if (!is_read || !can_come_next(props, ref, &listing.prop))
            return hw_fail(error, HW_DAMAGED, NULL,
                           "its list of colliders and bodies is malformed");
        if (!add(props, ref, &listing)) return hw_fail_memory(error);
    }
    if (props->triangle_count != former_triangles) props->has_corners = false;
    return HW_OK;
}

static hw_status read_poses(hw_pictured_props *props, hw_slice poses, hw_error *error) {
    for (size_t used = 0, size; used < poses.size; used += size) {
        hw_pose pose;
        size = hw_pose_decode(poses.bytes + used, poses.size - used, &pose);
        if (size == 0 || pose.handle >= props->count)
            return hw_fail(error, HW_DAMAGED, NULL, "a pose is malformed");
        hw_prop *prop = &props->items[pose.handle].prop;
        memcpy(&prop->position, pose.position, sizeof pose.position);
        memcpy(&prop->rotation, pose.rotation, sizeof pose.rotation);
        prop->moving = pose.moving;
    }
    return HW_OK;
}

hw_status hw_pictured_props_update(hw_pictured_props *props, const hw_frame *frame,
                                   hw_error *error) {
    bool is_key = frame->header.bytes != NULL;
    if (is_key || frame->props.bytes != NULL) HW_TRY(read_list(props, frame->props, error));
    if ((is_key || frame->triangles.bytes != NULL) &&
        !hw_slice_equal(frame->triangles, hw_slice_of(&props->triangles))) {
        props->has_corners = false;
        if (!hw_byte_buffer_set(&props->triangles, frame->triangles)) return hw_fail_memory(error);
    }
    return read_poses(props, frame->poses, error);
}

hw_status hw_pictured_props_decode(hw_pictured_props *props, hw_error *error) {
    if (props->has_corners) return HW_OK;
    hw_slice rest = hw_slice_of(&props->triangles);
    for (uint32_t done = 0, count = 0; done < props->triangle_count; done += count) {
        if (!hw_reserve(props->allocator, &props->corners, &props->corner_capacity,
                        3 * (done + HW_PIECE_MAX_TRIANGLES), sizeof *props->corners))
            return hw_fail_memory(error);
        double *corners = (double *)(props->corners + 3 * done);
        size_t size = hw_piece_decode(rest.bytes, rest.size, corners, &count);
        if (size == 0) return hw_fail(error, HW_DAMAGED, NULL, "its triangles are malformed");
        rest = (hw_slice){rest.bytes + size, rest.size - size};
    }
    props->has_corners = true;
    return HW_OK;
}

bool hw_pictured_props_next(const hw_pictured_props *props, hw_ref *ref) {
    uint32_t place = count_below(props, rank_of(*ref) + (ref->generation != 0));
    if (place == props->count || props->items[place].ref.kind != ref->kind) return false;
    *ref = props->items[place].ref;
    return true;
}

const hw_pictured_prop *hw_pictured_props_find(const hw_pictured_props *props, hw_ref ref) {
    uint32_t place = count_below(props, rank_of(ref));
    if (place == props->count) return NULL;
    const hw_pictured_prop *found = &props->items[place];
    return memcmp(&found->ref, &ref, sizeof ref) == 0 ? found : NULL;
}

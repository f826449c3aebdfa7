#include "replay/shown_collider.h"

#include <string.h>

hawser_ShownCollider hw_show_collider(const hw_view *view, hw_collider_id collider) {
    hawser_ShownCollider shown = {.index = collider.index};
    hw_collider_info info;
    if (view->describe_collider(view->source, collider, &info) != HW_OK) return shown;
    shown.generation = collider.generation;
    memcpy(shown.name, info.name, sizeof shown.name - 1);
    shown.shape = info.shape.kind;
    shown.radius = info.shape.radius;
    shown.length = info.shape.length;
    shown.size_x = info.shape.size.x;
    shown.size_y = info.shape.size.y;
    shown.size_z = info.shape.size.z;
    shown.triangles = info.triangles;
    return shown;
}

hw_coded_pose hw_show_pose(const hw_view *view, hw_collider_id collider) {
    hw_coded_pose coded = {0};
    hw_collider_info info;
    if (view->describe_collider(view->source, collider, &info) != HW_OK) return coded;
    hw_pose pose = {collider.index,
                    info.moving,
                    {info.position.x, info.position.y, info.position.z},
                    {info.rotation.x, info.rotation.y, info.rotation.z, info.rotation.w}};
    coded.size = (uint8_t)hw_pose_encode(&pose, coded.bytes);
    coded.moving = info.moving;
    return coded;
}

size_t hw_show_triangles(const hw_view *view, hw_collider_id collider, uint32_t *next,
                         uint8_t bytes[HW_PIECE_MAX_BYTES]) {
    hw_vec3 corners[3 * HW_PIECE_MAX_TRIANGLES];
    uint32_t count =
        view->triangles(view->source, collider, *next, corners, HW_PIECE_MAX_TRIANGLES);
    *next += count;
    return count > 0 ? hw_piece_encode((const double *)corners, count, bytes) : 0;
}

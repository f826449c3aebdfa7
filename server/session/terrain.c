#include "session/terrain.h"

#include "replay/shown_collider.h"

_Static_assert(pb_membersize(hawser_Triangles_piece_t, bytes) == HW_PIECE_MAX_BYTES,
               "a piece fits");

/* A collider that is listed anew during a pass is left for the next, which starts it afresh. */
static bool read_pass(const hw_roster *roster, const hw_view *view, hw_terrain_reader *reader,
                      hawser_Triangles *message) {
    hw_roster_reader *pass = &reader->pass;
    for (; pass->next_collider < roster->collider_count; pass->next_collider++) {
        const hawser_ColliderListing *listing = &roster->colliders[pass->next_collider];
        if (listing->since > pass->known && listing->since <= pass->target) {
            hw_collider_id id = {listing->collider.index, listing->collider.generation};
            message->collider = id.index;
            message->piece.size = (pb_size_t)hw_show_triangles(view, id, &reader->next_triangle,
                                                               message->piece.bytes);
            if (message->piece.size > 0) return true;
        }
        reader->next_triangle = 0;
    }
    return false;
}

bool hw_terrain_read(const hw_roster *roster, const hw_view *view, hw_terrain_reader *reader,
                     hawser_Triangles *message) {
    while (reader->pass.known != roster->version) {
        if (reader->pass.target == 0) reader->pass.target = roster->version;
        if (read_pass(roster, view, reader, message)) return true;
        *reader = (hw_terrain_reader){.pass.known = reader->pass.target};
    }
    return false;
}

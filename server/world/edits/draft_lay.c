/* Moves particles of a draft to new places, and the rope with them, without stretching it. */
#include "base/error.h"
#include "base/memory.h"
#include "world/edits/draft.h"
#include "world/span.h"

enum { PASSES = 32 };

/* What a span may fall short by. The solver takes it back gently, unless both ends are pins. */
static const double give = 0.01, give_between_pins = 1e-4;

typedef struct laying {
    hw_draft_row *rows;
    uint32_t links;
    double *limits; /* the longest that each link may become */
    double reach;   /* their sum */
} laying;

static void renew_link(hw_draft_row *row) {
    row->direction = vec3_unit(vec3_sub(row[1].position, row->position), row->direction);
    row->particle_contact = row->link_contact = (hw_vec3){0, 0, 0};
    row->contact_place = 0;
}

typedef struct hanging {
    hw_span plane;
    hw_hanging_curve curve;
} hanging;

static hanging hang(hw_vec3 start, hw_vec3 end, double length, hw_vec3 gravity) {
    hw_span plane = hw_span_between(start, end, gravity);
    return (hanging){plane, hw_curve_hang(plane.end, length)};
}

static hw_vec3 point_on(const hanging *rope, double arc) {
    return hw_span_point(&rope->plane, hw_curve_point(&rope->curve, arc));
}

/* Each particle moves as it would on a rope at rest, which therefore stays at rest. */
static void guess(const laying *span, hw_vec3 start, hw_vec3 end, hw_vec3 gravity) {
    hw_draft_row *rows = span->rows;
    hanging before = hang(rows->position, rows[span->links].position, span->reach, gravity);
    hanging after = hang(start, end, span->reach, gravity);
    double arc = 0;
    for (uint32_t i = 1; i < span->links; i++) {
        arc += span->limits[i - 1];
        hw_vec3 move = vec3_sub(point_on(&after, arc), point_on(&before, arc));
        rows[i].position = vec3_add(rows[i].position, move);
    }
    rows->position = start;
    rows[span->links].position = end;
}

static void follow(hw_draft_row *row, const hw_draft_row *leader, double length) {
    hw_vec3 way = vec3_unit(vec3_sub(row->position, leader->position), (hw_vec3){0, -1, 0});
    row->position = vec3_advance(leader->position, way, length);
}

static void relax(const laying *span) {
    for (uint32_t i = 1; i < span->links; i++)
        follow(&span->rows[i], &span->rows[i - 1], span->limits[i - 1]);
    for (uint32_t i = span->links - 1; i > 0; i--)
        follow(&span->rows[i], &span->rows[i + 1], span->limits[i]);
}

/* Goes as far towards a straight line as it takes to leave no link too long. */
static void straighten(const laying *span) {
    hw_draft_row *rows = span->rows;
    hw_vec3 start = rows->position, end = rows[span->links].position;
    double tautness = vec3_distance(start, end) / span->reach, share = 0, arc = 0;
    for (uint32_t i = 0; i < span->links; i++) {
        double strain = vec3_distance(rows[i].position, rows[i + 1].position) / span->limits[i];
        if (strain > most(tautness, 1) + give_between_pins)
            share = most(share, least((strain - 1) / (strain - tautness), 1));
    }
    for (uint32_t i = 1; i < span->links; i++) {
        arc += span->limits[i - 1];
        rows[i].position =
            vec3_between(rows[i].position, vec3_between(start, end, arc / span->reach), share);
    }
}

static hw_status lay(hw_draft *draft, laying *span, hw_vec3 start, hw_vec3 end, const char *field) {
    hw_draft_row *rows = span->rows;
    for (uint32_t i = 0; i < span->links; i++) {
        span->limits[i] =
            most(vec3_distance(rows[i].position, rows[i + 1].position), rows[i].rest_length);
        span->reach += span->limits[i];
    }
    double chord = vec3_distance(start, end);
    bool between_pins = rows->pinned && rows[span->links].pinned;
    if (!(chord <= span->reach * (1 + (between_pins ? give_between_pins : give)))) {
        return hw_fail(&draft->world->error, HW_LIMIT, field,
                       "rope \"%s\" cannot reach: %g m of it would have to span %g m",
                       draft->record.name, span->reach * draft->unit.length,
                       chord * draft->unit.length);
    }
    guess(span, start, end, hw_rope_gravity(&draft->world->state.settings, &draft->record));
    for (int pass = 0; pass < PASSES; pass++) relax(span);
    straighten(span);
    for (uint32_t i = 0; i < span->links; i++) renew_link(&rows[i]);
    return HW_OK;
}

hw_status hw_draft_lay_span(hw_draft *draft, uint32_t first, uint32_t last, hw_vec3 start,
                            hw_vec3 end, const char *field) {
    const hw_allocator *allocator = &draft->world->allocator;
    laying span = {draft->rows + first, last - first,
                   hw_allocate(allocator, last - first, sizeof(double)), 0};
    if (span.limits == NULL) return hw_fail_memory(&draft->world->error);
    hw_status status = lay(draft, &span, start, end, field);
    hw_release(allocator, span.limits);
    return status;
}

/* `way` is 1 towards the rope's end, and -1 towards its start. */
static void trail(hw_draft_row *leader, const hw_draft_row *last, int way, hw_vec3 to) {
    hw_vec3 was = leader->position;
    leader->position = to;
    for (hw_draft_row *row = leader; row != last; row += way) {
        double length = vec3_distance(was, row[way].position);
        was = row[way].position;
        follow(row + way, row, length);
        renew_link(way > 0 ? row : row - 1);
    }
}

hw_status hw_draft_draw(hw_draft *draft, uint32_t row, hw_vec3 to, const char *field) {
    hw_draft_row *rows = draft->rows;
    hw_vec3 from = rows[row].position;
    if (vec3_distance(from, to) < 1e-5) return HW_OK;
    draft->withdraws = true;
    uint32_t links = draft->record.links, before = row, after = row;
    while (before > 0 && (before == row || rows[before].hold == 0)) before--;
    while (after < links && (after == row || rows[after].hold == 0)) after++;

    if (before != row && rows[before].hold != 0) {
        HW_TRY(hw_draft_lay_span(draft, before, row, rows[before].position, to, field));
    } else {
        trail(&rows[row], rows, -1, to);
    }
    rows[row].position = from;
    if (after != row && rows[after].hold != 0)
        return hw_draft_lay_span(draft, row, after, to, rows[after].position, field);
    trail(&rows[row], &rows[links], 1, to);
    return HW_OK;
}

#include "replay/outline.h"

#include "replay/frame_reader.h"

static bool is_notable(const hawser_ShownEvent *event) {
    return event->type != HW_EVENT_CONTACT_BEGAN && event->type != HW_EVENT_CONTACT_ENDED;
}

static bool is_clear_of(const hw_outline *outline, uint64_t tick, uint64_t gap) {
    return outline->event_count == 0 ||
           tick - outline->events[outline->event_count - 1].tick >= gap;
}

static void thin_out(hw_outline *outline, uint64_t gap) {
    uint32_t count = outline->event_count;
    outline->event_count = 0;
    for (uint32_t index = 0; index < count; index++)
        if (is_clear_of(outline, outline->events[index].tick, gap))
            outline->events[outline->event_count++] = outline->events[index];
}

/* `gap` is the least number of ticks between two events, and grows as the outline fills. */
static void add_events(hw_outline *outline, const hw_frame *frame, uint64_t *gap) {
    hw_slice list = frame->events;
    for (hawser_ShownEvent event; hw_list_take_message(&list, hawser_ShownEvent_fields, &event);) {
        if (!is_notable(&event)) continue;
        event.tick = frame->tick - 1; /* in order, whatever a damaged file says */
        while (outline->event_count == HW_OUTLINE_EVENTS)
            thin_out(outline, *gap = *gap > UINT64_MAX / 2 ? UINT64_MAX : 2 * *gap);
        if (is_clear_of(outline, event.tick, *gap)) outline->events[outline->event_count++] = event;
    }
}

hw_status hw_outline_read(const hw_replay_def *def, uint64_t from, uint64_t to, hw_outline *outline,
                          hw_error *error) {
    hw_replay_def quiet = *def; /* playing will tell of any damage */
    quiet.notice = NULL;
    outline->first_tick = outline->last_tick = from;
    outline->event_count = 0;
    uint64_t gap = 1;
    hw_frame_reader reader;
    hw_status status = hw_frame_reader_open(&reader, &quiet, error);
    if (status == HW_OK) status = hw_frame_reader_seek(&reader, from, error);
    while (status == HW_OK && (status = hw_frame_reader_next(&reader, error)) == HW_OK &&
           reader.frame.tick <= to) {
        if (reader.frame.tick <= outline->last_tick) continue;
        outline->last_tick = reader.frame.tick;
        add_events(outline, &reader.frame, &gap);
    }
    hw_frame_reader_free(&reader);
    return status == HW_NOT_FOUND ? HW_OK : status;
}

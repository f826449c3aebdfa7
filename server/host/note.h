/* What a folder of recordings knows of each world that has not been ended, beyond its recordings:
 * its scene, for the script and the players' rules; where it was last recorded; which winches are
 * players'; and what has been done to it in a pause. */
#ifndef HAWSER_HOST_NOTE_H
#define HAWSER_HOST_NOTE_H

#include "host/bundle.h"
#include "host/disk_file.h"
#include "session/winches.h"

#define HW_NOTES_FOLDER ".worlds"

#define HW_STILL_MANNED INT64_MAX

typedef struct hw_noted_winch {
    hw_winch_ref winch;
    uint64_t until; /* the last tick at which it is a player's, since a recording lags behind */
} hw_noted_winch;

typedef struct hw_note {
    char name[HW_MAX_NAME + 1];
    int64_t created; /* µs of Unix time; it keeps the worlds in order */
    hw_numbers numbers;
    bool is_paused;

    /* From malloc: a name in the folder, or a whole path. `previous` serves while `recording` holds
     * no tick yet, and is NULL if the world then starts from its scene. */
    char *recording, *previous;

    hw_noted_winch *winches;
    uint32_t winch_count, winch_capacity;
} hw_note;

void hw_note_free(hw_note *note);

/* Replaces what is noted of that winch. False when memory runs out. */
bool hw_note_set_winch(hw_note *note, hw_noted_winch noted);

/* Forgets those that were no longer players' at this tick. */
void hw_note_prune_winches(hw_note *note, uint64_t tick);

/* Creates the folder, and makes sure that it can be written. */
hw_status hw_notes_prepare(const char *folder, hw_error *error);

/* With a bundle it replaces all that was kept under that name; with NULL it keeps the scene. */
hw_status hw_note_write(const char *folder, const hw_note *note, const hw_bundle *bundle,
                        hw_error *error);

hw_status hw_note_read_bundle(const char *folder, const hw_note *note, hw_bundle *bundle,
                              hw_error *error);

typedef struct hw_pause_path {
    char text[HW_MAX_PATH + 16];
} hw_pause_path;

/* Of the checkpoint of a world that was changed while it was paused. It need not exist. */
hw_pause_path hw_note_pause_path(const char *folder, const hw_note *note);

hw_status hw_note_remove(const char *folder, const char *name, hw_error *error);

typedef struct hw_notes {
    hw_note *items; /* the oldest first */
    uint32_t count, capacity;
    bool has_folder;
    uint32_t unreadable;
    hw_error first_fault;
} hw_notes;

/* Free them whether or not this succeeds. A note that cannot be read is counted, and no failure. */
hw_status hw_notes_read(const char *folder, hw_notes *notes, hw_error *error);
void hw_notes_free(hw_notes *notes);

/* The path of a note's `recording` or `previous`. */
void hw_note_locate(const char *folder, const char *recording, char path[HW_MAX_PATH]);

/* Whether a recording stops short of its first whole chunk. Damage is another matter. */
bool hw_note_is_unwritten(const char *path);

#endif

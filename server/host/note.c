#include "host/note.h"

#include "base/error.h"
#include "base/memory.h"
#include "replay/chunk.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define FORMAT 1
#define NOTE_FILE "world.json"
#define PAUSE_FILE "paused.hwc"

typedef struct note_place {
    char folder[HW_MAX_PATH], file[HW_MAX_PATH + sizeof NOTE_FILE];
} note_place;

static note_place place_in(const char *folder, const char *entry) {
    note_place place;
    (void)snprintf(place.folder, sizeof place.folder, "%s/" HW_NOTES_FOLDER "/%s", folder, entry);
    (void)snprintf(place.file, sizeof place.file, "%s/" NOTE_FILE, place.folder);
    return place;
}

/* The hash keeps apart the names that share a stem. */
static note_place place_of(const char *folder, const char *name) {
    char stem[HW_LONGEST_STEM + 1], entry[HW_LONGEST_STEM + 20];
    hw_disk_stem(name, stem);
    (void)snprintf(entry, sizeof entry, "%s-%016" PRIx64, stem,
                   (uint64_t)XXH64(name, strlen(name), 0));
    return place_in(folder, entry);
}

void hw_note_free(hw_note *note) {
    free(note->recording);
    free(note->previous);
    hw_release(NULL, note->winches);
    note->recording = note->previous = NULL;
    note->winches = NULL;
    note->winch_count = note->winch_capacity = 0;
}

bool hw_note_set_winch(hw_note *note, hw_noted_winch noted) {
    uint32_t index = 0;
    while (index < note->winch_count && !hw_is_same_winch(note->winches[index].winch, noted.winch))
        index++;
    if (!hw_reserve(NULL, &note->winches, &note->winch_capacity, index + 1, sizeof noted))
        return false;
    note->winches[index] = noted;
    note->winch_count += index == note->winch_count;
    return true;
}

void hw_note_prune_winches(hw_note *note, uint64_t tick) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < note->winch_count; index++)
        if (note->winches[index].until >= tick) note->winches[kept++] = note->winches[index];
    note->winch_count = kept;
}

hw_pause_path hw_note_pause_path(const char *folder, const hw_note *note) {
    hw_pause_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/" PAUSE_FILE,
                   place_of(folder, note->name).folder);
    return path;
}

hw_status hw_notes_prepare(const char *folder, hw_error *error) {
    HW_TRY(hw_disk_create_folder(place_in(folder, "").folder, error));
    if (access(folder, W_OK) == 0) return HW_OK;
    return hw_fail(error, HW_IO, NULL, "%s", strerror(errno));
}

hw_status hw_note_remove(const char *folder, const char *name, hw_error *error) {
    note_place place = place_of(folder, name);
    if (unlink(place.file) != 0 && errno != ENOENT)
        return hw_fail(error, HW_IO, NULL, "cannot remove %s: %s", place.file, strerror(errno));
    DIR *files = opendir(place.folder);
    if (!files) return HW_OK;
    for (const struct dirent *entry; (entry = readdir(files));)
        (void)unlinkat(dirfd(files), entry->d_name, 0);
    closedir(files);
    (void)rmdir(place.folder);
    return HW_OK;
}

/* NULL when memory runs out. */
static json_t *pack_winches(const hw_note *note) {
    json_t *list = json_array();
    for (uint32_t index = 0; index < note->winch_count; index++) {
        const hw_noted_winch *noted = &note->winches[index];
        json_t *fields =
            json_pack("{sI sI sb sI}", "index", (json_int_t)noted->winch.rope.index, "generation",
                      (json_int_t)noted->winch.rope.generation, "at_end",
                      noted->winch.end == HW_PLACE_END, "until", (json_int_t)noted->until);
        if (json_array_append_new(list, fields) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

hw_status hw_note_write(const char *folder, const hw_note *note, const hw_bundle *bundle,
                        hw_error *error) {
    note_place place = place_of(folder, note->name);
    hw_error cause;
    if (bundle) {
        HW_TRY(hw_note_remove(folder, note->name, error));
        if (hw_disk_create_folder(place.folder, &cause) != HW_OK)
            return hw_fail(error, cause.status, NULL, "%s: %s", place.folder, cause.message);
        HW_TRY(hw_bundle_save(bundle, place.folder, error));
    }
    json_t *fields =
        json_pack("{si ss sI ss sb ss ss* so}", "format", FORMAT, "name", note->name, "created",
                  (json_int_t)note->created, "numbers", hw_numbers_name(note->numbers), "paused",
                  note->is_paused, "recording", note->recording, "previous", note->previous,
                  "winches", pack_winches(note));
    char *text = json_dumps(fields, JSON_INDENT(2));
    hw_status status =
        text ? hw_disk_replace(place.file, text, strlen(text), &cause) : hw_fail_memory(&cause);
    json_decref(fields);
    free(text);
    if (status == HW_OK) return HW_OK;
    return hw_fail(error, status, NULL, "%s: %s", place.file, cause.message);
}

hw_status hw_note_read_bundle(const char *folder, const hw_note *note, hw_bundle *bundle,
                              hw_error *error) {
    return hw_bundle_restore(bundle, place_of(folder, note->name).folder, error);
}

static const char *unpack_winches(const json_t *list, hw_note *note, json_error_t *fault) {
    for (size_t at = 0; at < json_array_size(list); at++) {
        json_int_t index = 0, generation = 0, until = 0;
        int is_at_end = 0;
        if (json_unpack_ex(json_array_get(list, at), fault, 0, "{sI sI sb sI}", "index", &index,
                           "generation", &generation, "at_end", &is_at_end, "until", &until) != 0)
            return fault->text;
        hw_winch_ref winch = {{(uint32_t)index, (uint32_t)generation},
                              is_at_end ? HW_PLACE_END : HW_PLACE_START};
        if (!hw_note_set_winch(note, (hw_noted_winch){winch, (uint64_t)until}))
            return "out of memory";
    }
    return NULL;
}

static const char *unpack(json_t *fields, hw_note *note, json_error_t *fault) {
    int format = 0, is_paused = 0;
    json_int_t created = 0;
    const char *name = "", *numbers = "", *recording = "", *previous = NULL;
    if (json_unpack_ex(fields, fault, 0, "{si}", "format", &format) != 0) return fault->text;
    if (format != FORMAT) return "another release wrote it";
    if (json_unpack_ex(fields, fault, 0, "{ss sI ss sb ss s?s}", "name", &name, "created", &created,
                       "numbers", &numbers, "paused", &is_paused, "recording", &recording,
                       "previous", &previous) != 0)
        return fault->text;
    if (name[0] == '\0' || strlen(name) > HW_MAX_NAME) return "its name is empty or too long";
    bool is_fixed = strcmp(numbers, hw_numbers_name(HW_NUMBERS_FIXED)) == 0;
    *note = (hw_note){.created = created,
                      .numbers = is_fixed ? HW_NUMBERS_FIXED : HW_NUMBERS_FLOAT,
                      .is_paused = is_paused,
                      .recording = strdup(recording),
                      .previous = previous ? strdup(previous) : NULL};
    memcpy(note->name, name, strlen(name) + 1);
    const char *problem = note->recording && (note->previous || !previous)
                              ? unpack_winches(json_object_get(fields, "winches"), note, fault)
                              : "out of memory";
    if (problem) hw_note_free(note);
    return problem;
}

/* A folder without the file is of a world that was being made or ended. */
static hw_status read_note(const char *folder, const char *entry, hw_notes *notes,
                           hw_error *error) {
    note_place place = place_in(folder, entry);
    if (access(place.file, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) return HW_OK;
    if (!hw_reserve(NULL, &notes->items, &notes->capacity, notes->count + 1, sizeof(hw_note)))
        return hw_fail_memory(error);
    hw_note *note = &notes->items[notes->count];
    json_error_t fault;
    json_t *fields = json_load_file(place.file, 0, &fault);
    const char *problem = fields ? unpack(fields, note, &fault) : fault.text;
    json_decref(fields);
    if (!problem && strcmp(place_of(folder, note->name).file, place.file) != 0) {
        problem = "its folder is not named after its world";
        hw_note_free(note);
    }
    notes->count += !problem;
    if (problem && notes->unreadable++ == 0)
        hw_fail(&notes->first_fault, HW_DAMAGED, NULL, "%s: %s", place.file, problem);
    return HW_OK;
}

static int by_age(const void *first, const void *second) {
    int64_t one = ((const hw_note *)first)->created, other = ((const hw_note *)second)->created;
    return (one > other) - (one < other);
}

hw_status hw_notes_read(const char *folder, hw_notes *notes, hw_error *error) {
    *notes = (hw_notes){0};
    note_place all = place_in(folder, "");
    DIR *entries = opendir(all.folder);
    if (!entries && errno == ENOENT) return HW_OK;
    if (!entries)
        return hw_fail(error, HW_IO, NULL, "cannot read %s: %s", all.folder, strerror(errno));
    notes->has_folder = true;
    hw_status status = HW_OK;
    for (const struct dirent *entry; status == HW_OK && (entry = readdir(entries));)
        if (entry->d_name[0] != '.') status = read_note(folder, entry->d_name, notes, error);
    closedir(entries);
    if (notes->count > 0) qsort(notes->items, notes->count, sizeof(hw_note), by_age);
    return status;
}

void hw_notes_free(hw_notes *notes) {
    for (uint32_t index = 0; index < notes->count; index++) hw_note_free(&notes->items[index]);
    hw_release(NULL, notes->items);
    *notes = (hw_notes){0};
}

void hw_note_locate(const char *folder, const char *recording, char path[HW_MAX_PATH]) {
    bool is_whole = recording[0] == '/';
    (void)snprintf(path, HW_MAX_PATH, "%s%s%s", is_whole ? "" : folder, is_whole ? "" : "/",
                   recording);
}

bool hw_note_is_unwritten(const char *path) {
    hw_disk_file file;
    hw_source source;
    if (hw_disk_file_open(&file, path, &source, NULL) != HW_OK) return false;
    uint8_t bytes[HW_CHUNK_HEAD_SIZE];
    hw_chunk_head head;
    uint64_t lead = HW_PREAMBLE_SIZE + HW_CHUNK_HEAD_SIZE;
    bool is_empty = source.size < lead ||
                    (source.read(source.user, HW_PREAMBLE_SIZE, bytes, sizeof bytes) &&
                     hw_chunk_head_decode(bytes, &head) && source.size < lead + head.stored_size);
    (void)hw_disk_file_close(&file);
    return is_empty;
}

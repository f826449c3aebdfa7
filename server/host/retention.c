#include "host/retention.h"

#include "base/memory.h"
#include "host/note.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TWO "[0-9][0-9]"
#define NAME_PATTERN "*-" TWO TWO TWO TWO "T" TWO TWO TWO "Z*.hwr"

typedef struct old_file {
    char name[NAME_MAX + 1];
    double written, bytes;
} old_file;

typedef struct listing {
    old_file *files;
    uint32_t count, capacity;
    double bytes;
} listing;

static int by_age(const void *first, const void *second) {
    double one = ((const old_file *)first)->written, other = ((const old_file *)second)->written;
    return (one > other) - (one < other);
}

static listing list_recordings(const char *folder) {
    listing list = {0};
    DIR *entries = opendir(folder);
    if (!entries) return list;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        struct stat facts;
        if (fnmatch(NAME_PATTERN, entry->d_name, 0) != 0 ||
            fstatat(dirfd(entries), entry->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(facts.st_mode) ||
            !hw_reserve(NULL, &list.files, &list.capacity, list.count + 1, sizeof(old_file)))
            continue;
        old_file *file = &list.files[list.count++];
        memcpy(file->name, entry->d_name, strlen(entry->d_name) + 1);
        file->written = (double)facts.st_mtim.tv_sec + 1e-9 * (double)facts.st_mtim.tv_nsec;
        file->bytes = (double)facts.st_size;
        list.bytes += file->bytes;
    }
    closedir(entries);
    if (list.count > 0) qsort(list.files, list.count, sizeof(old_file), by_age);
    return list;
}

static bool is_needed(const hw_notes *notes, const char *folder, const char *name) {
    for (uint32_t index = 0; index < notes->count; index++) {
        const hw_note *note = &notes->items[index];
        if (strcmp(note->recording, name) == 0) return true;
        if (!note->previous || strcmp(note->previous, name) != 0) continue;
        char path[HW_MAX_PATH];
        hw_note_locate(folder, note->recording, path);
        return hw_note_is_unwritten(path);
    }
    return false;
}

static bool is_surplus(hw_retention retention, const old_file *file, double total) {
    return (retention.bytes > 0 && total > retention.bytes) ||
           (retention.seconds > 0 && (double)time(NULL) - file->written > retention.seconds);
}

static void remove_surplus(hw_retention retention, listing *list, const hw_notes *notes,
                           const char *folder, hw_log_format log) {
    for (const old_file *file = list->files;
         file < list->files + list->count && is_surplus(retention, file, list->bytes); file++) {
        char path[HW_MAX_PATH];
        hw_note_locate(folder, file->name, path);
        if (is_needed(notes, folder, file->name) || hw_disk_file_is_claimed(path)) continue;
        if (unlink(path) == 0) {
            list->bytes -= file->bytes;
            hw_log(log, NULL, "removed the old recording %s", path);
        } else if (errno != ENOENT) {
            hw_log(log, NULL, "error: cannot remove %s: %s", path, strerror(errno));
        }
    }
}

void hw_retention_apply(hw_retention retention, const char *folder, hw_log_format log) {
    listing list = list_recordings(folder);
    hw_notes notes = {0};
    hw_error error;
    if (list.count > 0 && is_surplus(retention, list.files, list.bytes)) {
        hw_status status = hw_notes_read(folder, &notes, &error);
        if (status == HW_OK && notes.unreadable == 0)
            remove_surplus(retention, &list, &notes, folder, log);
        else
            hw_log(log, NULL, "error: no recording is removed, since a world may need it: %s",
                   status == HW_OK ? notes.first_fault.message : error.message);
    }
    hw_notes_free(&notes);
    hw_release(NULL, list.files);
}

bool hw_retention_has_recordings(const char *folder) {
    listing list = list_recordings(folder);
    hw_release(NULL, list.files);
    return list.count > 0;
}

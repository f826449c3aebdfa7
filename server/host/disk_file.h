/* Files as the sinks and sources of recordings. Messages leave out the path. */
#ifndef HAWSER_HOST_DISK_FILE_H
#define HAWSER_HOST_DISK_FILE_H

#include <hawser/recording.h>

enum { HW_MAX_PATH = 4096, HW_LONGEST_STEM = 64 };

typedef struct hw_disk_file {
    int descriptor; /* -1 when closed */
    int failure;    /* the errno of the first read or write that failed, or 0 */
    char path[HW_MAX_PATH];
} hw_disk_file;

/* HW_LIMIT if it exists and may not be overwritten. */
hw_status hw_disk_file_create(hw_disk_file *file, const char *path, bool overwrite,
                              hw_error *error);

/* Any text as part of a file's name: only letters, digits, '-' and '_' of it are kept. */
void hw_disk_stem(const char *name, char stem[HW_LONGEST_STEM + 1]);

/* Whether both paths lead to one file or folder. */
bool hw_disk_is_same(const char *first, const char *second);

/* With those above it, unless it exists. */
hw_status hw_disk_create_folder(const char *folder, hw_error *error);

/* Creates FOLDER/NAME-DETAIL.EXTENSION, numbered if that exists, and the folder if it does not.
 * `name` may be any text: only its stem reaches the path. */
hw_status hw_disk_file_create_in(hw_disk_file *file, const char *folder, const char *name,
                                 const char *detail, const char *extension, hw_error *error);

/* Marks an open file as being written, until it closes or the process ends. */
void hw_disk_file_claim(const hw_disk_file *file);
bool hw_disk_file_is_claimed(const char *path);

/* A reader finds the old contents or the new, even if the process is killed. */
hw_status hw_disk_replace(const char *path, const void *bytes, size_t size, hw_error *error);

hw_sink hw_disk_file_sink(hw_disk_file *file);

/* Writes a checkpoint into a file that was just created, and closes it; removes it on failure. */
hw_status hw_disk_file_save_world(hw_disk_file *file, const hw_world *world, hw_error *error);

/* Only a regular file will do, because a replay seeks. */
hw_status hw_disk_file_open(hw_disk_file *file, const char *path, hw_source *source,
                            hw_error *error);

/* False, with `failure` set, if any write failed, even one that the system had only promised. */
bool hw_disk_file_close(hw_disk_file *file);

#endif

#include "host/disk_file.h"

#include "base/error.h"
#include "replay/slice.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NUMBERED_NAMES = 100000 };

static hw_status fail_with_errno(hw_error *error, const char *doing) {
    return hw_fail(error, HW_IO, NULL, "cannot %s: %s", doing, strerror(errno));
}

static hw_status open_path(hw_disk_file *file, const char *path, int flags, hw_error *error) {
    *file = (hw_disk_file){.descriptor = -1};
    if (snprintf(file->path, sizeof file->path, "%s", path) >= (int)sizeof file->path)
        return hw_fail(error, HW_INVALID, NULL, "the path is too long");
    file->descriptor = open(path, flags | O_CLOEXEC | O_LARGEFILE, 0666);
    if (file->descriptor >= 0) return HW_OK;
    if (errno == EEXIST) return hw_fail(error, HW_LIMIT, NULL, "it exists already");
    return fail_with_errno(error, flags & O_CREAT ? "create it" : "open it");
}

hw_status hw_disk_file_create(hw_disk_file *file, const char *path, bool overwrite,
                              hw_error *error) {
    return open_path(file, path, O_WRONLY | O_CREAT | (overwrite ? O_TRUNC : O_EXCL), error);
}

/* A leading dash would read as an option, and a leading dot would hide the file. */
void hw_disk_stem(const char *name, char stem[HW_LONGEST_STEM + 1]) {
    size_t length = 0;
    for (; name[length] != '\0' && length < HW_LONGEST_STEM; length++) {
        char c = name[length];
        bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                        (c >= '0' && c <= '9') || (c == '-' && length > 0);
        stem[length] = (char)(is_plain ? c : '_');
    }
    if (length == 0) stem[length++] = '_';
    stem[length] = '\0';
}

bool hw_disk_is_same(const char *first, const char *second) {
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

hw_status hw_disk_create_folder(const char *folder, hw_error *error) {
    char path[HW_MAX_PATH];
    if (folder[0] == '\0') return hw_fail(error, HW_INVALID, NULL, "the folder has no name");
    if (snprintf(path, sizeof path, "%s/", folder) >= (int)sizeof path)
        return hw_fail(error, HW_INVALID, NULL, "the path is too long");
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, 0777) != 0 && errno != EEXIST)
            return fail_with_errno(error, "create the folder");
        *slash = '/';
    }
    return HW_OK;
}

hw_status hw_disk_file_create_in(hw_disk_file *file, const char *folder, const char *name,
                                 const char *detail, const char *extension, hw_error *error) {
    *file = (hw_disk_file){.descriptor = -1};
    HW_TRY(hw_disk_create_folder(folder, error));
    char stem[HW_LONGEST_STEM + 1], number[16] = "", path[2 * HW_MAX_PATH];
    hw_disk_stem(name, stem);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    hw_status status = HW_LIMIT;
    for (int attempt = 1; status == HW_LIMIT && attempt <= MOST_NUMBERED_NAMES; attempt++) {
        if (attempt > 1) (void)snprintf(number, sizeof number, "-%d", attempt);
        (void)snprintf(path, sizeof path, "%s%s%s-%s%s.%s", folder, slash, stem, detail, number,
                       extension);
        status = hw_disk_file_create(file, path, false, error);
    }
    return status;
}

/* Takes what read() or write() returned, and gives how many bytes moved, or -1 to give up. */
static ssize_t progress_of(hw_disk_file *file, ssize_t result) {
    if (result > 0) return result;
    if (result < 0 && errno == EINTR) return 0;
    if (file->failure == 0) file->failure = result < 0 ? errno : EIO;
    return -1;
}

static bool write_all(void *user, const uint8_t *bytes, size_t size) {
    hw_disk_file *file = user;
    for (size_t done = 0; done < size;) {
        ssize_t moved = progress_of(file, write(file->descriptor, bytes + done, size - done));
        if (moved < 0) return false;
        done += (size_t)moved;
    }
    return true;
}

static bool read_all(void *user, uint64_t offset, uint8_t *bytes, size_t size) {
    hw_disk_file *file = user;
    for (size_t done = 0; done < size;) {
        ssize_t moved = progress_of(
            file, pread(file->descriptor, bytes + done, size - done, (off_t)(offset + done)));
        if (moved < 0) return false;
        done += (size_t)moved;
    }
    return true;
}

void hw_disk_file_claim(const hw_disk_file *file) {
    (void)flock(file->descriptor, LOCK_EX); /* nobody else holds a new file for long */
}

bool hw_disk_file_is_claimed(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    bool is_claimed = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return is_claimed;
}

hw_status hw_disk_replace(const char *path, const void *bytes, size_t size, hw_error *error) {
    char draft[HW_MAX_PATH + 8];
    hw_disk_file file;
    (void)snprintf(draft, sizeof draft, "%s.new", path);
    HW_TRY(hw_disk_file_create(&file, draft, true, error));
    (void)write_all(&file, bytes, size);
    if (hw_disk_file_close(&file) && rename(draft, path) == 0) return HW_OK;
    int failure = file.failure != 0 ? file.failure : errno;
    (void)unlink(draft);
    return hw_fail(error, HW_IO, NULL, "cannot write it: %s", strerror(failure));
}

hw_sink hw_disk_file_sink(hw_disk_file *file) {
    return (hw_sink){.write = write_all, .user = file};
}

hw_status hw_disk_file_save_world(hw_disk_file *file, const hw_world *world, hw_error *error) {
    hw_byte_buffer state = {0};
    if (hw_byte_buffer_set_state(&state, world)) {
        (void)write_all(file, state.bytes, state.size);
    } else {
        file->failure = ENOMEM;
    }
    hw_byte_buffer_free(&state);
    if (hw_disk_file_close(file)) return HW_OK;
    (void)unlink(file->path);
    return hw_fail(error, HW_IO, NULL, "cannot write it: %s", strerror(file->failure));
}

hw_status hw_disk_file_open(hw_disk_file *file, const char *path, hw_source *source,
                            hw_error *error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    HW_TRY(open_path(file, path, O_RDONLY | O_NONBLOCK, error));
    struct stat facts;
    hw_status status = HW_OK;
    if (fstat(file->descriptor, &facts) != 0) {
        status = fail_with_errno(error, "open it");
    } else if (!S_ISREG(facts.st_mode)) {
        status = hw_fail(error, HW_INVALID, NULL, "it is %s",
                         S_ISDIR(facts.st_mode) ? "a folder" : "not a regular file");
    } else {
        *source = (hw_source){.read = read_all, .user = file, .size = (uint64_t)facts.st_size};
    }
    if (status != HW_OK) (void)hw_disk_file_close(file);
    return status;
}

bool hw_disk_file_close(hw_disk_file *file) {
    if (file->descriptor >= 0 && close(file->descriptor) != 0 && file->failure == 0)
        file->failure = errno;
    file->descriptor = -1;
    return file->failure == 0;
}

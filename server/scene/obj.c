#include "scene/obj.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/decimal.h"
#include "scene/encoding.h"
#include "scene/polygon.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WORD_SIZE = 128, MAX_VERTICES = 3 * HW_MAX_TRIANGLES };

typedef struct parser {
    const char *name, *next, *end;
    uint32_t line;
    char word[WORD_SIZE]; /* the last that was read, cut short if need be */
    const hw_allocator *allocator;
    hw_error *error;
    hw_vec3 *vertices;
    uint32_t *indices;
    uint32_t vertex_count, vertex_capacity, index_count, index_capacity;
} parser;

__attribute__((format(printf, 3, 4))) static hw_status fail(const parser *self, hw_status status,
                                                            const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return hw_fail(self->error, status, NULL, "%s:%" PRIu32 ": %s", self->name, self->line, cause);
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool ends_line(const parser *self, const char *place) {
    return place == self->end || *place == '\n' || *place == '\r';
}

static bool continues_line(const parser *self) {
    if (*self->next != '\\') return false;
    const char *after = self->next + 1;
    while (after < self->end && is_blank(*after)) after++;
    return ends_line(self, after);
}

static void go_to_next_line(parser *self) {
    while (!ends_line(self, self->next)) self->next++;
    if (self->next == self->end) return;
    if (*self->next++ == '\r' && self->next < self->end && *self->next == '\n') self->next++;
    self->line++;
}

/* False at the end of the statement. */
static bool read_word(parser *self) {
    size_t length = 0;
    while (!ends_line(self, self->next) && *self->next != '#') {
        bool is_continued = continues_line(self), is_gap = is_continued || is_blank(*self->next);
        if (is_gap && length > 0) break;
        if (is_continued) {
            go_to_next_line(self);
            continue;
        }
        if (!is_gap && length < WORD_SIZE - 1) self->word[length++] = *self->next;
        self->next++;
    }
    self->word[length] = '\0';
    return length > 0;
}

/* A weight or a colour may follow the coordinates. */
static hw_status read_vertex(parser *self) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        if (!read_word(self)) return fail(self, HW_INVALID, "expected 3 coordinates, got %d", i);
        if (!hw_parse_decimal(self->word, &parts[i]) || !isfinite(parts[i])) {
            return fail(self, HW_INVALID, "expected a finite number%s, got \"%.40s\"",
                        strchr(self->word, ',') != NULL ? " with a decimal point and no comma" : "",
                        self->word);
        }
    }
    if (self->vertex_count == MAX_VERTICES) {
        return fail(self, HW_LIMIT, "expected at most %d vertices", MAX_VERTICES);
    }
    if (!hw_reserve(self->allocator, &self->vertices, &self->vertex_capacity,
                    self->vertex_count + 1, sizeof *self->vertices)) {
        return hw_fail_memory(self->error);
    }
    self->vertices[self->vertex_count++] = (hw_vec3){parts[0], parts[1], parts[2]};
    return HW_OK;
}

/* Of v/vt/vn only v matters. It counts from 1, or back from the latest vertex. */
static hw_status read_corner(parser *self, uint32_t *index) {
    char number[WORD_SIZE];
    (void)snprintf(number, sizeof number, "%.*s", (int)strcspn(self->word, "/"), self->word);
    bool counts_back = number[0] == '-';
    uint64_t count = 0;
    if (!hw_parse_count(number + counts_back, &count) || count == 0) {
        return fail(self, HW_INVALID, "expected a vertex's number, counted from 1, got \"%.40s\"",
                    self->word);
    }
    if (count > self->vertex_count) {
        return fail(self, HW_INVALID,
                    "the face uses vertex %.40s, but only %" PRIu32 " come before it", number,
                    self->vertex_count);
    }
    *index = counts_back ? self->vertex_count - (uint32_t)count : (uint32_t)count - 1;
    return HW_OK;
}

static hw_status read_face(parser *self) {
    uint32_t corners[HW_MAX_FACE_CORNERS], count = 0;
    while (read_word(self)) {
        if (count == HW_MAX_FACE_CORNERS) {
            return fail(self, HW_LIMIT, "expected at most %d corners in a face; triangulate it",
                        HW_MAX_FACE_CORNERS);
        }
        HW_TRY(read_corner(self, &corners[count++]));
    }
    if (count < 3) {
        return fail(self, HW_INVALID, "expected at least 3 corners in a face, got %" PRIu32, count);
    }
    uint32_t total = self->index_count + 3 * (count - 2);
    if (total / 3 > HW_MAX_TRIANGLES) {
        return fail(self, HW_LIMIT, "expected at most %d triangles", HW_MAX_TRIANGLES);
    }
    if (!hw_reserve(self->allocator, &self->indices, &self->index_capacity, total,
                    sizeof *self->indices)) {
        return hw_fail_memory(self->error);
    }
    hw_polygon_cut(self->vertices, corners, count, self->indices + self->index_count);
    self->index_count = total;
    return HW_OK;
}

/* Statements on looks, grouping, points, lines and curves: nothing that a rope could touch. */
static bool is_ignored(const char *keyword) {
    static const char *const keywords[] = {
        "vt",        "vn",     "vp",    "g",      "o",        "s",        "mg",
        "usemtl",    "mtllib", "l",     "p",      "cstype",   "deg",      "curv",
        "parm",      "end",    "lod",   "bevel",  "c_interp", "d_interp", "shadow_obj",
        "trace_obj", "ctech",  "stech", "usemap", "maplib"};
    for (size_t i = 0; i < HW_COUNT_OF(keywords); i++) {
        if (strcmp(keyword, keywords[i]) == 0) return true;
    }
    return false;
}

static hw_status read_statement(parser *self) {
    if (!read_word(self)) return HW_OK;
    if (strcmp(self->word, "f") == 0) return read_face(self);
    if (strcmp(self->word, "v") == 0) return read_vertex(self);
    if (is_ignored(self->word)) return HW_OK;
    if (strcmp(self->word, "surf") == 0 || strcmp(self->word, "curv2") == 0) {
        return fail(self, HW_UNSUPPORTED, "a free-form surface; export it as polygons");
    }
    return fail(self, HW_INVALID, "expected an OBJ statement such as v or f, got \"%.40s\"",
                self->word);
}

static hw_status read_statements(parser *self) {
    size_t size = (size_t)(self->end - self->next);
    if (memchr(self->next, 0, size) != NULL) {
        return fail(self, HW_INVALID, "expected OBJ text, got a binary file");
    }
    for (; self->next < self->end; go_to_next_line(self)) {
        HW_TRY(read_statement(self));
        while (read_word(self)) continue;
    }
    if (self->index_count > 0) return HW_OK;
    return fail(self, HW_INVALID, "expected a face (f) before the end of the file");
}

hw_status hw_obj_read(const char *name, const char *text, size_t size,
                      const hw_allocator *allocator, hw_collider_def *def, hw_error *error) {
    hw_text plain;
    if (!hw_text_decode(text, size, allocator, &plain)) return hw_fail_memory(error);
    parser self = {
        name,          plain.bytes, plain.bytes + plain.size, .line = 1, .allocator = allocator,
        .error = error};
    hw_status status = read_statements(&self);
    hw_release(allocator, plain.copy);
    def->vertices = self.vertices;
    def->vertex_count = self.vertex_count;
    def->indices = self.indices;
    def->index_count = self.index_count;
    return status;
}

/* OBJ files as modelling programs write them, and as they go wrong. */
#include "scene/obj.h"

#include "base/memory.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <math.h>
#include <string.h>

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"

typedef struct reading {
    hw_status status;
    hw_error error;
    uint32_t triangles;
    double area, least_area; /* seen along z, and negative for a triangle that is turned over */
} reading;

static reading read_bytes(const char *text, size_t size) {
    reading result = {.least_area = INFINITY};
    hw_collider_def def = {0};
    result.status = hw_obj_read("m.obj", text, size, NULL, &def, &result.error);
    result.triangles = def.index_count / 3;
    for (uint32_t i = 0; i < def.index_count; i++) REQUIRE(def.indices[i] < def.vertex_count);
    for (uint32_t i = 0; i < def.index_count; i += 3) {
        hw_vec3 a = def.vertices[def.indices[i]], b = def.vertices[def.indices[i + 1]],
                c = def.vertices[def.indices[i + 2]];
        double area = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
        result.area += area;
        result.least_area = fmin(result.least_area, area);
    }
    hw_release(NULL, (void *)def.vertices);
    hw_release(NULL, (void *)def.indices);
    return result;
}

static void check_covers(const char *text, uint32_t triangles, double area) {
    reading result = read_bytes(text, strlen(text));
    CHECK(result.status == HW_OK && result.triangles == triangles && result.least_area > 0);
    CHECK_NEAR(result.area, area, 1e-12);
}

static const char blender[] =
    "# Blender 4.1\nmtllib a b.mtl\no Plane\n" SQUARE
    "vn 0 0 1\nvt 0 0\ns 0\nusemtl Material.001\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2\n";

static const char maya[] =
    "# This file uses centimeters\r\n\r\ng default\r\nv 0 0 0\r\nv 2 0 0\r\nv 2 2 0\r\nv 0 2 0\r\n"
    "s off\r\ng a \\\r\n b\r\nf 1//1 2//2 \\\r\n  3//3\\\r\n4//4 \r\n";

static const char *const exported[] = {
    blender,
    maya,
    "\xef\xbb\xbfv 0 0 0 1 0.5 0\nv\t2e0  0 0 1.0\nv +2. 2 -0 # C:\\\nv .0 2 0\nf -4/1 -3/2 -2 -1",
    "v 0 0 0\rv 2 0 0\rv 2 2 0\rf -3 -2 -1\rv 0 2 0\rf 1 -2 -1\r",
};

TEST(obj, every_spelling_gives_the_same_square) {
    for (size_t i = 0; i < HW_COUNT_OF(exported); i++) check_covers(exported[i], 2, 4);
}

TEST(obj, concave_faces_are_covered_exactly_from_any_first_corner) {
    const char *comb = "v 0 0 0\nv 1 0 0\nv 5 0 0\nv 5 3 0\nv 4 3 0\nv 4 1 0\nv 3 1 0\nv 3 3 0\n"
                       "v 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
    for (int first = 0; first < 13; first++) {
        char text[256];
        int used = snprintf(text, sizeof text, "%s", comb);
        for (int i = 0; i < 13; i++)
            used += snprintf(text + used, sizeof text - used, " %d", 1 + (first + i) % 13);
        check_covers(text, 11, 11);
    }
    check_covers("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4", 2, 4);
    check_covers("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n"
                 "f 1 2 3 4 1 5 6 7 8 5",
                 8, 8);
}

static void check_refused(const char *text, const char *message) {
    reading result = read_bytes(text, strlen(text));
    REQUIRE(result.status != HW_OK);
    CHECK_CONTAINS(result.error.message, message);
}

TEST(obj, a_mistake_is_named_with_its_line) {
    check_refused("", "m.obj:1: expected a face");
    check_refused("v 0 0\n", "m.obj:1: expected 3 coordinates, got 2");
    check_refused("\r\nv 0 1,5 0\r\n", "m.obj:2: expected a finite number with a decimal point");
    check_refused("v 0 nan 0", "got \"nan\"");
    check_refused("v 0 1e999 0", "finite");
    check_refused(SQUARE "f 1 2 \\\n5", "m.obj:6: the face uses vertex 5, but only 4");
    check_refused(SQUARE "f 1 2 -5", "vertex -5");
    check_refused(SQUARE "f 0 1 2", "counted from 1");
    check_refused(SQUARE "f 1 2", "m.obj:5: expected at least 3 corners");
    check_refused(SQUARE "surf 0 1 0 1 1 2 3 4", "export it as polygons");
    check_refused("solid cube\n", "got \"solid\"");
    CHECK_CONTAINS(read_bytes("glTF\2\0\0\0", 8).error.message, "binary");
}

TEST(obj, utf16_reads_as_utf8_does) {
    char wide[2 * sizeof maya] = "\xff\xfe";
    for (size_t i = 0; i + 1 < sizeof maya; i++) wide[2 + 2 * i] = maya[i];
    reading result = read_bytes(wide, sizeof wide);
    CHECK(result.status == HW_OK && result.triangles == 2 && result.area == 4);
}

TEST(obj, any_cut_or_changed_byte_reads_or_is_refused) {
    for (size_t sample = 0; sample < HW_COUNT_OF(exported); sample++) {
        size_t size = strlen(exported[sample]);
        for (size_t place = 0; place < size; place++) {
            for (const char *letter = "\\\n-/#19 "; *letter != '\0'; letter++) {
                char text[256];
                memcpy(text, exported[sample], size);
                text[place] = *letter;
                reading whole = read_bytes(text, size), cut = read_bytes(text, place + 1);
                CHECK(whole.status == HW_OK ? whole.triangles > 0 : whole.error.message[0] == 'm');
                CHECK(cut.status == HW_OK ? cut.triangles > 0 : cut.error.message[0] == 'm');
            }
        }
    }
}

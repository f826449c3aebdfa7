/* The test vectors that authors of other clients rely on, against this one's decoders. */
#include "proto/codec/cord.h"
#include "proto/codec/solid.h"
#include "proto/protocol.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <math.h>
#include <sodium.h>
#include <string.h>

typedef void (*check_vector)(const json_t *vector, const uint8_t *bytes, size_t size);

static void check_each(const char *kind, check_vector check) {
    json_t *all = json_load_file("tests/net/vectors.json", 0, NULL);
    const json_t *list = json_object_get(all, kind);
    REQUIRE(json_array_size(list) > 0);
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *vector = json_array_get(list, index);
        const char *hex = json_string_value(json_object_get(vector, "hex"));
        uint8_t bytes[4096];
        size_t size = 0;
        REQUIRE(hex && !sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), NULL, &size, NULL));
        check(vector, bytes, size);
    }
    json_decref(all);
}

static double number(const json_t *vector, const char *key) {
    return json_number_value(json_object_get(vector, key));
}

static void check_numbers(const json_t *vector, const char *key, const double *values, size_t count,
                          double unit) {
    const json_t *expected = json_object_get(vector, key);
    REQUIRE(json_array_size(expected) == count);
    for (size_t index = 0; index < count; index++)
        CHECK_NEAR(values[index] / unit, json_number_value(json_array_get(expected, index)), 1e-8);
}

static void check_span(const json_t *vector, const uint8_t *bytes, size_t size) {
    hw_cord_piece piece;
    hw_home home;
    const json_t *given = json_object_get(vector, "home");
    for (size_t index = 0; index < 6; index++)
        home.ends[index / 3][index % 3] = json_integer_value(json_array_get(given, index));
    REQUIRE(hw_cord_decode_homed(bytes, size, given ? &home : NULL, &piece) == size);
    CHECK(piece.handle == number(vector, "handle") && piece.first == number(vector, "first"));
    check_numbers(vector, "points", piece.points, 3 * (size_t)piece.count,
                  exp2(-number(vector, "unit_bits")));
    CHECK(piece.has_layout == (json_object_get(vector, "links") != NULL));
    if (!piece.has_layout) return;
    CHECK(piece.layout.links == number(vector, "links"));
    CHECK(piece.layout.edit_age == number(vector, "edit_age"));
    CHECK(piece.layout.is_curve == json_is_true(json_object_get(vector, "is_curve")));
    check_numbers(vector, "materials", piece.materials, piece.count, 1);
    double stations[HW_SPAN_MAX_POINTS];
    size_t count = 0;
    for (uint32_t point = 0; point < piece.count; point++)
        if (piece.stations[point]) stations[count++] = piece.first + point;
    check_numbers(vector, "stations", stations, count, 1);
}

static void check_pose(const json_t *vector, const uint8_t *bytes, size_t size) {
    hw_pose pose;
    REQUIRE(hw_pose_decode(bytes, size, &pose) == size);
    CHECK(pose.handle == number(vector, "handle"));
    CHECK(pose.moving == json_is_true(json_object_get(vector, "moving")));
    check_numbers(vector, "position", pose.position, 3, 1);
    check_numbers(vector, "rotation", pose.rotation, 4, 1);
}

static void check_tensions(const json_t *vector, const uint8_t *bytes, size_t size) {
    hw_tensions part;
    REQUIRE(hw_tensions_decode(bytes, size, &part) == size);
    CHECK(part.handle == number(vector, "handle") && part.total == number(vector, "total"));
    check_numbers(vector, "newtons", part.newtons, part.count, 1);
}

static void check_piece(const json_t *vector, const uint8_t *bytes, size_t size) {
    double corners[9 * HW_PIECE_MAX_TRIANGLES];
    uint32_t count = 0;
    REQUIRE(hw_piece_decode(bytes, size, corners, &count) == size);
    check_numbers(vector, "corners", corners, 9 * (size_t)count, 1);
}

/* A field that these messages did not know would be lost on the way back. */
static void check_message(const json_t *vector, const uint8_t *bytes, size_t size) {
    const char *type = json_string_value(json_object_get(vector, "type"));
    union {
        hawser_Login login;
        hawser_ClientMessage message;
        hawser_Packet packet;
    } decoded;
    memset(&decoded, 0, sizeof decoded);
    const pb_msgdesc_t *fields = !strcmp(type, "Login")    ? hawser_Login_fields
                                 : !strcmp(type, "Packet") ? hawser_Packet_fields
                                                           : hawser_ClientMessage_fields;
    uint8_t again[HW_MAX_PAYLOAD];
    REQUIRE(hw_message_decode(fields, &decoded, bytes, size));
    CHECK(hw_message_encode(fields, &decoded, again, sizeof again) == size);
}

TEST(vectors, decode_to_what_they_say) {
    check_each("spans", check_span);
    check_each("homed_spans", check_span);
    check_each("poses", check_pose);
    check_each("tensions", check_tensions);
    check_each("pieces", check_piece);
    check_each("messages", check_message);
}

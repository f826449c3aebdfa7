/* What the manual's fragments of C take for granted. A fragment's own names hide these. */
#ifndef HAWSER_TESTS_DOCS_CONTEXT_H
#define HAWSER_TESTS_DOCS_CONTEXT_H

#include <hawser/client.h>
#include <hawser/draw.h>
#include <hawser/hawser.h>
#include <hawser/recording.h>
#include <hawser/scene.h>

#include <stdio.h>

#ifdef ABOUT_THE_CLIENT
extern hwc_client *client;
extern hwc_rope_id rope;
extern hwc_id body;
extern hwc_body_state state;
extern hwc_error error;
extern hwc_vec3 points[], curve[], cursor, point;
extern hwc_quat frames[], carried;
extern hwc_vertex vertices[];
extern double materials[], curve_materials[], distance;
extern uint32_t indices[], capacity, count;
extern uint64_t account_id;
extern const uint8_t *key;
extern hw_world *copy;
enum { CAPACITY, MAX_VERTICES, MAX_INDICES };

int fail(const char *message);
void draw_rope(const hwc_vec3 *along, uint32_t count);
void draw_parts(const hwc_part *parts, uint32_t count, hwc_pose pose);
void add_force_and_torque(hwc_vec3 force, hwc_vec3 torque);
void step_engine(hwc_body_state *stepped);
void wait_for_next_frame(void);
#else
extern hw_world *world;
extern hw_rope_def rope;
extern hw_rope_id hoist, line;
extern hw_body_id player;
extern hw_vec3 position, velocity, spin, eye, aim;
extern hw_quat rotation;
extern const char *text;
extern size_t size;
extern FILE *file;
extern bool playing;

bool write_to_my_file(void *user, const uint8_t *bytes, size_t count);
void apply_input(hw_world *changed);
#endif

#endif

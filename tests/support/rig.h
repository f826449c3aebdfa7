/* Builds worlds and ropes for tests, and measures them. A refusal ends the test. */
#ifndef HAWSER_TESTS_RIG_H
#define HAWSER_TESTS_RIG_H

#include <hawser/hawser.h>

#define GRAVITY 9.81
#define PI 3.14159265358979323846

hw_world_def rig_settings(hw_numbers numbers);
hw_world *rig_world_from(hw_world_def def);
hw_world *rig_world(hw_numbers numbers);

/* 0.1 kg/m, and no drag. */
hw_rope_def rig_rope(double length, uint32_t links, hw_end start, hw_end end);
hw_rope_id rig_add(hw_world *world, hw_rope_def def);

/* Ropes that between them use every feature, in motion, of many lengths. */
void rig_add_variety(hw_world *world);

void rig_run(hw_world *world, double seconds);

hw_rope_info rig_info(const hw_world *world, hw_rope_id rope);
hw_vec3 rig_point(const hw_world *world, hw_rope_id rope, uint32_t particle);
hw_vec3 rig_velocity(const hw_world *world, hw_rope_id rope, uint32_t particle);
/* Ticks that were retried or given up. */
uint32_t rig_failures(const hw_world *world, hw_rope_id rope);
double rig_stretch_percent(const hw_world *world, hw_rope_id rope);
double rig_top_speed(const hw_world *world, hw_rope_id rope);

/* The larger, and NaN if either is. */
double rig_worse(double a, double b);

/* From -1 to 1. */
double rig_random(uint64_t *seed);

/* Counts memory, and fails every allocation once `allowed` of them have been made. */
typedef struct rig_memory {
    size_t allocations, bytes, allowed;
} rig_memory;

hw_allocator rig_allocator(rig_memory *memory);
hw_world *rig_counted_world(hw_numbers numbers, rig_memory *memory);

/* Evenly on a logarithmic scale. */
double rig_random_between(uint64_t *seed, double low, double high);
hw_vec3 rig_random_direction(uint64_t *seed);

/* An observer that applies each command to another world as bytes, and checks that no part does. */
void rig_forward_encoded(void *twin, const hw_command *command);

void rig_check_difference(const hw_world *a, const hw_world *b, const char *object,
                          const char *field);

#endif

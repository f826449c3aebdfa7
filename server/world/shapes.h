/* Shapes and rotations as the API gives them. */
#ifndef HAWSER_WORLD_SHAPES_H
#define HAWSER_WORLD_SHAPES_H

#include "collide/pose.h"

#include <hawser/collider.h>

hw_quat hw_quat_of(hw_rotation rotation);

#endif

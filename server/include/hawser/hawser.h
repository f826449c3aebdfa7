/* Everything that a game needs to embed a rope world. */
#ifndef HAWSER_HAWSER_H
#define HAWSER_HAWSER_H

#include <hawser/catenary.h>
#include <hawser/checkpoint.h>
#include <hawser/collider.h>
#include <hawser/command.h>
#include <hawser/query.h>
#include <hawser/rope.h>
#include <hawser/types.h>
#include <hawser/world.h>

#endif

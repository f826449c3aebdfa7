/* Everything that a game needs to embed a rope world. */
#ifndef HAWSER_HAWSER_H
#define HAWSER_HAWSER_H

#include <hawser/block.h>
#include <hawser/body.h>
#include <hawser/catenary.h>
#include <hawser/checkpoint.h>
#include <hawser/collider.h>
#include <hawser/command.h>
#include <hawser/edit.h>
#include <hawser/follower.h>
#include <hawser/net.h>
#include <hawser/query.h>
#include <hawser/rigging.h>
#include <hawser/rope.h>
#include <hawser/types.h>
#include <hawser/world.h>

#endif

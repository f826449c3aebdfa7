/* Respelling what YAML or JSON allows and libyaml refuses, with every line and column kept. */
#ifndef HAWSER_SCENE_TIDY_H
#define HAWSER_SCENE_TIDY_H

#include "scene/encoding.h"

/* Copies the text if it has to. False when memory runs out. */
bool hw_text_tidy(hw_text *text, const hw_allocator *allocator);

#endif

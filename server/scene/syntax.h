/* Starting libyaml on a text, and putting its complaints in words that name the cause. */
#ifndef HAWSER_SCENE_SYNTAX_H
#define HAWSER_SCENE_SYNTAX_H

#include "scene/document.h"
#include "scene/encoding.h"

#include <yaml.h>

/* libyaml takes quadratic time over these, before it gives any event. */
size_t hw_syntax_count_tag_directives(const hw_text *text);

/* False when memory runs out. */
bool hw_syntax_open(yaml_parser_t *parser, const hw_text *text);

hw_mark hw_syntax_mark(yaml_mark_t mark);

hw_status hw_syntax_fail(const hw_document *document, const yaml_parser_t *parser,
                         const hw_text *text, hw_error *error);

#endif

#include "scene/syntax.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const unsigned char utf8_mark[] = {0xef, 0xbb, 0xbf};

size_t hw_syntax_count_tag_directives(const hw_scene_def *def) {
    const uint32_t directive = '%' << 24 | 'T' << 16 | 'A' << 8 | 'G';
    const unsigned char *text = def->text;
    uint32_t latest = 0;
    size_t count = 0;
    for (size_t i = 0; i < def->text_size; i++) {
        if (text[i] == 0) continue; /* the other half of a UTF-16 letter */
        latest = latest << 8 | text[i];
        count += latest == directive;
    }
    return count;
}

bool hw_syntax_open(yaml_parser_t *parser, const hw_scene_def *def) {
    const unsigned char *text = def->text_size > 0 ? def->text : (const void *)"";
    if (!yaml_parser_initialize(parser)) return false;
    yaml_parser_set_input_string(parser, text, def->text_size);

    /* libyaml knows UTF-16 only by its byte-order mark. */
    if (def->text_size >= 2 && (text[0] == 0) != (text[1] == 0)) {
        yaml_parser_set_encoding(parser,
                                 text[0] == 0 ? YAML_UTF16BE_ENCODING : YAML_UTF16LE_ENCODING);
    }
    return true;
}

hw_mark hw_syntax_mark(yaml_mark_t mark) {
    return (hw_mark){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* For an error of encoding, libyaml gives only a byte offset. */
static hw_mark mark_of_offset(const yaml_parser_t *parser, const hw_scene_def *def) {
    const unsigned char *text = def->text;
    bool big_endian = parser->encoding == YAML_UTF16BE_ENCODING;
    size_t width = big_endian || parser->encoding == YAML_UTF16LE_ENCODING ? 2 : 1;
    size_t end = parser->problem_offset < def->text_size ? parser->problem_offset : def->text_size;
    size_t start = end >= sizeof utf8_mark && memcmp(text, utf8_mark, sizeof utf8_mark) == 0
                       ? sizeof utf8_mark
                       : 0;
    hw_mark mark = {1, 1};
    for (size_t i = start; i + width <= end; i += width) {
        unsigned unit = width == 1 ? text[i] : text[i + big_endian] | text[i + !big_endian] << 8;
        bool continues = width == 1 ? (unit & 0xc0) == 0x80 : unit == 0xfeff;
        if (unit == '\n') {
            mark = (hw_mark){mark.line + 1, 1};
        } else if (!continues) {
            mark.column++;
        }
    }
    return mark;
}

static bool stopped_at_tab(const yaml_parser_t *parser) {
    if (parser->error != YAML_SCANNER_ERROR) return false;
    return strstr(parser->problem, "tab character") != NULL ||
           (parser->unread > 0 && parser->buffer.pointer[0] == '\t');
}

static const char *slip_in_line(const char *line, size_t length) {
    while (length > 0 && (*line == ' ' || *line == '\t')) line++, length--;
    const char *comment = memchr(line, '#', length);
    if (comment != NULL) length = (size_t)(comment - line);
    if (length >= 3 && memcmp(line, "```", 3) == 0) return "is a Markdown fence";
    if (length >= 2 && memcmp(line, "//", 2) == 0) return "has //, but a comment starts with #";
    for (size_t i = 0; i + 1 < length; i++) {
        if (memcmp(line + i, "\xc2\xa0", 2) == 0) return "holds a no-break space";
    }
    return NULL;
}

/* libyaml may stumble some lines after the cause. Leaves `hint` alone if it finds none. */
static void find_slip(const hw_scene_def *def, uint32_t last_line, char *hint, size_t capacity) {
    const char *line = def->text, *end = line + def->text_size;
    for (uint32_t number = 1; number <= last_line && line < end; number++) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        const char *slip = slip_in_line(line, (size_t)((line_end != NULL ? line_end : end) - line));
        if (slip != NULL) (void)snprintf(hint, capacity, " (line %" PRIu32 " %s)", number, slip);
        line = line_end != NULL ? line_end + 1 : end;
    }
}

hw_status hw_syntax_fail(const hw_document *document, const yaml_parser_t *parser,
                         const hw_scene_def *def, hw_error *error) {
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) return hw_fail_memory(error);

    char message[256];
    hw_mark mark = hw_syntax_mark(parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        mark = mark_of_offset(parser, def);
        (void)snprintf(message, sizeof message, "expected text in UTF-8 or UTF-16: %s",
                       parser->problem);
    } else if (stopped_at_tab(parser)) {
        (void)snprintf(message, sizeof message, "expected spaces as indentation, got a tab");
    } else if (strstr(parser->problem, "invalid Unicode") != NULL) {
        (void)snprintf(message, sizeof message,
                       "expected the character itself or \\UXXXXXXXX, not a surrogate escape");
    } else {
        char hint[64] = "", context[96] = "";
        find_slip(def, mark.line, hint, sizeof hint);
        if (parser->context != NULL) {
            (void)snprintf(context, sizeof context, ", %s from line %zu", parser->context,
                           parser->context_mark.line + 1);
        }
        (void)snprintf(message, sizeof message, "not valid YAML%s: %s%s", hint, parser->problem,
                       context);
    }
    return hw_document_fail(document, mark, "", HW_INVALID, message, error);
}

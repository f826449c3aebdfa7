#include "scene/syntax.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

size_t hw_syntax_count_tag_directives(const hw_text *text) {
    size_t count = 0;
    for (size_t i = 0; i + 4 <= text->size; i++)
        count += text->bytes[i] == '%' && memcmp(text->bytes + i, "%TAG", 4) == 0;
    return count;
}

bool hw_syntax_open(yaml_parser_t *parser, const hw_text *text) {
    if (!yaml_parser_initialize(parser)) return false;
    yaml_parser_set_input_string(parser, (const unsigned char *)text->bytes, text->size);
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
    return true;
}

hw_mark hw_syntax_mark(yaml_mark_t mark) {
    return (hw_mark){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static bool ends_line(const hw_text *text, size_t at) {
    if (text->bytes[at] != '\r') return text->bytes[at] == '\n';
    return at + 1 == text->size || text->bytes[at + 1] != '\n';
}

/* For an error of encoding, libyaml gives only a byte offset. */
static hw_mark mark_of_offset(const hw_text *text, size_t offset) {
    hw_mark mark = {1, 1};
    for (size_t i = 0; i < offset && i < text->size; i++) {
        if (ends_line(text, i)) {
            mark = (hw_mark){mark.line + 1, 1};
        } else if ((text->bytes[i] & 0xc0) != 0x80) {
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
    if (length >= 7 && memcmp(line, "<<<<<<<", 7) == 0) return "starts a merge conflict";
    if (length >= 2 && memcmp(line, "//", 2) == 0) return "has //, but a comment starts with #";
    for (size_t i = 0; i + 1 < length; i++) {
        if (memcmp(line + i, "\xc2\xa0", 2) == 0) return "holds a no-break space";
    }
    return NULL;
}

/* libyaml may stumble some lines after the cause. Leaves `hint` alone if it finds none. */
static void find_slip(const hw_text *text, uint32_t last_line, char *hint, size_t capacity) {
    size_t start = 0;
    for (uint32_t number = 1; number <= last_line && start < text->size; number++) {
        size_t end = start;
        while (end < text->size && !ends_line(text, end)) end++;
        const char *slip = slip_in_line(text->bytes + start, end - start);
        if (slip != NULL) (void)snprintf(hint, capacity, " (line %" PRIu32 " %s)", number, slip);
        start = end + 1;
    }
}

hw_status hw_syntax_fail(const hw_document *document, const yaml_parser_t *parser,
                         const hw_text *text, hw_error *error) {
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) return hw_fail_memory(error);

    char message[256];
    hw_mark mark = hw_syntax_mark(parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        mark = mark_of_offset(text, parser->problem_offset);
        (void)snprintf(message, sizeof message, "expected text in UTF-8 or UTF-16: %s",
                       parser->problem);
    } else if (stopped_at_tab(parser)) {
        (void)snprintf(message, sizeof message, "expected spaces as indentation, got a tab");
    } else if (strstr(parser->problem, "invalid Unicode") != NULL) {
        (void)snprintf(message, sizeof message,
                       "expected the character itself or \\UXXXXXXXX, not a surrogate escape");
    } else if (strstr(parser->problem, "escape character") != NULL ||
               strstr(parser->problem, "hexdecimal") != NULL) {
        (void)snprintf(message, sizeof message,
                       "a \\ between double quotes starts an escape; in a path, write / or \\\\");
    } else {
        char hint[64] = "", context[96] = "";
        find_slip(text, mark.line, hint, sizeof hint);
        if (parser->context != NULL) {
            (void)snprintf(context, sizeof context, ", %s from line %zu", parser->context,
                           parser->context_mark.line + 1);
        }
        (void)snprintf(message, sizeof message, "not valid YAML%s: %s%s", hint, parser->problem,
                       context);
    }
    return hw_document_fail(document, mark, "", HW_INVALID, message, error);
}

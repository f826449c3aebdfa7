/* Reading numbers, words, names and vectors. */
#include "scene/read.h"

#include "base/error.h"
#include "scene/decimal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* What a text that is no decimal number was meant to be, or NULL if nothing gives that away. */
static const char *describe_number(const char *text) {
    if (starts_with(text, "\xe2\x88\x92") || starts_with(text, "\xe2\x80\x93"))
        return "a number with a plain hyphen as its minus sign";
    const char *rest = text + strspn(text, "+-.0123456789");
    if (strpbrk(text, "0123456789") == NULL || rest == text || *rest == '\0') return NULL;
    if (*rest == ',') return "a number with a decimal point and no comma";
    if (starts_with(text, "0x") || starts_with(text, "0o")) return "a decimal number";
    if (strchr(" _'", *rest) != NULL && rest[1] >= '0' && rest[1] <= '9')
        return "a number with nothing between its digits";
    if (strchr("/*", rest[strspn(rest, " ")]) != NULL) return "a number, not a formula";
    return "a plain number in SI units, with no unit after it";
}

static hw_status fail_number(hw_reading *reading, const hw_value *value, const char *otherwise) {
    const char *text = hw_value_text(value);
    double number = 0;
    const char *slip = hw_parse_decimal(text, &number) ? NULL : describe_number(text);
    return hw_value_expected(value, reading->error, slip != NULL ? slip : otherwise);
}

hw_status hw_read_number(hw_reading *reading, const hw_value *value, void *target) {
    double *number = target;
    if (hw_parse_decimal(hw_value_text(value), number) && isfinite(*number)) return HW_OK;
    return fail_number(reading, value, "a finite number");
}

hw_status hw_read_positive(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_read_number(reading, value, target));
    if (*(double *)target > 0) return HW_OK;
    return hw_value_expected(value, reading->error, "a number above 0, or the key left out");
}

hw_status hw_read_seed(hw_reading *reading, const hw_value *value, void *target) {
    if (hw_parse_count(hw_value_text(value), target)) return HW_OK;
    return fail_number(reading, value, "a whole number from 0 to 2^64 - 1");
}

static hw_status read_count(hw_reading *reading, const hw_value *value, uint32_t least,
                            uint32_t *target) {
    uint64_t count = 0;
    if (!hw_parse_count(hw_value_text(value), &count) || count < least) {
        return fail_number(reading, value, "a whole number above 0");
    }
    if (count > UINT32_MAX) return hw_value_expected(value, reading->error, "a far smaller number");
    *target = (uint32_t)count;
    return HW_OK;
}

hw_status hw_read_count(hw_reading *reading, const hw_value *value, void *target) {
    return read_count(reading, value, 0, target);
}

hw_status hw_read_positive_count(hw_reading *reading, const hw_value *value, void *target) {
    return read_count(reading, value, 1, target);
}

/* Not strcasecmp(), which follows the locale. */
static bool is_word(const char *text, const char *word) {
    for (; *word != '\0'; text++, word++) {
        if (*text != *word && !(*word >= 'a' && *text == *word - 'a' + 'A')) return false;
    }
    return *text == '\0';
}

hw_status hw_read_word(hw_reading *reading, const hw_value *value, const char *const *words,
                       int *index) {
    char choices[128] = "";
    for (*index = 0; words[*index] != NULL; ++*index) {
        if (is_word(hw_value_text(value), words[*index])) return HW_OK;
        size_t used = strlen(choices);
        const char *separator = words[*index + 1] != NULL ? ", " : " or ";
        (void)snprintf(choices + used, sizeof choices - used, "%s%s", used > 0 ? separator : "",
                       words[*index]);
    }
    return hw_value_expected(value, reading->error, choices);
}

hw_status hw_read_bool(hw_reading *reading, const hw_value *value, void *target) {
    const char *text = hw_value_text(value);
    bool is_true = is_word(text, "true") || is_word(text, "yes") || is_word(text, "on");
    if (!is_true && !is_word(text, "false") && !is_word(text, "no") && !is_word(text, "off")) {
        return hw_value_expected(value, reading->error, "true or false");
    }
    *(bool *)target = is_true;
    return HW_OK;
}

hw_status hw_read_vector(hw_reading *reading, const hw_value *value, void *target) {
    bool is_flat = reading->scene->settings.plane == HW_PLANE_XY;
    uint32_t count = value->node->kind == HW_NODE_LIST ? value->node->child_count : 0;
    if (count == 2 && !is_flat) {
        return hw_value_expected(value, reading->error, "[x, y, z] ([x, y] needs plane: xy)");
    }
    if (count > 3 && count <= 6) {
        return hw_value_expected(value, reading->error, "[x, y, z] (with decimal points, as 1.5)");
    }
    if (count < 2 || count > 3) {
        return hw_value_expected(value, reading->error,
                                 is_flat ? "[x, y] or [x, y, z]" : "[x, y, z]");
    }
    double parts[3] = {0};
    for (hw_value item = {0}; hw_value_next_item(value, &item);) {
        HW_TRY(hw_read_number(reading, &item, &parts[item.index]));
    }
    *(hw_vec3 *)target = (hw_vec3){parts[0], parts[1], parts[2]};
    return HW_OK;
}

hw_status hw_read_triple(hw_reading *reading, const hw_value *value, void *target) {
    if (hw_value_is_list_of(value, 3)) return hw_read_vector(reading, value, target);
    return hw_value_expected(value, reading->error, "[x, y, z]");
}

hw_status hw_read_name(hw_reading *reading, const hw_value *value, void *target) {
    const char *text = hw_value_text(value);
    if (value->node->kind != HW_NODE_TEXT || *text == '\0' || strlen(text) > HW_MAX_NAME) {
        char what[48];
        (void)snprintf(what, sizeof what, "a name of 1 to %d bytes", HW_MAX_NAME);
        return hw_value_expected(value, reading->error, what);
    }
    *(const char **)target = text;
    return HW_OK;
}

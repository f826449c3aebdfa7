#include "address.h"

#include <stdio.h>
#include <string.h>

static size_t size_of(const hw_address *address) {
    return address->family == HW_IPV4 ? 4 : 16;
}

bool hw_address_equal(const hw_address *first, const hw_address *second) {
    return first->port == second->port && first->family == second->family &&
           memcmp(first->bytes, second->bytes, size_of(first)) == 0;
}

bool hw_address_is_loopback(const hw_address *address) {
    static const uint8_t loopback[16] = {[15] = 1};
    if (address->family == HW_IPV4) return address->bytes[0] == 127;
    return memcmp(address->bytes, loopback, sizeof loopback) == 0;
}

bool hw_address_is_wildcard(const hw_address *address) {
    static const uint8_t zeros[16] = {0};
    return memcmp(address->bytes, zeros, size_of(address)) == 0;
}

static unsigned group_of(const hw_address *address, size_t group) {
    return (unsigned)address->bytes[2 * group] << 8 | address->bytes[2 * group + 1];
}

/* The longest run of two or more zero groups is written as "::". */
static void format_ipv6(const hw_address *address, char *text, size_t capacity) {
    size_t gap = 8, gap_length = 1, used = 0;
    for (size_t group = 0, run = 0; group < 8; group++) {
        run = group_of(address, group) ? 0 : run + 1;
        if (run > gap_length) gap = group + 1 - run, gap_length = run;
    }
    text[used++] = '[';
    for (size_t group = 0; group < 8; group++) {
        if (group == gap) used += (size_t)snprintf(text + used, capacity - used, "::");
        if (group >= gap && group < gap + gap_length) continue;
        const char *separator = group == 0 || group == gap + gap_length ? "" : ":";
        used += (size_t)snprintf(text + used, capacity - used, "%s%x", separator,
                                 group_of(address, group));
    }
    snprintf(text + used, capacity - used, "]:%u", address->port);
}

hw_address_text hw_address_format(const hw_address *address) {
    hw_address_text out;
    const uint8_t *bytes = address->bytes;
    if (address->family == HW_IPV6)
        format_ipv6(address, out.text, sizeof out.text);
    else
        snprintf(out.text, sizeof out.text, "%u.%u.%u.%u:%u", bytes[0], bytes[1], bytes[2],
                 bytes[3], address->port);
    return out;
}

static bool read_port(const char *text, uint16_t *port) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 5 || text[digits]) return false;
    uint32_t value = 0;
    for (; *text; text++) value = value * 10 + (uint32_t)(*text - '0');
    *port = (uint16_t)value;
    return value <= UINT16_MAX;
}

const char *hw_address_split(const char *text, char host[HW_MAX_HOST + 1], uint16_t *port) {
    const char *colon = strrchr(text, ':');
    if (!colon || strchr(colon, ']')) return "expected HOST:PORT";
    if (!read_port(colon + 1, port)) return "the port must be a number from 0 to 65535";
    size_t length = (size_t)(colon - text);
    if (length >= 2 && text[0] == '[' && colon[-1] == ']')
        text++, length -= 2;
    else if (memchr(text, ':', length))
        return "an IPv6 address goes in brackets, as in [::1]:7777";
    if (length == 0) return "the host is missing";
    if (length > HW_MAX_HOST) return "the host is too long";
    for (size_t index = 0; index < length; index++)
        if (text[index] <= ' ' || text[index] > '~')
            return "the host has a character that no host has";
    memcpy(host, text, length);
    host[length] = '\0';
    return NULL;
}

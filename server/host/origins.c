#include "host/origins.h"

#include "proto/netcode/address.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

typedef struct slice {
    const char *start;
    size_t size;
} slice;

static slice whole(const char *text) {
    return (slice){text, strlen(text)};
}

static bool are_equal(slice first, slice second) {
    return first.size == second.size && strncasecmp(first.start, second.start, first.size) == 0;
}

static bool next_origin(const char **list, slice *origin) {
    if (*list == NULL) return false;
    *origin = (slice){*list, strcspn(*list, ",")};
    *list = (*list)[origin->size] == ',' ? *list + origin->size + 1 : NULL;
    return true;
}

/* What follows the scheme; empty for a scheme that is not the web's. */
static slice authority_of(slice origin) {
    const char *const schemes[] = {"http://", "https://"};
    for (size_t index = 0; index < 2; index++) {
        size_t size = strlen(schemes[index]);
        if (origin.size > size && strncasecmp(origin.start, schemes[index], size) == 0)
            return (slice){origin.start + size, origin.size - size};
    }
    return whole("");
}

static slice without_port(slice authority) {
    size_t end = authority.size;
    while (end > 0 && authority.start[end - 1] >= '0' && authority.start[end - 1] <= '9') end--;
    if (end > 0 && authority.start[end - 1] == ':') authority.size = end - 1;
    return authority;
}

static bool is_number(slice host) {
    bool is_bracketed = host.size > 2 && host.start[0] == '[' && host.start[host.size - 1] == ']';
    if (is_bracketed) host = (slice){host.start + 1, host.size - 2};
    char text[HW_MAX_HOST + 1] = "";
    if (host.size >= sizeof text) return false;
    memcpy(text, host.start, host.size);
    struct in6_addr address;
    return inet_pton(is_bracketed ? AF_INET6 : AF_INET, text, &address) == 1;
}

const char *hw_origins_check(const char *allowed) {
    for (slice origin; next_origin(&allowed, &origin);) {
        slice authority = authority_of(origin);
        if (authority.size == 0) return "each origin starts with http:// or https://";
        if (strcspn(authority.start, "/?#*@ ") < authority.size)
            return "an origin is a scheme, a host and perhaps a port, with no path or wildcard";
    }
    return NULL;
}

bool hw_origins_admit_host(const hw_origins *origins, const char *host) {
    slice name = without_port(whole(host));
    if (is_number(name) || are_equal(name, whole("localhost"))) return true;
    if (origins->listen && are_equal(name, without_port(whole(origins->listen)))) return true;
    const char *list = origins->allowed;
    for (slice origin; next_origin(&list, &origin);)
        if (are_equal(name, without_port(authority_of(origin)))) return true;
    return false;
}

bool hw_origins_admit_origin(const hw_origins *origins, const char *host, const char *origin) {
    if (are_equal(authority_of(whole(origin)), whole(host))) return true;
    const char *list = origins->allowed;
    for (slice allowed; next_origin(&list, &allowed);)
        if (are_equal(allowed, whole(origin))) return true;
    return false;
}

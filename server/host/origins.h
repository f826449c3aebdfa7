/* Which names a browser may know this server by, and which sites may open its WebSocket. */
#ifndef HAWSER_HOST_ORIGINS_H
#define HAWSER_HOST_ORIGINS_H

#include <stdbool.h>

typedef struct hw_origins {
    const char *listen;  /* HOST:PORT as the operator wrote it; may be NULL */
    const char *allowed; /* origins such as https://example.com, between commas; may be NULL */
} hw_origins;

/* NULL, or what is wrong with `allowed`. */
const char *hw_origins_check(const char *allowed);

/* Another site can point a name of its own at this machine, but not a number or localhost. */
bool hw_origins_admit_host(const hw_origins *origins, const char *host);

/* `host` has been admitted. */
bool hw_origins_admit_origin(const hw_origins *origins, const char *host, const char *origin);

#endif

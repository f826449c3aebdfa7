/* How much one client may send. docs/limits.md states these. */
#ifndef HAWSER_SESSION_RATES_H
#define HAWSER_SESSION_RATES_H

#define HW_MESSAGES_PER_TICK 64

/* For all but a host, which is only slowed down to so many messages a tick. */
#define HW_COMMAND_RATE 60.0 /* a second */
#define HW_COMMAND_BURST 120.0

#define HW_PACKET_RATE 600.0 /* a second */
#define HW_HOST_PACKET_RATE 30000.0

#endif

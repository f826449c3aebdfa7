/* Datagrams that leave together. One system call takes them all, and those for one client pass
 * through the kernel as one buffer, which it cuts up last. */
#ifndef HAWSER_HOST_UDP_OUTBOX_H
#define HAWSER_HOST_UDP_OUTBOX_H

#include "host/udp.h"
#include "proto/netcode/packet.h"

#define HW_OUTBOX_DATAGRAMS 48

/* Datagrams for one address, end to end. All but the last are `segment` bytes long. */
typedef struct hw_udp_train {
    hw_address to;
    size_t start, size, segment;
} hw_udp_train;

/* All zero is empty. */
typedef struct hw_udp_outbox {
    hw_udp_train trains[HW_OUTBOX_DATAGRAMS];
    uint32_t train_count, datagram_count;
    bool cannot_cut; /* the system or a route has refused to */
    size_t size;
    uint8_t bytes[HW_OUTBOX_DATAGRAMS * HW_MAX_DATAGRAM];
} hw_udp_outbox;

/* As hw_udp_send(), but it leaves with the next flush, or when the outbox is full. */
void hw_udp_post(hw_udp_outbox *outbox, const hw_udp *udp, const hw_address *to,
                 const uint8_t *bytes, size_t size);
void hw_udp_flush(hw_udp_outbox *outbox, const hw_udp *udp);

#endif

#include "host/udp_outbox.h"

#include <errno.h>
#include <string.h>

static bool can_join(const hw_udp_train *train, const hw_address *to, size_t size) {
    return size <= train->segment && train->size % train->segment == 0 &&
           hw_address_equal(&train->to, to) &&
           memcmp(train->to.asked, to->asked, sizeof to->asked) == 0;
}

void hw_udp_post(hw_udp_outbox *outbox, const hw_udp *udp, const hw_address *to,
                 const uint8_t *bytes, size_t size) {
    if (size == 0 || size > HW_MAX_DATAGRAM) return;
    if (outbox->datagram_count == HW_OUTBOX_DATAGRAMS) hw_udp_flush(outbox, udp);
    hw_udp_train *next = outbox->trains + outbox->train_count;
    if (outbox->train_count > 0 && udp->can_cut && !outbox->cannot_cut &&
        can_join(next - 1, to, size)) {
        next[-1].size += size;
    } else {
        *next = (hw_udp_train){*to, outbox->size, size, size};
        outbox->train_count++;
    }
    memcpy(outbox->bytes + outbox->size, bytes, size);
    outbox->size += size;
    outbox->datagram_count++;
}

static void send_singly(hw_udp_outbox *outbox, const hw_udp *udp, const hw_udp_train *train) {
    for (size_t sent = 0; sent < train->size; sent += train->segment) {
        size_t left = train->size - sent;
        hw_udp_send(udp, &train->to, outbox->bytes + train->start + sent,
                    left < train->segment ? left : train->segment);
    }
}

void hw_udp_flush(hw_udp_outbox *outbox, const hw_udp *udp) {
    hw_udp_envelope envelopes[HW_OUTBOX_DATAGRAMS];
    struct mmsghdr messages[HW_OUTBOX_DATAGRAMS];
    for (uint32_t index = 0; index < outbox->train_count; index++) {
        const hw_udp_train *train = &outbox->trains[index];
        messages[index].msg_hdr = hw_udp_address_to(udp, &train->to, outbox->bytes + train->start,
                                                    train->size, train->segment, &envelopes[index]);
    }
    for (uint32_t next = 0; next < outbox->train_count;) {
        int sent = sendmmsg(udp->file, messages + next, outbox->train_count - next, 0);
        const hw_udp_train *first = &outbox->trains[next];
        next += sent > 0 ? (uint32_t)sent : 1;
        if (sent > 0 || first->size == first->segment || errno == EAGAIN) continue;
        /* EIO is a device that cannot; other failures, such as a small MTU, are of one route. */
        outbox->cannot_cut |= errno == EIO;
        send_singly(outbox, udp, first);
    }
    outbox->train_count = outbox->datagram_count = 0;
    outbox->size = 0;
}

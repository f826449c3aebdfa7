#include "packet.h"
#include "wire.h"

#include <sodium.h>

#define ASSOCIATED_BYTES (HW_PREAMBLE_BYTES + 1)

hw_sealer hw_sealer_make(uint64_t protocol_id, const uint8_t key[HW_KEY_BYTES]) {
    hw_sealer sealer = {.protocol_id = protocol_id};
    randombytes_buf(&sealer.sequence, sizeof sealer.sequence);
    sealer.sequence >>= 9;
    memcpy(sealer.key, key, HW_KEY_BYTES);
    return sealer;
}

hw_opener hw_opener_make(uint64_t protocol_id, const uint8_t key[HW_KEY_BYTES]) {
    hw_opener opener = {.protocol_id = protocol_id};
    memcpy(opener.key, key, HW_KEY_BYTES);
    return opener;
}

void hw_packet_nonce(uint64_t sequence, uint8_t nonce[12]) {
    hw_wire_put(&nonce, 0, 4);
    hw_wire_put(&nonce, sequence, 8);
}

static void put_associated(uint64_t protocol_id, uint8_t prefix, uint8_t *out) {
    hw_wire_put_preamble(&out, protocol_id);
    *out = prefix;
}

size_t hw_packet_seal(hw_sealer *sealer, hw_packet_type type, const uint8_t *data, size_t size,
                      uint8_t datagram[HW_MAX_DATAGRAM]) {
    if (sealer->sequence == UINT64_MAX || size > HW_MAX_PAYLOAD) return 0;
    uint64_t sequence = sealer->sequence++;
    size_t sequence_bytes = 1;
    while (sequence_bytes < 8 && sequence >> 8 * sequence_bytes) sequence_bytes++;

    uint8_t nonce[12], associated[ASSOCIATED_BYTES], *cursor = datagram;
    hw_wire_put(&cursor, sequence_bytes << 4 | type, 1);
    hw_wire_put(&cursor, sequence, sequence_bytes);
    hw_packet_nonce(sequence, nonce);
    put_associated(sealer->protocol_id, datagram[0], associated);
    crypto_aead_chacha20poly1305_ietf_encrypt(cursor, NULL, size ? data : cursor, size, associated,
                                              sizeof associated, NULL, nonce, sealer->key);
    return 1 + sequence_bytes + size + HW_MAC_BYTES;
}

static uint64_t *word_of(hw_opener *opener, uint64_t sequence) {
    return &opener->seen[sequence % HW_REPLAY_WINDOW / 64];
}

static uint64_t bit_of(uint64_t sequence) {
    return (uint64_t)1 << sequence % 64;
}

/* By subtraction only, which cannot overflow near 2^64. */
static bool is_replay(hw_opener *opener, uint64_t sequence) {
    if (sequence > opener->newest) return false;
    return opener->newest - sequence >= HW_REPLAY_WINDOW ||
           (*word_of(opener, sequence) & bit_of(sequence));
}

static void mark_seen(hw_opener *opener, uint64_t sequence) {
    if (sequence > opener->newest) {
        uint64_t advance = sequence - opener->newest;
        for (uint64_t back = 0; back < advance && back < HW_REPLAY_WINDOW; back++)
            *word_of(opener, sequence - back) &= ~bit_of(sequence - back);
        opener->newest = sequence;
    }
    *word_of(opener, sequence) |= bit_of(sequence);
}

static bool size_suits(unsigned type, size_t size) {
    switch (type) {
    case HW_PACKET_DENIED:
    case HW_PACKET_DISCONNECT: return size == 0;
    case HW_PACKET_CHALLENGE:
    case HW_PACKET_RESPONSE: return size == HW_CHALLENGE_BYTES;
    case HW_PACKET_KEEP_ALIVE: return size == HW_KEEP_ALIVE_BYTES;
    case HW_PACKET_PAYLOAD: return size >= 1 && size <= HW_MAX_PAYLOAD;
    default: return false;
    }
}

bool hw_packet_open(hw_opener *opener, const uint8_t *datagram, size_t size, hw_packet *packet) {
    if (size == 0) return false;
    unsigned type = datagram[0] & 15;
    size_t sequence_bytes = datagram[0] >> 4, overhead = 1 + sequence_bytes + HW_MAC_BYTES;
    if (sequence_bytes < 1 || sequence_bytes > 8 || size < overhead) return false;
    if (!size_suits(type, size - overhead)) return false;

    const uint8_t *cursor = datagram + 1;
    uint64_t sequence = hw_wire_get(&cursor, sequence_bytes);
    bool guarded = type >= HW_PACKET_KEEP_ALIVE;
    if (guarded && is_replay(opener, sequence)) return false;

    uint8_t nonce[12], associated[ASSOCIATED_BYTES];
    hw_packet_nonce(sequence, nonce);
    put_associated(opener->protocol_id, datagram[0], associated);
    packet->type = (hw_packet_type)type;
    packet->size = size - overhead;
    if (crypto_aead_chacha20poly1305_ietf_decrypt(packet->data, NULL, NULL, cursor,
                                                  packet->size + HW_MAC_BYTES, associated,
                                                  sizeof associated, nonce, opener->key) != 0)
        return false;
    if (guarded) mark_seen(opener, sequence);
    return true;
}

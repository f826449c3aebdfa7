#include "replay/chunk_reader.h"

#include "base/error.h"

#include <inttypes.h>
#include <zstd.h>

enum { SEARCH_WINDOW = 4096 };

static hw_status read_at(const hw_source *source, uint64_t offset, uint8_t *bytes, size_t size,
                         hw_error *error) {
    if (size == 0 || source->read(source->user, offset, bytes, size)) return HW_OK;
    return hw_fail(error, HW_IO, NULL, "cannot read %zu bytes at byte %" PRIu64, size, offset);
}

hw_status hw_chunk_reader_open(hw_chunk_reader *reader, hw_source source,
                               const hw_allocator *allocator, hw_error *error) {
    *reader = (hw_chunk_reader){.source = source,
                                .offset = HW_PREAMBLE_SIZE,
                                .stored.allocator = allocator,
                                .plain.allocator = allocator};
    if (source.read == NULL) return hw_fail(error, HW_INVALID, "source", "there is no source");
    uint8_t start[HW_PREAMBLE_SIZE];
    size_t size = source.size < sizeof start ? (size_t)source.size : sizeof start;
    HW_TRY(read_at(&source, 0, start, size, error));
    HW_TRY(hw_preamble_check((hw_slice){start, size}, error));
    reader->decompressor = ZSTD_createDCtx();
    return reader->decompressor != NULL ? HW_OK : hw_fail_memory(error);
}

void hw_chunk_reader_free(hw_chunk_reader *reader) {
    ZSTD_freeDCtx(reader->decompressor);
    hw_byte_buffer_free(&reader->stored);
    hw_byte_buffer_free(&reader->plain);
}

/* Moves to the next good head after the present offset, or to the end. */
static hw_status search_for_head(hw_chunk_reader *reader, hw_error *error) {
    uint8_t window[SEARCH_WINDOW];
    uint64_t start = reader->offset + 1;
    while (reader->source.size - start >= HW_CHUNK_HEAD_SIZE) {
        uint64_t left = reader->source.size - start;
        size_t size = left < sizeof window ? (size_t)left : sizeof window;
        HW_TRY(read_at(&reader->source, start, window, size, error));
        for (size_t i = 0; i + HW_CHUNK_HEAD_SIZE <= size; i++, start++) {
            hw_chunk_head head;
            if (!hw_chunk_head_decode(window + i, &head)) continue;
            reader->offset = start;
            return HW_OK;
        }
    }
    reader->offset = reader->source.size;
    return HW_OK;
}

/* Moves past a chunk without reading its body, and so calls it whole if the body is all there. */
static hw_status pass_chunk(hw_chunk_reader *reader, hw_chunk *chunk, hw_error *error) {
    uint64_t left = reader->source.size - reader->offset;
    *chunk = (hw_chunk){.offset = reader->offset};
    if (left < HW_CHUNK_HEAD_SIZE) {
        chunk->condition = left == 0 ? HW_CHUNK_NONE : HW_CHUNK_CUT_OFF;
        reader->offset = reader->source.size;
        return HW_OK;
    }
    uint8_t bytes[HW_CHUNK_HEAD_SIZE];
    HW_TRY(read_at(&reader->source, reader->offset, bytes, sizeof bytes, error));
    if (!hw_chunk_head_decode(bytes, &chunk->head)) {
        chunk->condition = HW_CHUNK_BAD_HEAD;
        return search_for_head(reader, error);
    }
    if (chunk->head.stored_size > left - HW_CHUNK_HEAD_SIZE) {
        /* If a chunk follows, bytes were lost from the middle rather than from the end. */
        HW_TRY(search_for_head(reader, error));
        bool is_last = reader->offset == reader->source.size;
        chunk->condition = is_last ? HW_CHUNK_CUT_OFF : HW_CHUNK_BAD_BODY;
        return HW_OK;
    }
    chunk->condition = HW_CHUNK_WHOLE;
    reader->offset += HW_CHUNK_HEAD_SIZE + (uint64_t)chunk->head.stored_size;
    return HW_OK;
}

/* The last chunk is no longer needed, so the buffer is never larger than the largest. */
static bool renew(hw_byte_buffer *buffer, uint32_t size) {
    if (size > buffer->capacity) hw_byte_buffer_free(buffer);
    return hw_byte_buffer_make_room(buffer, size);
}

hw_status hw_chunk_reader_next(hw_chunk_reader *reader, hw_chunk *chunk, hw_error *error) {
    HW_TRY(pass_chunk(reader, chunk, error));
    if (chunk->condition != HW_CHUNK_WHOLE) return HW_OK;
    const hw_chunk_head *head = &chunk->head;
    chunk->condition = HW_CHUNK_BAD_BODY;

    if (!renew(&reader->stored, head->stored_size)) return hw_fail_memory(error);
    uint8_t *stored = reader->stored.bytes;
    HW_TRY(read_at(&reader->source, chunk->offset + HW_CHUNK_HEAD_SIZE, stored, head->stored_size,
                   error));
    if (hw_chunk_checksum((hw_slice){stored, head->stored_size}) != head->checksum ||
        ZSTD_getFrameContentSize(stored, head->stored_size) != head->plain_size)
        return HW_OK;

    if (!renew(&reader->plain, head->plain_size)) return hw_fail_memory(error);
    if (ZSTD_decompressDCtx(reader->decompressor, reader->plain.bytes, head->plain_size, stored,
                            head->stored_size) != head->plain_size)
        return HW_OK;
    chunk->condition = HW_CHUNK_WHOLE;
    chunk->frames = (hw_slice){reader->plain.bytes, head->plain_size};
    return HW_OK;
}

hw_status hw_chunk_reader_seek(hw_chunk_reader *reader, uint64_t tick, hw_error *error) {
    uint64_t best = HW_PREAMBLE_SIZE;
    reader->offset = HW_PREAMBLE_SIZE;
    while (reader->offset < reader->source.size) {
        hw_chunk chunk;
        HW_TRY(pass_chunk(reader, &chunk, error));
        if (chunk.condition != HW_CHUNK_WHOLE) continue;
        if (chunk.head.first_tick >= tick) break;
        if (chunk.head.kind == HW_CHUNK_KEY) best = chunk.offset;
    }
    reader->offset = best;
    return HW_OK;
}

#include "replay/chunk_writer.h"

#include "base/error.h"

#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 1,    /* higher ones gain little on bits that are mostly noise */
    FULL_CHUNK_SIZE = 8 << 20 /* ends a chunk early, which bounds a reader's memory */
};

void hw_chunk_writer_init(hw_chunk_writer *writer, hw_sink sink, const hw_allocator *allocator) {
    *writer = (hw_chunk_writer){
        .sink = sink, .frames.allocator = allocator, .stored.allocator = allocator};
}

void hw_chunk_writer_free(hw_chunk_writer *writer) {
    ZSTD_freeCCtx(writer->compressor);
    hw_byte_buffer_free(&writer->frames);
    hw_byte_buffer_free(&writer->stored);
}

/* One write for each chunk, so that a process that is killed seldom leaves half of one. */
static hw_status write_chunk(hw_chunk_writer *writer, hw_error *error) {
    hw_slice plain = hw_slice_of(&writer->frames);
    if (plain.size > HW_MAX_CHUNK_SIZE)
        return hw_fail(error, HW_LIMIT, NULL, "one tick takes %zu bytes, and a chunk holds %d",
                       plain.size, HW_MAX_CHUNK_SIZE);

    size_t preamble = writer->head.number == 0 ? HW_PREAMBLE_SIZE : 0;
    size_t lead = preamble + HW_CHUNK_HEAD_SIZE, room = ZSTD_compressBound(plain.size);
    if (writer->compressor == NULL) writer->compressor = ZSTD_createCCtx();
    if (writer->compressor == NULL || !hw_byte_buffer_make_room(&writer->stored, lead + room))
        return hw_fail_memory(error);

    uint8_t *out = writer->stored.bytes;
    size_t size = ZSTD_compressCCtx(writer->compressor, out + lead, room, plain.bytes, plain.size,
                                    COMPRESSION_LEVEL);
    if (ZSTD_isError(size))
        return hw_fail(error, HW_NO_MEMORY, NULL, "cannot compress: %s", ZSTD_getErrorName(size));

    writer->head.plain_size = (uint32_t)plain.size;
    writer->head.stored_size = (uint32_t)size;
    writer->head.checksum = hw_chunk_checksum((hw_slice){out + lead, size});
    if (preamble > 0) hw_preamble_encode(HW_RECORDING_FORMAT, out);
    hw_chunk_head_encode(&writer->head, out + preamble);
    if (!writer->sink.write(writer->sink.user, out, lead + size))
        return hw_fail(error, HW_IO, NULL, "cannot write the recording");
    writer->head.number++;
    writer->frames.size = 0;
    return HW_OK;
}

hw_status hw_chunk_writer_flush(hw_chunk_writer *writer, hw_error *error) {
    return writer->frames.size > 0 ? write_chunk(writer, error) : HW_OK;
}

hw_status hw_chunk_writer_add(hw_chunk_writer *writer, const hw_frame *frame, hw_error *error) {
    bool is_key = frame->header.bytes != NULL;
    if (is_key) HW_TRY(hw_chunk_writer_flush(writer, error));
    if (writer->frames.size == 0) {
        writer->head.kind = is_key ? HW_CHUNK_KEY : HW_CHUNK_MORE;
        writer->head.first_tick = frame->tick;
    }
    writer->head.last_tick = frame->tick;
    if (!hw_frame_add(&writer->frames, frame)) return hw_fail_memory(error);
    return writer->frames.size >= FULL_CHUNK_SIZE ? write_chunk(writer, error) : HW_OK;
}

hw_status hw_chunk_writer_end(hw_chunk_writer *writer, const hw_frame *closing, hw_error *error) {
    HW_TRY(hw_chunk_writer_flush(writer, error));
    writer->head.kind = HW_CHUNK_END;
    writer->head.first_tick = writer->head.last_tick;
    if (closing != NULL && !hw_frame_add(&writer->frames, closing)) return hw_fail_memory(error);
    return write_chunk(writer, error);
}

/** The protocol's reliable stream, over a transport that loses nothing: chunks in, messages out. */
import { DamagedError } from './codec/reader.js';

const CHUNK_BYTES = 1120;
const WINDOW = 64n;
const LENGTH_BYTES = 4;

function join(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

export interface Chunk {
  number: bigint;
  data: Uint8Array;
}

export class Stream {
  /** The number of the next chunk to arrive. */
  expected = 0n;
  private inbox: Uint8Array = new Uint8Array();
  private outbox: Uint8Array = new Uint8Array();
  private sent = 0n;
  private acknowledged = 0n;

  write(message: Uint8Array): void {
    const length = new Uint8Array(LENGTH_BYTES);
    new DataView(length.buffer).setUint32(0, message.length, true);
    this.outbox = join(this.outbox, join(length, message));
  }

  /** The next one to send, if there is one and the other end has room. */
  takeChunk(): Chunk | undefined {
    if (this.outbox.length === 0 || this.sent - this.acknowledged >= WINDOW) return undefined;
    const data = this.outbox.subarray(0, CHUNK_BYTES);
    this.outbox = this.outbox.subarray(data.length);
    return { number: this.sent++, data };
  }

  acknowledge(expected: bigint): void {
    if (expected > this.acknowledged) this.acknowledged = expected;
  }

  /** Returns the messages that it completes. */
  accept({ number, data }: Chunk): Uint8Array[] {
    if (number < this.expected) return [];
    if (number > this.expected) throw new DamagedError('stream');
    this.expected++;
    const messages = [];
    for (this.inbox = join(this.inbox, data); this.inbox.length >= LENGTH_BYTES;) {
      const end =
        LENGTH_BYTES + new DataView(this.inbox.buffer, this.inbox.byteOffset).getUint32(0, true);
      if (this.inbox.length < end) break;
      messages.push(this.inbox.subarray(LENGTH_BYTES, end));
      this.inbox = this.inbox.subarray(end);
    }
    return messages;
  }
}

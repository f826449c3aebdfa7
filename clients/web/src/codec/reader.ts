/** Reading bits, lowest first, and the integer codes that records are made of. */

/** Bytes that no sound server sends. */
export class DamagedError extends Error {
  constructor(what: string) {
    super(`The server sent a damaged ${what}.`);
  }
}

const RICE_ESCAPE = 12;
export const RICE_PLAIN_BITS = 22;
const MOST_BITS = 52;

export function unzigzag(code: number): number {
  return code % 2 ? -(code + 1) / 2 : code / 2;
}

export class Reader {
  private bit = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.bit >= 8 * this.bytes.length;
  }

  /** Skips to the next whole byte. */
  align(): void {
    this.bit = (this.bit + 7) & ~7;
  }

  bits(count: number): number {
    if (count > 24) return this.bits(24) + this.bits(count - 24) * 2 ** 24;
    const value = this.peek() & ((1 << count) - 1);
    this.skip(count);
    return value;
  }

  golomb(order: number): number {
    const top = order + this.unary(MOST_BITS - order);
    return (top < 31 ? 1 << top : 2 ** top) + this.bits(top) - (1 << order);
  }

  rice(shift: number): number {
    const zeros = this.unary(RICE_ESCAPE);
    return zeros === RICE_ESCAPE ? this.bits(RICE_PLAIN_BITS) : (zeros << shift) | this.bits(shift);
  }

  varint(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 56; scale *= 128) {
      const byte = this.bits(8);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new DamagedError('number');
  }

  signedVarint(): number {
    return unzigzag(this.varint());
  }

  /** At least 25 bits, with zeros beyond the end. */
  private peek(): number {
    const { bytes } = this;
    const at = this.bit >>> 3;
    let word = 0;
    if (at + 3 < bytes.length) {
      word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
    } else {
      for (let next = at; next < bytes.length; next++) word |= bytes[next] << (8 * (next - at));
    }
    return word >> (this.bit & 7);
  }

  private skip(count: number): void {
    this.bit += count;
    if (this.bit > 8 * this.bytes.length) throw new DamagedError('record');
  }

  private unary(most: number): number {
    let zeros = 0;
    let word: number;
    for (; (word = this.peek() & 0xffffff) === 0 && zeros <= most; zeros += 24) this.skip(24);
    const more = 31 - Math.clz32(word & -word);
    if (word === 0 || zeros + more > most) throw new DamagedError('code');
    this.skip(more + 1);
    return zeros + more;
  }
}

/** The decoders, against the vectors that the C client is held to. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { DamagedError, Reader } from '../../clients/web/src/codec/reader.js';
import { readPose, readTriangles } from '../../clients/web/src/codec/solid.js';
import { Piece, readPiece, readTensions, Tensions } from '../../clients/web/src/codec/strand.js';
import { LoginSchema, PacketSchema } from '../../clients/web/src/generated/packet_pb.js';
import { Role, Session, World } from '@hawser/client';

interface Vectors {
  spans: {
    name: string;
    hex: string;
    handle: number;
    first: number;
    unit_bits: number;
    points: number[];
    links?: number;
    edit_age?: number;
    is_curve?: boolean;
    stations?: number[];
    materials?: number[];
  }[];
  poses: { hex: string; handle: number; moving: boolean; position: number[]; rotation: number[] }[];
  tensions: { hex: string; handle: number; total: number; first: number; newtons: number[] }[];
  pieces: { hex: string; corners: number[] }[];
  messages: { type: string; text: string; hex: string }[];
}

const vectors = JSON.parse(readFileSync('tests/net/vectors.json', 'utf8')) as Vectors;
const bytesOf = (hex: string) => Buffer.from(hex, 'hex');
const hexOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
const messageOf = (start: string) =>
  vectors.messages.find(({ text }) => text.startsWith(start))?.hex ?? '';

function decodeWhole<T>(hex: string, read: (reader: Reader) => T): T {
  const reader = new Reader(bytesOf(hex));
  const decoded = read(reader);
  assert.ok(reader.isAtEnd);
  return decoded;
}

function assertClose(actual: ArrayLike<number>, expected: number[]): void {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, at) =>
    assert.ok(
      Math.abs(actual[at] - value) <= 1e-8 * Math.max(Math.abs(value), 1),
      `${actual[at]} is not ${value}`,
    ),
  );
}

for (const span of vectors.spans) {
  test(`a span: ${span.name}`, () => {
    const piece = new Piece();
    decodeWhole(span.hex, (reader) => readPiece(reader, piece));
    assert.deepEqual(
      [piece.handle, piece.first, piece.hasLayout],
      [span.handle, span.first, 'links' in span],
    );
    const points = [...piece.points.subarray(0, 3 * piece.count)];
    assert.deepEqual(
      points.map((metres) => metres * 2 ** span.unit_bits + 0),
      span.points,
    );
    if (!span.materials) return;
    assert.deepEqual(
      [piece.links, piece.editAge, piece.isCurve],
      [span.links, span.edit_age, span.is_curve],
    );
    assertClose(piece.materials.subarray(0, piece.count), span.materials);
    const stations = [...piece.stations.subarray(0, piece.count)];
    assert.deepEqual(
      stations.flatMap((isOne, at) => (isOne ? [piece.first + at] : [])),
      span.stations,
    );
  });
}

test('poses, tensions and triangles', () => {
  assert.ok(vectors.poses.length * vectors.tensions.length * vectors.pieces.length > 0);
  for (const { hex, handle, moving, position, rotation } of vectors.poses) {
    const pose = decodeWhole(hex, readPose);
    assert.deepEqual([pose.handle, pose.isMoving], [handle, moving]);
    assertClose([pose.position.x, pose.position.y, pose.position.z], position);
    assertClose([pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w], rotation);
  }
  for (const { hex, handle, total, first, newtons } of vectors.tensions) {
    const record = new Tensions();
    decodeWhole(hex, (reader) => readTensions(reader, record));
    assert.deepEqual([record.handle, record.total, record.first], [handle, total, first]);
    assertClose(record.newtons.subarray(0, record.count), newtons);
  }
  for (const { hex, corners } of vectors.pieces)
    assertClose(decodeWhole(hex, readTriangles), corners);
});

test('a client logs in and greets with the bytes of the vectors', () => {
  const login = create(LoginSchema, { world: 'yard', role: Role.PLAYER });
  assert.equal(hexOf(toBinary(LoginSchema, login)), messageOf('world:'));
  const sent: Uint8Array[] = [];
  const ignore = () => undefined;
  const owner = {
    send: (bytes: Uint8Array) => sent.push(bytes),
    welcomed: ignore,
    refused: ignore,
    observed: ignore,
  };
  const session = new Session(new World(), owner, 0);
  session.flush(0, true);
  assert.equal(hexOf(sent[0]), messageOf('ack {} chunk'));
  session.receive(bytesOf(messageOf('farewell')), 0);
  assert.equal(session.farewell?.reason, 'bye');
  const { targets } = fromBinary(PacketSchema, bytesOf(messageOf('targets')));
  assert.equal(targets[0].samples[0].position?.y, 2.5);
});

test('a span that is cut short is damaged, and one with a wrong bit is that or finite', () => {
  const piece = new Piece();
  for (const { hex } of vectors.spans) {
    const whole = bytesOf(hex);
    for (let size = 0; size < whole.length; size++)
      assert.throws(() => readPiece(new Reader(whole.subarray(0, size)), piece), DamagedError);
    for (let bit = 0; bit < 8 * whole.length; bit++) {
      const bytes = Uint8Array.from(whole);
      bytes[bit >> 3] ^= 1 << (bit & 7);
      try {
        readPiece(new Reader(bytes), piece);
      } catch (error) {
        assert.ok(error instanceof DamagedError);
        continue;
      }
      assert.ok(piece.points.subarray(0, 3 * piece.count).every(Number.isFinite));
    }
  }
});

import { crc32 } from 'node:zlib';
import * as o from 'osculate';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../build/serialize/container.js';
import { seeded } from '../support/random.ts';
import { sampleShapes } from './samples.ts';

const samples = Object.entries(sampleShapes());
const probe = { shape: o.box({ halfExtents: [0.2, 0.3, 0.1] }), rotation: [1, 2, 3, 4] };
const answers = (shape) => [0.3, 1.1, 4].map((y) => o.distance({ shape }, { ...probe, position: [0.1, y, 0.2] }));

test.each(samples)('%s comes back with the same JSON and the same answers', (_, shape) => {
  // At an odd offset, as in a Buffer from a pool.
  const bytes = Uint8Array.of(0, ...o.serialize(shape)).subarray(1);
  const copy = o.deserialize(bytes);
  bytes.fill(0);
  expect(JSON.stringify(copy)).toBe(JSON.stringify(shape));
  expect(answers(copy)).toEqual(answers(shape));
});

test.each(Object.entries(sampleShapes()))('%s is stored the same after queries', (_, shape) => {
  const before = o.serialize(shape);
  answers(shape);
  expect(o.serialize(shape)).toEqual(before);
});

test('instances stay shared', () => {
  const { children } = o.deserialize(o.serialize(sampleShapes().group).buffer).shape;
  expect(children[0].shape).toBe(children[1].shape);
});

test.each(samples)('%s is rebuilt when its trees are of another layout', (_, shape) => {
  const copy = o.deserialize(pack({ ...unpack(o.serialize(shape)), layout: 0 }));
  expect(answers(copy)).toEqual(answers(shape));
});

test('a newer version, a cut, a change and other bytes are each refused by name', () => {
  const bytes = o.serialize(sampleShapes().tent);
  const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });
  expect(() => o.deserialize(bytes.with(4, 2))).toThrow(refusal('UNSUPPORTED_FORMAT', /version 2/));
  expect(() => o.deserialize(bytes.subarray(0, -8))).toThrow(refusal('INVALID_FILE', /cut off/));
  expect(() => o.deserialize(bytes.with(-20, 77))).toThrow(refusal('INVALID_FILE', /changed/));
  expect(() => o.deserialize(new Uint8Array(64))).toThrow(refusal('INVALID_FILE', /not a serialized shape/));
  expect(() => o.deserialize('OSCL')).toThrow(refusal('INVALID_ARGUMENT', /Uint8Array/));
});

test.each(samples)('damage to %s behind a mended checksum gives an OsculateError or a working shape', (_, shape) => {
  const random = seeded(9);
  const sound = o.serialize(shape);
  let refused = 0;
  for (let i = 0; i < Number(process.env.FUZZ_RUNS ?? 150); i++) {
    const bytes = sound.slice();
    const at = 12 + random.integer(random.pick([Math.min(500, bytes.length - 12), bytes.length - 12]));
    bytes[at] = random.pick([random.integer(256), 48 + random.integer(10), bytes[at] ^ 1]);
    new DataView(bytes.buffer).setUint32(8, crc32(bytes.subarray(12)), true);
    let copy;
    try {
      copy = o.deserialize(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(o.OsculateError);
      refused++;
      continue;
    }
    expect(o.distance({ shape: copy }, { ...probe, position: [0, 5, 0] }).distance, `byte ${at}`).not.toBeNaN();
  }
  expect(refused).toBeGreaterThan(0);
});

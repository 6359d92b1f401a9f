import { expect, test } from 'vitest';
import { readLink, writeLink } from '../../viewer/playground/pair/link.ts';
import { createPair } from '../../viewer/playground/pair/presets.ts';
import { Settings } from '../../viewer/playground/settings.ts';

const encode = (json) => `pair=${Buffer.from(JSON.stringify(json)).toString('base64url')}`;
const settings = new Settings(new URLSearchParams('view=solvers&step=3'));
const ball = { shape: { type: 'sphere', radius: 1 } };
const against = (collider) => encode({ version: 1, dimensions: 3, colliders: [ball, collider] });

test.each([2, 3])('a link keeps every shape, pose and name in %iD', (dimensions) => {
  const { shapes, bodies } = createPair(dimensions);
  for (const { shape } of shapes) {
    const sent = { ...bodies[1], shape, name: '齿轮 <b> & "#"' };
    const link = readLink(writeLink({ settings, dimensions, bodies: [bodies[0], sent] }));
    expect([link.settings.fields.toString(), link.dimensions]).toEqual(['view=solvers&step=3', dimensions]);
    const { name, position, rotation } = link.bodies[1];
    expect([name, position, JSON.stringify(link.bodies[1].shape)]).toEqual([
      sent.name,
      sent.position,
      JSON.stringify(shape),
    ]);
    expect(rotation.dot(sent.rotation)).toBeCloseTo(1, 14);
  }
});

const line = { shape: { type: 'polyline', points: [0, 0, 1, 1, 2, 0] } };

test.each([
  ['', 'no pair'],
  ['pair=%%%', 'damaged'],
  [`pair=${'A'.repeat(300_000)}`, 'too long'],
  [encode(null), 'version 1'],
  [encode({ version: 1, dimensions: 4 }), '2 or 3'],
  [encode({ version: 1, dimensions: 3, colliders: [ball] }), 'two shapes'],
  [encode({ version: 1, dimensions: 2, colliders: [line, line] }), 'not a polyline'],
  [against(null), 'shape'],
  [against({ shape: { type: 'sphere', radius: -1 } }), 'radius'],
  [against({ ...ball, position: [0, null, 0] }), 'position'],
  [against({ ...ball, rotation: [0, 0, 0, 0] }), 'rotation'],
  [against({ ...ball, position: [1e30, 0, 0] }), 'too large'],
  [against({ shape: { type: 'halfSpace', normal: [0, 1, 0] } }), 'endless'],
  [against({ shape: { type: 'heightfield', rows: 2, columns: 2, heights: [0, 0, 0, 1], size: [1, 1] } }), 'endless'],
])('bad link %# is refused with its cause', (text, cause) => {
  expect(() => readLink(text)).toThrow(new RegExp(`^This link cannot be opened\\. .*${cause}`));
});

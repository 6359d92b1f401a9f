// Exact surfaces, meshed by the real libraries. The meshing must neither invent a fault nor hide one.
import { expect, test } from 'vitest';
import { check } from '../../build/check/index.js';
import { loadScene } from '../../build/io/index.js';
import { IfcWriter, StepWriter } from '../io/cad-models.ts';

/** Shafts of 20 mm and so much more in radius, each turned in its bore so that their facets differ. */
async function fits(interferences, options = {}) {
  const step = new StepWriter();
  const [top, hub] = [step.product('top'), step.product('hub', [step.rod(20, 10, 10)])];
  for (const [i, extra] of interferences.entries()) {
    step.use(top, hub, step.frame([100 * i, 0, 0]));
    step.use(
      top,
      step.product(`${extra}`, [step.rod(10 + extra, 30)]),
      step.frame([100 * i, 0, -10], [0, 0, 1], [3, 1, 0]),
    );
  }
  const { colliders, unit } = await loadScene(step.bytes);
  return check(colliders, { unit, ...options });
}

test('of a press fit, a line fit and a running fit of 0.01 mm, only the first is a fault', {
  timeout: 60_000,
}, async () => {
  const { pairs, failures, warnings } = await fits([0.01, 0, -0.01]);
  expect([failures, warnings, pairs.map(({ b, status }) => [b, status])]).toEqual([
    1,
    [],
    [
      ['0.01', 'overlapping'],
      ['0', 'touching'],
    ],
  ]);
  expect(pairs[0].error).toBeLessThanOrEqual(0.002);
  expect(Math.abs(pairs[0].distance + 0.01)).toBeLessThanOrEqual(pairs[0].error);
});

test('limits are proved against the exact surfaces', { timeout: 60_000 }, async () => {
  const pressed = await fits([0.045, 0.055], { tolerance: 0.05 });
  expect(pressed.pairs.map(({ b, status, unproved }) => [b, status, unproved])).toEqual([
    ['0.055', 'overlapping', undefined],
    ['0.045', 'touching', undefined],
  ]);
  const loose = await fits([-0.095, -0.1, -0.105], { clearance: 0.1 });
  expect(loose.pairs.map(({ b, status, unproved }) => [b, status, unproved])).toEqual([['-0.095', 'near', undefined]]);
});

test('a round column of a building is found in a wall, though its coarse mesh stops short', {
  timeout: 60_000,
}, async () => {
  const ifc = new IfcWriter();
  ifc.element('IFCWALL', 'wall', 1, ifc.body([ifc.block([4000, 200, 3000])]));
  const turn = Math.PI / 24;
  ifc.element(
    'IFCCOLUMN',
    'column',
    2,
    ifc.body([ifc.column(500, 3000)]),
    [0, 598, 0],
    [Math.cos(turn), Math.sin(turn), 0],
  );
  const { colliders, unit } = await loadScene(ifc.bytes);
  const [pair] = (await check(colliders, { unit })).pairs;
  expect(pair).toMatchObject({ idA: ifc.globalId(1), idB: ifc.globalId(2), status: 'overlapping' });
  expect(Math.abs(pair.distance + 2)).toBeLessThanOrEqual(Math.min(pair.error, 0.3));
});

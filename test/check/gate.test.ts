// Baselines, rules and two-sided checks.
import { describe, expect, test } from 'vitest';
import { check } from '../../build/check/index.js';
import { scaled } from '../../build/index.js';
import { brick, pin, plate } from './models.ts';

const rulesOf = (...rules) => ({ version: 1, rules });

describe('a baseline', async () => {
  const accepted = JSON.parse(JSON.stringify(await check([plate, pin(10, 0), pin(50, 1)], { unit: 'mm' })));
  /** Each fault as the place of its pin and its change, then the places of the fixed ones. */
  const changes = async (parts, options = {}) => {
    const { pairs, fixed, failures } = await check(parts, { unit: 'mm', baseline: accepted, ...options });
    const placeOf = ({ pointA }) => 10 * Math.floor(pointA[0] / 10 + 0.1);
    const faults = pairs.filter(({ fault }) => fault).map((pair) => `${placeOf(pair)} ${pair.change}`);
    expect(failures).toBe(faults.filter((text) => !text.endsWith('same')).length);
    return [...faults.sort(), ...fixed.map((pair) => `${placeOf(pair)} fixed`)];
  };

  test.each([
    ['reordered', [pin(50, 1), plate, pin(10, 0)], ['50 same']],
    ['with a namesake added before it', [plate, pin(10, 0), pin(30, 4), pin(50, 1)], ['30 new', '50 same']],
    ['with a namesake just as deep', [plate, pin(30, 1), pin(50, 1)], ['30 new', '50 same']],
    ['nudged sideways', [plate, pin(50.3, 1)], ['50 same']],
    ['deeper', [plate, pin(50, 1.2)], ['50 worse']],
    ['shallower', [plate, pin(50, 0.5)], ['50 same']],
    ['mended', [plate, pin(50, 0)], ['50 fixed']],
    ['mended, while a touching pin sinks', [plate, pin(10, 1), pin(50, 0)], ['10 new', '50 fixed']],
    ['moved away', [plate, pin(80, 1)], ['80 new', '50 fixed']],
    ['replaced by another part', [plate, pin(50, 1, 'bolt')], ['50 new', '50 fixed']],
  ])('%s', async (_, parts, wanted) => {
    expect(await changes(parts)).toEqual(wanted);
  });

  test('accepts one fault for each that it holds', async () => {
    const { pairs } = await check([plate, pin(50, 1), pin(50, 1)], { unit: 'mm', baseline: accepted });
    expect(
      pairs
        .filter(({ a }) => a === 'plate')
        .map(({ change }) => change)
        .sort(),
    ).toEqual(['new', 'same']);
  });

  test('is brought into the unit of the check', async () => {
    const inMetres = [plate, pin(50, 1)].map((part) => ({
      ...part,
      shape: scaled({ shape: part.shape, scale: 0.001 }),
    }));
    expect(await check(inMetres, { unit: 'm', baseline: accepted })).toMatchObject({ failures: 0, fixed: [] });
  });

  test.each([{ ignore: true }, { allowDepth: 2 }])('calls no fault fixed that a rule hides: %j', async (effect) => {
    expect(await changes([plate, pin(50, 1)], { rules: rulesOf({ a: 'pin', ...effect }) })).toEqual([]);
  });

  test('a gap that has shrunk is worse', async () => {
    const baseline = await check([plate, pin(50, -1)], { clearance: 2 });
    const changeAt = async (gap) => (await check([plate, pin(50, -gap)], { clearance: 2, baseline })).pairs[0].change;
    expect(await Promise.all([1.5, 1, 0.99, 0].map(changeAt))).toEqual(['same', 'same', 'worse', 'worse']);
  });
});

describe('rules', () => {
  const parts = [plate, pin(10, 0), pin(50, 1), brick('lid', [70, 0, 0.5], [20, 20, 1])];
  const faultsUnder = async (...rules) => {
    const { pairs } = await check(parts, { unit: 'mm', clearance: 2, rules: rulesOf(...rules) });
    return pairs.filter(({ fault }) => fault).map(({ b }) => b);
  };

  test.each([
    [[], ['pin#2', 'pin', 'lid']],
    [[{ a: 'plate', b: 'pin', allowDepth: '0.15cm' }], ['lid']],
    [[{ a: 'pin*', b: 'plate', allowDepth: 1 }], ['lid']],
    [[{ a: 'pin*', b: 'plate', allowDepth: 0.9 }], ['pin#2', 'lid']],
    [[{ a: 'lid', clearance: '0.5mm' }], ['pin#2', 'pin']],
    [
      [
        { a: '*', ignore: true },
        { a: 'lid', ignore: false },
      ],
      ['lid'],
    ],
    [
      [
        { a: 'lid', clearance: 1 },
        { a: '*', ignore: true },
      ],
      [],
    ],
  ])('%j', async (rules, wanted) => {
    expect(await faultsUnder(...rules)).toEqual(wanted);
  });

  test('a clearance may be wider than the general one', async () => {
    const { pairs, rules } = await check(parts, { rules: rulesOf({ a: 'lid', b: 'pin', clearance: 16 }) });
    expect(pairs.filter(({ status }) => status === 'near')).toMatchObject([{ a: 'pin#2', distance: 15, rule: 0 }]);
    expect(rules).toEqual([{ text: '"lid" with "pin", clearance 16', ignore: false, pairs: 1 }]);
  });

  test('an id is matched whole or as a path, and never by the pattern for a name', async () => {
    const named = [plate, { ...pin(50, 1), id: 'bolted joint/pin' }];
    const failuresUnder = async (a) => (await check(named, { rules: rulesOf({ a, ignore: true }) })).failures;
    expect(await Promise.all(['bolted joint/*', 'bolt*'].map(failuresUnder))).toEqual([0, 1]);
  });

  test('one that matches nothing, or goes by the order of parts, gets a warning', async () => {
    const rules = rulesOf({ a: 'pim', ignore: true }, { a: 'pin#2', ignore: true }, { a: 'pin', ignore: true });
    expect((await check(parts, { rules })).warnings).toEqual([
      expect.stringMatching(/"pim".*matches no parts/),
      expect.stringMatching(/picks "pin#2".*by their order/),
    ]);
  });
});

test('`against` checks no pair within either side', async () => {
  const against = [brick('duct', [80, 0, -2], [5, 5, 5]), brick('pipe', [81, 1, 1], [5, 5, 5])];
  expect((await check([plate, pin(50, 1)], { against })).pairs).toMatchObject([{ a: 'plate', b: 'duct' }]);
});

test.each([
  [{ rules: [] }, /options.rules.*expected an object/],
  [{ rules: { version: 2, rules: [] } }, /needs a newer Osculate/],
  [{ rules: { version: 1 } }, /rules: expected a list/],
  [{ rules: rulesOf({ a: 'pin', B: 'plate', ignore: true }) }, /rules\[0\].*"B".*Did you mean "b"/],
  [{ rules: rulesOf({ a: 'pin' }) }, /exactly one of/],
  [{ rules: rulesOf(null) }, /exactly one of/],
  [{ rules: rulesOf({ a: 'pin', ignore: 'yes' }) }, /true or false/],
  [{ rules: rulesOf({ a: 'pin', allowDepth: '-1' }) }, /rules\[0\].allowDepth.*zero or more/],
  [{ rules: rulesOf({ a: 'pin', allowDepth: '1mm' }) }, /allowDepth is in mm.*no unit/],
  [{ rules: { version: 1, rules: Array(10_001).fill({ a: 'pin', ignore: true }) } }, /limit of 10,000 rules/],
  [{ baseline: { version: 1, parts: [] } }, /options.baseline: pairs: expected/],
  [{ baseline: { version: 1, pairs: [{ a: 'a', b: 'b', status: 'near' }] } }, /pairs\[0\].distance/],
  [{ against: plate }, /against must be a list/],
  [{ against: [{ ...plate, name: 1 }] }, /against\[0\].name/],
  [{ clearance: [1] }, /options.clearance/],
  [{ threads: 0 }, /options.threads/],
  [{ signal: AbortSignal.abort() }, /stopped/],
])('bad options are refused: %#', async (options, message) => {
  await expect(check([plate], options)).rejects.toMatchObject({
    name: 'OsculateError',
    message: expect.stringMatching(message),
  });
});

// The fixture is what the first release printed for `osculate check report-model.obj --unit mm --clearance 0.5 --json`.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { osculate } from '../support/command.ts';

const folder = 'test/stored/fixtures/version-1';

test("the first release's JSON report is a baseline, and each of its fields still means the same", async () => {
  const words = 'check report-model.obj --unit mm --clearance 0.5 --baseline report.json --json';
  const { status, stdout } = await osculate(folder, words);
  const [{ pairs, ...stored }, report] = [readFileSync(`${folder}/report.json`, 'utf8'), stdout].map((text) =>
    JSON.parse(text),
  );
  expect([status, report.fixed]).toEqual([0, []]);
  expect(report).toMatchObject(stored);
  expect(report.pairs).toMatchObject(
    pairs.map(({ a, b, status, distance }) => ({
      a,
      b,
      status,
      change: 'same',
      distance: expect.closeTo(distance, 0.5),
    })),
  );
  expect(new Set(pairs.map((pair) => pair.status)).size).toBe(4);
});

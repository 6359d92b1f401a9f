import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Lesson } from '../../viewer/playground/lessons/lesson.ts';
import { describeEnd, describeProbe } from '../../viewer/playground/lessons/narration.ts';
import { hullOf } from '../../viewer/playground/pair/pair.ts';
import { createPair } from '../../viewer/playground/pair/presets.ts';
import { seeded } from '../../viewer/playground/views/random.ts';

test.each([2, 3])('every pair of shapes in %iD gets a whole lesson from every solver', (dimensions) => {
  const random = seeded(3);
  const shapes = createPair(dimensions).shapes.map(({ shape }) => hullOf(shape));
  const upright = (shape, position) => ({ shape, position, rotation: new Quaternion() });
  const scattered = () => new Vector3(random(), random(), dimensions === 3 ? random() : 0).multiplyScalar(1.5);
  const pairs = shapes.flatMap((a, i) =>
    shapes
      .slice(i)
      .flatMap((b) => [new Vector3(0.9, 0, 0), scattered()].map((at) => [upright(a, new Vector3()), upright(b, at)])),
  );
  for (const bodies of pairs) {
    for (const method of ['gjk', 'epa', 'mpr']) {
      const lesson = new Lesson(bodies, method, 1);
      const text = [...lesson.probes.map((probe) => describeProbe(lesson, probe)), describeEnd(lesson)].join(' ');
      expect(text).not.toMatch(/undefined|NaN|∞|point \.|point 0|a ,|a \./);
      if (method === 'gjk' && lesson.outcome === 'cores') expect(lesson.enclosure).not.toBeNull();
    }
  }
});

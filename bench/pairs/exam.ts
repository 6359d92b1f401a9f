// The pairs of the accuracy suite. A library in single precision loses its digits far from the origin, and its users
// know to stay near it. So every pair is moved there, and the far pairs are asked a second time where they lie.
import { type Case, loadCases } from './conformance.ts';

export const FAR_AS_GIVEN = 'far, as given';

function moveToOrigin(pair: Case): Case {
  const { a, b } = pair;
  return {
    ...pair,
    family: pair.family === 'far' ? 'far, moved near' : pair.family,
    a: { ...a, position: [0, 0, 0] },
    b: { ...b, position: b.position.map((x, axis) => x - a.position[axis]) },
  };
}

export async function loadExam(): Promise<Case[]> {
  const cases = await loadCases();
  const far = cases.filter(({ family }) => family === 'far');
  return [...cases.map(moveToOrigin), ...far.map((pair) => ({ ...pair, family: FAR_AS_GIVEN }))];
}

// A pair in words, for the formats that other programs show to people.
import { type CheckedPair, placeOf, type Report } from '../report.ts';
import { formatLength, formatNumber, formatPoint, roundBeside } from '../text.ts';

/** What there is to say of a pair beside its status. */
export function remarksOn({
  unproved,
  through,
  allowed,
}: Pick<CheckedPair, 'unproved' | 'through' | 'allowed'>): string[] {
  return [unproved && 'unproved', through && 'cuts through', allowed && 'allowed'].filter(
    (remark) => remark !== undefined,
  );
}

/** Within the default tolerance a distance is only rounding. Within a wider one it tells a press fit from a loose one. */
export function shownDistance(
  { status, distance, error, allowed }: Pick<CheckedPair, 'distance' | 'error' | 'allowed'> & { status: string },
  tolerance: number | null,
): number {
  if (status !== 'touching' || (allowed && -distance > Math.max(error ?? 0, tolerance ?? 0))) return distance;
  return tolerance ? roundBeside(distance, tolerance, 3) : 0;
}

export function titleOf(pair: CheckedPair, { unit }: Report): string {
  const { a, b, status, distance } = pair;
  const length = formatLength(Math.abs(distance), unit);
  const what = {
    contained: `one is buried in the other, ${length} deep`,
    overlapping: `overlap by ${length}`,
    touching: 'touch',
    near: `only ${length} apart`,
  }[status];
  const remarks = [...(pair.change === 'worse' ? ['worse than in the baseline'] : []), ...remarksOn(pair)];
  return `${a} and ${b}: ${what}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
}

export function detailsOf(pair: CheckedPair, { unit, clearance, rules }: Report): string[] {
  const { distance, error, idA, idB, rule } = pair;
  const bound = error === null ? ', with no bound on its error' : ` ± ${formatNumber(error, 2)}`;
  const limit =
    rule === undefined ? clearance && `Clearance: ${formatLength(clearance, unit)}` : `Rule: ${rules[rule].text}`;
  return [
    `Distance: ${formatLength(distance, unit)}${bound}`,
    `At: ${formatPoint(placeOf(pair), 1)}`,
    `Ids: ${idA} and ${idB}`,
    ...(limit ? [limit] : []),
  ];
}

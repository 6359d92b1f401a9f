import type { PageStatus } from '../../../src/cli/report/data.ts';
import { el } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';

const TICK = 'M0 6.5l2-2L4.5 7 10 1.5l2 2L4.5 11z';

/** From the worst to the mildest. Each has an outline of its own, in a 12 by 12 box, so none relies on colour alone. */
export const STATUS_STYLES: Record<PageStatus, { color: string; outline: string; measure: string }> = {
  contained: { color: '#a8438a', outline: 'M1.5 1.5h9v9h-9z', measure: 'Depth' },
  overlapping: { color: PALETTE.red, outline: 'M6 .5l6 10.5H0z', measure: 'Depth' },
  touching: { color: '#0072b2', outline: 'M1 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0', measure: 'Touching' },
  near: { color: '#c79400', outline: 'M6 0l6 6-6 6-6-6z', measure: 'Gap' },
  clear: { color: PALETTE.green, outline: TICK, measure: 'Gap' },
  fixed: { color: PALETTE.green, outline: TICK, measure: 'Fixed, was' },
};

export function statusIcon(status: PageStatus): HTMLElement {
  const { color, outline } = STATUS_STYLES[status];
  const icon = el('span', { className: 'icon' });
  Object.assign(icon.style, { background: color, clipPath: `path('${outline}')` });
  return icon;
}

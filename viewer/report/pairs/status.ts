import type { Status } from '../../../src/cli/check/check.ts';
import { el } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';

/** From the worst to the mildest. Each has an outline of its own, in a 12 by 12 box, so none relies on colour alone. */
export const STATUS_STYLES: Record<Status, { color: string; outline: string; measure: string }> = {
  contained: { color: '#a8438a', outline: 'M1.5 1.5h9v9h-9z', measure: 'Depth' },
  overlapping: { color: PALETTE.red, outline: 'M6 .5l6 10.5H0z', measure: 'Depth' },
  touching: { color: '#0072b2', outline: 'M1 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0', measure: 'Touching' },
  near: { color: PALETTE.green, outline: 'M6 0l6 6-6 6-6-6z', measure: 'Gap' },
};

export function statusIcon(status: Status): HTMLElement {
  const { color, outline } = STATUS_STYLES[status];
  const icon = el('span', { className: 'icon' });
  Object.assign(icon.style, { background: color, clipPath: `path('${outline}')` });
  return icon;
}

/** Colours for 3D views, after Okabe and Ito: they stay apart for colour-blind readers. theme.css has the same. */
export const PALETTE = {
  /** The first and the second shape of a pair. */
  a: '#3d9be0',
  b: '#e69f00',
  red: '#d55e00',
  green: '#009e73',
  purple: '#cc79a7',
  neutral: '#b4bcc8',
} as const;

import type { Child } from '../shared/dom.ts';
import type { Pane } from './drawing/pane.ts';
import type { Dimensions, Method } from './library.ts';
import type { Pair } from './pair/pair.ts';
import type { Settings } from './settings.ts';

/** What a view may use. */
export interface Page {
  readonly dimensions: Dimensions;
  /** The pair of the current dimension. */
  readonly pair: Pair;
  method: Method;
  /** The open view's own state, which it reads on opening and keeps up to date for links. */
  readonly settings: Settings;
  readonly panes: [Pane, Pane];
  /** Makes a model into A or B. */
  load(files: File[], side: number): void;
}

export interface View {
  title: string;
  /** What the view teaches. */
  lesson(dimensions: Dimensions): string;
  /** Sets up the panes and returns the view's controls. The signal tells when the view is left. */
  open(page: Page, signal: AbortSignal): Child[];
}

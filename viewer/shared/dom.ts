// Pages are built through here. Strings become text nodes and are never parsed, so a name cannot become markup.

/** Null and false are left out, so that a child can be conditional. */
export type Child = Node | string | null | false;

/** An element's own properties, such as `className` or `onclick`, less those that parse markup. */
export type Properties<E> = Partial<Omit<E, 'innerHTML' | 'outerHTML' | 'srcdoc' | 'style' | 'dataset'>> & {
  /** Become `data-` attributes. */
  data?: Record<string, string>;
};

/** Makes an element, such as `el('button', { onclick }, 'Reset')`. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  { data, ...properties }: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, data);
  fill(element, children);
  return element;
}

/** Replaces all of an element's children. */
export function fill(element: Element, children: Child[]): void {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

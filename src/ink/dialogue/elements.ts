/** An element with the class `dialogue-NAME`. Strings among its children are text, never HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = `dialogue-${name}`;
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

export function button(name: string, label: string, press: () => void): HTMLButtonElement {
  const made = element('button', name, { type: 'button' }, label);
  made.addEventListener('click', press);
  return made;
}

/** Sets or removes an attribute, and leaves the DOM alone if it is so already. */
export function setAttribute(target: Element, name: string, value: string | boolean | undefined): void {
  if (value === undefined) target.removeAttribute(name);
  else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

/** What has the focus, also when the game is inside a shadow root. */
export function focusedNear(node: Node): Element | null {
  return (node.getRootNode() as Document | ShadowRoot).activeElement ?? null;
}

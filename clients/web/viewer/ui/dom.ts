/** Finding and making elements. Whatever comes from a server goes in as text. */

export function element<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

export const box = (id: string) => element(id, HTMLElement);
export const input = (id: string) => element(id, HTMLInputElement);
export const select = (id: string) => element(id, HTMLSelectElement);
export const button = (id: string) => element(id, HTMLButtonElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = '', text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The server's value, unless the user is busy with the control. */
export function setValue(
  control: HTMLInputElement | HTMLSelectElement,
  value: string | number,
): void {
  const touchedAt = Number(control.dataset.touchedAt ?? -Infinity);
  if (performance.now() - touchedAt > 1000 && control.value !== String(value))
    control.value = String(value);
}

export function onInput(control: HTMLInputElement | HTMLSelectElement, handle: () => void): void {
  control.addEventListener('input', () => {
    control.dataset.touchedAt = String(performance.now());
    handle();
  });
}

/** Runs at once, and then at most every so often, but always after the last call. */
export function throttled(milliseconds: number, run: () => void): () => void {
  let state: 'idle' | 'waiting' | 'owed' = 'idle';
  const go = () => {
    state = 'waiting';
    run();
    setTimeout(() => {
      if (state === 'owed') go();
      else state = 'idle';
    }, milliseconds);
  };
  return () => {
    if (state === 'idle') go();
    else state = 'owed';
  };
}

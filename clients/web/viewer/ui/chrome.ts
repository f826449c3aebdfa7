/** The frame of the page: the tool dock, the panel, the keys, and the room that they leave. */
import type { Margins } from '../draw/stage.js';
import { HINTS, TOOLS, type ToolName } from '../play/tools.js';
import { box, button, input, setText } from './dom.js';

const NARROW = matchMedia('(max-width: 760px)');
const TOP_BAR = 64; // pixels
const DOCK = 120;

/** Each key presses a control of the page. */
const KEYS: Record<string, string | undefined> = {
  ...Object.fromEntries(Object.keys(TOOLS).map((name, at) => [String(at + 1), `tool-${name}`])),
  ...{
    ' ': 'pause',
    '.': 'step',
    r: 'reset',
    f: 'frame',
    i: 'panel-toggle',
    t: 'by-tension',
    c: 'catenaries',
  },
};

export function wireTools(choose: (tool: ToolName) => void): void {
  for (const name of Object.keys(TOOLS) as ToolName[]) {
    const control = input(`tool-${name}`);
    const take = () => {
      choose(name);
      setText(box('hint'), HINTS[name]);
    };
    control.addEventListener('input', take);
    // A browser may swallow the click of a tap that follows a flick.
    control.addEventListener('pointerdown', () => control.click());
    if (control.checked) take();
  }
}

export function wireKeys(): void {
  addEventListener('keydown', (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const id = KEYS[key.toLowerCase()];
    const isTaken =
      target instanceof HTMLSelectElement || (key === ' ' && target !== document.body);
    if (!id || isTaken || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    box(id).click();
  });
}

export function wirePanel(onChange: () => void): void {
  const show = (isShown: boolean) => {
    box('panel').hidden = !isShown;
    button('panel-toggle').ariaExpanded = String(isShown);
    document.body.classList.toggle('with-panel', isShown);
    onChange();
  };
  button('panel-toggle').onclick = () => show(box('panel').hasAttribute('hidden'));
  addEventListener('resize', onChange);
  show(innerWidth >= 1000);
}

export function margins(): Margins {
  const panel = box('panel');
  const { left, top } = panel.getBoundingClientRect();
  if (panel.hidden) return { top: TOP_BAR, right: 0, bottom: DOCK };
  if (NARROW.matches) return { top: TOP_BAR, right: 0, bottom: innerHeight - top };
  return { top: TOP_BAR, right: innerWidth - left, bottom: DOCK };
}

/** What the page says in plain words: lasting trouble, a scene's error, and passing remarks. */
import type { State } from '@hawser/client';
import { box, setText } from './dom.js';
import { sentence } from './format.js';

const TOAST_MS = 4000;
const STATE_WORDS: Record<State, string> = {
  connecting: 'Connecting',
  connected: 'Live',
  reconnecting: 'Offline',
  refused: 'Refused',
  closed: 'Closed',
};

let toastTimer: ReturnType<typeof setTimeout> | undefined;

export function say(text: string): void {
  const toast = box('toast');
  toast.textContent = sentence(text);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

/** With no title, the trouble is over. */
export function showTrouble(title = '', detail = ''): void {
  box('trouble').hidden = title === '';
  setText(box('trouble-title'), title);
  setText(box('trouble-detail'), detail);
}

export function showState(state: State, reason: string): void {
  document.body.dataset.state = state;
  setText(box('state'), STATE_WORDS[state]);
  if (state === 'reconnecting')
    showTrouble('No connection to the server', `${sentence(reason)} Trying again…`);
  else if (state === 'refused') showTrouble('The server refused this page', sentence(reason));
  else showTrouble();
}

export function showSceneProblem(problem = ''): void {
  box('problem').hidden = problem === '';
  setText(box('problem-text'), problem);
}

/** Starts the viewer, or says why it cannot. */
import { destination } from './link.js';
import { showTrouble } from './ui/notices.js';
import { element } from './ui/dom.js';
import { Viewer } from './viewer.js';

declare global {
  interface Window {
    /** For a developer's console, and for tests. */
    hawser: Viewer;
  }
}

function obstacle(): [string, string] | undefined {
  if (!element('scene', HTMLCanvasElement).getContext('webgl2', { antialias: true }))
    return [
      'This browser cannot draw the scene',
      'The viewer needs WebGL 2, which is missing or switched off here.',
    ];
  try {
    destination();
    return undefined;
  } catch {
    return [
      'The token in this address is damaged',
      'It should be a connect token in base64. Ask for a new link.',
    ];
  }
}

const trouble = obstacle();
if (trouble) {
  document.body.dataset.state = 'failed';
  showTrouble(...trouble);
  addEventListener('hashchange', () => location.reload());
} else {
  window.hawser = new Viewer();
}

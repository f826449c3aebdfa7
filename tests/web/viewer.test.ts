/** The viewer in Chromium. Its parts are one file to the runner, so that they share a browser. */
import { after } from 'node:test';
import { closeBrowserAfter } from './support/browser.js';
import './viewer/playing.js';
import './viewer/looking.js';
import './viewer/trouble.js';

closeBrowserAfter(after);

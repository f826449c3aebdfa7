/** What a tool does from a pointer's going down to its coming up, and what it has to work with. */
import { Place, type Client, type Rope } from '@hawser/client';
import type { Drawing } from '../draw/drawing.js';
import type { Overlay } from '../draw/overlay.js';
import type { Spot, Stage } from '../draw/stage.js';
import type { Picker } from './pick.js';

export interface Gesture {
  /** Once a frame, with where the pointer is. */
  update(spot: Spot, overlay: Overlay): void;
  /** `how` is a tap if the pointer hardly moved, and cancelled if the system took it away. */
  end(spot: Spot, how: 'tap' | 'drag' | 'cancelled'): void;
}

export interface Bench {
  client: Client;
  stage: Stage;
  drawing: Drawing;
  picker: Picker;
  /** Tells the user if the server refuses. */
  attempt(command: Promise<unknown>): void;
  say(text: string): void;
}

/** Starts a gesture, or leaves the pointer to the camera. `reach` is as in Picker.pick. */
export type Tool = (bench: Bench, spot: Spot, reach: number) => Gesture | undefined;

/** A bit of rope as a command names it. Within `slack` metres of an end, it is that end. */
export function placeOn(rope: Rope, material: number, slack = 0) {
  const distance = material - rope.strand.materials[0];
  const near = Math.min(slack, rope.restLength / 4);
  if (distance <= near) return { rope: rope.id, place: Place.START, distance: 0 };
  if (distance >= rope.restLength - near) return { rope: rope.id, place: Place.END, distance: 0 };
  return { rope: rope.id, place: Place.ALONG, distance };
}

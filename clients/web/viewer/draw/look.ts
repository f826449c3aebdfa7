/** The choices of how ropes look, and the colours that the page and the shaders share. */
import type { Rope } from '@hawser/client';
import { Color } from 'three';

export const STYLES = ['rope', 'capsules', 'chain', 'lines'] as const;
export type Style = (typeof STYLES)[number];

export interface Look {
  style: Style;
  byTension: boolean;
  /** Or else thin ropes are drawn thick enough to see their strands. */
  trueThickness: boolean;
  catenaries: boolean;
}

/** From slack to the greatest tension, at even steps of its square root. */
export const TENSION_RAMP = ['#3d6cf2', '#27c4d8', '#8fe06a', '#ffd23f', '#ff4d3d'];

const ROPE_COLOURS = [
  '#e9b872',
  '#f2705b',
  '#3fc1b0',
  '#f4e6c8',
  '#7aa5f7',
  '#f5c542',
  '#d98bd0',
].map((text) => new Color(text));
const MANY_ROPES = 8;

/** Gives each rope a colour, which the pieces cut from it keep. */
export class Palette {
  private readonly families = new Map<string, Color>();

  clear(): void {
    this.families.clear();
  }

  colourOf({ ancestor }: Rope, ropeCount: number): Color {
    const name = ancestor.name.replace(/~\d+$/, '') || `#${ancestor.id.index}`;
    const { weave } = ancestor.info;
    const family = weave
      ? `net ${weave.netIndex}`
      : ropeCount > MANY_ROPES
        ? name.replace(/[.#]\d+$/, '')
        : name;
    const colour =
      this.families.get(family) ?? ROPE_COLOURS[this.families.size % ROPE_COLOURS.length];
    this.families.set(family, colour);
    return colour;
  }
}

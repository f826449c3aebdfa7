/** Flat marks over the scene, drawn anew each frame: lines, rings, captions, sparks. */
import type { Spot } from './stage.js';

const SLASH_SECONDS = 0.35;

export interface Stroke {
  colour: string;
  width?: number;
  dashes?: number[];
}

export class Overlay {
  private readonly pen: CanvasRenderingContext2D;
  private slashes: { from: Spot; to: Spot; at: number }[] = [];
  private isMarked = false;
  private now = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    const pen = canvas.getContext('2d');
    if (!pen) throw new Error('A canvas is not available.');
    this.pen = pen;
  }

  resize(width: number, height: number): void {
    const ratio = Math.min(devicePixelRatio, 2);
    this.canvas.width = width * ratio;
    this.canvas.height = height * ratio;
    this.pen.scale(ratio, ratio);
    this.pen.lineCap = this.pen.lineJoin = 'round';
  }

  begin(now: number): void {
    if (this.isMarked) this.pen.clearRect(0, 0, innerWidth, innerHeight);
    this.isMarked = false;
    this.now = now;
    this.slashes = this.slashes.filter(({ at }) => now - at < SLASH_SECONDS);
    for (const { from, to, at } of this.slashes)
      this.line([from, to], { colour: '#eaf4ff', width: 5 * (1 - (now - at) / SLASH_SECONDS) });
  }

  /** A stroke of the knife, which fades by itself. */
  slash(from: Spot, to: Spot): void {
    this.slashes.push({ from, to, at: this.now });
  }

  line(spots: readonly Spot[], { colour, width = 1.5, dashes = [] }: Stroke): void {
    const pen = this.start(colour);
    for (const { x, y } of spots) pen.lineTo(x, y);
    pen.lineWidth = width;
    pen.setLineDash(dashes);
    pen.stroke();
  }

  ring({ x, y }: Spot, radius: number, colour: string): void {
    const pen = this.start(colour);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.lineWidth = 1.75;
    pen.setLineDash([]);
    pen.stroke();
  }

  /** Light, which adds to other light. */
  glow({ x, y }: Spot, radius: number, colour: string): void {
    const pen = this.start(colour);
    pen.globalCompositeOperation = 'lighter';
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.globalCompositeOperation = 'source-over';
  }

  caption({ x, y }: Spot, text: string): void {
    const pen = this.start('#0b1220d0');
    pen.font = '500 13px system-ui, sans-serif';
    const width = pen.measureText(text).width + 20;
    const left = Math.max(4, x + 22 + width < innerWidth ? x + 22 : x - 22 - width);
    pen.roundRect(left, y - 13, width, 26, 13);
    pen.fill();
    pen.fillStyle = '#eef2f8';
    pen.fillText(text, left + 10, y + 4.5);
  }

  private start(colour: string): CanvasRenderingContext2D {
    this.isMarked = true;
    this.pen.strokeStyle = this.pen.fillStyle = colour;
    this.pen.beginPath();
    return this.pen;
  }
}

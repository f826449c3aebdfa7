/** Mouse and touch. Each pointer goes to the tool if that wants it, and otherwise to the camera. */
import type { Overlay } from '../draw/overlay.js';
import type { Spot } from '../draw/stage.js';
import type { Bench, Gesture } from './gesture.js';
import { TOOLS, type ToolName } from './tools.js';

const REACH = { mouse: 14, touch: 26 }; // pixels
const TAP_PIXELS = { mouse: 3, touch: 8 };

interface Press {
  kind: 'mouse' | 'touch';
  start: Spot;
  /** It stays at the start until the pointer has truly moved. */
  spot: Spot;
  gesture: Gesture | undefined;
}

const spotOf = ({ clientX: x, clientY: y }: PointerEvent): Spot => ({ x, y });

export class Pointers {
  tool: ToolName = 'grab';
  /** Once it has, the camera stays still for the player. */
  hasPlayed = false;
  private readonly presses = new Map<number, Press>();
  private hover: Spot | undefined;

  /** `area` holds the canvas, and so hears of a press before the camera's controls do. */
  constructor(
    private readonly area: HTMLElement,
    private readonly bench: Bench,
  ) {
    area.addEventListener('pointerdown', (event) => this.press(event), { capture: true });
    area.addEventListener('pointerleave', () => (this.hover = undefined));
    addEventListener('pointermove', (event) => this.move(event));
    addEventListener('pointerup', (event) => this.lift(event, false));
    addEventListener('pointercancel', (event) => this.lift(event, true));
  }

  /** For when the connection or the world is gone, and with it all that was held. */
  drop(): void {
    for (const press of this.presses.values()) press.gesture = undefined;
  }

  update(overlay: Overlay): void {
    const { picker, drawing, stage } = this.bench;
    const gestures = [...this.presses.values()].filter(({ gesture }) => gesture);
    for (const { gesture, spot } of gestures) gesture?.update(spot, overlay);

    const spot = this.presses.size === 0 && this.tool !== 'cut' ? this.hover : undefined;
    const hit =
      spot &&
      (this.tool === 'grab' ? picker.pick(spot, REACH.mouse) : picker.pickRope(spot, REACH.mouse));
    drawing.hovered = hit && ('rope' in hit ? hit.rope : hit.prop);
    if (hit && 'rope' in hit)
      overlay.ring(stage.project(hit.point), hit.fixture ? 12 : 7, '#ffffffb0');
    const grip = gestures.length > 0 ? 'grabbing' : hit ? 'grab' : '';
    this.area.style.cursor =
      this.tool === 'cut' ? 'crosshair' : this.tool !== 'grab' && hit ? 'pointer' : grip;
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0 || event.shiftKey || event.ctrlKey || event.metaKey) return;
    const bench = this.bench;
    const kind = event.pointerType === 'touch' ? 'touch' : 'mouse';
    const start = spotOf(event);
    const isPinching = [...this.presses.values()].some(({ gesture }) => !gesture);
    const mayPlay = bench.client.state === 'connected' && bench.client.welcome?.live && !isPinching;
    const gesture = mayPlay ? TOOLS[this.tool](bench, start, REACH[kind]) : undefined;
    this.presses.set(event.pointerId, { kind, start, spot: start, gesture });
    if (!gesture) return;
    this.hasPlayed = true;
    event.stopPropagation();
    this.area.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const spot = spotOf(event);
    const isOver = event.target instanceof Node && this.area.contains(event.target);
    this.hover = isOver && event.pointerType !== 'touch' ? spot : undefined;
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    const { start, kind } = press;
    if (press.spot !== start || Math.hypot(spot.x - start.x, spot.y - start.y) > TAP_PIXELS[kind])
      press.spot = spot;
  }

  private lift(event: PointerEvent, isCancelled: boolean): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    this.presses.delete(event.pointerId);
    const how = isCancelled ? 'cancelled' : press.spot === press.start ? 'tap' : 'drag';
    press.gesture?.end(press.spot, how);
    if (how === 'tap' && this.tool === 'grab')
      this.bench.drawing.selected = this.bench.picker.pickRope(press.spot, REACH[press.kind])?.rope;
  }
}

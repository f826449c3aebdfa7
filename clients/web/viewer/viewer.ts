/** The viewer: one connection, drawn each frame, with the tools and the cards around it. */
import { connect, Role, type Client, type State, type Status, type Wishes } from '@hawser/client';
import { reachOf } from './draw/bounds.js';
import { Drawing } from './draw/drawing.js';
import { Effects } from './draw/effects.js';
import { Overlay } from './draw/overlay.js';
import { Stage } from './draw/stage.js';
import { askForWorld, destination, hasToken, namesWorld } from './link.js';
import type { Bench } from './play/gesture.js';
import { Picker } from './play/pick.js';
import { Pointers } from './play/pointers.js';
import { margins, wireKeys, wirePanel, wireTools } from './ui/chrome.js';
import { box, button, element, select } from './ui/dom.js';
import { comparesSolvers, Labels } from './ui/labels.js';
import { LookCard } from './ui/look-card.js';
import { say, showSceneProblem, showState } from './ui/notices.js';
import { RopeCard } from './ui/rope-card.js';
import { ServerCard } from './ui/server-card.js';
import { Transport } from './ui/transport.js';
import { listWorlds } from './ui/worlds.js';
import { WindCard } from './ui/wind-card.js';

const CARD_INTERVAL = 0.1; // s
const LONGEST_SETTLING = 3; // s after which a world is drawn as far as it has come
const FEW_ROPES = 64;
const FINE = 0.00004; // m: stretch is measured along the points, so their error would show in it

export class Viewer implements Bench {
  client: Client;
  readonly drawing = new Drawing();
  readonly stage = new Stage(element('scene', HTMLCanvasElement), this.drawing);
  readonly picker = new Picker(this.stage, this.drawing);
  readonly say = say;

  private readonly overlay = new Overlay(element('overlay', HTMLCanvasElement));
  private readonly effects = new Effects(this.stage, this.drawing, this.overlay);
  private readonly labels = new Labels(this.stage, this.overlay);
  private readonly pointers = new Pointers(box('view'), this);
  private readonly ropeCard = new RopeCard(this);
  private readonly windCard = new WindCard(this);
  private readonly serverCard = new ServerCard();
  private readonly transport = new Transport(this);
  private readonly lookCard = new LookCard(() => (this.isStale = true));

  /** Something other than the world has changed what is drawn. */
  private isStale = true;
  /** The list of the world that the scene was last surveyed for, and when a newer one began. */
  private surveyed: number | undefined;
  private relistedAt: number | undefined;
  private wasWelcomed = false;
  private wished = '';
  private lastFrame = 0;
  private lastCards = 0;

  constructor() {
    this.client = this.connect();
    wireTools((tool) => (this.pointers.tool = tool));
    wireKeys();
    wirePanel(() => this.resize());
    button('frame').onclick = () => this.takeSurvey(true);
    select('world').oninput = () => askForWorld(select('world').value);
    addEventListener('hashchange', () => (hasToken() ? location.reload() : this.changeWorld()));
    this.stage.controls.addEventListener('change', () => (this.isStale = true));
    element('scene', HTMLCanvasElement).addEventListener(
      'webglcontextrestored',
      () => (this.isStale = true),
    );
    this.stage.renderer.setAnimationLoop((milliseconds) => this.frame(milliseconds / 1000));
  }

  attempt(command: Promise<unknown>): void {
    command.catch((error: unknown) => say(error instanceof Error ? error.message : String(error)));
  }

  private connect(): Client {
    showState('connecting', '');
    return connect({
      ...destination(),
      wishes: this.wishes(0),
      onState: (state, reason) => this.takeState(state, reason),
      onStatus: (status) => this.takeStatus(status),
      onRefused: say,
    });
  }

  private changeWorld(): void {
    this.client.close();
    this.wasWelcomed = false;
    this.client = this.connect();
    this.drawing.forget();
    this.serverCard.clear();
    this.surveyed = this.relistedAt = undefined;
    this.wished = '';
    document.body.classList.remove('ready');
  }

  private wishes(ropeCount: number): Wishes {
    const isSmall = ropeCount <= FEW_ROPES;
    const tension = isSmall || this.lookCard.look.byTension || this.drawing.selected !== undefined;
    return { snapshotRate: isSmall ? 60 : 30, precision: isSmall ? FINE : 0, tension, grabs: true };
  }

  private takeState(state: State, reason: string): void {
    // The client keeps to its world, but the server may have come back with other scenes.
    if (state === 'refused' && this.wasWelcomed && !namesWorld()) {
      this.changeWorld();
      return;
    }
    this.wasWelcomed ||= state === 'connected';
    showState(state, reason);
    this.pointers.drop();
    const { welcome } = this.client;
    if (state === 'connected' || state === 'refused') void listWorlds(welcome?.world);
    if (!welcome) return;
    document.title = `${welcome.world} · Hawser`;
    document.body.classList.toggle('recorded', !welcome.live);
    document.body.dataset.role = Role[welcome.role].toLowerCase();
    for (const control of document.querySelectorAll('fieldset'))
      if (control.classList.contains('for-host')) control.disabled = welcome.role !== Role.HOST;
  }

  private takeStatus(status: Status): void {
    this.transport.update(status);
    this.windCard.update(status);
    this.serverCard.update(status, this.client);
    this.effects.wind
      .copy(status.wind?.velocity ?? this.effects.wind)
      .multiplyScalar(status.wind && !status.paused ? 1 : 0);
    showSceneProblem(status.problem);
  }

  private resize(): void {
    this.stage.resize(innerWidth, innerHeight, margins());
    this.overlay.resize(innerWidth, innerHeight);
    this.isStale = true;
  }

  private takeSurvey(shouldFrame: boolean): void {
    this.drawing.survey(this.client.world);
    if (shouldFrame) this.stage.frame();
    else this.stage.light();
    this.isStale = true;
  }

  /** False while a list arrives, when the last picture stays. A world that starts again may be
   * another, but a camera that the user has placed stays. */
  private watchList(now: number): boolean {
    const { world, welcome } = this.client;
    if (world.lists === this.surveyed) return true;
    if (!welcome) return false;
    this.pointers.drop();
    this.relistedAt ??= now;
    if (
      !world.isSettled &&
      !((world.isWhole || world.ropes.length > 0) && now - this.relistedAt > LONGEST_SETTLING)
    )
      return false;
    const isFirst = this.surveyed === undefined;
    if (isFirst) this.lookCard.catenaries.checked = comparesSolvers(world.ropes);
    if (isFirst || welcome.live) this.takeSurvey(isFirst || this.stage.isFraming);
    [this.surveyed, this.relistedAt, this.isStale] = [world.lists, undefined, true];
    this.pointers.hasPlayed = false;
    document.body.classList.add('ready');
    return true;
  }

  private updateCards(): void {
    const { client, drawing } = this;
    const chosen = drawing.selected;
    if (chosen && !chosen.exists && client.world.isWhole)
      drawing.selected = client.world.rope(chosen.name);
    client.lookAt(this.stage.controls.target);
    this.ropeCard.update();
    this.lookCard.update(drawing.mostTension);
    const wishes = this.wishes(client.world.ropes.length);
    if (!client.world.isWhole || JSON.stringify(wishes) === this.wished) return;
    this.wished = JSON.stringify(wishes);
    client.wish(wishes);
  }

  private frame(now: number): void {
    const { client, drawing, stage, overlay } = this;
    const { look } = this.lookCard;
    const elapsed = now - this.lastFrame;
    this.lastFrame = now;
    stage.controls.update();
    stage.camera.updateMatrixWorld();
    overlay.begin(now);
    this.pointers.update(overlay);
    const hasMoved = client.update();
    if (!this.watchList(now)) return;
    if (hasMoved && !this.pointers.hasPlayed && client.world.ropes.length <= FEW_ROPES)
      stage.takeIn(reachOf(client.world, drawing.bounds), elapsed);
    stage.camera.updateMatrixWorld();
    if (hasMoved || this.isStale || drawing.isOutdated(look, now)) {
      drawing.prepare(client.world, look, now);
      stage.render();
      this.isStale = stage.pace(elapsed);
    }
    const areCardsDue = now - this.lastCards >= CARD_INTERVAL;
    const measured = look.catenaries
      ? client.world.ropes
      : drawing.selected?.exists
        ? [drawing.selected]
        : [];
    this.labels.draw(measured, client.world, areCardsDue);
    this.effects.draw(client, now, Math.min(elapsed, 0.1));
    if (!areCardsDue) return;
    this.lastCards = now;
    this.updateCards();
  }
}

/** The canvas, the lights, and a camera that orbits and frames the scene. */
import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Ray,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Vec3 } from '@hawser/client';
import type { Drawing } from './drawing.js';
import { ropeUniforms } from './rope-shaders.js';

const FIELD_OF_VIEW = 32;
const SUN = new Vector3(-0.35, 1, 0.8).normalize();
const WIDENING = 4; // 1/s
const SLOW_FRAME = 0.045; // s
const SLOW_FRAMES_BORNE = 20;

/** Pixels at each edge of the canvas that the page covers. */
export interface Margins {
  top: number;
  right: number;
  bottom: number;
}

/** A place on the canvas, in CSS pixels. */
export interface Spot {
  x: number;
  y: number;
}

export class Stage {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly renderer: WebGLRenderer;
  readonly controls: OrbitControls;
  /** Until the user moves the camera, it keeps the scene framed as the page changes. */
  isFraming = true;

  private readonly scene = new Scene();
  private readonly sun = new DirectionalLight('#fff1dc', 2.1);
  private readonly size = new Vector2(1, 1);
  private margins: Margins = { top: 0, right: 0, bottom: 0 };
  private readonly framed = new Box3();
  private readonly wanted = new Box3();
  private slowFrames = 0;
  private mostPixelRatio = 2;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly drawing: Drawing,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.shadowMap.enabled = this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 2.5;
    const rim = new DirectionalLight('#a9c6ff', 0.9);
    rim.position.set(1, 0.15, -0.8);
    this.scene.add(
      drawing,
      this.sun,
      this.sun.target,
      rim,
      new HemisphereLight('#dfe8ff', '#a89c92', 1.75),
    );

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.enableDamping = this.controls.zoomToCursor = true;
    this.controls.dampingFactor = 0.18;
    this.controls.rotateSpeed = 0.7;
    this.controls.addEventListener('start', () => (this.isFraming = false));
  }

  resize(width: number, height: number, margins: Margins): void {
    this.size.set(Math.max(width, 1), Math.max(height, 1));
    this.margins = margins;
    this.renderer.setDrawingBufferSize(
      this.size.x,
      this.size.y,
      Math.min(devicePixelRatio, this.mostPixelRatio),
    );
    this.camera.setViewOffset(
      width,
      height,
      margins.right / 2,
      (margins.bottom - margins.top) / 2,
      width,
      height,
    );
    if (this.isFraming) this.frame();
  }

  /** Looks at the whole scene: from the front if it is flat, and else from a little to one side. */
  frame(): void {
    const { bounds } = this.drawing;
    const extent = bounds.getSize(new Vector3());
    const isFlat = extent.z < 0.05 * extent.length();
    const isDeep = extent.z > 1.5 * extent.x;
    const back = new Vector3().setFromSphericalCoords(
      1,
      isFlat ? 1.43 : 1.27,
      isFlat ? 0.1 : isDeep ? 0.95 : 0.38,
    );
    this.framed.copy(bounds);
    this.wanted.copy(bounds);
    this.aim(back);
    this.controls.minDistance = extent.length() / 100;
    this.controls.maxDistance = extent.length() * 30;
    this.isFraming = true;
    this.light();
  }

  /** Backs away gently, until this is in the picture too. Call it once a frame. */
  takeIn(box: Box3, elapsed: number): void {
    const { framed, wanted } = this;
    if (!this.isFraming) return;
    wanted.union(box);
    const gap = framed.min.distanceTo(wanted.min) + framed.max.distanceTo(wanted.max);
    if (gap < 0.04 * framed.min.distanceTo(framed.max)) return;
    const share = 1 - Math.exp(-WIDENING * elapsed);
    framed.min.lerp(wanted.min, share);
    framed.max.lerp(wanted.max, share);
    this.aim(this.camera.getWorldDirection(new Vector3()).negate());
  }

  /** Fits the sun's shadows to the scene. */
  light(): void {
    const { center, radius } = this.drawing.bounds.getBoundingSphere(new Sphere());
    const reach = 1.5 * radius;
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(SUN, 2 * reach);
    const { shadow } = this.sun;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 5 * reach,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = reach / 400;
    shadow.bias = -0.0006;
  }

  render(): void {
    const { camera } = this;
    const distance = camera.position.distanceTo(this.controls.target);
    camera.near = distance / 50;
    camera.far = distance + 2 * this.controls.maxDistance;
    camera.updateProjectionMatrix();
    ropeUniforms.pixel.value = this.pixelSize;
    camera.position.clone().sub(this.drawing.origin).toArray(ropeUniforms.eye.value);
    this.renderer.render(this.scene, camera);
  }

  /** Gives up fine pixels on a machine that keeps missing frames. True if it has just done so. */
  pace(frameSeconds: number): boolean {
    this.slowFrames = frameSeconds > SLOW_FRAME ? this.slowFrames + 1 : 0;
    if (this.slowFrames < SLOW_FRAMES_BORNE || this.renderer.getPixelRatio() <= 1) return false;
    this.mostPixelRatio = 1;
    this.resize(this.size.x, this.size.y, this.margins);
    return true;
  }

  /** Metres, at a metre from the camera. */
  get pixelSize(): number {
    return (2 * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2))) / this.size.y;
  }

  /** x and y on the canvas, and as z the depth in metres, which is negative behind the camera. */
  project(point: Vec3, out = new Vector3()): Vector3 {
    const depth = -out.copy(point).applyMatrix4(this.camera.matrixWorldInverse).z;
    out.applyMatrix4(this.camera.projectionMatrix);
    return out.set(((1 + out.x) * this.size.x) / 2, ((1 - out.y) * this.size.y) / 2, depth);
  }

  rayThrough({ x, y }: Spot): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y),
      this.camera,
    );
    return caster.ray;
  }

  private aim(back: Vector3): void {
    const target = this.framed.getCenter(this.controls.target);
    this.camera.position.copy(target).add(back);
    this.camera.lookAt(target);
    this.camera.position.addScaledVector(back, this.distanceToFit(this.framed) - 1);
  }

  private distanceToFit({ min, max }: Box3): number {
    const { top, right, bottom } = this.margins;
    const across = 0.45 * Math.max(this.size.x - right, 100) * this.pixelSize;
    const upward = 0.47 * Math.max(this.size.y - top - bottom, 100) * this.pixelSize;
    const toView = this.camera.quaternion.clone().invert();
    let distance = 0;
    for (let corner = 0; corner < 8; corner++) {
      const point = new Vector3(
        (corner & 1 ? max : min).x,
        (corner & 2 ? max : min).y,
        (corner & 4 ? max : min).z,
      );
      const { x, y, z } = point.sub(this.controls.target).applyQuaternion(toView);
      distance = Math.max(distance, z + Math.abs(x) / across, z + Math.abs(y) / upward);
    }
    return distance;
  }
}

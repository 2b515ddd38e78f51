import { between, distance } from './geometry.js';

/** In CSS pixels: how near a press must land, and how far it may slip and still be a click. */
const REACH = { mouse: 14, finger: 24 };
const SLIP = 8;
const WHEEL_STEP = 1.25;
/** How much `deltaY` of a touchpad's pinch makes one step of the wheel. */
const PINCH_DELTA = 22;

/** Lets the mouse, a pen or a finger work the hand, and two fingers zoom and pan. */
export function listenToPointer(hand, onChange) {
  const { stage } = hand;
  const { overlay } = stage;
  const reachOf = ({ pointerType }) => stage.pixel * (pointerType === 'mouse' ? REACH.mouse : REACH.finger);
  /** Where each pointer that is down lies, in CSS pixels, by its id. */
  const pressed = new Map();
  let gesture;

  /** Returns what moving and letting go then do. */
  function press(start, event) {
    const [reach, isEditing] = [reachOf(event), hand.tool !== 'lights'];
    const { light } = isEditing ? {} : hand.targetAt(start, reach);
    if (light) hand.selected = light;
    // A finger edits nothing until it moves or lifts, since it may be the first of a pinch.
    let isDrag = isEditing && event.pointerType !== 'touch';
    if (isDrag) hand.stroke(start, start);
    let last = start;
    return {
      move(to) {
        isDrag ||= distance(start, to) > SLIP * stage.pixel;
        if (!isDrag) return;
        if (isEditing) hand.stroke(last, to);
        else if (light) hand.level.moveLight(light, to);
        else stage.drag(start, to);
        last = to;
      },
      release: () => isDrag || hand.click(start, reach),
    };
  }

  /** Keeps the map under the first two fingers. */
  function pinch() {
    const measure = () => {
      const [a, b] = pressed.values();
      const { x, y } = between(a, b, 0.5);
      return { span: distance(a, b) || 1, middle: stage.pointOf({ offsetX: x, offsetY: y }) };
    };
    const start = measure();
    let { span } = start;
    return {
      move() {
        const now = measure();
        stage.zoom(now.span / span, start.middle);
        stage.drag(start.middle, measure().middle);
        span = now.span;
      },
    };
  }

  const track = ({ pointerId, offsetX, offsetY }) => pressed.set(pointerId, { x: offsetX, y: offsetY });
  const on = (type, act) =>
    overlay.addEventListener(type, (event) => {
      if (!hand.level) return;
      const point = stage.pointOf(event);
      act(point, event);
      Object.assign(hand, { cursor: point, usesKeys: false });
      onChange();
    });
  on('pointerdown', (point, event) => {
    if (event.button !== 0) return;
    overlay.setPointerCapture(event.pointerId);
    track(event);
    gesture = pressed.size > 1 ? pinch() : press(point, event);
  });
  on('pointermove', (point, event) => {
    if (pressed.has(event.pointerId)) {
      track(event);
      return gesture?.move(point);
    }
    const { light, door } = hand.tool === 'lights' ? hand.targetAt(point, reachOf(event)) : {};
    overlay.style.cursor = light ? 'grab' : door ? 'pointer' : 'crosshair';
  });
  function lift({ pointerId }) {
    if (pressed.delete(pointerId)) gesture = pressed.size > 1 ? pinch() : undefined;
  }
  on('pointerup', (_, event) => {
    gesture?.release?.();
    lift(event);
  });
  for (const type of ['pointercancel', 'lostpointercapture']) overlay.addEventListener(type, lift);
  on('contextmenu', (point, event) => {
    event.preventDefault();
    // A resting finger also sends this, and may be about to drag.
    if (pressed.size > 0) return;
    hand.selected = hand.targetAt(point, reachOf(event)).light;
    hand.removeSelected();
  });
  on('wheel', (point, event) => {
    event.preventDefault();
    // A touchpad sends a pinch as many small turns of the wheel with Ctrl held.
    const steps = event.ctrlKey ? Math.min(1, Math.abs(event.deltaY) / PINCH_DELTA) : 1;
    stage.zoom(WHEEL_STEP ** (-steps * Math.sign(event.deltaY)), point);
  });
}

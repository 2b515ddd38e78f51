import { distance } from './geometry.js';

/** In CSS pixels: how near a press must land, and how far it may slip and still be a click. */
const REACH = { mouse: 14, finger: 24 };
const SLIP = 8;

/** Lets the mouse, a pen or a finger work the hand. */
export function listenToPointer(hand, onChange) {
  const { stage } = hand;
  const { overlay } = stage;
  const reachOf = ({ pointerType }) => stage.pixel * (pointerType === 'mouse' ? REACH.mouse : REACH.finger);
  let gesture;

  /** Returns what moving and letting go then do. */
  function press(start, reach) {
    if (hand.tool !== 'lights') {
      hand.stroke(start, start);
      return { move: (to) => hand.stroke(hand.cursor, to) };
    }
    const { light } = hand.targetAt(start, reach);
    if (light) hand.selected = light;
    let isDrag = false;
    return {
      move(to) {
        isDrag ||= distance(start, to) > SLIP * stage.pixel;
        const { camera } = stage;
        if (isDrag && light) hand.level.moveLight(light, to);
        else if (isDrag) camera.pan((start.x - to.x) * camera.scale, (start.y - to.y) * camera.scale);
      },
      release: () => isDrag || hand.click(start, reach),
    };
  }

  const on = (type, act) =>
    overlay.addEventListener(type, (event) => {
      if (!hand.level || (event.isPrimary === false && event.type !== 'contextmenu')) return;
      const point = stage.pointOf(event);
      act(point, event);
      Object.assign(hand, { cursor: point, usesKeys: false });
      onChange();
    });
  on('pointerdown', (point, event) => {
    if (event.button !== 0) return;
    overlay.setPointerCapture(event.pointerId);
    gesture = press(point, reachOf(event));
  });
  on('pointermove', (point, event) => {
    if (gesture) return gesture.move(point);
    const { light, door } = hand.tool === 'lights' ? hand.targetAt(point, reachOf(event)) : {};
    overlay.style.cursor = light ? 'grab' : door ? 'pointer' : 'crosshair';
  });
  on('pointerup', () => gesture?.release?.());
  overlay.addEventListener('lostpointercapture', () => (gesture = undefined));
  on('contextmenu', (point, event) => {
    event.preventDefault();
    // A resting finger also sends this, and may be about to drag.
    if (gesture) return;
    hand.selected = hand.targetAt(point, reachOf(event)).light;
    hand.removeSelected();
  });
  on('wheel', (point, event) => {
    event.preventDefault();
    stage.zoom(1.25 ** -Math.sign(event.deltaY), point);
  });
}

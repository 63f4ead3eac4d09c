// @ts-check
// Runs before each page's own scripts, and gives the tests globals to observe it with.

/** @type {Record<string, number>} */
var glCallCounts = {};
/** @type {{ start: number, end: number, peak: number }[]} */
var audioBuffers = [];
/** @type {number[]} */
var progressFractions = [];
/** @type {(object | null)[]} */
var gamepads = [];
/** How many times faster than real time the page's clock runs. It must not change once a game runs. */
var clockRate = 1;

/** @type {(selector: string) => Element | null} */
var query = (selector) => document.querySelector(selector);
/** @type {() => object} */
var probe = () => (document.title.startsWith("{") ? JSON.parse(document.title) : {});
/** @type {() => number} */
var countDrawCalls = () => (glCallCounts.drawElements ?? 0) + (glCallCounts.drawArrays ?? 0);
/** @type {(index: number, pressed: number[], axes?: number[], mapping?: string) => void} */
var setGamepad = (index, pressed, axes = [0, 0, 0, 0], mapping = "standard") => {
  const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: pressed.includes(button) }));
  gamepads[index] = { index, buttons, axes, mapping };
};

/** @type {(prototype: any, name: string, observe: (self: any, args: any[]) => void) => void} */
function spyOn(prototype, name, observe) {
  const original = Object.getOwnPropertyDescriptor(prototype, name)?.value;
  if (typeof original != "function") return;
  prototype[name] = function (/** @type {any[]} */ ...args) {
    observe(this, args);
    return original.apply(this, args);
  };
}

for (const name of Object.keys(WebGL2RenderingContext.prototype)) {
  spyOn(WebGL2RenderingContext.prototype, name, () => {
    glCallCounts[name] = (glCallCounts[name] ?? 0) + 1;
  });
}

spyOn(AudioBufferSourceNode.prototype, "start", ({ buffer }, [start]) => {
  const peak = Math.max(...buffer.getChannelData(0));
  audioBuffers.push({ start, end: start + buffer.duration, peak });
});

new MutationObserver(([{ target }]) => {
  if (target instanceof HTMLProgressElement) progressFractions.push(target.position);
}).observe(document, { subtree: true, attributeFilter: ["value"] });

// The DevTools protocol cannot plug in a gamepad.
navigator.getGamepads = () => /** @type {(Gamepad | null)[]} */ (gamepads);

const readRealTime = performance.now.bind(performance);
performance.now = () => readRealTime() * clockRate;

// @ts-check
// Runs beside the page's own script, and posts images to the test that serves it.

import { Overlay, drawShowcase } from "./overlay.js";
import { Scene } from "./scene.js";

const [WIDTH, HEIGHT] = [480, 320];

/**
 * @param {string} name
 * @param {WebGL2RenderingContext} gl
 * @returns {Promise<Response>}
 */
function postImage(name, gl) {
  const { width, height } = gl.canvas;
  const body = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, body);
  if (gl.getError() !== gl.NO_ERROR) throw new Error(`${name}: GL reports an error`);
  return fetch(name, { method: "POST", body });
}

/**
 * Queries `getParameter` for every WebGL constant, and the bindings of the first four texture units.
 * @param {WebGL2RenderingContext} gl
 * @returns {Map<string, unknown>}
 */
function captureState(gl) {
  if (gl.getError() !== gl.NO_ERROR) throw new Error("GL reports an error");
  const state = new Map();
  for (const [name, { value }] of Object.entries(
    Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype),
  )) {
    // That list grows as extensions are enabled, as creating a renderer is documented to do.
    if (typeof value !== "number" || name === "COMPRESSED_TEXTURE_FORMATS") continue;
    const current = gl.getParameter(value);
    state.set(name, ArrayBuffer.isView(current) || Array.isArray(current) ? String(current) : current);
  }
  for (const unit of [0, 1, 2, 3]) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    for (const binding of [gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, gl.SAMPLER_BINDING]) {
      state.set(`binding ${binding} of unit ${unit}`, gl.getParameter(binding));
    }
  }
  gl.activeTexture(state.get("ACTIVE_TEXTURE"));
  // Most names are not parameters.
  while (gl.getError() !== gl.NO_ERROR);
  return state;
}

/**
 * @template T
 * @param {WebGL2RenderingContext} gl
 * @param {() => T} action
 * @returns {T}
 */
function assertStateUnchanged(gl, action) {
  const before = captureState(gl);
  const result = action();
  const changed = [...captureState(gl)].filter(([name, value]) => value !== before.get(name));
  if (changed.length > 0) throw new Error(`state changed: ${changed.join("; ")}`);
  return result;
}

/**
 * @param {() => unknown} action
 * @param {string} message
 * @returns {void}
 */
function assertThrows(action, message) {
  try {
    action();
  } catch (error) {
    if (String(error).includes(message)) return;
    throw error;
  }
  throw new Error(`no error said "${message}"`);
}

/**
 * Sets state that would break an upload or a draw. Returns a function that restores the scene's state.
 * @param {WebGL2RenderingContext} gl
 * @returns {() => void}
 */
function setConflictingState(gl) {
  const capabilities = [gl.SCISSOR_TEST, gl.CULL_FACE, gl.DEPTH_TEST, gl.RASTERIZER_DISCARD];
  capabilities.forEach((name) => gl.enable(name));
  gl.scissor(0, 0, 1, 1);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.depthFunc(gl.NEVER);
  gl.colorMask(false, true, false, true);
  gl.blendEquation(gl.MIN);
  gl.viewport(3, 4, 5, 6);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 2);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  for (const unit of [0, 1, 2]) gl.bindSampler(unit, gl.createSampler());
  const clipping = gl.getExtension("EXT_clip_control");
  clipping?.clipControlEXT(clipping.UPPER_LEFT_EXT, clipping.NEGATIVE_ONE_TO_ONE_EXT);
  return () => {
    capabilities.forEach((name) => gl.disable(name));
    gl.colorMask(true, true, true, true);
    gl.viewport(0, 0, WIDTH, HEIGHT);
    gl.bindSampler(1, null);
    clipping?.clipControlEXT(clipping.LOWER_LEFT_EXT, clipping.NEGATIVE_ONE_TO_ONE_EXT);
  };
}

/**
 * @param {EventTarget} target
 * @param {string} name
 * @returns {Promise<void>} Settles once the browser has finished with the event.
 */
function waitForEvent(target, name) {
  return new Promise((resolve) => {
    const listener = (/** @type {Event} */ event) => {
      event.preventDefault();
      setTimeout(resolve);
    };
    target.addEventListener(name, listener, { once: true });
  });
}

/** @returns {Promise<void>} */
async function checkPageCanvas() {
  const gl = /** @type {WebGL2RenderingContext} */ (
    document.querySelector("canvas")?.getContext("webgl2")
  );
  while (!gl.getParameter(gl.CURRENT_PROGRAM)) await new Promise((resolve) => setTimeout(resolve, 20));
  // The page is drawing by now, so this callback follows its own in the same frame.
  await new Promise(requestAnimationFrame);
  await postImage("page", gl);
}

/** @returns {Promise<void>} */
async function checkOffscreenCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
  let scene = new Scene(gl);
  scene.drawBackdrop();
  scene.drawBadge();
  await postImage("bare", gl);

  scene.drawBackdrop();
  const restoreState = setConflictingState(gl);
  const overlay = assertStateUnchanged(gl, () => new Overlay(gl, scene.texture));
  const draw = () => assertStateUnchanged(gl, () => overlay.draw(WIDTH, HEIGHT));
  draw();
  restoreState();
  scene.drawBadge();
  await postImage("non-default-state", gl);

  const loseContextExtension = /** @type {WEBGL_lose_context} */ (gl.getExtension("WEBGL_lose_context"));
  for (const count of [1, 2]) {
    const lost = waitForEvent(canvas, "webglcontextlost");
    loseContextExtension.loseContext();
    await lost;
    assertThrows(() => overlay.draw(WIDTH, HEIGHT), "the WebGL context is lost");
    assertThrows(() => new Overlay(gl, scene.texture), "the WebGL context is lost");
    overlay.destroyRenderer();
    loseContextExtension.restoreContext();
    await waitForEvent(canvas, "webglcontextrestored");
    scene = new Scene(gl);
    overlay.restore(gl, scene.texture);
    scene.drawBackdrop();
    draw();
    scene.drawBadge();
    await postImage(`restored-${count}`, gl);
  }

  const storage = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.SRGB8_ALPHA8, WIDTH, HEIGHT);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage);
  draw();
  await postImage("srgb", gl);

  gl.deleteProgram(gl.getParameter(gl.CURRENT_PROGRAM));
  overlay.draw(WIDTH, HEIGHT);
  if (gl.getError() !== gl.NO_ERROR || gl.getParameter(gl.CURRENT_PROGRAM)) {
    throw new Error("a program that was deleted while in use should be restored as no program");
  }

  /** @type {any} */
  const webgl1 = document.createElement("canvas").getContext("webgl");
  assertThrows(() => new Overlay(webgl1, scene.texture), "but the context is WebGL 1");

  overlay.destroyRenderer();
  if (gl.getError() !== gl.NO_ERROR) throw new Error("destroy: GL reports an error");
}

/** @returns {Promise<void>} */
async function checkShowcase() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2", { antialias: false }));
  const hasDualSource = gl.getExtension("WEBGL_blend_func_extended") !== null;
  const callCount = assertStateUnchanged(gl, () => drawShowcase(gl));
  // One call is the render target's.
  if ((callCount === 2) !== hasDualSource) throw new Error(`showcase: ${callCount} draw calls`);
  await postImage("showcase", gl);
}

try {
  await checkPageCanvas();
  await checkOffscreenCanvas();
  await checkShowcase();
  await fetch("done", { method: "POST" });
} catch (error) {
  await fetch("failed", { method: "POST", body: error instanceof Error ? error.stack : `${error}` });
}

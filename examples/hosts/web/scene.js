// @ts-check
// The page's own rendering. It sets its GL state once, so it depends on onedraw restoring that state.

const VERTEX = `#version 300 es
uniform vec4 rect;
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 position = (rect.xy + uv * rect.zw) / vec2(240.0, -160.0) + vec2(-1.0, 1.0);
  gl_Position = vec4(position, 0.0, 1.0);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D image;
uniform vec4 fillColor;
in vec2 uv;
out vec4 color;
void main() {
  color = vec4(mix(texture(image, uv).rgb, fillColor.rgb, fillColor.a), 1.0);
}`;

const TEXELS = [40, 70, 140, 255, 60, 140, 160, 255, 110, 70, 150, 255, 200, 190, 150, 255];

export class Scene {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const program = gl.createProgram();
    gl.attachShader(program, compileShader(gl, gl.VERTEX_SHADER, VERTEX));
    gl.attachShader(program, compileShader(gl, gl.FRAGMENT_SHADER, FRAGMENT));
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindVertexArray(gl.createVertexArray());

    /** @type {WebGL2RenderingContext} */
    this.gl = gl;
    /** @type {WebGLUniformLocation | null} */
    this.rect = gl.getUniformLocation(program, "rect");
    /** @type {WebGLUniformLocation | null} */
    this.fillColor = gl.getUniformLocation(program, "fillColor");
    /** @type {WebGLTexture} */
    this.texture = gl.createTexture();

    gl.uniform1i(gl.getUniformLocation(program, "image"), 1);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    const texels = new Uint8Array(TEXELS);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  }

  /** @returns {void} */
  drawBackdrop() {
    this.drawQuad([0, 0, 480, 320], [0, 0, 0, 0]);
  }

  /** @returns {void} */
  drawBadge() {
    this.drawQuad([140, 40, 40, 40], [1, 0.6, 0, 1]);
  }

  /**
   * @param {number[]} rect
   * @param {number[]} fillColor Its alpha is the blend factor over the texture.
   * @returns {void}
   */
  drawQuad(rect, fillColor) {
    this.gl.uniform4fv(this.rect, rect);
    this.gl.uniform4fv(this.fillColor, fillColor);
    this.gl.drawArrays(this.gl.TRIANGLE_STRIP, 0, 4);
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {GLenum} stage
 * @param {string} source
 * @returns {WebGLShader}
 */
function compileShader(gl, stage, source) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}

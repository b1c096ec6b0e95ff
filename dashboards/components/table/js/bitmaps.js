// A browser draws an SVG face anew for every tile, which costs more than all else in a step.
// So the faces are turned into bitmaps once, and those are laid over the SVG ones.

import { el } from "../../web/dom.js";

const FACE_WIDTH = 60; // the largest tile, in CSS pixels
const AFTER_MS = 1000; // the table and its first notes come first
/** @type {Promise<CSSStyleSheet> | null} */
let bitmapSheet = null;
/** @type {CSSStyleSheet | null} */
let ready = null;

/** Until this is done, and wherever it cannot be, the SVG faces serve. @param {ShadowRoot} host */
export async function useBitmapFaces(host) {
  try {
    // Without a wait where they are ready, so that a second board never loads the SVG ones.
    ready ??= await (bitmapSheet ??= drawFaces(host));
    if (!host.adoptedStyleSheets.includes(ready)) host.adoptedStyleSheets.push(ready);
  } catch {
    bitmapSheet = null;
  }
}

/** @param {ShadowRoot} host */
async function drawFaces(host) {
  await new Promise((resume) => setTimeout(resume, AFTER_MS));
  const rules = [...host.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter((rule) => /^\.t-\w+::before$/.test(rule.selectorText));
  if (!faces.length || !canvasIsHonest()) throw new Error("no bitmaps"); // English: never shown
  const sheet = new CSSStyleSheet();
  sheet.replaceSync((await Promise.all(faces.map(bitmapRule))).join("\n"));
  return sheet;
}

/** @param {CSSStyleRule} face */
async function bitmapRule({ selectorText, style }) {
  const face = new Image();
  face.src = style.backgroundImage.slice('url("'.length, -'")'.length);
  await face.decode();
  const width = Math.ceil(FACE_WIDTH * Math.max(devicePixelRatio, 1.5));
  const context = blankContext(width, Math.round((width * 4) / 3));
  context.drawImage(face, 0, 0, width, context.canvas.height);
  // A data address is there at once, where a blob would leave a new tile blank for a frame.
  return `${selectorText} { background-image: url("${context.canvas.toDataURL()}"); }`;
}

/** @param {number} width @param {number} height */
function blankContext(width, height) {
  const context = el("canvas", { width, height }).getContext("2d");
  if (!context) throw new Error("no canvas"); // English: never shown
  return context;
}

/** Against fingerprinting, some browsers hand back noise for what was drawn. */
function canvasIsHonest() {
  const context = blankContext(2, 2);
  context.fillStyle = "#f00";
  context.fillRect(0, 0, 2, 2);
  return context.getImageData(0, 0, 1, 1).data.join() === "255,0,0,255";
}

// A browser draws an SVG face anew for every tile, which costs more than all else in a step.
// So the faces are turned into bitmaps once, and those are laid over the SVG ones.

const FACE_WIDTH = 60; // the largest tile, in CSS pixels
let bitmapSheet = null;

/** Until this is done, and wherever it cannot be, the SVG faces serve. */
export async function useBitmapFaces(host) {
  try {
    const sheet = await (bitmapSheet ??= drawFaces(host));
    if (!host.adoptedStyleSheets.includes(sheet)) host.adoptedStyleSheets.push(sheet);
  } catch {
    bitmapSheet = null;
  }
}

async function drawFaces(host) {
  const rules = [...host.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.filter((rule) => /^\.t-\w+::before$/.test(rule.selectorText));
  if (!faces.length || !canvasIsHonest()) throw new Error("no bitmaps");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync((await Promise.all(faces.map(bitmapRule))).join("\n"));
  return sheet;
}

async function bitmapRule({ selectorText, style }) {
  const face = new Image();
  face.src = style.backgroundImage.slice('url("'.length, -'")'.length);
  await face.decode();
  const width = Math.ceil(FACE_WIDTH * Math.max(devicePixelRatio, 1.5));
  const canvas = blankCanvas(width, Math.round((width * 4) / 3));
  canvas.getContext("2d").drawImage(face, 0, 0, canvas.width, canvas.height);
  // A data address is there at once, where a blob would leave a new tile blank for a frame.
  return `${selectorText} { background-image: url("${canvas.toDataURL()}"); }`;
}

function blankCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** Against fingerprinting, some browsers hand back noise for what was drawn. */
function canvasIsHonest() {
  const context = blankCanvas(2, 2).getContext("2d");
  context.fillStyle = "#f00";
  context.fillRect(0, 0, 2, 2);
  return context.getImageData(0, 0, 1, 1).data.join() === "255,0,0,255";
}

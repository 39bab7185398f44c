// Paints the unit's display on a canvas: an OLED's pixels, or 7-segment digits from one byte each.

import { fromBase64 } from "./base64.js";
import { byId, updateText } from "./dom.js";

const OLED_WIDTH = 128;
const OLED_HEIGHT = 64;
const OLED_LIT = [190, 236, 255, 255];
// Matches thousands separators, which a screen reader may misread, but not the point in "1.234M".
const GROUP_MARK = /(\d)[,.\u202f](?=\d{3})(?!\d+[KM]\b)/g;

// Segments a to g as [x1, y1, x2, y2], in a digit that is 1 wide and 2 high.
const SEGMENTS = [
  [0, 0, 1, 0],
  [1, 0, 1, 1],
  [1, 1, 1, 2],
  [0, 2, 1, 2],
  [0, 1, 0, 2],
  [0, 0, 0, 1],
  [0, 1, 1, 1],
];

function paintOled(canvas, frame) {
  Object.assign(canvas, { width: OLED_WIDTH, height: OLED_HEIGHT });
  const image = new ImageData(OLED_WIDTH, OLED_HEIGHT);
  for (let y = 0; y < OLED_HEIGHT; y++) {
    for (let x = 0; x < OLED_WIDTH; x++) {
      if ((frame[(y >> 3) * OLED_WIDTH + x] >> (y & 7)) & 1) {
        image.data.set(OLED_LIT, (y * OLED_WIDTH + x) * 4);
      }
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function paintSegments(canvas, frame) {
  Object.assign(canvas, { width: 1024, height: 340 });
  const pen = canvas.getContext("2d");
  const pitch = canvas.width / frame.length;
  const size = pitch * 0.5;
  const stroke = ([x1, y1, x2, y2], lit) => {
    const [gapX, gapY] = [(x2 - x1) * 0.18, (y2 - y1) * 0.18];
    pen.strokeStyle = lit ? "#ff5238" : "#231617";
    pen.shadowBlur = lit ? 26 : 0;
    pen.beginPath();
    pen.moveTo(x1 + gapX, y1 + gapY);
    pen.lineTo(x2 - gapX, y2 - gapY);
    pen.stroke();
  };
  Object.assign(pen, { lineCap: "round", lineWidth: 0.21, shadowColor: "#ff3018" });
  frame.forEach((segments, digit) => {
    pen.setTransform(size, 0, -size * 0.08, size, pitch * (digit + 0.25), canvas.height / 2 - size);
    SEGMENTS.forEach((ends, bit) => stroke(ends, (segments >> bit) & 1));
    stroke([1.38, 2, 1.39, 2], segments >> 7);
  });
}

export function showDisplay({ frame, digits }) {
  (digits ? paintSegments : paintOled)(byId("display"), fromBase64(frame));
}

export function showScreenText({ text }) {
  updateText(byId("display-text"), text.replace(GROUP_MARK, "$1"));
}

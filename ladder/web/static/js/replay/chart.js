// A line chart with a line for each seat. Clicking or dragging on it moves the cursor.

import { svgElement } from "../table/elements.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [280, 112, 28, 7];

export class Chart {
  #last = 1;

  /** `onChoose` gets the chosen point's index, which may have a fraction. */
  constructor(svg, onChoose) {
    this.svg = svg;
    svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    svg.onpointerdown = svg.onpointermove = ({ clientX, buttons }) => {
      if (buttons !== 1) return;
      const { left, width } = svg.getBoundingClientRect();
      const share = (((clientX - left) / width) * WIDTH - LEFT) / (WIDTH - LEFT - EDGE);
      onChoose(Math.min(Math.max(share, 0), 1) * this.#last);
    };
  }

  draw(series, minTop) {
    const highest = series.flat().reduce((a, b) => Math.max(a, b), minTop);
    const step = [20, 50, 100, 250, 500].find((each) => highest / each <= 4) ?? highest;
    const y = (value) => HEIGHT - EDGE - (value / highest) * (HEIGHT - 2 * EDGE);
    this.#last = Math.max(series[0].length - 1, 1);
    const grid = Array.from({ length: Math.floor(highest / step) + 1 }, (_, line) => line * step).flatMap((value) => [
      svgElement("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(value), y2: y(value) }),
      svgElement("text", { x: LEFT - 5, y: y(value) }, value),
    ]);
    const lines = series.map((values, seat) =>
      svgElement("polyline", { "data-seat": seat, points: values.map((value, point) => `${this.#x(point)},${y(value)}`).join(" ") }));
    this.cursor = svgElement("line", { class: "cursor", y1: 0, y2: HEIGHT });
    this.svg.replaceChildren(...grid, ...lines, this.cursor);
  }

  moveCursor(point) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, this.#x(point));
  }

  #x(point) {
    return LEFT + (point / this.#last) * (WIDTH - LEFT - EDGE);
  }
}

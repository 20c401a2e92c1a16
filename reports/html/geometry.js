// The contract's text, and where any stretch of it stands on the pages. The scripts are joined into one module.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const data = JSON.parse(byId("data").textContent);
const characters = Array.from(data.text); // offsets count code points, and a JavaScript string does not
const textOf = (start, end) => characters.slice(start, end).join("");
const label = (key, values = {}) => data.labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text ?? "" });
}

/** The index of the last item that starts at or before the offset, or else 0. */
function indexAt(items, offset, startOf) {
  let [low, high] = [0, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (startOf(items[middle]) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

const MOST_DRIFT = 2; // points that a sloping line may rise within one box

/** The boxes of each printed line, in points from the top left of the page as displayed. */
function boxesOf(start, end) {
  const boxes = [];
  for (let at = indexAt(data.lines, start, (line) => line[0]); data.lines[at]?.[0] < end; at++) {
    const [lineStart, page, box, steps] = data.lines[at];
    const first = Math.max(start - lineStart, 0);
    const last = Math.min(end - lineStart, steps.length - 1);
    if (first >= last) continue;
    let [left, right] = [first, last].map((edge) => steps.slice(0, edge + 1).reduce((sum, step) => sum + step));
    if (left === right) [left, right] = [box[0], box[2]]; // upright text, whose characters share their left edge
    boxes.push(...asDisplayed(page, ...[left, box[1], right, box[3]].map((side) => side / data.steps)));
  }
  return boxes;
}

/** As `PageMap` does it: on a skewed scan, one level box around a line would take in its neighbours. */
function asDisplayed(page, left, top, right, bottom) {
  const [a, b, c, d, e, f] = data.turns[page] ?? [1, 0, 0, 1, 0, 0];
  const drift = Math.abs(right - left) * Math.min(Math.abs(a), Math.abs(b));
  const count = Math.max(Math.ceil(drift / MOST_DRIFT), 1);
  return Array.from({ length: count }, (_, step) => {
    const sides = [step, step + 1].map((edge) => left + ((right - left) * edge) / count);
    const corners = sides.flatMap((x) => [[x, top], [x, bottom]]);
    const xs = corners.map(([x, y]) => a * x + c * y + e);
    const ys = corners.map(([x, y]) => b * x + d * y + f);
    return { page, x0: Math.min(...xs), y0: Math.min(...ys), x1: Math.max(...xs), y1: Math.max(...ys) };
  });
}

function linksIn(start, end) {
  const from = indexAt(data.links, start, (link) => link[0]);
  const to = indexAt(data.links, end, (link) => link[0]);
  return data.links.slice(from, to + 1).filter((link) => start <= link[0] && link[1] <= end);
}

function asLink(link, target) {
  link.classList.add(data.targets[target][0]);
  link.dataset.target = target;
  link.tabIndex = 0;
  link.setAttribute("role", "button");
  return link;
}

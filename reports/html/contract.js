// The contract's side: highlights on its pages and in its text, and moving about in it.
const sheets = byId("sheets");
const pages = all(".page");
const runs = all("#text [data-at]").map((node) => ({ node, start: Number(node.dataset.at), text: node.textContent }));
const narrow = matchMedia("(max-width: 899.98px)");
const marked = { cited: [], match: [] }; // for each kind of highlight, its spans in reading order
const touched = new Set(); // the runs of the text that hold a highlight
const HIGHLIGHT_MARGIN = 1; // points
let view = pages.length ? "pages" : "text";
let zoom = 1;

function showSide(side) {
  document.body.dataset.side = side;
  for (const button of all("#sides button")) button.setAttribute("aria-pressed", button.dataset.side === side);
}

/** Laid over its page in percentages, which hold at any zoom. */
function place(node, { page, x0, y0, x1, y1 }, margin = 0) {
  const sheet = pages[page - 1];
  const [across, down] = [sheet.dataset.width / 100, sheet.dataset.height / 100];
  node.style.left = `${(x0 - margin) / across}%`;
  node.style.top = `${(y0 - margin) / down}%`;
  node.style.width = `${(x1 - x0 + 2 * margin) / across}%`;
  node.style.height = `${(y1 - y0 + 2 * margin) / down}%`;
  return sheet.appendChild(node);
}

function highlight(kind, spans) {
  marked[kind] = spans;
  for (const old of all(`.page > mark.${kind}`)) old.remove();
  for (const box of spans.flatMap((span) => boxesOf(...span))) place(element("mark", kind), box, HIGHLIGHT_MARGIN);
  highlightText();
}

function highlightText() {
  for (const run of touched) run.node.textContent = run.text;
  touched.clear();
  const kinds = new Array(characters.length);
  for (const kind of ["match", "cited"]) {
    for (const [start, end] of marked[kind]) {
      kinds.fill(kind, start, end);
      for (let at = indexAt(runs, start, (run) => run.start); runs[at]?.start < end; at++) touched.add(runs[at]);
    }
  }
  for (const run of touched) {
    const parts = [];
    Array.from(run.text).forEach((character, at) => {
      const kind = kinds[run.start + at];
      if (!parts.length || parts.at(-1).kind !== kind) parts.push({ kind, text: "" });
      parts.at(-1).text += character;
    });
    run.node.replaceChildren(...parts.map(({ kind, text }) => (kind ? element("mark", kind, text) : text)));
  }
}

const citedMarks = () => all(`#${view} mark.cited`);

/** The whole highlight in the middle of the view or, if it is too long for that, its start near the top. */
function scrollToCited() {
  const marks = citedMarks();
  if (!marks.length) return;
  marks[0].scrollIntoView({ block: "nearest", inline: "nearest" });
  const [first, last] = [marks[0], marks.at(-1)].map((mark) => mark.getBoundingClientRect());
  const room = Math.max((sheets.clientHeight - Math.abs(last.bottom - first.top)) * 0.4, 40);
  sheets.scrollTop += first.top - sheets.getBoundingClientRect().top - room;
}

function showSpan(start, end) {
  highlight("cited", [[start, end]]);
  scrollToCited();
}

const pageStarts = () => all(`#${view} [data-number]`);

function currentPage() {
  const starts = pageStarts();
  const line = sheets.getBoundingClientRect().top + sheets.clientHeight * 0.45;
  return Number(starts[indexAt(starts, line, (start) => start.getBoundingClientRect().top)]?.dataset.number ?? 1);
}

function showPage(number) {
  const starts = pageStarts();
  const start = starts.find((other) => other.dataset.number >= number) ?? starts.at(-1);
  (start.closest("figure") ?? start).scrollIntoView();
}

function citedInSight() {
  const frame = sheets.getBoundingClientRect();
  return citedMarks().some((mark) => {
    const { top, bottom } = mark.getBoundingClientRect();
    return bottom > frame.top && top < frame.bottom;
  });
}

function keepingPlace(change) {
  const [page, cited] = [currentPage(), citedInSight()];
  change();
  if (cited) scrollToCited();
  else if (page > 1) showPage(page);
  else sheets.scrollTop = 0;
}

function showView(name) {
  if (!pages.length) return;
  keepingPlace(() => {
    view = name;
    for (const button of all("[data-view]")) {
      button.setAttribute("aria-pressed", button.dataset.view === view);
      byId(button.dataset.view).hidden = button.dataset.view !== view;
    }
    byId("zoom").hidden = view !== "pages";
  });
}

function zoomBy(factor) {
  zoom = Math.min(Math.max(zoom * factor, 0.5), 4);
  keepingPlace(() => byId("pages").style.setProperty("--zoom", zoom));
}

/** A page gets its links when it comes near: a long contract has thousands. */
function addLinks(sheet) {
  const number = Number(sheet.dataset.number);
  const lines = data.lines.filter((line) => line[1] === number);
  if (!lines.length) return;
  const seen = new Set();
  for (const [start, end, target] of linksIn(lines[0][0], lines.at(-1)[0] + lines.at(-1)[3].length)) {
    for (const box of boxesOf(start, end).filter((other) => other.page === number)) {
      const spot = place(asLink(element("a", "spot"), target), box);
      spot.setAttribute("aria-label", textOf(start, end));
      spot.dataset.at = start;
      if (!seen.has(target)) continue;
      spot.classList.add("again");
      spot.tabIndex = -1;
    }
    seen.add(target);
  }
}

/** Each finding's number stands in the margin of its clause, and leads back to it. */
function addRanks() {
  const taken = [];
  for (const finding of all(".finding[data-rank]")) {
    const cite = finding.querySelector(".cite");
    const [box] = cite ? boxesOf(Number(cite.dataset.start), Number(cite.dataset.end)) : [];
    if (!box) continue;
    const { rank, severity } = finding.dataset;
    const badge = element("a", `rank ${severity}`, rank);
    const above = taken.filter((other) => other.page === box.page && Math.abs(other.y0 - box.y0) < 15).length;
    badge.href = `#${finding.id}`;
    badge.title = finding.querySelector("h3").textContent;
    badge.setAttribute("aria-label", label("finding", { n: rank }));
    badge.style.top = `calc(${(100 * box.y0) / pages[box.page - 1].dataset.height}% + ${above * 1.65}rem)`;
    pages[box.page - 1].append(badge);
    taken.push(box);
  }
}

byId("outline").addEventListener("change", ({ target }) => {
  if (target.value) showSpan(...target.value.split(",").map(Number));
});
byId("outline").addEventListener("blur", ({ target }) => (target.value = ""));
for (const button of all("#sides button")) button.addEventListener("click", () => showSide(button.dataset.side));
document.body.dataset.ready = "";
showSide("report");

if (pages.length) {
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        nearing.unobserve(target);
        addLinks(target);
      }
    },
    { root: sheets, rootMargin: "100% 0px" },
  );
  for (const sheet of pages) nearing.observe(sheet);
  addRanks();
  for (const button of all("[data-view]")) button.addEventListener("click", () => showView(button.dataset.view));
  byId("zoom-in").addEventListener("click", () => zoomBy(1.25));
  byId("zoom-out").addEventListener("click", () => zoomBy(0.8));
  byId("page").addEventListener("change", ({ target }) => showPage(Number(target.value)));
  sheets.addEventListener("scroll", () => {
    if (document.activeElement !== byId("page")) byId("page").value = currentPage();
  });
  if (matchMedia("(max-width: 600px)").matches) showView("text"); // a whole page is too small to read on a phone
}

// One search for both sides: it narrows the report and marks the contract. The findings have filters as well.
const search = byId("search");
const MOST_MARKED = 1500; // matches at a time; all of them are counted and can be stepped through
// One unit for each code point, so that a match's index is its offset.
const flattened = (text) => text.replace(/[\u{10000}-\u{10ffff}]/gu, (rare) => rare[1]);
const searchable = flattened(data.text);
const opened = new Set(); // what the search unfolded, to be folded again
let matches = [];
let matchAt = 0;
let searched = "";

/** Case, spacing and the style of quotation marks do not count. */
function patternOf(query) {
  const literal = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const loose = literal.replace(/\s+/g, "\\s+").replace(/["“”]/g, '["“”]').replace(/['‘’]/g, "['‘’]");
  return loose ? new RegExp(loose, "gi") : null;
}

function passesFilters(item) {
  if (!item.matches(".finding")) return true;
  const severities = all('#filters [aria-pressed="true"]').map((button) => button.dataset.severity);
  const party = byId("burdened")?.value;
  const burdens = JSON.parse(item.dataset.burdens);
  // A finding whose party could not be told may be anyone's.
  const ours = !party || !burdens.length || burdens.includes(party);
  return ours && (!severities.length || severities.includes(item.dataset.severity));
}

function rangesIn(item, pattern) {
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  const nodes = [];
  let text = "";
  while (walker.nextNode()) {
    nodes.push({ node: walker.currentNode, start: text.length });
    text += walker.currentNode.data;
  }
  return [...text.matchAll(pattern)].map(({ 0: words, index }) => {
    const [first, last] = [index, index + words.length - 1].map((at) => nodes[indexAt(nodes, at, (n) => n.start)]);
    const range = new Range();
    range.setStart(first.node, index - first.start);
    range.setEnd(last.node, index + words.length - last.start);
    return range;
  });
}

function narrowReport() {
  const pattern = patternOf(search.value);
  const found = window.Highlight ? new Highlight() : new Set();
  for (const details of opened) details.open = false;
  opened.clear();
  for (const item of all("#report .item")) {
    const ranges = pattern ? rangesIn(item, pattern) : [];
    item.classList.toggle("filtered", !passesFilters(item) || Boolean(pattern && !ranges.length));
    for (const range of ranges) {
      found.add(range);
      const folded = range.startContainer.parentElement.closest("details:not([open]), summary");
      if (folded?.matches("details")) opened.add(Object.assign(folded, { open: true }));
    }
  }
  CSS.highlights?.set("found", found);
  for (const section of all("#report > section")) {
    const emptied = section.querySelector(".item") && !section.querySelector(".item:not(.filtered)");
    section.querySelector(".nothing").hidden = !emptied;
  }
}

function showMatch() {
  const count = { at: matchAt + 1, n: matches.length };
  const from = Math.max(matchAt - MOST_MARKED / 2, 0);
  byId("matches").value = label(matches.length ? "matches" : "no_matches", count);
  highlight("match", matches.slice(from, from + MOST_MARKED));
  if (matches.length) showSpan(...matches[matchAt]);
  else highlight("cited", []);
}

function runSearch() {
  if (search.value === searched) return;
  searched = search.value;
  const pattern = patternOf(flattened(searched));
  matches = pattern ? [...searchable.matchAll(pattern)].map(({ 0: words, index }) => [index, index + words.length]) : [];
  matchAt = 0;
  byId("stepper").hidden = !pattern;
  byId("report").querySelector("[aria-current]")?.removeAttribute("aria-current");
  narrowReport();
  showMatch();
  if (pattern) byId("report").querySelector(".item:not(.filtered)")?.closest("section").scrollIntoView();
}

function stepMatch(step) {
  const unseen = search.value !== searched || (narrow.matches && document.body.dataset.side === "report");
  runSearch();
  if (!matches.length) return;
  if (!unseen) matchAt = (matchAt + step + matches.length) % matches.length;
  showSide("contract");
  showMatch();
}

function clearSearch() {
  search.value = "";
  runSearch();
}

function clearFilters() {
  for (const button of all("#filters button")) button.setAttribute("aria-pressed", false);
  if (byId("burdened")) byId("burdened").value = "";
  clearSearch();
  narrowReport();
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(runSearch, 180);
});
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) stepMatch(event.shiftKey ? -1 : 1);
});
byId("next-match").addEventListener("click", () => stepMatch(1));
byId("previous-match").addEventListener("click", () => stepMatch(-1));
byId("burdened")?.addEventListener("change", narrowReport);
for (const button of all("#filters button")) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
    narrowReport();
  });
}

// Clicks, keys and printing.
const report = byId("report");
let lastInReport = report; // where the keyboard goes back to

function showCitation(cite) {
  report.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (report.contains(cite)) cite.setAttribute("aria-current", "location");
  showSpan(Number(cite.dataset.start), Number(cite.dataset.end));
  byId("announcer").textContent = label("showing", { place: cite.textContent });
}

function enterContract() {
  showSide("contract");
  // From the highlight, Tab reaches the references and terms beside it.
  const mark = citedInSight() && citedMarks()[0];
  const links = mark && view === "pages" ? all(".spot", mark.parentElement) : [];
  const start = links.find((spot) => spot.dataset.at >= marked.cited[0][0]) ?? (mark || sheets);
  if (start === mark) mark.tabIndex = -1;
  start.focus({ preventScroll: true });
}

function enterReport() {
  showSide("report");
  lastInReport.focus({ preventScroll: true });
}

function reveal(part) {
  if (part.matches(".filtered")) clearFilters();
  showSide("report");
  if (part.matches("details")) part.open = true;
  const handle = part.querySelector(":scope > summary") ?? Object.assign(part, { tabIndex: -1 });
  handle.focus({ preventScroll: true });
  part.scrollIntoView();
}

/** The nearest of those after or before the keyboard's place in the report. */
function neighbour(candidates, step, from = lastInReport) {
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = candidates.filter((other) => !other.closest(".filtered") && from.compareDocumentPosition(other) & side);
  return beyond.at(step > 0 ? 0 : -1);
}

function stepFinding(step) {
  const finding = neighbour(all(".finding"), step, lastInReport.closest(".finding") ?? lastInReport);
  if (!finding) return;
  reveal(finding);
  const cite = finding.querySelector(".cite");
  if (cite) showCitation(cite);
  else highlight("cited", []);
}

function stepCitation(step) {
  const cite = neighbour(all(".finding .cite, .rows dd > p .cite"), step);
  if (!cite) return;
  showSide("report");
  cite.closest("details")?.setAttribute("open", "");
  cite.focus();
  showCitation(cite);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("[data-target]");
  const selecting = !getSelection().isCollapsed;
  const cite = target.closest(".cite") ?? (selecting ? null : target.closest(".quote")?.querySelector(".cite"));
  const jump = target.closest('a[href^="#"]');
  if (jump) event.preventDefault();
  if (link) {
    openPeek(link);
  } else if (cite) {
    const fromPeek = peek.contains(cite);
    closePeek();
    if (!fromPeek) lastInReport = cite;
    showCitation(cite);
    if (narrow.matches || fromPeek) enterContract();
  } else if (jump?.dataset.page) {
    showView("pages");
    showSide("contract");
    showPage(Number(jump.dataset.page));
  } else if (jump?.hash === "#sheets") {
    enterContract();
  } else if (jump) {
    const part = byId(jump.getAttribute("href").slice(1));
    reveal(part);
    if (part.querySelector(".cite") && part.matches(".item")) showCitation(part.querySelector(".cite"));
  }
});

const KEYS = new Map([
  ["j", () => stepFinding(1)],
  ["k", () => stepFinding(-1)],
  ["n", () => stepCitation(1)],
  ["p", () => stepCitation(-1)],
  ["c", () => (byId("contract").contains(document.activeElement) ? enterReport() : enterContract())],
  ["t", () => showView(view === "pages" ? "text" : "pages")],
  ["/", () => search.select()],
  ["?", () => byId("keys").showModal()],
]);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("keys").open) return;
  if (key === "Escape") {
    if (peek.open) closePeek();
    else if (target === search && search.value) clearSearch();
    else enterReport();
  } else if ((key === "Enter" || key === " ") && target.matches("a[data-target]")) {
    openPeek(target);
  } else if (KEYS.has(key) && byId("keys-on").checked && !target.matches("input, select")) {
    KEYS.get(key)();
    if (key === "/") search.focus();
  } else {
    return;
  }
  event.preventDefault();
});

report.addEventListener("focusin", ({ target }) => (lastInReport = target));
report.addEventListener("scroll", () => {
  const line = report.getBoundingClientRect().top + report.clientHeight / 3;
  const reached = all("#report > section").findLast((section) => section.getBoundingClientRect().top < line);
  for (const link of all(".bar nav a")) {
    if (link.hash === `#${reached?.id}`) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
});
byId("show-keys").addEventListener("click", () => byId("keys").showModal());
byId("keys-close").addEventListener("click", () => byId("keys").close());
byId("print").addEventListener("click", () => print());

// Paper has no clicks: every finding is printed whole, and each key term with its quotes.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = all(":is(#findings, #key_terms) details:not([open])");
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});

// References and defined terms, opened where they stand.
const peek = byId("peek");
const LONGEST_PEEK = 6000; // characters; a whole exhibit is read in the contract
let trail = []; // the targets opened, each from within the one before
let opener = null;

function quoteOf([start, end, placeName]) {
  const cut = end - start > LONGEST_PEEK ? characters.indexOf("\n", start + LONGEST_PEEK) : -1;
  const shownEnd = cut < 0 ? end : Math.min(cut, end);
  const cite = element("a", "cite", placeName);
  cite.href = "#sheets";
  Object.assign(cite.dataset, { start, end });
  const words = element("blockquote", "");
  words.lang = byId("text").lang;
  const seen = new Set([trail.at(-1)]);
  let at = start;
  for (const [from, to, target] of linksIn(start, shownEnd)) {
    if (seen.has(target)) continue;
    seen.add(target);
    words.append(textOf(at, from), asLink(element("a", "link", textOf(from, to)), target));
    at = to;
  }
  words.append(textOf(at, shownEnd));
  const passage = element("div", "");
  passage.append(cite, words, shownEnd < end ? element("p", "note", label("continues")) : "");
  return passage;
}

function fillPeek() {
  const [kind, title, passages] = data.targets[trail.at(-1)];
  const notes = kind in data.labels ? [element("p", "doubt", label(kind))] : [];
  byId("peek-title").textContent = title;
  byId("peek-back").hidden = trail.length < 2;
  byId("peek-body").replaceChildren(...notes, ...passages.map(quoteOf));
  peek.show();
  placePeek();
  byId("peek-body").scrollTop = 0;
  byId("peek-body").focus({ preventScroll: true });
}

/** Under the words or over them, whichever has more room, so that they stay in sight. */
function placePeek() {
  const words = opener.getBoundingClientRect();
  const [top, bottom] = [words.top, words.bottom].map((y) => Math.min(Math.max(y, 0), innerHeight));
  const under = innerHeight - bottom > Math.min(top, 340);
  peek.style.maxHeight = `${Math.min((under ? innerHeight - bottom : top) - 16, 480)}px`;
  peek.style.left = `${Math.max(Math.min(words.left - 16, innerWidth - peek.offsetWidth - 8), 8)}px`;
  peek.style.top = `${under ? bottom + 6 : top - 6 - peek.offsetHeight}px`;
}

function openPeek(link) {
  if (!peek.contains(link)) [trail, opener] = [[], link];
  trail.push(Number(link.dataset.target));
  fillPeek();
}

function closePeek() {
  if (!peek.open) return;
  const hadFocus = peek.contains(document.activeElement);
  peek.close();
  if (hadFocus) opener.focus({ preventScroll: true });
}

byId("peek-close").addEventListener("click", closePeek);
byId("peek-back").addEventListener("click", () => {
  trail.pop();
  fillPeek();
});
document.addEventListener("pointerdown", ({ target }) => peek.contains(target) || closePeek());
document.addEventListener("focusin", ({ target }) => peek.contains(target) || target === opener || closePeek());
addEventListener("resize", () => peek.open && placePeek());
for (const side of [byId("report"), sheets]) side.addEventListener("scroll", () => peek.open && placePeek());

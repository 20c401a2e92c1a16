const byId = (id) => document.getElementById(id);
const table = byId("contracts");
const headings = [...table.tHead.rows[0].cells];
const FIRST_CHECK = 3;
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const folded = (text) => text.normalize("NFKC").toLowerCase();

const contracts = [...table.tBodies].map((body) => {
  const details = body.querySelector("template").content;
  const cells = [...body.rows[0].cells];
  const named = [cells[0], ...details.querySelectorAll("code, li b, article p b")];
  return { body, details, cells, words: folded(named.map((node) => node.textContent).join(" ")) };
});
const contractOf = new Map(contracts.map((contract) => [contract.body, contract]));

function sortBy(heading) {
  const numeric = "numeric" in heading.dataset;
  const was = heading.getAttribute("aria-sort");
  const descending = was ? was === "ascending" : numeric;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const key = (contract) => contract.cells[heading.cellIndex].dataset.key;
  const compare = numeric ? (a, b) => a - b : collator.compare;
  // A contract without a value stays last in both directions.
  contracts.sort((a, b) => !key(a) - !key(b) || compare(key(a), key(b)) * (descending ? -1 : 1));
  for (const { body } of contracts) table.append(body);
}

function filter() {
  const words = folded(byId("words").value).split(/\s+/).filter(Boolean);
  const [severity, check, within] = ["severity", "check", "within"].map((id) => byId(id).value);
  const tones = (severity || "high medium low").split(" ");
  const isDue = ({ dataset }) => !within || (dataset.days !== "" && Number(dataset.days) <= Number(within));
  const isGrave = (node) => tones.some((tone) => node.classList.contains(tone));
  for (const { body, cells, words: own } of contracts) {
    const marks = check ? [cells[FIRST_CHECK + Number(check)]] : [...cells[FIRST_CHECK - 1].children];
    const found = !(severity || check) || marks.some(isGrave);
    body.hidden = !(found && isDue(body) && words.every((word) => own.includes(word)));
  }
  for (const row of byId("dates").rows) row.hidden = byId(row.dataset.of).hidden || !isDue(row);
  const shown = contracts.filter(({ body }) => !body.hidden).length;
  byId("shown").value = byId("shown").dataset.form.replace("{shown}", shown);
  byId("nothing").hidden = shown > 0;
}

function show({ body, details }, open) {
  body.querySelector(".details")?.remove();
  if (open) body.append(details.cloneNode(true));
  body.querySelector(".open").setAttribute("aria-expanded", open);
}

table.addEventListener("click", ({ target }) => {
  const contract = contractOf.get(target.closest("tbody"));
  const mark = target.closest(".mark:is(.high, .medium, .low)");
  if (target.closest("thead th")) sortBy(target.closest("th"));
  else if (target.closest(".open")) show(contract, !contract.body.querySelector(".details"));
  else if (mark) {
    show(contract, true);
    const check = headings[mark.cellIndex].dataset.check;
    const chosen = [...contract.body.querySelectorAll("article")].filter((one) => one.dataset.check === check);
    for (const article of chosen) article.classList.add("chosen");
    chosen[0].scrollIntoView({ block: "nearest" });
  }
});
byId("dates").addEventListener("click", ({ target }) => {
  if (target.closest("a")) show(contractOf.get(byId(target.closest("tr").dataset.of)), true);
});
document.querySelector("search").addEventListener("input", filter);
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((one) => (one.open = true)));

sortBy(headings[FIRST_CHECK - 1]);
filter();
document.body.dataset.ready = "";

// A cell's details and links, and the way back from where those lead.
const words = element("p", { id: "detail-text", role: "tooltip" });
const links = element("p", { className: "links" });
const box = element("div", { id: "detail", tabIndex: -1, hidden: true }, words, links);
const back = element("a", { id: "back", hidden: true });
document.body.append(box, back);

const CELLS = "td[title], td[data-detail]";
const cellOf = (target) => target?.closest?.(CELLS) ?? null;
const HOVER_DELAY = 150;
let shown = null;
let pinned = false;
let origin = null;
let timer = 0;

function show(cell, pin = false) {
  clearTimeout(timer);
  shown?.removeAttribute("aria-describedby");
  [shown, pinned, box.hidden] = [cell, pin, !cell];
  if (!cell) return;
  adopt(cell);
  cell.setAttribute("aria-describedby", words.id);
  words.textContent = [cell.dataset.pair, cell.dataset.detail, ...(cell.dataset.pair ? [] : recordOf(cell))].filter(Boolean).join("\n").replace("; ", ";\n");
  const destinations = problemOf(cell)?.links ?? [];
  links.replaceChildren(...destinations.map(([label, id]) => element("a", { href: `#${id}` }, label)));
  if (pin) announce(words.textContent);
  place();
}

// Without a control: a line for each outcome, with the algorithms against which the cell's has it.
function recordOf(cell) {
  const main = mainTables.find(({ table }) => table.contains(cell));
  if (!main?.pairs) return [];
  const { algorithms, marks, meanings, texts } = main.pairs;
  const own = main.upright ? main.rows.indexOf(cell.parentElement) : cell.cellIndex - stubCount(main.table);
  const row = marks[main.problems.indexOf(problemOf(cell))].slice(own * algorithms.length);
  return Object.entries(meanings).flatMap(([sign, meaning]) => {
    const others = algorithms.flatMap((name, index) => (texts[row[index]][0] === sign ? name + texts[row[index]].slice(1) : []));
    return others.length ? `Against ${others.join(", ")}: ${meaning}` : [];
  });
}

// The title serves readers without JavaScript. Here it would pop up beside the box.
function adopt(cell) {
  if (!cell.title) return;
  cell.dataset.detail = cell.title;
  cell.removeAttribute("title");
}

function place() {
  if (!shown) return;
  const cell = shown.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - box.offsetWidth - 8;
  const below = cell.bottom + box.offsetHeight + 8 < innerHeight;
  box.style.left = `${Math.max(8, Math.min(cell.left + (cell.width - box.offsetWidth) / 2, rightmost))}px`;
  box.style.top = `${below ? cell.bottom : cell.top - box.offsetHeight}px`;
}

// Each table is one tab stop, and the arrow keys move within it.
for (const table of all("table")) all("td[title]", table).forEach((cell, index) => (cell.tabIndex = index ? -1 : 0));

// The pointer may travel into the box. A click or the keyboard pins it until focus moves on.
document.addEventListener("mouseover", ({ target }) => {
  clearTimeout(timer);
  const cell = cellOf(target);
  if (cell) adopt(cell);
  if (!pinned && !box.contains(target) && cell !== shown) timer = setTimeout(show, HOVER_DELAY, cell);
});
document.addEventListener("focusin", ({ target }) => {
  if (box.contains(target)) pinned = true;
  else show(cellOf(target), Boolean(cellOf(target)));
});
document.addEventListener("pointerdown", ({ target }) => {
  if (!box.contains(target)) show(cellOf(target), Boolean(cellOf(target)));
});
document.addEventListener("scroll", place, true);
document.addEventListener("chosen", () => show(null));

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
document.addEventListener("keydown", (event) => {
  const leavesBox = event.key === "Tab" && event.target === (event.shiftKey ? links.firstChild : links.lastChild);
  if (box.contains(event.target) && (event.key === "Escape" || leavesBox)) {
    event.preventDefault();
    shown.focus();
  }
  if (event.key === "Escape") show(null);
  const cell = cellOf(event.target);
  if (!cell || event.altKey || event.metaKey) return;
  if (event.key === "Enter") {
    event.preventDefault();
    show(cell, true);
    links.firstChild?.focus();
  }
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const rows = dataRows(cell.closest("table"));
  let [row, column, next] = [rows.indexOf(cell.parentElement), cell.cellIndex, null];
  do next = rows[(row += down)]?.cells[(column += across)];
  while (next && !cellOf(next));
  if (!next) return;
  moveTo(next);
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
});

function moveTo(cell) {
  all('td[tabindex="0"]', cell.closest("table")).forEach((stop) => (stop.tabIndex = -1));
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
}

// A row's label is a link for the pointer; the keyboard has the same links in each cell's box.
for (const { rows } of mainTables) {
  for (const row of rows) if (row.querySelector(CELLS)) all("th a", row).forEach((link) => (link.tabIndex = -1));
}

function offerWayBack(cell) {
  const problem = problemOf(cell);
  const table = cell.closest("figure").querySelector("figcaption b").textContent.replace(/\.$/, "");
  origin = cell;
  Object.assign(back, { hidden: false, href: `#row-${problem.key}` });
  back.textContent = `Back to ${problem.where ? `${problem.name} in ` : ""}${table}`;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const panel = event.target.closest("[data-problem]");
  if (link === back || link?.hash.startsWith("#row-")) {
    back.hidden = true;
    const cell = cellOf(origin);
    // The browser moves focus to the row first.
    if (cell && `#row-${problemOf(cell).key}` === link.hash) setTimeout(() => cell.focus());
  } else if (link && links.contains(link)) {
    offerWayBack(shown);
    setTimeout(() => show(null));
  } else if (link?.closest("tr[id]")) {
    offerWayBack(link.closest("th"));
  } else if (panel && document.getElementById(`row-${panel.dataset.problem}`)) {
    back.hidden = true;
    location.hash = `row-${panel.dataset.problem}`;
  }
});

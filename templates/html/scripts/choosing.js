// Choosing the algorithm to compare with. Every mark and number was finished when the page was built.
const choosable = mainTables.filter(({ pairs }) => pairs);

for (const main of choosable) {
  const { figure, pairs } = main;
  const options = pairs.algorithms.map((name, index) => element("option", { value: index }, name));
  main.select = element("select", { autocomplete: "off" }, element("option", { value: -1 }, "none"), ...options);
  main.select.addEventListener("change", () => choose(pairs.algorithms[main.select.value], figure));
  toolsOf(figure).prepend(element("label", { className: "choice" }, "Compare with ", main.select));
  main.note = element("p", { className: "note", hidden: true });
  figure.querySelector(".scroller").after(main.note);
}

// The choice holds for every table that has the algorithm, and the one in hand stays in its place.
function choose(name, figure) {
  const top = figure.getBoundingClientRect().top;
  document.dispatchEvent(new Event("chosen"));
  for (const main of choosable) compareWith(main, main.pairs.algorithms.indexOf(name));
  scrollBy(0, figure.getBoundingClientRect().top - top);
  announce(name === undefined ? "No algorithm is chosen." : `The marks now compare each algorithm with ${name}.`);
}

function compareWith(main, chosen) {
  const { table, rows, problems, pairs, upright } = main;
  const [names, texts, stubs] = [pairs.algorithms, pairs.texts, stubCount(table)];
  main.select.value = chosen;
  problems.forEach((problem, number) => {
    names.forEach((name, index) => {
      const cell = upright ? rows[index].cells[stubs] : rows[problem.marked].cells[stubs + index];
      const pair = index * names.length + chosen;
      const mark = chosen < 0 ? null : texts[pairs.marks[number][pair]];
      setMark(cell, mark, table.classList.contains("stacked"));
      const facts = [pairs.meanings[mark?.[0]], texts[pairs.tests[number][pair]], texts[pairs.effects[number][pair]]];
      cell.dataset.pair = mark ? `${name} against ${names[chosen]}${problem.where}: ${facts.filter(Boolean).join("; ")}` : "";
    });
  });

  table.querySelector("[data-pinned]")?.removeAttribute("data-pinned");
  all(".of-choice", table).forEach((each) => each.remove());
  main.note.hidden = chosen < 0;
  if (chosen < 0) return;
  main.note.textContent = `Compared with ${names[chosen]}. ${pairs.note}`;
  const heading = upright ? rows[chosen].cells[0] : table.tHead.lastElementChild.cells[stubs + chosen];
  heading.append(element("small", { className: "of-choice" }, " chosen"));
  if (!upright) heading.toggleAttribute("data-pinned", true);
  const label = element("th", { scope: "row", colSpan: stubs }, pairs.countsLabel);
  const counts = pairs.counts.map((against) => element("td", {}, against[chosen]));
  table.tFoot?.prepend(element("tr", { className: "of-choice" }, label, ...counts));
}

// Null brings back the mark that the cell had at first.
function setMark(cell, mark, stacked) {
  let slot = cell.querySelector(".mark");
  if (!slot) {
    slot = element("span", { className: "mark" });
    const spread = stacked && cell.querySelector("small");
    if (spread) spread.before(slot, " ");
    else cell.append(" ", slot);
  }
  slot.firstMark ??= slot.textContent;
  if (slot.textContent !== (mark ??= slot.firstMark)) slot.textContent = mark;
}

"use strict";
// Conveniences only: the report reads without them, and they compute no statistic.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
const button = (label, onclick) => element("button", { type: "button", onclick }, label);

// A screen reader speaks what changes in this element, provided that it was there beforehand.
const announcer = element("div", { id: "announcer", role: "status", ariaLive: "polite" });
document.body.append(announcer);
const announce = (text) => (announcer.textContent = text);

// The controls of a table or a figure.
function toolsOf(figure) {
  let tools = figure.querySelector(".tools");
  if (!tools) figure.querySelector("figcaption").after((tools = element("div", { className: "tools" })));
  return tools;
}

const dataRows = (table) => [...table.tBodies[0].rows].filter((row) => !row.classList.contains("band"));
const stubCount = (table) => all("th", dataRows(table)[0]).length;

// Each main table, with its problems and, without a control, the results of all pairs.
const mainTables = all("figure > script").map((script) => {
  const table = script.parentElement.querySelector("table");
  return { figure: script.parentElement, table, rows: dataRows(table), ...JSON.parse(script.textContent) };
});

// The problem that a cell of a main table belongs to.
function problemOf(cell) {
  const main = mainTables.find(({ table }) => table.contains(cell));
  const row = main?.rows.indexOf(cell.parentElement);
  return main?.problems.find(({ rows }) => rows[0] <= row && row < rows[1]);
}

{% for name in ("details", "choosing", "saving", "printing", "contents") %}
{
{% include "html/scripts/" ~ name ~ ".js" %}
}
{% endfor %}

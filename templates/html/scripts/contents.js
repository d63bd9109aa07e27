// The contents, the theme, and tables that scroll.
const nav = document.querySelector("nav");
const search = nav.querySelector("input");
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

// Words may come in any order. Whole words win, so that F1 does not also find F10 to F19.
if (search) {
  const entries = all("ul > li", nav).map((item) => {
    const words = wordsOf(`${item.closest("ol > li").firstElementChild.lastChild.data} ${item.textContent}`);
    return { item, words };
  });
  const nothing = element("p", { className: "aside", hidden: true }, "Nothing has that name.");
  search.hidden = false;
  search.after(nothing);
  search.addEventListener("input", () => {
    const wanted = wordsOf(search.value);
    const matching = (test) => entries.filter(({ words }) => wanted.every((one) => words.some((word) => test(word, one))));
    const whole = matching((word, one) => word === one);
    const found = new Set(whole.length ? whole : matching((word, one) => word.includes(one)));
    entries.forEach((entry) => (entry.item.hidden = !found.has(entry)));
    all("details", nav).forEach((list) => (list.open = wanted.length > 0 && Boolean(list.querySelector("li:not([hidden])"))));
    nothing.hidden = found.size > 0;
    if (wanted.length) announce(`${found.size} found`);
  });
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") nav.querySelector("details[open] li:not([hidden]) a")?.click();
  });
}

const reading = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const link = nav.querySelector(`a[href="#${target.id}"]`);
      if (link) link.ariaCurrent = isIntersecting ? "location" : null;
    }
  },
  { rootMargin: "-15% 0px -85% 0px" },
);
all("main section").forEach((section) => reading.observe(section));

// On a narrow screen the contents open over the page, so that the reader keeps their place.
const opener = document.getElementById("to-contents");
function openContents(open) {
  const top = document.querySelector("main").getBoundingClientRect().top;
  nav.classList.toggle("open", open);
  scrollBy(0, document.querySelector("main").getBoundingClientRect().top - top);
  Object.assign(opener, { ariaExpanded: open, textContent: open ? "Close" : "Contents" });
  if (open) nav.querySelector("a").focus();
}
opener?.addEventListener("click", (event) => {
  event.preventDefault();
  openContents(!nav.classList.contains("open"));
});
nav.addEventListener("click", ({ target }) => nav.matches(".open") && target.closest("a") && openContents(false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && nav.matches(".open") && openContents(false));

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
const nameOtherTheme = () => (theme.textContent = isDark() ? "Light theme" : "Dark theme");
const theme = button("", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  nameOtherTheme();
});
nameOtherTheme();
system.addEventListener("change", nameOtherTheme);
nav.append(theme);

// A heading sticks to its nearest scrolling ancestor, so a table that fits gives up its own.
const fitting = new ResizeObserver((entries) => {
  const figures = [...new Set(entries.map(({ target }) => target.closest("figure")))];
  const fits = figures.map((figure) => figure.querySelector(".scroller > *").offsetWidth <= figure.clientWidth + 1);
  requestAnimationFrame(() => figures.forEach((figure, index) => (figure.dataset.fit = fits[index] ? "whole" : "scrolls")));
});
all("figure, .scroller > table").forEach((each) => fitting.observe(each));

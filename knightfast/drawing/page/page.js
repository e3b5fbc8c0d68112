// Shows one step of a recorded story. A step changes some squares, and marks some for a moment.
"use strict";

const find = (selector) => document.querySelector(selector);
const story = JSON.parse(find("#story").textContent);
const rows = story.rows, cols = story.files.length;
const steps = story.steps.map(([sentence, changes, marks, line, isDeadEnd]) => (
  { sentence, changes, marks, line, isDeadEnd }));
const slider = find("input"), board = find("#board");

function add(parent, name, attributes = {}, text = "") {
  const element = document.createElementNS(board.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// A square is 100 units wide.
function paint(square, [classes, text, smallText]) {
  square.replaceChildren();
  square.setAttribute("class", classes);
  if (!classes) return;
  add(square, "rect", { x: 9, y: 9, width: 82, height: 82 });
  const size = (words, most, room) => Math.min(most, room / words.length);
  add(square, "text", { x: 50, y: smallText ? 64 : 50, "font-size": size(text, 40, 118) }, text);
  add(square, "text", { x: 50, y: 30, "font-size": size(smallText, 24, 125) }, smallText);
}

function drawBoard() {
  const every = Math.ceil(Math.max(rows, cols) / 20), margin = 60 * every;
  board.setAttribute("viewBox", `${-margin} 0 ${100 * cols + margin} ${100 * rows + margin}`);
  const label = (x, y, text) => add(board, "text", { x, y, "font-size": 32 * every }, text);
  for (let row = 0; row < rows; row += every) label(-margin / 2, 100 * row + 50, rows - row);
  for (let col = 0; col < cols; col += every) {
    label(100 * col + 50, 100 * rows + margin / 2, story.files[col]);
  }
  const inside = add(board, "svg", { width: 100 * cols, height: 100 * rows });
  const corner = (at) => `${100 * (at % cols)} ${100 * Math.floor(at / cols)}`;
  const cover = (list, id) => add(inside, "path", {
    id, d: list.map((at) => `M${corner(at)}h100v100h-100z`).join(""),
  });
  const all = [...Array(rows * cols).keys()];
  cover(all, "light");
  cover(all.filter((at) => (rows - Math.floor(at / cols) + at % cols) % 2), "dark");
  cover(story.blocked, "blocked");
  const line = add(inside, "path", { id: "line" });
  const square = (at) => add(inside, "g", { class: "", transform: `translate(${corner(at)})` });
  return [line, all.map(square)];
}

// A move across a joined edge leaves at one side, and comes in at the other.
function lineTo(link) {
  const centre = (at) => [100 * (at % cols) + 50, 100 * Math.floor(at / cols) + 50];
  const shorter = (gap, side, wraps) => (wraps ? gap - side * Math.round(gap / side) : gap);
  let path = "";
  for (let [at, before] = story.links[link]; before >= 0; [at, before] = story.links[before]) {
    const [x, y] = centre(at), [u, v] = centre(story.links[before][0]);
    const dx = shorter(u - x, 100 * cols, story.wraps[1]);
    const dy = shorter(v - y, 100 * rows, story.wraps[0]);
    path += `M${x} ${y}l${dx} ${dy}`;
    if (x + dx !== u || y + dy !== v) path += `M${u} ${v}l${-dx} ${-dy}`;
  }
  return path;
}

const [line, squares] = drawBoard();
const painted = squares.map(() => 0);
let now = 0, timer = null;

// The board is worked out from the start each time, so it is the same whichever way we came.
function show(wanted) {
  now = Math.max(0, Math.min(wanted, steps.length - 1));
  const looks = squares.map(() => 0);
  for (let k = 0; k <= now; k++) for (const [at, look] of steps[k].changes) looks[at] = look;
  for (const [at, look] of steps[now].marks) looks[at] = look;
  looks.forEach((look, at) => {
    if (look !== painted[at]) paint(squares[at], story.looks[painted[at] = look]);
  });
  line.setAttribute("d", lineTo(steps[now].line));
  slider.value = now;
  find("#count").textContent = `Step ${now} of ${steps.length - 1}`;
  find("[role=status]").textContent = story.sentences[steps[now].sentence];
  if (find("#dead-end")) find("#dead-end").disabled = nextDeadEnd() < 0;
}

function nextDeadEnd() {
  return steps.findIndex((step, k) => k > now && step.isDeadEnd);
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  const tick = () => (now + 1 < steps.length ? show(now + 1) : setPlaying(false));
  timer = isPlaying ? setInterval(tick, 1000 / find("#speed").value) : null;
  find("#play").textContent = isPlaying ? "Pause" : "Play";
}

function goTo(step) {
  setPlaying(false);
  show(step);
}

slider.addEventListener("input", () => goTo(Number(slider.value)));
find("#back").addEventListener("click", () => goTo(now - 1));
find("#on").addEventListener("click", () => goTo(now + 1));
find("#dead-end")?.addEventListener("click", () => goTo(nextDeadEnd()));
find("#speed").addEventListener("change", () => setPlaying(timer !== null));
find("#play").addEventListener("click", () => {
  if (timer === null && now === steps.length - 1) show(0);
  setPlaying(timer === null);
});
document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(now + way);
});

for (const [look, meaning] of story.key) {
  const item = find("#key").appendChild(document.createElement("li"));
  paint(add(add(item, "svg", { viewBox: "0 0 100 100", "aria-hidden": true }), "g"), look);
  item.append(meaning);
}
show(0);

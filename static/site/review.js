// Reviewing by keyboard, and saving without a reload. Every form also works without this.
// Keys are told by their place, so they work in the Russian layout too.

const notice = document.getElementById("status");
let currentNote = null; // Its id: the notes are replaced after each change.
let selection = null;
let isOpeningField = false;
let queue = Promise.resolve();

// A fast typist's next key must meet the page as the last one left it.
function inTurn(step) {
  queue = queue.then(step).catch(() => say(notice.dataset.offline, "error"));
}

function say(text, tone) {
  Object.assign(notice, { textContent: text ?? "", className: `notice ${tone}`, hidden: !text });
}

async function save(form, body, action = form.action) {
  const response = await fetch(action, { method: "POST", body, keepalive: true });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.querySelector("[data-part]")) {
    say(page.querySelector("[role=alert]")?.textContent ?? notice.dataset.offline, "error");
    return false;
  }
  say(page.querySelector("main > .notice.success")?.textContent, "success");
  const focused = document.activeElement.id;
  for (const part of page.querySelectorAll("[data-part]")) {
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  return true;
}

function focusNote(note) {
  if (!note) return;
  currentNote = note.id;
  note.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

function move(step) {
  const notes = [...document.querySelectorAll(".note")];
  const next = notes[notes.findIndex((note) => note.id === currentNote) + step];
  focusNote(next ?? document.getElementById(currentNote));
}

function focusCriterion(criterion) {
  const choice = criterion?.querySelector(":checked") ?? criterion?.querySelector("input");
  choice?.focus({ preventScroll: true });
  criterion?.scrollIntoView({ block: "center" });
}

const firstUndecided = (criteria) => criteria.find((criterion) => criterion.querySelector("[value='']:checked"));

async function submit(form, submitter, body = new FormData(form, submitter)) {
  const note = form.closest(".note")?.id;
  const before = new Set([...document.querySelectorAll(".note")].map(({ id }) => id));
  if (!(await save(form, body))) return;
  form.reset();
  form.closest("details")?.removeAttribute("open");
  const added = [...document.querySelectorAll(".note")].find(({ id }) => !before.has(id));
  if (added || note) focusNote(added ?? document.getElementById(note));
  else document.activeElement.blur();
  if (submitter?.matches("[data-advance]")) move(1);
}

function savePoints(name, value) {
  const form = document.getElementById("score");
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set(name, value);
  return save(form, body);
}

// The server counts code points, and a browser counts UTF-16 units.
function offsetIn(piece, node, offset) {
  const before = document.createRange();
  before.selectNodeContents(piece);
  if (piece.contains(node)) before.setEnd(node, offset);
  else if (before.comparePoint(node, offset) < 0) before.collapse(true);
  return Number(piece.dataset.at) + [...before.toString()].length;
}

function selectedWords() {
  const chosen = getSelection();
  if (chosen.isCollapsed) return null;
  const range = chosen.getRangeAt(0);
  const pieces = [...document.querySelectorAll(".text [data-at]")].filter((piece) => range.intersectsNode(piece));
  if (!pieces.length) return null;
  const start = offsetIn(pieces[0], range.startContainer, range.startOffset);
  const end = offsetIn(pieces.at(-1), range.endContainer, range.endOffset);
  const words = pieces.map((piece) => {
    const at = Number(piece.dataset.at);
    const gap = piece.previousSibling ? "" : " ";
    return gap + [...piece.textContent].slice(Math.max(start - at, 0), Math.max(end - at, 0)).join("");
  });
  return { start, end, words: words.join("").trim() };
}

function takeSelection() {
  const form = document.querySelector(".tools details[open] form");
  if (!form || !selection) return;
  form.querySelector("[data-selection]").value = selection.words;
  for (const name of ["start", "end"]) form.elements[name]?.setAttribute("value", selection[name]);
  selection = null;
}

function toggle(details) {
  for (const other of document.querySelectorAll(".tools details, .decide details")) {
    other.open = other === details && !other.open;
  }
  if (!details.open) return;
  const form = details.querySelector("form");
  takeSelection();
  const fields = [...form.querySelectorAll("textarea, input:not([type=hidden])")];
  const field = form.querySelector("[data-selection]")?.value ? fields[1] : fields[0];
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

async function press(code) {
  const criteria = [...document.querySelectorAll(".criterion")];
  const place = criteria.indexOf(document.activeElement.closest(".criterion"));
  const digit = code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  if (digit) {
    const choice = criteria[place]?.querySelector(`[value="${digit}"]`);
    if (!choice || !(await savePoints(choice.name, digit))) return;
    return focusCriterion(firstUndecided([...document.querySelectorAll(".criterion")].slice(place + 1)));
  }
  if (code === "KeyP") return place < 0 ? focusCriterion(firstUndecided(criteria) ?? criteria[0]) : move(0);
  if (code === "KeyJ" || code === "KeyK") {
    const step = code === "KeyJ" ? 1 : -1;
    return place < 0 ? move(step) : focusCriterion(criteria[place + step]);
  }
  const target = `[data-key=${code}]`;
  const control =
    document.getElementById(currentNote)?.querySelector(target) ?? document.querySelector(`${target}:not(.note *)`);
  if (!control && !document.getElementById(currentNote)) move(1); // Show which remark the key would act on.
  else if (control?.matches("summary")) toggle(control.parentElement);
  else if (control?.matches("textarea")) control.focus();
  else if (control?.form.matches("[data-live]")) await submit(control.form, control);
  else control?.form.requestSubmit(control);
}

document.addEventListener("keydown", (event) => {
  const { target, code } = event;
  const details = target.closest("details[open]");
  if (event.key === "Escape") {
    details?.removeAttribute("open");
    (details?.closest(".note") ?? details?.querySelector("summary"))?.focus();
    if (!details) target.blur();
  } else if (event.key === "Enter" && !event.shiftKey && details && target.matches("textarea")) {
    event.preventDefault();
    target.form.requestSubmit();
  } else if (
    /^(Key[ACDEJKMNPSUX]|Digit\d|Numpad\d)$/.test(code) &&
    !(event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !/Key[JK]/.test(code))) &&
    !target.matches("textarea, select, input:not([type=radio], [type=checkbox])")
  ) {
    event.preventDefault();
    if (isOpeningField) return; // These letters were meant for the field.
    isOpeningField = /Key[CEMNS]/.test(code);
    selection = selectedWords() ?? selection;
    inTurn(() => press(code).finally(() => /Key[CEMNS]/.test(code) && (isOpeningField = false)));
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-live], #finish")) return;
  event.preventDefault();
  const body = new FormData(form, submitter);
  inTurn(() => (form.id === "finish" ? form.submit() : submit(form, submitter, body)));
});

document.addEventListener("change", ({ target }) => {
  const { name, value, form } = target;
  if (target.closest(".criterion")) inTurn(() => savePoints(name, value));
  else if (target.dataset.save) inTurn(() => save(form, new FormData(form), target.dataset.save));
});

document.addEventListener("click", (event) => {
  const summary = event.target.closest("summary[data-key]");
  const finding = event.target.closest(".text .finding");
  if (summary) {
    event.preventDefault();
    toggle(summary.parentElement);
  } else if (finding && getSelection().isCollapsed) {
    focusNote(document.getElementById(`note-${finding.dataset.note}`));
  }
});

// A press on a button clears the selection, so it is remembered as it is made.
document.addEventListener("selectionchange", () => {
  if (getSelection().anchorNode?.parentElement?.closest(".text")) selection = selectedWords();
  takeSelection();
});

document.addEventListener("focusin", ({ target }) => {
  currentNote = target.closest(".note")?.id ?? (target.closest(".criterion") ? currentNote : null);
  if (target.readOnly) target.select();
});

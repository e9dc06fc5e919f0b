// Conveniences only: every page works without them.

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

for (const link of document.querySelectorAll(".masthead nav a")) {
  const isUnder = [link.pathname, link.dataset.also].some((path) => path?.length > 1 && location.pathname.startsWith(path));
  if (isUnder || link.pathname === location.pathname) link.ariaCurrent = "page";
}

// htmx drops a failed response, but this kind says what went wrong.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("X-Svod-Notice")) Object.assign(detail, { shouldSwap: true, isError: false });
});

for (const type of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(type, ({ target, detail }) => {
    if (!target.matches("form")) return; // A poll tries again by itself.
    const notice = { className: "notice error", role: "alert", textContent: document.body.dataset.offline };
    detail.target.replaceChildren(Object.assign(document.createElement("p"), notice));
    detail.target.scrollIntoView({ block: "nearest" });
  });
}

// A large upload takes a while, and a second click would send it twice.
for (const button of document.querySelectorAll("form[enctype]:not([hx-post]) > .primary")) {
  const ready = { disabled: false, textContent: button.textContent };
  button.form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: document.body.dataset.sending }));
  for (const type of ["pageshow", "change"]) window.addEventListener(type, () => Object.assign(button, ready));
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// A remark and its words in the essay light up together.
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const number = target.closest?.("[data-note]")?.dataset.note;
    for (const element of document.querySelectorAll("[data-note]")) {
      element.classList.toggle("active", element.dataset.note === number);
    }
  });
}

const upload = document.querySelector(".dropzone input");
if (upload) {
  const zone = upload.closest(".dropzone");
  upload.addEventListener("change", () => {
    const { limit, most, tooLarge } = upload.dataset;
    const size = [...upload.files].reduce((sum, file) => sum + file.size, 0);
    upload.setCustomValidity(size > limit || upload.files.length > most ? tooLarge : "");
    upload.reportValidity();
  });
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("active");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("active"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("active");
    if (!event.dataTransfer.files.length) return;
    const taken = new DataTransfer();
    for (const file of [...event.dataTransfer.files].slice(0, upload.multiple ? undefined : 1)) taken.items.add(file);
    upload.files = taken.files;
    upload.dispatchEvent(new Event("change"));
  });
}

const measure = new ResizeObserver((entries) => {
  for (const { target } of entries) target.style.setProperty("--height", `${target.offsetHeight}px`);
});
for (const column of document.querySelectorAll(".review > *")) measure.observe(column);

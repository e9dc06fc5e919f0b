// Conveniences only: the chat works without them.
const composer = document.querySelector("#composer"), box = composer.elements.text;
const waiting = document.querySelector("#waiting"), latest = document.querySelector("#latest");
let draft = "";

if (matchMedia("(max-width: 56rem)").matches) document.querySelector(".shelf details").open = false;

// As far down as it goes, unless that hides the beginning of a long reply.
function showLast(exchange) {
  if (!exchange) return;
  window.scrollTo(0, document.documentElement.scrollHeight);
  if (exchange.getBoundingClientRect().top < 0) exchange.scrollIntoView();
}
const lastExchange = () => document.querySelector("#log > :last-child");
showLast(lastExchange());

// What unfolds must not stay under the box.
document.querySelector("#log").addEventListener("toggle", ({ target }) => {
  if (target.open) target.scrollIntoView({ block: "nearest" });
}, true);

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (box.value.trim()) composer.requestSubmit();
});

composer.addEventListener("htmx:beforeSend", ({ detail }) => {
  const suggested = detail.requestConfig.formData.get("suggested");
  draft = suggested ? "" : box.value;
  if (!suggested) box.value = "";
  waiting.querySelector(".said").textContent = suggested ?? draft;
  waiting.hidden = false;
  latest.replaceChildren();
  showLast(waiting);
});

composer.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) return;
  waiting.hidden = true;
  if (xhr.status !== 200) box.value = [draft, box.value].filter(Boolean).join("\n");
  showLast(lastExchange());
  if (matchMedia("(hover: hover)").matches) box.focus({ preventScroll: true });
});

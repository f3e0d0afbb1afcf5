// The box in which a bot is written: choosing a language puts its starter there.

const form = document.querySelector("form[data-starters]");
const { language, code } = form.elements;
let untouched = code.value;

language.addEventListener("change", async () => {
  const edited = code.value.trim() && code.value !== untouched;
  if (edited && !confirm("Replace your code with the starter for this language?")) return;
  const response = await fetch(form.dataset.starters.replace("LANGUAGE", language.value));
  if (!response.ok) return;
  code.value = await response.text();
  untouched = code.value;
});

// The bot editor. Choosing a language loads its starter code.

const form = document.querySelector("form[data-starters]");
const { language, code } = form.elements;
let starter = code.value;

language.addEventListener("change", async () => {
  const edited = code.value.trim() && code.value !== starter;
  if (edited && !confirm("Replace your code with the starter for this language?")) return;
  const response = await fetch(form.dataset.starters.replace("LANGUAGE", language.value));
  if (!response.ok) return;
  code.value = await response.text();
  starter = code.value;
});

// The code and its language: keeping them as a draft, and saying whose code is shown.

import { load, store } from "./storage.js";

const find = (id) => document.getElementById(id);

export function setUpDraft(editor, form, { storageKey, submittedDraft, isRefused, original, examples }) {
  const { code, language, draft: editedAt } = form.elements;
  const key = `${storageKey}:draft`;
  const isOriginal = () => editor.code === original.code && language.value === original.language;
  const isExample = () => !editor.code.trim() || Object.values(examples).includes(editor.code);
  const mayReplace = (button) => isExample() || isOriginal() || confirm(button.dataset.question);

  function show(source) {
    // The workers may have lost the draft's language, and the code must not pass for another.
    if (![...language.options].some(({ value }) => value === source.language)) language.add(new Option(source.language));
    editor.language = language.value = source.language;
    editor.code = source.code;
    find("about-language").hidden = true;
  }

  function describe() {
    find("about-draft").hidden = isOriginal();
    find("about-original")?.toggleAttribute("hidden", !isOriginal());
  }

  function save() {
    editedAt.value = Date.now();
    const draft = { code: editor.code, language: language.value, editedAt: Number(editedAt.value) };
    find("not-kept").hidden = store(key, isOriginal() ? null : draft);
    describe();
  }

  if (load(key)?.editedAt === submittedDraft) store(key, null);
  // A form that has just been refused shows what was sent, even if another tab has a later draft.
  const wasJustSent = isRefused && performance.getEntriesByType("navigation")[0].type === "navigate";
  const draft = wasJustSent ? null : load(key);
  const sentLanguage = language.querySelector("[selected]")?.value ?? language.value;
  show(draft ?? { code: code.defaultValue, language: sentLanguage });
  if (draft) editedAt.value = draft.editedAt;
  editor.forgetHistory();
  describe();
  // After Back, the browser would restore these fields, and they would differ from the editor.
  code.autocomplete = language.autocomplete = "off";

  editor.onEdit(save);
  language.addEventListener("change", () => {
    if (isExample()) editor.code = examples[language.value];
    find("about-language").hidden = isExample();
    editor.language = language.value;
    save();
  });
  find("load-example").addEventListener("click", ({ target }) => {
    if (mayReplace(target)) show({ code: examples[language.value], language: language.value });
  });
  find("discard").addEventListener("click", ({ target }) => mayReplace(target) && show(original));
}

// The page on which a bot, or a new version of one, is written. Its form also works without this.

import { readJsonScript } from "../table/elements.js";
import { setUpChosenFile } from "./chosen-file.js";
import { CodeEditor } from "./code-editor.js";
import { setUpDraft } from "./draft.js";
import { setUpRuns } from "./runs.js";

const data = readJsonScript("editor-data");
const [form, root, field] = ["submit-form", "ace", "code-field"].map((id) => document.getElementById(id));

root.hidden = false;
const editor = new CodeEditor(root, form.elements.code, data.viewNames);
field.hidden = true;
editor.onKey("S", () => {}); // the draft is saved already, so spare the author the browser's dialog
setUpDraft(editor, form, data);
setUpChosenFile(editor, form);
setUpRuns(editor, data);

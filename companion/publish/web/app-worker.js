// Runs the screens' Python: companion/platforms/browser.py.
import { startPython } from "./python.js";
import { FOLDER, OpenElsewhere, keepCopies, mount, openFiles } from "./storage.js";

const waiting = new Map();
let questions = 0;
let installation = {};
let files = null;

/** Calls one of the answers in start.js. */
function ask(name, value) {
  const id = ++questions;
  postMessage({ id, name, value });
  return new Promise((resolve) => waiting.set(id, resolve));
}

// Flet's side of Python adds `start_connection` and `send` to this.
const flet = {};
const page = {
  ask,
  read: (request) => ask("read", request.toJs()),
  readCamera: (request) => ask("readCamera", request.toJs()),
  installation: () => JSON.stringify(files ? installation : { ...installation, storage: "none" }),
};

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) {
    flet.send(data);
  } else if (data.id) {
    waiting.get(data.id)(data.answer);
    waiting.delete(data.id);
  } else if (data.installation) {
    installation = data.installation;
    page.onChange?.();
  } else {
    page.languages = data.languages;
    flet.documentUrl = data.address;
  }
};

async function start() {
  let pyodide;
  [pyodide, files] = await Promise.all([startPython(), openFiles()]);
  pyodide._api.on_fatal = (error) => ask("fail", String(error));
  mount(pyodide.FS, files);
  pyodide.registerJsModule("flet_js", flet);
  pyodide.registerJsModule("page_js", page);
  const trouble = await pyodide.runPythonAsync(`
    import gc
    gc.disable()  # importing leaves little garbage, and looking for it takes a while
    from companion.platforms.browser import run
    gc.freeze()
    gc.enable()
    run("${FOLDER}")
  `);
  if (trouble) return ask("stop", trouble);
  if (files) await keepCopies(pyodide.FS).catch(console.warn);
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  ask("ready");
}

start().catch((error) => {
  console.error(error);
  if (error instanceof OpenElsewhere) ask("stop", "stillElsewhere");
  else ask("fail", String(error).trim().split("\n").pop());
});

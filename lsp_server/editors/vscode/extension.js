// Starts nutgraf-lsp, and gives its commands the selection. The work is all the server's.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient, MessageType, ShowMessageRequest } = require("vscode-languageclient/node");
const keySentences = require("./key-sentences");
const marks = require("./marks");
const manifest = require("./package.json");
const results = require("./results");

const LANGUAGES = manifest.activationEvents
  .filter((event) => event.startsWith("onLanguage:"))
  .map((event) => event.replace("onLanguage:", ""));
const SETTINGS = Object.keys(manifest.contributes.configuration.properties)
  .map((key) => key.replace("nutgraf.", ""))
  .filter((name) => name !== "serverPath");

let client;

// A workspace may be a stranger's, so its settings go apart, and the server checks them.
function settings() {
  const configuration = vscode.workspace.getConfiguration("nutgraf");
  const at = (level) =>
    Object.fromEntries(SETTINGS.map((name) => [name, configuration.inspect(name)[level]]));
  return { ...at("globalValue"), workspace: at("workspaceValue") };
}

// A code action brings its own argument, and a button on a result brings the result's URI.
// A menu or the palette means the active selection.
function argumentFrom(given) {
  if (typeof given?.uri === "string" || given?.uris) return given;
  const convert = client.code2ProtocolConverter;
  if (given?.scheme === results.SCHEME) return { uri: convert.asUri(given) };
  const editor = vscode.window.activeTextEditor;
  return editor && { uri: convert.asUri(editor.document.uri), range: convert.asRange(editor.selection) };
}

async function executeCommand(command, [given], next) {
  const argument = argumentFrom(given);
  if (!argument) return vscode.window.showInformationMessage("nutgraf: open a text first");
  if (command !== "nutgraf.summarizeAbout" || argument.query) return next(command, [argument]);
  const query = await vscode.window.showInputBox({
    title: "Summarize about",
    prompt: "A question or a few words. Leave it empty to choose among the keywords.",
  });
  return query === undefined ? null : next(command, [{ ...argument, query }]);
}

// A warning asks for confirmation. Anything else is a list of "name — description".
async function ask({ type, message, actions }) {
  if (type === MessageType.Warning) {
    const [agree] = actions; // a modal dialog has its own Cancel
    return (await vscode.window.showWarningMessage(message, { modal: true }, agree)) ?? null;
  }
  const items = actions.map((action) => {
    const [label, ...description] = action.title.split(" — ");
    return { label, description: description.join(" — "), action };
  });
  const item = await vscode.window.showQuickPick(items, { title: message, matchOnDescription: true });
  return item?.action ?? null;
}

async function outlineOf(document) {
  if (!client?.isRunning() || !LANGUAGES.includes(document.languageId)) return [];
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  return client.sendRequest("textDocument/documentSymbol", { textDocument });
}

const middleware = {
  executeCommand,
  handleDiagnostics: marks.set,
  // VS Code outlines Markdown itself, and would list every heading twice.
  provideDocumentSymbols: (document, token, next) =>
    document.languageId === "markdown" ? [] : next(document, token),
  // The server registers its outline anew whenever the settings change.
  handleRegisterCapability: (params, next) => next(params).then(keySentences.refresh),
  window: { showDocument: results.show },
  workspace: { configuration: ({ items }) => items.map(settings) },
};

async function summarizeFiles(clicked, selected) {
  let files = selected?.length ? selected : clicked && [clicked];
  files ??= await vscode.window.showOpenDialog({ canSelectMany: true, openLabel: "Summarize" });
  if (!files) return;
  const uris = files.map((file) => client.code2ProtocolConverter.asUri(file));
  await vscode.commands.executeCommand("nutgraf.summarize", { uris });
}

// VS Code's preview of an annotated edit opens with nothing ticked, so that Apply does nothing, and
// ticking only some parts could unbalance the markup. Without it, the server asks a question.
const withoutPreviews = {
  fillClientCapabilities: ({ workspace }) => delete workspace.workspaceEdit.changeAnnotationSupport,
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

async function start() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("nutgraf").get("serverPath");
  client = new LanguageClient(
    "nutgraf",
    // Not in the workspace, where a relative path or Windows's search would find its programs.
    { command, options: { cwd: os.homedir() } },
    {
      documentSelector: [...LANGUAGES.map((language) => ({ language })), { scheme: results.SCHEME }],
      uriConverters: {
        code2Protocol: (uri) => results.asFile(uri).toString(),
        protocol2Code: (uri) => vscode.Uri.parse(uri),
      },
      middleware,
    },
  );
  client.registerFeature(withoutPreviews);
  try {
    await client.start();
    client.onRequest(ShowMessageRequest.type, ask);
  } catch {
    const advice = `nutgraf: could not start ${command}. Install nutgraf, or set nutgraf.serverPath.`;
    vscode.window.showErrorMessage(advice, "Open settings").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "nutgraf.serverPath");
    });
  }
}

function onSettingsChange(change) {
  if (change.affectsConfiguration("nutgraf.serverPath")) start();
  else if (change.affectsConfiguration("nutgraf") && client.isRunning()) {
    client.sendNotification("workspace/didChangeConfiguration", { settings: null });
  }
}

async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("nutgraf.summarizeFiles", summarizeFiles),
    vscode.commands.registerCommand("nutgraf.restart", start),
    vscode.workspace.onDidChangeConfiguration(onSettingsChange),
    ...keySentences.register(outlineOf),
    ...marks.register(),
    ...results.register(),
  );
  await start();
  await vscode.commands.executeCommand("setContext", "nutgraf.languages", LANGUAGES);
}

async function deactivate() {
  marks.clear();
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };

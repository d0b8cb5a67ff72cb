// Starts nutgraf-lsp, and gives its commands the selection. The work is all the server's.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient, ShowMessageRequest } = require("vscode-languageclient/node");
const manifest = require("./package.json");

const LANGUAGES = manifest.activationEvents.map((event) => event.replace("onLanguage:", ""));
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

// A code action brings its own argument; a menu or the palette means the active selection.
function executeCommand(command, args, next) {
  if (typeof args[0]?.uri === "string" || args[0]?.uris) return next(command, args);
  const editor = vscode.window.activeTextEditor;
  if (!editor) return vscode.window.showInformationMessage("nutgraf: open a text first");
  const convert = client.code2ProtocolConverter;
  const uri = convert.asUri(editor.document.uri);
  return next(command, [{ uri, range: convert.asRange(editor.selection) }]);
}

async function showDocument({ uri }) {
  const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: true };
  await vscode.window.showTextDocument(client.protocol2CodeConverter.asUri(uri), beside);
  return { success: true };
}

function pick({ message, actions }) {
  const items = actions.map((action) => ({ label: action.title, action }));
  return vscode.window.showQuickPick(items, { title: message }).then((item) => item?.action ?? null);
}

async function summarizeFiles(clicked, selected) {
  const files = selected?.length
    ? selected
    : await vscode.window.showOpenDialog({ canSelectMany: true, openLabel: "Summarize" });
  if (!files) return;
  const uris = files.map((file) => client.code2ProtocolConverter.asUri(file));
  await vscode.commands.executeCommand("nutgraf.summarize", { uris });
}

async function start() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("nutgraf").get("serverPath");
  client = new LanguageClient(
    "nutgraf",
    // Not in the workspace, where a relative path or Windows's search would find its programs.
    { command, options: { cwd: os.homedir() } },
    {
      documentSelector: LANGUAGES.map((language) => ({ language })),
      middleware: {
        executeCommand,
        window: { showDocument },
        workspace: { configuration: ({ items }) => items.map(settings) },
      },
    },
  );
  try {
    await client.start();
    client.onRequest(ShowMessageRequest.type, pick);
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
  );
  await start();
  await vscode.commands.executeCommand("setContext", "nutgraf.languages", LANGUAGES);
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };

// Starts `ghostwood lsp` for RON files. The server decides which of them are Ghostwood's.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("ghostwood").get("path", "ghostwood");
  // A pack's errors depend on its levels' files.
  const fileEvents = workspace.createFileSystemWatcher("**/*.ron");
  context.subscriptions.push(fileEvents);
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ron" }));
  client = new LanguageClient(
    "ghostwood",
    "Ghostwood",
    { command, args: ["lsp"] },
    { documentSelector, synchronize: { fileEvents } },
  );
  await client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();

// Orders two lanterns from the demo shop through an official MCP client, and prints what it saw.
// Usage: node sdk_client.js old|new PROGRAM SHOP_URL

const [generation, command, shop] = process.argv.slice(2);
const info = { name: "test", version: "1" };
const capabilities = { elicitation: {} };
const timeout = 120_000;
const server = {
  command,
  args: ["mcp", "--confirm", "--secret", "password=env:SHOP_PASSWORD@127.0.0.1"],
  env: process.env,
};
const seen = { questions: [], progress: [] };

function consent({ params }) {
  seen.questions.push(params.message);
  return { action: "accept", content: { answer: "yes" } };
}

async function connectOld() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(info, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, consent);
  const transport = new StdioClientTransport(server);
  transport.setProtocolVersion = (version) => (seen.version = version);
  await client.connect(transport, { timeout });
  return { client, callTool: (params, options) => client.callTool(params, undefined, options) };
}

async function connectNew() {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(info, { capabilities, versionNegotiation: { mode: "auto" } });
  client.setRequestHandler("elicitation/create", consent);
  await client.connect(new StdioClientTransport(server), { timeout });
  seen.version = client.getNegotiatedProtocolVersion();
  return { client, callTool: (params, options) => client.callTool(params, options) };
}

const { client, callTool } = await (generation === "old" ? connectOld() : connectNew());
const listed = (await client.listTools()).tools.map(({ name }) => name);

async function use(name, fields = {}) {
  if (!listed.includes(name)) throw new Error(`${name} is not listed.`);
  const onprogress = ({ message }) => seen.progress.push(message);
  const result = await callTool({ name, arguments: fields }, { timeout, onprogress });
  if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
  seen.page = result.structuredContent?.snapshot ?? seen.page;
  return result;
}

function indexOf(name) {
  const found = seen.page.match(new RegExp(`^\\[(\\d+)\\] \\w+ "${name}`, "m"));
  if (!found) throw new Error(`No control is named ${name}:\n${seen.page}`);
  return Number(found[1]);
}

const click = (name) => use("click", { index: indexOf(name) });
const type = (name, text, submit = false) => use("type", { index: indexOf(name), text, submit });

try {
  await use("connection_request", { url: shop });
  await type("Search products", "harbor", true);
  await click("Harbor Lantern");
  await type("Quantity", "2", true);
  await click("Check out");
  await type("Email", "demo@example.com");
  await type("Password", "{{password}}", true);
  await type("Street address", "12 Canyon Road");
  await type("City", "Springfield");
  await type("ZIP code", "12345");
  await click("Express");
  await click("Place order");
  seen.picture = (await use("screenshot")).content[1].mimeType;
  seen.result = (await use("run_task", { task: "Say whether the order was placed." })).structuredContent.result;
  await use("connection_finalize");
  console.log(JSON.stringify(seen));
} finally {
  await client.close();
}

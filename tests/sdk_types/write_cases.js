// Turns the request bodies that the program writes into TypeScript that states which SDK type each must have.
import { readFileSync, writeFileSync } from "node:fs";

const chat = "ChatCompletionCreateParamsNonStreaming";
const types = {
  openai: chat,
  azure: chat,
  ollama: "OllamaBody",
  local: chat,
  openrouter: "OpenRouterBody",
  anthropic: "MessageCreateParamsNonStreaming",
  google: "GeminiBody",
};

const cases = Object.entries(JSON.parse(readFileSync("bodies.json", "utf8"))).flatMap(([provider, bodies]) => {
  if (!types[provider]) throw new Error(`No SDK type is named for ${provider}.`);
  return bodies.map((body, n) => `const ${provider}${n}: sdk.${types[provider]} = ${JSON.stringify(body, null, 1)};`);
});
writeFileSync("bodies.ts", ['import type * as sdk from "./sdk.js";', ...cases].join("\n"));
console.log(`Checking ${cases.length} request bodies against the SDKs' types.`);

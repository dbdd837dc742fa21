// The makers' own types for what goes on the wire.
import type { Content, GenerateContentConfig, GenerationConfig } from "@google/genai";
import type { CacheControlEphemeral } from "@anthropic-ai/sdk/resources/messages";
import type { ChatRequest } from "ollama";
import type * as chat from "openai/resources/chat/completions";

export type { MessageCreateParamsNonStreaming } from "@anthropic-ai/sdk/resources/messages";
export type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";

// OpenRouter takes OpenAI's body, with Anthropic's cache marks in it.
type MarkedText = chat.ChatCompletionContentPartText & { cache_control: CacheControlEphemeral };
export type OpenRouterBody = Omit<chat.ChatCompletionCreateParamsNonStreaming, "messages"> & {
  messages: (chat.ChatCompletionMessageParam | { role: "system"; content: MarkedText[] })[];
};

// Google's SDK has a type for each part of the body, and enums where the wire has their strings.
type OnWire<T> = T extends string ? `${T}` : T extends object ? { [K in keyof T]: OnWire<T[K]> } : T;
export type GeminiBody = OnWire<{
  contents: Content[];
  systemInstruction?: Content;
  generationConfig?: GenerationConfig;
  store?: GenerateContentConfig["store"];
}>;

// The server's `ChatRequest` has these two fields, which its JavaScript client leaves out.
export type OllamaBody = ChatRequest & { truncate: boolean; shift: boolean };

// As much of the scenario's JSON Schema as a form needs.

import { valueAt } from "./document";

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
}

export function resolved(root: Schema, schema: Schema): Schema {
  if (!schema.$ref) return schema;
  const { $ref, ...own } = schema;
  return resolved(root, { ...(valueAt(root, $ref.split("/").slice(1)) as Schema), ...own });
}

export function isOfType({ type }: Schema, name: string): boolean {
  return [type].flat().includes(name);
}

function tagOf({ properties = {} }: Schema): [key: string, schema: Schema] | undefined {
  return Object.entries(properties).find(([, member]) => member.const !== undefined);
}

/** The members that a value has or may have. Of alternatives, such as the behaviours, those of the one that it is. */
export function membersOf(root: Schema, schema: Schema, value: unknown): [key: string | number, schema: Schema][] {
  const { items, additionalProperties: byName, properties } = schema;
  if (Array.isArray(value)) return items ? value.map((_, index) => [index, resolved(root, items)]) : [];
  if (typeof byName === "object") return Object.keys(value ?? {}).map((name) => [name, resolved(root, byName)]);
  const alternatives = (schema.anyOf ?? []).map((each) => resolved(root, each));
  const tags = alternatives.map(tagOf);
  const index = tags.findIndex((tag) => tag && valueAt(value, [tag[0]]) === tag[1].const);
  const chosen = alternatives[index];
  const members = { ...chosen?.properties, ...properties };
  const [tagKey] = tags[index] ?? [];
  if (tagKey) members[tagKey] = { description: chosen?.description, enum: tags.map((tag) => tag?.[1].const) };
  return Object.entries(members).map(([key, member]) => [key, resolved(root, member)]);
}

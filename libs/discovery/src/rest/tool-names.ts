// Names and describes a tool by its method and its address, where no specification does.
import { clip } from '@sitebridge/policy';
import { plural, singular, snakeCase, toolName } from '../names';
import { commandsOf, isSearchTerm, type Endpoint } from './endpoint';

const DESCRIPTION_CHARS = 160;
const VERB =
  /^(?:get|list|create|add|update|edit|save|set|delete|remove|send|move|copy|mark|run|start|stop|cancel|close|reopen|approve|reject|(?:un)?(?:archive|publish|assign|lock)|import|export|sync|toggle|bulk|batch)(?:_|$)/;

/** The last word of `POST /users/7/archive`. */
function commandIn({ route: { words, key, place }, method }: Endpoint): string | undefined {
  const last = words.at(-1) ?? '';
  if (key !== undefined) return undefined;
  const followsRecord = /\{\}\/[^/]+$/.test(place) && singular(last) === last;
  return VERB.test(last) || (method === 'POST' && followsRecord) ? last : undefined;
}

export function verbOf(endpoint: Endpoint): string {
  const { method, answer, route, inputs } = endpoint;
  const searches = /^(?:search|query|find)$/.test(route.words.at(-1) ?? '');
  const hasTerm = inputs.some((input) => input.always && isSearchTerm(input));
  const command = commandIn(endpoint);
  if (command) return command;
  if (method === 'GET') return searches || (hasTerm && answer.isList) ? 'search' : answer.isList ? 'list' : 'get';
  if (method === 'POST') return searches ? 'search' : route.key === undefined ? 'create' : 'update';
  return method === 'DELETE' ? 'delete' : 'update';
}

/** The best name, then a longer one for when that is taken. `one`: it updates one record of what the address names. */
export function namesOf(endpoint: Endpoint, updates?: 'one' | 'whole'): [string, string] {
  const { operation, route } = endpoint;
  const [command] = commandsOf(endpoint);
  const given = [operation.id, command?.shape.constant].find((name) => snakeCase(String(name ?? '')));
  if (given) return [toolName(String(given)), toolName(operation.method, String(given))];
  const verb = updates ? 'update' : verbOf(endpoint);
  const nouns = route.words.filter((word) => word !== verb && !/^(?:search|query|find|all|edit|save)$/.test(word));
  const [last = '', owner = ''] = nouns.reverse();
  const followsRecord = route.key === undefined && verb === route.words.at(-1) && route.holes.length > 0;
  const isOne = updates === 'one' || verb === 'create' || route.key !== undefined || followsRecord;
  const noun = last && (verb === 'list' || verb === 'search') ? plural(last) : isOne ? singular(last) : last;
  const full = toolName(verb, singular(owner), noun);
  // `/users/7/avatar` is a part of its owner.
  const isPart = route.key === undefined && route.holes.length > 0 && !followsRecord && singular(last) === last;
  return [isPart ? full : toolName(verb, noun), full];
}

export function descriptionOf({ operation: { summary, url } }: Endpoint, name: string): string {
  const said = name.replaceAll('_', ' ').replace(/^./, (letter) => letter.toUpperCase());
  return clip(summary ?? `${said} (${url.replace(/^.*?\/\/[^/]*/, '')})`, DESCRIPTION_CHARS);
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import { DataFolder } from '../data-folder/data-folder';
import { DashboardApi } from './dashboard-api';
import { Terminal } from './terminal';

export interface GlobalOptions {
  readonly dataDir?: string;
  readonly json?: boolean;
}

/** What every subcommand works with. */
export interface Context {
  readonly folder: DataFolder;
  readonly api: DashboardApi;
  readonly terminal: Terminal;
}

export function createContext({ dataDir, json = false }: GlobalOptions): Context {
  const folder = new DataFolder(dataDir);
  return { folder, api: new DashboardApi(folder), terminal: new Terminal(json) };
}

export function contextOf(program: Command): Context {
  return createContext(program.opts<GlobalOptions>());
}

export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${max}.`);
  };
}

export function portOption(): Option {
  return new Option('--port <port>', 'the port on 127.0.0.1; 0 picks a free one').argParser(wholeNumber(65_535));
}
